//! The panels, driven by their labels and keys with no window.

mod building;
mod engines;
mod exploring;
mod forum;
mod hunting;
mod saving;
mod tours;
mod watching;
mod whole_work;

use egui::{Event, Key, Modifiers};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::input::{Action, Leaving};
use super::panels::Panels;
use super::session::Workbench;
use super::source::{Input, Opened, Source};
use super::storage::{Autosave, Settings};
use crate::device::Class;
use crate::document::Command;
use crate::engines::Engine;
use crate::engines::gpu::tests::context;
use crate::life::{Point, Rect};
use crate::simulation::Options;

const GLIDER: &str = "bo$2bo$3o!";

struct App(Harness<'static, (Panels, Workbench)>, tempfile::TempDir);

impl App {
    fn showing(text: &str) -> Self {
        Self::new(text, &Options::default(), tempfile::tempdir().unwrap())
    }

    fn new(text: &str, options: &Options, folder: tempfile::TempDir) -> Self {
        Self::keeping_in(folder.path().join("data"), text, options, folder)
    }

    fn keeping_in(data: std::path::PathBuf, text: &str, options: &Options, folder: tempfile::TempDir) -> Self {
        let pattern = crate::formats::read_text(text, &Default::default()).ok();
        let opened = Opened::new(
            Input { pattern, options: options.clone(), ..Input::default() },
            Class::Software,
            &Engine::Gpu(context()),
            &mut |_| Ok(()),
        )
        .unwrap();
        let mut workbench = Workbench::new(context(), opened, Settings::default(), Autosave::new(data)).unwrap();
        workbench.begin(false, None);
        let show = |ui: &mut egui::Ui, (panels, workbench): &mut (Panels, Workbench)| panels.show(ui, workbench);
        let mut app = Self(
            Harness::builder().with_size([1280.0, 800.0]).build_ui_state(show, (Panels::default(), workbench)),
            folder,
        );
        app.settle();
        app
    }

    fn path(&self, name: &str) -> std::path::PathBuf {
        self.1.path().join(name)
    }

    fn workbench(&mut self) -> &mut Workbench {
        &mut self.0.state_mut().1
    }

    /// Lets frames pass until a paused app has nothing left to do.
    fn settle(&mut self) {
        self.0.run_steps(3);
        while self.workbench().next_work().is_some() {
            assert!(!self.workbench().tab.document.is_running(), "the board was meant to stay paused");
            if self.workbench().work() && self.workbench().atlas.is_open() {
                break;
            }
        }
        self.0.run_steps(3);
    }

    fn click(&mut self, label: &str) {
        self.0.get_by_label(label).click();
        self.settle();
    }

    fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.0.key_press_modifiers(modifiers, key);
        self.settle();
    }

    fn send(&mut self, event: Event) {
        self.0.input_mut().events.push(event);
        self.settle();
    }

    fn enter(&mut self, text: &str) {
        self.send(Event::Text(text.to_owned()));
        self.press(Modifiers::NONE, Key::Enter);
    }

    fn keys(&mut self, characters: &str) {
        characters.chars().for_each(|character| self.send(Event::Text(character.to_string())));
    }

    /// Runs a command by its name.
    fn find(&mut self, words: &str) {
        self.press(Modifiers::COMMAND, Key::K);
        self.enter(words);
    }

    fn cells(&mut self) -> Vec<(i64, i64)> {
        let cells = self.workbench().tab.document.share().read(Rect::PLANE).unwrap();
        let mut cells: Vec<_> = cells.live().live_cells().map(|cell| (cell.x, cell.y)).collect();
        cells.sort();
        cells
    }

    /// Moves the pointer to the middle of a cell.
    fn point_at(&mut self, x: i64, y: i64) -> egui::Pos2 {
        let pixel = self.workbench().viewport.navigation.camera.pixel_of(Point::new(x, y), [0.5; 2]);
        let place = self.0.get_by_label("Board").rect().min + egui::vec2(pixel[0] as f32, pixel[1] as f32);
        self.send(Event::PointerMoved(place));
        place
    }

    fn drag(&mut self, from: (i64, i64), to: (i64, i64)) {
        for ((x, y), pressed) in [(from, true), (to, false)] {
            let (pos, button) = (self.point_at(x, y), egui::PointerButton::Primary);
            self.send(Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE });
        }
    }

    fn act(&mut self, action: Action) {
        self.workbench().act(action);
        self.settle();
    }

    #[track_caller]
    fn assert_shows(&self, text: &str) {
        assert!(self.0.query_all_by_label_contains(text).next().is_some(), "nothing says {text:?}");
    }
}

#[test]
fn a_lesson_finds_the_r_pentomino_and_reads_116() {
    let mut app = App::showing(GLIDER);
    app.click("Pattern library");
    app.enter("r-pento");
    app.click("Population graph");
    app.send(Event::Text("g".to_owned()));
    app.enter("1,103");
    app.assert_shows("Generation 1,103");
    app.assert_shows("Population 116");
    let samples = app.workbench().tab.document.graph.samples();
    assert!(samples.len() > 200 && samples.last() == Some(&[1103.0, 116.0]));
    app.click("Back one generation");
    app.assert_shows("Generation 1,102");
    app.press(Modifiers::COMMAND, Key::R);
    app.assert_shows("Population 5");
}

#[test]
fn a_bad_rule_is_explained_in_place_and_a_preset_takes() {
    let mut app = App::showing(GLIDER);
    app.click("Rule and atlas…");
    app.enter("B39/S23");
    app.assert_shows("only 8 neighbours");
    app.click("Well-known rules");
    app.click("Day & Night");
    app.click("Use this rule");
    assert_eq!(app.workbench().tab.document.universe().rule().to_string(), "B3678/S34678");
}

#[test]
fn a_new_board_says_what_it_takes_and_what_fits() {
    let mut app = App::showing(GLIDER);
    app.press(Modifiers::COMMAND, Key::N);
    app.assert_shows("Takes about 1 MiB");
    app.enter("500000");
    app.assert_shows("largest square that fits");
    app.press(Modifiers::COMMAND, Key::A);
    app.enter("300x200");
    app.assert_shows("300 × 200 torus");
}

#[test]
fn a_bad_paste_or_file_leaves_the_board_as_it_was() {
    let mut app = App::showing(GLIDER);
    app.send(Event::Paste("x = 3, y = 2\n3o$\nb?o!".to_owned()));
    app.assert_shows("line 3");
    app.act(Action::Leave(Leaving::Open(Source::Named("no/such.rle".into()))));
    app.assert_shows("no/such.rle");
    app.assert_shows("Population 5");
    assert!(app.workbench().ui_state.tools.floating.is_none());
}

#[test]
fn f6_identifies_the_selection_and_export_leaves_the_board_alone() {
    let mut app = App::showing("bo$2bo$3o20$3o!");
    app.act(Action::Do(Command::Select(Some(Rect::new(0, 0, 5, 5)))));
    app.press(Modifiers::NONE, Key::F6);
    app.assert_shows("c/4 diagonal");
    app.press(Modifiers::COMMAND, Key::E);
    app.click("Export…");
    app.enter(app.path("film.png").to_str().unwrap());
    assert!(std::fs::read(app.path("film.png")).unwrap().starts_with(b"\x89PNG"));
    assert_eq!(app.workbench().tab.document.generation(), 0);
}

#[test]
fn the_screensaver_reseeds_a_settled_board() {
    let mut app = App::showing("x = 2, y = 2, rule = B3/S23:T40,40\n2o$2o!");
    app.press(Modifiers::NONE, Key::F9);
    for command in [Command::SetSpeed(crate::document::Speed::Max), Command::RunOrPause] {
        app.workbench().act(Action::Do(command));
    }
    while app.workbench().tab.document.version().1 == 0 {
        assert!(app.workbench().tab.document.generation() < 100_000, "a block must count as settled");
        app.workbench().work();
    }
    while app.workbench().tab.document.is_half_painted() {
        app.workbench().work();
    }
    assert!(
        app.workbench().tab.document.share().summary().unwrap().population > 400
            && !app.workbench().tab.document.has_unsaved_edits()
    );
}

#[test]
fn an_outgrown_board_pauses_and_offers_to_go_on() {
    let options = Options { max_memory: Some(20_000), ..Default::default() };
    let mut app = App::new("x = 1, y = 1, rule = B1/S1\no!", &options, tempfile::tempdir().unwrap());
    app.act(Action::Do(Command::GoTo(1000)));
    app.assert_shows("outgrown");
    let stopped_at = app.workbench().tab.document.generation();
    app.0.get_by_label_contains("and go on").click();
    app.0.run_steps(1);
    app.workbench().act(Action::Do(Command::SetSpeed(crate::document::Speed::Max)));
    while app.workbench().tab.document.generation() == stopped_at {
        app.workbench().work();
        assert!(app.workbench().tab.document.is_running());
    }
}

#[test]
fn a_whole_drag_within_one_frame_pans_from_press_to_release() {
    let mut app = App::showing(GLIDER);
    let (from, to) = (egui::pos2(300.0, 300.0), egui::pos2(420.0, 250.0));
    let button = |pos, pressed| Event::PointerButton {
        pos,
        button: egui::PointerButton::Secondary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    let origin =
        |app: &mut App| app.workbench().viewport.navigation.camera.pixel_of(Point::ZERO, [0.0; 2]).map(f64::round);
    let [x, y] = origin(&mut app);
    let events = [Event::PointerMoved(from), button(from, true), Event::PointerMoved(to), button(to, false)];
    app.0.input_mut().events.extend(events);
    app.send(Event::PointerMoved(egui::pos2(900.0, 600.0)));
    assert_eq!(origin(&mut app), [x + 120.0, y - 50.0]);
}

#[test]
fn the_palette_draws_states_and_the_status_line_names_them() {
    let mut app = App::showing("x = 1, y = 1, rule = WireWorld\nA!");
    app.click("state 3, wire");
    let (spot, modifiers) = (egui::pos2(300.0, 300.0), Modifiers::NONE);
    app.send(Event::PointerMoved(spot));
    app.assert_shows(") state 0, empty");
    for (key, expected) in [("", ") state 3, wire"), (",", ") state 2, tail"), ("", ") state 0, empty")] {
        app.send(Event::Text(key.to_owned()));
        for pressed in [true, false] {
            app.send(Event::PointerButton { pos: spot, button: egui::PointerButton::Primary, pressed, modifiers });
        }
        app.assert_shows(expected);
    }
}

#[test]
fn shift_delete_clears_outside_even_where_egui_takes_it_for_cut() {
    let mut app = App::showing("bo$2bo$3o20$3o!");
    app.act(Action::Do(Command::Select(Some(Rect::new(0, 0, 5, 5)))));
    let mut events = [Event::Cut];
    super::input::restore_shift_delete(&mut events);
    app.send(events[0].clone());
    app.assert_shows("Population 5");
}
