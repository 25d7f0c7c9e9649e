//! Tests that a tab is clean only if its file, opened again, gives back all of its work.

use std::path::PathBuf;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::*;
use crate::app::input::{Purpose, TourRequest};
use crate::life::Cells;
use crate::tour::{Anchor, Tour};

const STARTS: [&str; 5] = [
    GLIDER,
    "#N Named\n#C A remark\n#CXRLE Pos=-7,3 Gen=2\nx = 3, y = 3\nbo$2bo$3o!",
    "x = 3, y = 3, rule = B3/S23:T24,20\nbo$2bo$3o!",
    "#C [[ X 2 Y 1 ZOOM 9 LABEL 1 1 9 \"old\" ]]\nx = 9, y = 7\nbo$2bo$3o!",
    "#C [[ PASTET 3 4 PASTE 3o! 12 0 X 0 T 9 X 5 ]]\nx = 3, y = 3\nbo$2bo$3o!",
];
const EXTENSIONS: [&str; 9] = ["rle", "rle", "rle.gz", "mc", "mc", "pbm", "cells", "lif", "json"];

#[derive(Clone, Debug)]
enum Deed {
    Step(u64),
    StepBack,
    Draw(i64, i64),
    Waypoint,
    Label,
    ChangeRule,
    Renumber(u64),
    Undo,
}

fn deed() -> impl Strategy<Value = Deed> {
    prop_oneof![
        4 => (1..6_u64).prop_map(Deed::Step),
        1 => Just(Deed::StepBack),
        4 => (-4..6_i64, -4..6_i64).prop_map(|(x, y)| Deed::Draw(x, y)),
        4 => Just(Deed::Waypoint),
        2 => Just(Deed::Label),
        1 => Just(Deed::ChangeRule),
        1 => (0..50_u64).prop_map(Deed::Renumber),
        1 => Just(Deed::Undo),
    ]
}

impl App {
    fn carry_out(&mut self, deed: &Deed) {
        let action = match *deed {
            Deed::Step(generations) => Action::Do(Command::Step(generations)),
            Deed::StepBack => Action::Do(Command::StepBack),
            Deed::Draw(x, y) => {
                self.workbench().act(Action::Do(Command::BeginStroke(Point::new(x, y), 1)));
                Action::Do(Command::EndStroke)
            }
            Deed::Waypoint => Action::OnTour(TourRequest::AddWaypoint(String::new())),
            Deed::Label => Action::OnTour(TourRequest::AddLabel(Point::new(2, 3), "mine".to_owned())),
            Deed::ChangeRule => Action::Do(Command::SetRule("B36/S125".parse().unwrap())),
            Deed::Renumber(generation) => Action::Do(Command::SetGeneration(generation)),
            Deed::Undo => Action::Do(Command::Undo),
        };
        self.act(action);
    }

    /// Saves, and says whether the tab is then clean.
    fn save_as(&mut self, name: &str) -> bool {
        self.workbench().tab.document.set_saved(None);
        self.act(Action::UseFileAnyway(Purpose::Save(None), self.path(name)));
        !self.document().has_unsaved_work()
    }
}

fn reopened(path: PathBuf) -> Opened {
    Source::Named(path).open(Default::default(), &Engine::CPU, u64::MAX, Watch::NONE).block().unwrap()
}

/// Gives the rule, the grid and the cells at a generation.
fn board_at(document: &mut Document, generation: u64) -> (String, Cells) {
    document.apply(Command::GoTo(generation)).unwrap();
    document.finish(Instant::now() + Duration::from_secs(60)).unwrap();
    assert_eq!(document.generation(), generation);
    let board = document.share();
    (format!("{}{}", board.rule(), board.grid()), board.read(Rect::PLANE).block().unwrap())
}

/// Gives the name, the remarks, and the views and labels of the script in the board's own coordinates.
fn words_of(document: &Document, anchor: Anchor) -> String {
    let notes = document.universe().notes();
    let remarks: Vec<_> = notes.comments.iter().filter(|line| line.contains("remark")).collect();
    let script = Tour::of(document.universe(), anchor).map(|tour| (tour.script.waypoints, tour.script.annotations));
    format!("{:?} {remarks:?} {script:?}", notes.name)
}

#[track_caller]
fn assert_gives_back_all(app: &mut App, path: PathBuf) {
    let mut again = reopened(path);
    let tab = &mut app.workbench().tab;
    assert_eq!(words_of(&again.document, again.anchor), words_of(&tab.document, tab.tour.place.anchor));
    let mut generations = vec![tab.document.generation(), *tab.document.reach().unwrap().end()];
    if tab.tour.place.is_authored {
        // The file need not hold generations before the tour's start, just as no save holds a board's past.
        let start = tab.tour.place.anchor.earliest;
        generations.retain(|&generation| generation > start);
        generations.insert(0, start);
    }
    for generation in generations {
        assert_eq!(board_at(&mut again.document, generation), board_at(&mut tab.document, generation), "{generation}");
    }
}

#[test]
fn whatever_was_done_a_clean_tab_has_it_all_in_its_file() {
    let config = Config { cases: 80, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let cases = (0..STARTS.len(), prop::collection::vec(deed(), 0..9), 0..EXTENSIONS.len());
    let outcomes = std::cell::RefCell::new(Vec::new());
    let outcome = TestRunner::new(config).run(&cases, |(start, deeds, extension)| {
        let mut app = App::showing(STARTS[start]);
        deeds.iter().for_each(|deed| app.carry_out(deed));
        let name = format!("work.{}", EXTENSIONS[extension]);
        let is_clean = app.save_as(&name);
        outcomes.borrow_mut().push(is_clean);
        if is_clean {
            let path = app.path(&name);
            assert_gives_back_all(&mut app, path);
        }
        Ok(())
    });
    outcome.unwrap();
    let clean = outcomes.borrow().iter().filter(|&&is_clean| is_clean).count();
    assert!((30..70).contains(&clean), "{clean} of the saves were clean");
}

#[test]
fn a_drawing_is_saved_whatever_is_added_to_the_tour_after_it() {
    use Deed::*;
    for deeds in [
        &[Step(5), Draw(9, 9), Waypoint][..],
        &[Step(5), Draw(9, 9), Label],
        &[Waypoint, Step(5), Draw(9, 9), Waypoint, Label],
        &[Step(5), Draw(9, 9), Label, Renumber(100)],
        &[Step(5), Draw(9, 9), Waypoint, Renumber(100)],
    ] {
        let mut app = App::showing(GLIDER);
        deeds.iter().for_each(|deed| app.carry_out(deed));
        let generation = app.document().generation();
        assert!(app.save_as("a.rle") && app.document().generation() == generation, "{deeds:?}");
        let (_, cells) = board_at(&mut reopened(app.path("a.rle")).document, generation);
        assert_eq!((cells.state_at(Point::new(9, 9)), cells.summary().population), (1, 6), "{deeds:?}");
    }
}

#[test]
fn a_format_that_drops_any_work_leaves_the_tab_unsaved() {
    for (text, name, lost) in [
        ("#C [[ ZOOM 4 ]]\n3o!", "a.lif", "comments"),
        ("#CXRLE Pos=4,5\n3o!", "a.cells", "position"),
        ("#CXRLE Pos=0,0 Gen=9\n3o!", "a.lif", "generation"),
    ] {
        let mut app = App::showing(text);
        assert!(!app.save_as(name), "{text}");
        app.assert_shows(lost);
    }
}

#[test]
fn the_rescued_copy_of_a_tour_in_the_making_has_its_first_cells_and_its_edits() {
    let mut app = App::showing(GLIDER);
    [Deed::Waypoint, Deed::Step(8), Deed::Draw(9, 9), Deed::Waypoint].iter().for_each(|deed| app.carry_out(deed));
    app.workbench().close(false).unwrap();
    let copy = Autosave::new(app.path("data")).abandoned().unwrap().path;
    assert_eq!(reopened(copy.clone()).document.generation(), 0);
    assert_gives_back_all(&mut app, copy);
}
