//! Tests the hunt and its collection, and saving the graph.

use super::*;
use crate::app::input::Purpose;
use crate::app::storage::{Collection, Finds};
use crate::life::{Binary, Edges, Grid, Size, Symmetry};
use crate::search::{BoardSoup, NamedSoup, settle_board};

fn hunt_until_something_is_found(app: &mut App) {
    app.workbench().act(Action::ToggleHunt);
    while app.workbench().hunting.collection.rules.is_empty() {
        assert!(app.workbench().hunting.is_on());
        app.work();
    }
}

#[test]
fn a_hunt_collects_a_soups_objects_and_keeps_them() {
    let mut app = App::showing(GLIDER);
    hunt_until_something_is_found(&mut app);
    let kept = Collection::read(&app.path("data")).unwrap();
    assert!(kept.rules["B3/S23"].objects["xs4_33"].count > 1000);
}

#[test]
fn a_hunt_finds_the_spaceships_that_a_search_finds_and_shows_each_where_it_is() {
    let mut app = App::showing("x = 1, y = 1, rule = B3/S2-i34q\no!");
    hunt_until_something_is_found(&mut app);
    let finds = app.workbench().hunting.collection.rules["B3/S2-i34q"].clone();
    // About every third soup sends out this spaceship.
    let ship = finds.objects["xq5_27"].clone();
    assert!(10 * ship.count > finds.soups, "{} in {}", ship.count, finds.soups);
    app.workbench().act(Action::Do(Command::Stop));
    app.act(Action::ShowFind(Box::new(ship)));
    app.press(Modifiers::NONE, Key::F6);
    app.assert_shows("xq5_27");
}

#[test]
fn a_find_is_shown_where_it_is_and_its_birth_is_replayed() {
    let mut app = App::showing(GLIDER);
    let grid = Grid::bounded(Size::square(96), Edges::TORUS).unwrap();
    let soup = BoardSoup { rule: Binary::life(), grid, density: 0.35, seed: 3, symmetry: Symmetry::NONE };
    let mut finds = Finds::default();
    let outcome = settle_board(soup, &Engine::CPU, &crate::platform::Threads::NONE, Watch::NONE).block().unwrap();
    finds.add_soup(&NamedSoup::Board(soup), &outcome);
    let (collection, _) = Collection::add(&app.path("data"), Binary::life(), &finds).unwrap();
    let find = collection.rules["B3/S23"].objects["xs6_696"].clone();
    app.find("finds");
    app.click("Beehive");
    assert_eq!(app.document().selection(), Some(find.place));
    assert_eq!(app.cells().iter().filter(|&&(x, y)| find.place.contains(Point::new(x, y))).count(), 6);

    app.workbench().act(Action::ReplayBirth(Box::new(find.clone())));
    while !app.document().is_running() {
        assert!(app.workbench().next_work().is_some(), "the replay never started");
        app.work();
    }
    assert!(app.document().generation() < find.generation - 2400);
}

#[test]
fn the_graph_is_saved_as_a_table_and_as_a_picture() {
    let mut app = App::showing("b2o$2o$bo!");
    app.keys("p");
    app.act(Action::Do(Command::GoTo(3)));
    for extension in ["csv", "png"] {
        app.act(Action::UseFile(Purpose::Graph(extension), app.path("graph")));
    }
    assert_eq!(std::fs::read_to_string(app.path("graph.csv")).unwrap(), "generation,population\n0,5\n1,6\n2,7\n3,9\n");
    let (size, live) = live_pixels(app.path("graph.png"));
    assert!(size == [1600, 900] && (500..15_000).contains(&live), "the line took {live} pixels of {size:?}");
}

#[test]
fn the_collection_of_e6c9bd7_opens_whole_and_leads_to_its_finds() {
    let mut app = App::showing(GLIDER);
    let written = include_str!("../../../tests/fixtures/e6c9bd7/collection.json");
    std::fs::create_dir_all(app.path("data")).unwrap();
    std::fs::write(app.path("data/collection.json"), written).unwrap();
    let (collection, _) = Collection::add(&app.path("data"), Binary::life(), &Finds::default()).unwrap();
    assert_eq!(serde_json::json!(collection), written.parse::<serde_json::Value>().unwrap());
    app.act(Action::ShowFind(Box::new(collection.rules["B3/S23"].objects["xs4_33"].clone())));
    app.press(Modifiers::NONE, Key::F6);
    app.assert_shows("It is Block");
}
