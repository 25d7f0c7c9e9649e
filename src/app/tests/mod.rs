//! Tests the panels with no window, by their labels and keys.

mod building;
mod engines;
mod exploring;
mod films;
mod forum;
mod hunting;
mod in_turns;
mod links;
mod saving;
mod touch;
mod tours;
mod watching;
mod whole_work;

use std::time::{Duration, Instant};

use egui::{Event, Key, Modifiers, PointerButton};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::Input;
use super::input::{Action, Leaving};
use super::panels::Panels;
use super::session::Workbench;
use super::source::{Opened, Source};
use super::storage::{Autosave, Settings};
use crate::device::Class;
use crate::document::{Command, Document};
use crate::engines::Engine;
use crate::engines::gpu::tests::context;
use crate::life::{Point, Rect};
use crate::platform::{Block, Watch};
use crate::simulation::Setup;

const GLIDER: &str = "bo$2bo$3o!";

/// Gives the size of a PNG file, and how many of its pixels are near the colour of a live cell, which trails darken.
fn live_pixels(path: std::path::PathBuf) -> ([usize; 2], usize) {
    let image = super::style::decode_png(&std::fs::read(path).unwrap()).unwrap();
    let live = Settings::default().theme().live;
    let is_live = |pixel: &&egui::Color32| (0..3).all(|part| pixel[part].abs_diff(live[part]) < 48);
    ([image.width(), image.height()], image.pixels().iter().filter(is_live).count())
}

fn hurry_show(workbench: &mut Workbench) {
    let super::modes::Mode::Ambient(ambient) = &mut workbench.mode else { panic!("the show has ended") };
    ambient.hurry();
}

fn button_event(pos: egui::Pos2, button: PointerButton, pressed: bool) -> Event {
    Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE }
}

fn key_event(key: Key, physical_key: Option<Key>) -> Event {
    Event::Key { key, physical_key, pressed: true, repeat: false, modifiers: Modifiers::NONE }
}

fn opened_on(engine: &Engine, text: &str, options: Setup) -> Opened {
    let pattern = crate::formats::read_text(text, &Default::default()).ok();
    Opened::new(Input { pattern, options, ..Input::default() }, Class::Software, engine, Watch::NONE).block().unwrap()
}

/// Holds the panels and their workbench, a folder for files, and the time by which the test must have ended.
struct App(Harness<'static, (Panels, Workbench)>, tempfile::TempDir, Instant);

impl App {
    fn showing(text: &str) -> Self {
        Self::new(text, &Setup::default(), tempfile::tempdir().unwrap())
    }

    fn new(text: &str, options: &Setup, folder: tempfile::TempDir) -> Self {
        Self::keeping_in(folder.path().join("data"), text, options, folder)
    }

    fn keeping_in(data: std::path::PathBuf, text: &str, options: &Setup, folder: tempfile::TempDir) -> Self {
        let opened = opened_on(&Engine::Gpu(context()), text, options.clone());
        let mut workbench = Workbench::new(context(), opened, Settings::default(), Autosave::new(data)).unwrap();
        workbench.begin(false, None);
        let show = |ui: &mut egui::Ui, (panels, workbench): &mut (Panels, Workbench)| panels.show(ui, workbench);
        let harness =
            Harness::builder().with_size([1280.0, 800.0]).build_ui_state(show, (Panels::default(), workbench));
        let mut app = Self(harness, folder, Instant::now() + Duration::from_secs(300));
        app.settle();
        app
    }

    /// Sizes the window so that the board's picture has this many pixels.
    fn with_picture(mut self, size: [f32; 2]) -> Self {
        let controls = self.0.ctx.content_rect().size() - self.0.get_by_label("Board").rect().size();
        self.0.set_size(egui::Vec2::from(size) + controls);
        self.settle();
        assert_eq!(self.workbench().viewport.navigation.camera.size, size.map(|side| side as u32));
        self
    }

    fn path(&self, name: &str) -> std::path::PathBuf {
        self.1.path().join(name)
    }

    fn workbench(&mut self) -> &mut Workbench {
        &mut self.0.state_mut().1
    }

    fn document(&self) -> &Document {
        &self.0.state().1.tab.document
    }

    /// Fails the test if it is past its deadline. Every loop that waits calls this.
    #[track_caller]
    fn check_deadline(&self) {
        assert!(Instant::now() < self.2, "it never got there");
    }

    #[track_caller]
    fn work(&mut self) -> bool {
        self.check_deadline();
        crate::platform::blocking(|| self.workbench().work())
    }

    #[track_caller]
    fn work_until(&mut self, is_done: impl Fn(&Workbench) -> bool) {
        while !is_done(self.workbench()) {
            self.work();
        }
    }

    /// Lets frames pass until a paused app has nothing left to do.
    fn settle(&mut self) {
        self.0.run_steps(3);
        while self.workbench().next_work().is_some() {
            assert!(!self.document().is_running(), "the board was meant to stay paused");
            if self.work() && self.workbench().atlas.is_open() {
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
        let cells = self.document().share().read(Rect::PLANE).block().unwrap();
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
            let pos = self.point_at(x, y);
            self.send(button_event(pos, PointerButton::Primary, pressed));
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
    let samples = app.document().graph.samples();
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
    assert_eq!(app.document().universe().rule().to_string(), "B3678/S34678");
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
    app.act(Action::open(Source::Named("no/such.rle".into())));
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
    let (size, live) = live_pixels(app.path("film.png"));
    assert!(size == [960, 540] && (3000..3700).contains(&live), "eight cells took {live} pixels of {size:?}");
    assert_eq!(app.document().generation(), 0);
}

#[test]
fn the_screensaver_reseeds_a_settled_board() {
    let mut app = App::showing("x = 2, y = 2, rule = B3/S23:T40,40\n2o$2o!");
    app.press(Modifiers::NONE, Key::F9);
    for command in [Command::SetSpeed(crate::document::Speed::Max), Command::RunOrPause] {
        app.workbench().act(Action::Do(command));
    }
    while app.document().version().1 == 0 {
        assert!(app.document().generation() < 100_000, "a block must count as settled");
        app.work();
    }
    app.work_until(|bench| !bench.tab.document.is_half_painted());
    assert!(app.document().share().summary().block().unwrap().population > 400 && !app.document().has_unsaved_edits());
}

#[test]
fn an_outgrown_board_pauses_and_offers_to_go_on() {
    let options = Setup { max_memory: Some(20_000), ..Default::default() };
    let mut app = App::new("x = 1, y = 1, rule = B1/S1\no!", &options, tempfile::tempdir().unwrap());
    app.act(Action::Do(Command::GoTo(1000)));
    app.assert_shows("outgrown");
    let stopped_at = app.document().generation();
    app.0.get_by_label_contains("and go on").click();
    app.0.run_steps(1);
    app.workbench().act(Action::Do(Command::SetSpeed(crate::document::Speed::Max)));
    while app.document().generation() == stopped_at {
        app.work();
        assert!(app.document().is_running());
    }
}

#[test]
fn a_whole_drag_within_one_frame_pans_from_press_to_release() {
    let mut app = App::showing(GLIDER);
    let (from, to) = (egui::pos2(300.0, 300.0), egui::pos2(420.0, 250.0));
    let button = |pos, pressed| button_event(pos, PointerButton::Secondary, pressed);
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
    let spot = egui::pos2(300.0, 300.0);
    app.send(Event::PointerMoved(spot));
    app.assert_shows(") state 0, empty");
    for (key, expected) in [("", ") state 3, wire"), (",", ") state 2, tail"), ("", ") state 0, empty")] {
        app.send(Event::Text(key.to_owned()));
        for pressed in [true, false] {
            app.send(button_event(spot, PointerButton::Primary, pressed));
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
