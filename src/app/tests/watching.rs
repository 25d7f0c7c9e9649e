//! Tests the features for watching and teaching.

use egui_kittest::kittest::NodeT;

use super::*;
use crate::app::input::{Export, Purpose};
use crate::view::ColourMode;

#[test]
fn hovering_says_why_a_cell_lives_or_dies() {
    let mut app = App::showing("#CXRLE Pos=0,0\nx = 1, y = 1\n3o$3o2$3bo!");
    app.click("Neighbour counts");
    for (x, y, words) in [(1, 0, "overcrowding"), (3, 3, "loneliness"), (1, -1, "be born"), (0, 0, "survive")] {
        app.point_at(x, y);
        assert!(app.0.state().0.board.explanation.as_ref().is_some_and(|text| text.contains(words)), "{words}");
    }
}

#[test]
fn controls_that_do_not_apply_are_greyed() {
    let mut app = App::showing(GLIDER);
    let is_greyed = |app: &App| app.0.get_by_label("Back one generation").accesskit_node().is_disabled();
    assert!(is_greyed(&app));
    app.click("One generation");
    assert!(!is_greyed(&app));
}

#[test]
fn every_dialog_fits_a_small_window() {
    let mut app = App::showing(GLIDER);
    app.0.set_size(egui::vec2(800.0, 600.0));
    for (name, last) in [
        ("keys and mouse", "Close"),
        ("new board", "Cancel"),
        ("atlas", "Cancel"),
        ("export", "Cancel"),
        ("name and", "Cancel"),
    ] {
        app.find(name);
        let window = egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(800.0, 600.0));
        let dialog = app.0.ctx.memory(|memory| memory.area_rect(memory.top_modal_layer().unwrap().id)).unwrap();
        assert!(window.contains_rect(dialog) && dialog.contains_rect(app.0.get_by_label(last).rect()), "{name}");
        app.click(last);
    }
}

#[test]
fn a_fresh_soup_keeps_the_symmetry_of_the_last() {
    let mut app = App::showing(GLIDER);
    app.press(Modifiers::COMMAND, Key::N);
    app.send(Event::Text("33".to_owned()));
    app.click("C4");
    app.click("Create");
    let first = app.cells();
    app.workbench().act(Action::FreshSoup);
    app.work_until(|bench| !bench.is_busy());
    let second = app.cells();
    assert!(first != second && second.len() > 200 && second.iter().all(|&(x, y)| second.contains(&(-y, x))));
}

#[test]
fn an_ambient_show_hides_the_controls_and_starts_afresh_beside_the_users_board() {
    let mut app = App::showing("x = 2, y = 2, rule = B3/S23:T40,40\n2o$2o!");
    app.press(Modifiers::COMMAND, Key::A);
    app.keys("x");
    app.workbench().act(Action::ToggleAmbient);
    app.0.run_steps(2);
    assert!(app.0.query_by_label("Run or pause").is_none());
    while app.workbench().tab.soup.is_none() {
        assert!(app.document().generation() < 2000, "a block must count as settled");
        hurry_show(app.workbench());
        app.work();
    }
    assert!(app.document().is_running() && app.workbench().other_tabs.tabs[0].document.has_unsaved_edits());
    app.workbench().act(Action::Escape);
    app.0.run_steps(2);
    app.assert_shows("Run or pause");
}

#[test]
fn a_picture_is_of_the_present_whatever_the_length_of_a_film() {
    let mut app = App::showing(GLIDER);
    let pictures = [0, 120].map(|generations| {
        let (frame, path) = ([64, 64], app.path(&format!("{generations}.png")));
        let export = Export { extension: "png", frame, generations, caption: true, ..Export::usual() };
        app.act(Action::UseFile(Purpose::Export(export), path.clone()));
        std::fs::read(path).unwrap()
    });
    assert_eq!(pictures[0], pictures[1]);
}

#[test]
fn an_ambient_show_spares_a_file_that_it_is_turned_to() {
    let mut app = App::showing(GLIDER);
    std::fs::write(app.path("block.rle"), "x = 2, y = 2, rule = B3/S23:T40,40\n2o$2o!").unwrap();
    app.act(Action::UseFile(Purpose::Open, app.path("block.rle")));
    app.act(Action::NewTab);
    for action in [Action::ToggleAmbient, Action::ShowTab(0), Action::Do(Command::RunOrPause)] {
        app.workbench().act(action);
    }
    while app.workbench().tab.soup.is_none() {
        assert!(app.document().generation() < 2000, "a block must count as settled");
        hurry_show(app.workbench());
        app.work();
    }
    assert_eq!(app.workbench().other_tabs.tabs[0].title(), "block.rle");
}

#[test]
fn counted_cells_keep_the_colours_of_the_legend_which_keeps_clear_of_a_caption() {
    let mut app = App::showing(&format!("#C [[ \"A caption\" ]]\nx = 3, y = 3\n{GLIDER}"));
    let colours = |app: &mut App| app.workbench().viewport.pictures.main.shown.unwrap().0.colours;
    assert_eq!(colours(&mut app), ColourMode::Auto);
    app.keys("n");
    app.press(Modifiers::NONE, Key::Space);
    assert_eq!(colours(&mut app), ColourMode::Plain);
    let is_caption = |shape: &&egui::epaint::ClippedShape| matches!(&shape.shape, egui::Shape::Text(text) if text.galley.text() == "A caption");
    let caption = app.0.output().shapes.iter().find(is_caption).unwrap().shape.visual_bounding_rect();
    assert!(caption.bottom() < app.0.get_by_label_contains("is born with").rect().top());
}

#[test]
fn plain_keys_work_on_a_russian_layout() {
    let mut app = App::showing(GLIDER);
    let before = app.workbench().viewport.navigation.camera.scale();
    for (key, letter) in [(Key::P, "з"), (Key::CloseBracket, "ъ")] {
        app.0.input_mut().events.push(key_event(key, Some(key)));
        app.send(Event::Text(letter.to_owned()));
    }
    assert!(app.workbench().settings.graph && app.workbench().viewport.navigation.camera.scale() > before);
}

#[test]
fn the_exposure_outlasts_a_zoom_and_a_change_of_engine_and_ends_with_its_colours() {
    let mut app = App::showing(GLIDER);
    let span = |app: &App| app.document().universe().ages().map(|ages| (ages.start, ages.latest));
    // The clock decides how often the window looks, so the board runs on until it has.
    let run_past_a_look = |app: &mut App| {
        let before = app.document().generation();
        while span(app).is_none_or(|(_, latest)| latest < before + 96) {
            app.check_deadline();
            app.act(Action::Do(Command::Step(24)));
        }
        assert_eq!(span(app).unwrap().0, 0);
    };
    run_past_a_look(&mut app);
    app.keys("[[[u");
    assert_ne!(app.document().universe().kind(), crate::engines::EngineKind::Gpu);
    run_past_a_look(&mut app);
    app.act(Action::Set(crate::app::storage::Setting::ToggleExposureFromAfar));
    app.act(Action::Do(Command::Step(1)));
    assert_eq!(span(&app), None);
}
