//! Tests building patterns by keys and by mouse.

use super::*;
use crate::app::input::{Purpose, Request};

fn at_origin(cells: &str) -> App {
    App::showing(&format!("#CXRLE Pos=0,0\nx = 1, y = 1\n{cells}!"))
}

impl App {
    fn select(&mut self, x: i64, y: i64, width: i64, height: i64) {
        self.act(Action::Do(Command::Select(Some(Rect::new(x, y, width, height)))));
    }
}

#[test]
fn a_nudged_selection_passes_over_other_cells_and_is_undone_as_one() {
    let mut app = at_origin("o2bo");
    app.select(0, 0, 1, 1);
    (0..5).for_each(|_| app.press(Modifiers::SHIFT, Key::ArrowRight));
    app.press(Modifiers::SHIFT, Key::ArrowUp);
    assert_eq!(app.cells(), [(3, 0), (5, -1)]);
    app.click("Undo");
    assert_eq!(app.cells(), [(0, 0), (3, 0)]);
}

#[test]
fn the_mouse_selects_drags_and_turns() {
    let mut app = at_origin("3o3$5bo");
    app.click("Select tool");
    app.drag((-1, -1), (3, 1));
    app.assert_shows("5 × 3, 3 alive");
    app.drag((0, 0), (-2, 1));
    app.click("Rotate clockwise");
    assert_eq!(app.cells(), [(-1, 0), (-1, 1), (-1, 2), (5, 3)]);
}

#[test]
fn the_keys_draw_select_shrink_and_clear_outside() {
    let mut app = at_origin("o4$4bo");
    app.point_at(1, 1);
    app.press(Modifiers::COMMAND, Key::ArrowRight);
    app.keys("d");
    assert_eq!(app.cells(), [(0, 0), (2, 1), (4, 4)]);
    for key in [Key::ArrowRight, Key::ArrowRight, Key::ArrowRight, Key::ArrowDown] {
        app.press(Modifiers::COMMAND | Modifiers::SHIFT, key);
    }
    app.assert_shows("4 × 2, 1 alive");
    app.keys("s");
    app.assert_shows("1 × 1, 1 alive");
    app.press(Modifiers::SHIFT, Key::Backspace);
    assert_eq!(app.cells(), [(2, 1)]);
}

#[test]
fn only_the_selection_or_the_paste_advances() {
    let mut app = at_origin("bo$2bo$3o3$5bo");
    app.select(0, 0, 3, 3);
    (0..4).for_each(|_| app.press(Modifiers::COMMAND, Key::Space));
    assert_eq!(app.cells(), [(1, 3), (2, 1), (2, 3), (3, 2), (3, 3), (5, 5)]);
    assert_eq!(app.document().generation(), 0);

    let mut app = at_origin("o");
    app.send(Event::Paste("3o!".to_owned()));
    app.point_at(2, 0);
    app.press(Modifiers::COMMAND, Key::Space);
    app.press(Modifiers::SHIFT, Key::ArrowDown);
    app.keys("d");
    assert_eq!(app.cells(), [(0, 0), (2, 0), (2, 1), (2, 2)]);
}

#[test]
fn each_paste_mode_combines_as_its_name_says() {
    for (mode, expected) in [("or", &[0, 1, 2][..]), ("copy", &[0, 2]), ("xor", &[1, 2]), ("and", &[0])] {
        let mut app = at_origin("2o");
        app.find(&format!("mode: {mode}"));
        app.send(Event::Paste("obo!".to_owned()));
        app.drag((1, 0), (1, 0));
        assert_eq!(app.cells(), expected.iter().map(|&x| (x, 0)).collect::<Vec<_>>(), "{mode}");
    }
}

#[test]
fn tabs_keep_their_boards_and_quitting_asks_about_each() {
    let mut app = App::showing(GLIDER);
    app.keys("d");
    let first = app.cells();
    app.click("New tab");
    app.assert_shows("Draw some cells");
    app.drag((0, 0), (2, 0));
    app.press(Modifiers::COMMAND, Key::PageUp);
    assert_eq!(app.cells(), first);
    app.press(Modifiers::COMMAND, Key::Q);
    app.click("Discard D");
    app.assert_shows("Save your edits?");
    assert_eq!((app.cells(), app.workbench().ui_state.requests.len()), (vec![(0, 0), (1, 0), (2, 0)], 0));
    app.click("Discard D");
    assert_eq!(app.workbench().ui_state.requests, [Request::Quit]);
}

#[test]
fn a_generation_can_be_typed_in_many_ways_or_set() {
    let mut app = at_origin("2o$2o");
    for (typed, generation) in [("1e3", 1000), ("+100", 1100), ("-1,000", 100), ("2^8", 256)] {
        app.keys("g");
        app.enter(typed);
        assert_eq!(app.document().generation(), generation);
    }
    app.keys("g");
    app.enter("-300");
    app.assert_shows("not a whole number that can be used");
    app.click("Cancel");
    app.find("set the gen");
    app.enter("7");
    app.find("size of a long");
    app.enter("10");
    app.press(Modifiers::NONE, Key::Tab);
    app.assert_shows("Generation 17");
}

#[test]
fn a_name_is_saved_and_a_folder_of_ones_own_is_listed() {
    let mut app = App::showing(GLIDER);
    app.find("name and comments");
    app.enter("My ship");
    app.act(Action::UseFile(Purpose::Save(None), app.path("wee-ship.rle")));
    assert!(std::fs::read_to_string(app.path("wee-ship.rle")).unwrap().contains("#N My ship\n"));
    app.press(Modifiers::COMMAND, Key::W);
    app.assert_shows("Population 0");
    app.find("add a folder");
    app.enter(app.path("").to_str().unwrap());
    app.keys("l");
    app.enter("wee ship");
    app.assert_shows("Population 5");
}

#[test]
fn an_apgcode_is_copied_and_an_empty_selection_is_explained() {
    let mut app = App::showing(GLIDER);
    app.find("apgcode");
    app.assert_shows("Copied xq4_153");
    app.select(50, 50, 4, 4);
    app.press(Modifiers::NONE, Key::F6);
    app.assert_shows("The selection has no live cells");
}

#[test]
fn keys_that_come_all_at_once_each_reach_what_they_were_meant_for() {
    let mut app = App::showing(GLIDER);

    let words = "g 40 Enter g +3 Enter b|g Escape l eater Enter g 9 Enter".split('|');
    for (words, expected) in words.zip([(42, 5), (9, 7)]) {
        let event = |word: &str| match Key::from_name(word).filter(|_| word.starts_with('E')) {
            Some(key) => key_event(key, None),
            None => Event::Text(word.to_owned()),
        };
        let (mut events, mut backlog) =
            (words.split(' ').map(event).collect::<Vec<_>>(), crate::app::input::Backlog::default());
        while !events.is_empty() || !backlog.is_empty() {
            app.check_deadline();
            backlog.deal(&mut events, &app.0.ctx, app.0.state().1.ui_state.dialog.is_some());
            app.0.input_mut().events.append(&mut events);
            app.0.step();
        }
        app.settle();
        assert_eq!((app.document().generation(), app.cells().len()), expected);
    }
}

#[test]
fn a_button_that_is_let_go_behind_the_atlas_lifts_the_pen() {
    let mut app = App::showing(GLIDER);
    app.keys("1");
    let pos = app.point_at(-4, -4);
    let button = |pressed| button_event(pos, PointerButton::Primary, pressed);
    app.send(button(true));
    app.keys("r");
    app.send(button(false));
    app.press(Modifiers::NONE, Key::Escape);
    app.point_at(4, -4);
    assert_eq!(app.cells().len(), 6);
}
