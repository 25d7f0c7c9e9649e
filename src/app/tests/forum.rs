//! Tests a forum regular's daily work: posts, pastes under other rules, and History.

use super::*;

fn rule(app: &mut App) -> String {
    app.document().universe().rule().to_string()
}

/// Gives what Ctrl+B copies from a glider with this script.
fn post_with(script: &str) -> String {
    let mut app = App::showing(&format!("#CXRLE Pos=5,5 Gen=3\n#C Mine\n#C [[ {script} ]]\nx = 3, y = 3\n{GLIDER}"));
    app.workbench().act(Action::CopyPost);
    while app.workbench().ui_state.copied.is_none() {
        assert!(app.workbench().is_busy());
        app.work();
    }
    app.workbench().ui_state.copied.take().unwrap()
}

#[test]
fn a_post_has_code_tags_and_comments_but_no_position_unless_its_script_needs_one() {
    assert_eq!(
        post_with("ZOOM 4"),
        format!("[code]\n#C Mine\n#C [[ ZOOM 4 ]]\nx = 3, y = 3, rule = B3/S23\n{GLIDER}\n[/code]\n")
    );
    assert!(post_with("LABEL 6 6 4 \"here\"").starts_with("[code]\n#CXRLE Pos=5,5"));
}

#[test]
fn a_paste_offers_its_rule_and_an_empty_board_takes_it() {
    let paste = Event::Paste("x = 3, y = 1, rule = B36/S23\n3o!".to_owned());
    let mut app = App::showing(GLIDER);
    app.send(paste.clone());
    assert_eq!(rule(&mut app), "B3/S23");
    app.click("Take that rule");
    assert_eq!(rule(&mut app), "B36/S23");
    assert!(app.workbench().ui_state.tools.floating.is_some());

    let mut empty = App::showing("x = 0, y = 0\n!");
    empty.send(paste);
    assert_eq!(rule(&mut empty), "B36/S23");
    assert!(empty.workbench().ui_state.tools.floating.is_some());
}

#[test]
fn a_pasted_rule_file_is_installed_for_later_patterns() {
    let mut app = App::showing(GLIDER);
    let table = "@RULE East\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n0202\n2000\n";
    app.send(Event::Paste(format!("[code]{table}[/code]")));
    app.assert_shows("nstalled the rule East");
    app.act(Action::open(Source::Text("x = 1, y = 1, rule = East\nB!".to_owned())));
    app.press(Modifiers::NONE, Key::Space);
    assert_eq!((rule(&mut app), app.cells()), ("East".to_owned(), vec![(1, 0)]));
}

#[test]
fn the_envelope_is_cleared_and_the_census_sees_through_markings() {
    let mut app = App::showing("x = 9, y = 2, rule = LifeHistory\n2A3BD$AC3B!");
    app.press(Modifiers::NONE, Key::F7);
    app.assert_shows("Block");
    app.press(Modifiers::COMMAND, Key::J);
    assert_eq!(app.cells(), [(0, 0), (0, 1), (1, 0), (1, 1), (5, 0)]);
    app.click("Undo");
    assert_eq!(app.cells().len(), 11);
}

#[test]
fn a_selected_glider_is_rewound_on_its_own() {
    let mut app = App::showing("bo$2bo$3o8$9b2o$9b2o!");
    let before = app.cells();
    app.act(Action::Do(Command::Select(Some(Rect::new(0, 0, 3, 3)))));
    for _ in 0..4 {
        app.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::E);
    }
    let expected: Vec<_> = before.iter().map(|&(x, y)| if x < 3 { (x - 1, y - 1) } else { (x, y) }).collect();
    assert_eq!(app.cells(), expected);

    let mut app = App::showing("b2o$2o$bo!");
    app.press(Modifiers::COMMAND, Key::A);
    app.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::E);
    app.assert_shows("spaceship or an oscillator");
}

#[test]
fn a_post_that_is_pasted_into_an_empty_tab_brings_its_script_and_comments() {
    let post = Event::Paste(format!("[code]\n#C Mine\n#C [[ ZOOM 4 ]]\nx = 3, y = 3\n{GLIDER}\n[/code]"));
    let comments = |app: &mut App| app.document().universe().notes().comments.clone();
    let mut empty = App::showing("x = 0, y = 0\n!");
    empty.send(post.clone());
    assert_eq!((comments(&mut empty), empty.cells().len()), (vec!["Mine".to_owned(), "[[ ZOOM 4 ]]".to_owned()], 5));

    let mut busy = App::showing("3o!");
    busy.send(post);
    busy.assert_shows("not its script");
    busy.click("Open it in a tab");
    assert_eq!((comments(&mut busy).len(), busy.workbench().other_tabs.tabs.len()), (2, 1));
}

#[test]
fn f6_does_not_take_a_trail_for_growth() {
    let mut app = App::showing("x = 3, y = 3, rule = LifeHistory\n.A$2.A$3A!");
    app.press(Modifiers::NONE, Key::F6);
    app.assert_shows("c/4 diagonal");
}
