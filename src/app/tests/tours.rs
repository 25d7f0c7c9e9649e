//! Tests tours, showpieces and tabs in the window.

use std::time::Duration;

use egui::{Event, Key, Modifiers};
use egui_kittest::kittest::Queryable;

use super::{App, GLIDER, hurry_show};
use crate::app::input::{Action, Export, Purpose, TourRequest};
use crate::app::source::Source;
use crate::document::{Command, Speed};
use crate::tour::Shot;

/// Shows a board in a picture of the size at which a script's zoom is the pixels a cell.
fn touring(text: &str) -> App {
    App::showing(text).with_picture([1280.0, 720.0])
}

fn shot(app: &mut App) -> Shot {
    let camera = app.workbench().viewport.navigation.camera;
    Shot { zoom: camera.scale(), ..Shot::of(&camera) }
}

fn play_to_the_end(app: &mut App) {
    app.workbench().act(Action::OnTour(TourRequest::Play));
    app.work_until(|bench| bench.tab.tour.player.as_ref().unwrap().is_over() && !bench.tab.document.is_running());
    app.settle();
}

#[test]
fn a_tour_plays_to_its_stop_and_gives_the_camera_up_and_takes_it_back() {
    let script = "#C [[ X 0 Y 0 Z 4 PAUSE 0.1 Z 2 T 240 X 20 Z 8 STEP 8 STOP 240 KILLGLIDERS THEME Fire ]]\n";
    let mut app = touring(&format!("{script}x = 3, y = 3\n{GLIDER}"));
    app.assert_shows("KILLGLIDERS");
    assert_eq!(shot(&mut app), Shot { centre: [1.0, 1.0], zoom: 4.0 });
    play_to_the_end(&mut app);
    assert_eq!((app.document().generation(), shot(&mut app)), (240, Shot { centre: [21.0, 1.0], zoom: 8.0 }));
    app.keys("]");
    assert_eq!(shot(&mut app).zoom, 16.0);
    app.keys("z");
    assert_eq!(shot(&mut app).zoom, 8.0);
    app.keys("i");
    app.assert_shows("Skipped in the script: THEME");
}

#[test]
fn a_loop_starts_again_and_points_of_interest_are_visited_in_turn() {
    let script = "#C [[ STEP 4 LOOP 40 POI X 9 Z 3 POIT 7 POI INITIAL Y -5 Z 6 ]]\n";
    let mut app = touring(&format!("{script}x = 3, y = 3\n{GLIDER}"));
    assert!((shot(&mut app).zoom - 6.0).abs() < 1e-9);
    app.keys("q");
    assert_eq!((shot(&mut app).centre.map(f64::round), app.document().generation()), ([10.0, -4.0], 7));
    app.workbench().act(Action::Do(Command::RunOrPause));
    app.work_until(|bench| bench.tab.document.heading() < 7);
    assert_eq!(app.document().reach(), Some(0..=40));
}

#[test]
fn a_tour_that_is_made_here_is_saved_from_its_start_and_filmed() {
    let mut app = touring(GLIDER);
    app.keys("w");
    app.press(Modifiers::NONE, Key::Enter);
    app.act(Action::Do(Command::GoTo(8)));
    app.keys("[");
    let last = shot(&mut app);
    app.keys("w");
    app.enter("It flies.");
    app.press(Modifiers::COMMAND, Key::L);
    app.enter("here");
    app.act(Action::UseFile(Purpose::Save(None), app.path("tour.rle")));
    let text = std::fs::read_to_string(app.path("tour.rle")).unwrap();
    assert!(text.contains("Gen=0") && text.contains("\"here\"") && text.contains("\"It flies.\""), "{text}");

    let mut again = touring(&text.replace("AUTOSTART", "STOP 8"));
    play_to_the_end(&mut again);
    assert_eq!(shot(&mut again), last);
    let export = Export { frame: [64, 64], generations: 0, tour: true, ..Export::usual() };
    again.act(Action::UseFile(Purpose::Export(export), app.path("tour.gif")));
    let mut film = gif::DecodeOptions::new().read_info(std::fs::File::open(app.path("tour.gif")).unwrap()).unwrap();
    // Eight generations at 30 a second are four and a half frames, and then comes the last.
    assert_eq!(std::iter::from_fn(|| film.read_next_frame().unwrap().map(drop)).count(), 6);
}

#[test]
fn the_gallery_opens_a_showpiece_and_ambient_goes_on_to_the_next() {
    let mut app = App::showing(GLIDER);
    app.press(Modifiers::NONE, Key::Home);
    app.click("Show at the start");
    assert!(!app.workbench().settings.gallery);
    app.0.get_by_label("How a gun works").click();
    app.0.run_steps(2);
    app.work_until(|bench| bench.tab.showpiece.is_some() && bench.tab.document.generation() > 0);
    assert!(!app.workbench().ui_state.shows_gallery);
    app.workbench().act(Action::ToggleAmbient);
    app.workbench().work();
    app.workbench().act(Action::Do(Command::GoTo(900)));
    while app.workbench().tab.showpiece.unwrap().id == "gun-explained" {
        hurry_show(app.workbench());
        app.work();
    }
    assert_eq!(app.workbench().tab.title(), "A word that copies itself");
}

#[test]
fn a_pattern_stays_in_view_and_a_large_one_opens_faster() {
    let mut app = App::showing(GLIDER);
    assert_eq!(app.document().speed(), Speed::DEFAULT);
    app.act(Action::Do(Command::GoTo(4000)));
    app.workbench().act(Action::Do(Command::RunOrPause));
    app.work_until(|bench| {
        bench.viewport.navigation.camera.visible().encloses(bench.viewport.summary().bounds.unwrap())
    });
    assert_eq!(App::showing("2o30000b2o$2o30000b2o!").workbench().tab.document.speed(), Speed::PerSecond(10_000));
}

#[test]
fn the_last_tabs_come_back() {
    let mut app = App::showing(GLIDER);
    for name in ["a.rle", "b.rle"] {
        std::fs::write(app.path(name), GLIDER).unwrap();
        app.act(Action::OpenInTab(app.path(name)));
    }
    app.workbench().autosave();
    let mut next = App::showing(GLIDER);
    next.workbench().last_tabs = app.workbench().settings.tabs.clone();
    next.find("bring back");
    let workbench = next.workbench();
    let titles: Vec<String> = workbench.other_tabs.around(&workbench.tab).map(|tab| tab.title()).collect();
    assert_eq!(titles, ["a.rle", "b.rle"]);
}

#[test]
fn an_error_goes_when_the_user_has_moved_on() {
    let mut app = App::showing(GLIDER);
    app.send(Event::Paste("b?o!".to_owned()));
    app.workbench().ui_state.message.as_mut().unwrap().since -= Duration::from_secs(1);
    app.press(Modifiers::NONE, Key::Space);
    assert!(app.workbench().ui_state.message.is_none());
}

#[test]
fn a_pulsars_graph_has_every_generation_or_else_a_band() {
    let mut app = App::showing(GLIDER);
    app.act(Action::open(Source::BuiltIn("pulsar")));
    app.keys("p");
    for command in [Command::SetSpeed(Speed::PerSecond(300)), Command::RunOrPause] {
        app.workbench().act(Action::Do(command));
    }
    app.work_until(|bench| bench.tab.document.generation() > 60);
    app.act(Action::Do(Command::Stop));
    let graph = &app.document().graph;
    assert!(
        graph.band().is_none()
            && graph.samples().iter().all(|&[at, cells]| cells == [48.0, 56.0, 72.0][at as usize % 3])
    );
    app.act(Action::Do(Command::GoTo(2100)));
    app.keys("p");
    for _ in 0..20 {
        app.act(Action::Do(Command::Step(8)));
    }
    let band = app.document().graph.band().unwrap();
    assert_eq!(band[band.len() - 5][1..], [48.0, 72.0]);
}

#[test]
fn a_scripts_pastes_are_made_on_the_way_and_again_after_a_rewind() {
    let mut app = App::showing("#C [[ PASTE 2o$2o! 10 0 PASTET 3 PASTE 3o! 0 5 ]]\nx = 0, y = 0\n!");
    let block = [(10, 0), (10, 1), (11, 0), (11, 1)];
    let upright = [(1, 4), (1, 5), (1, 6)];
    for (generation, blinker) in
        [(0, &[][..]), (4, &upright), (2, &[]), (3, &[(0, 5), (1, 5), (2, 5)]), (1000, &upright)]
    {
        app.act(Action::Do(Command::GoTo(generation)));
        assert_eq!(app.cells(), [blinker, &block].concat(), "{generation}");
    }
    assert!(!app.document().has_unsaved_edits());
}

#[test]
fn a_tour_that_e6c9bd7_saved_plays_as_it_was_made() {
    let mut app = touring(include_str!("../../../tests/fixtures/e6c9bd7/tour.rle"));
    assert_eq!(shot(&mut app), Shot { centre: [1.5, 1.5], zoom: 28.0 });
    app.act(Action::Do(Command::GoTo(8)));
    app.keys("z");
    assert_eq!(shot(&mut app), Shot { centre: [1.5, 1.5], zoom: 14.0 });
    assert_eq!(app.workbench().tab.tour.script().unwrap().annotations[0].points, [[0.0, 2.0]]);
}

#[test]
fn the_first_lesson_stops_and_hands_over_the_pencil() {
    let mut app = touring(GLIDER);
    let lesson = crate::showpieces::Showpiece::named("first-lesson".as_ref()).unwrap();
    app.workbench().act(Action::open(Source::Showpiece(lesson, crate::device::Class::Software)));
    app.work_until(|bench| bench.tab.showpiece.is_some() && bench.tab.document.is_running());
    app.workbench().act(Action::Do(Command::GoTo(54)));
    app.settle();
    // The blinker is as it began, and the glider has five cells.
    assert_eq!(app.cells().len(), 3 + 5);
    let there = app.workbench().viewport.navigation.camera.visible().centre();
    app.drag((there.x - 4, there.y + 2), (there.x - 1, there.y + 2));
    assert_eq!(app.cells().len(), 3 + 5 + 4);
    assert!(crate::showpieces::SHOWPIECES.iter().all(|piece| piece.next() != lesson));
}
