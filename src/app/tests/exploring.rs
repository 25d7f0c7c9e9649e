//! Tests the census and the atlas.

use super::*;
use crate::atlas::WallRule;

#[test]
fn the_census_lists_the_rarest_first_and_flies_to_each_object_in_turn() {
    let mut app = App::showing("#CXRLE Pos=0,0\nx = 1, y = 1\n2o8b2o$2o8b2o5$3o!");
    app.point_at(1, 6);
    app.settle();
    assert!(app.0.state().0.board.explanation.as_ref().unwrap().starts_with("Blinker (xp2_7)"));
    app.press(Modifiers::NONE, Key::F7);
    app.assert_shows("Objects: 3. Kinds: 2.");
    assert!(app.0.get_by_label("Blinker").rect().top() < app.0.get_by_label("Block").rect().top());
    for x in [0, 10, 0] {
        app.click("Block");
        assert_eq!(app.document().selection(), Some(Rect::new(x, 0, 2, 2)));
    }
    app.keys("j");
    app.press(Modifiers::NONE, Key::F6);
    app.assert_shows("It is Blinker (xp2_7).");
    app.press(Modifiers::NONE, Key::Space);
    app.assert_shows("The board has changed");
}

/// Gives the place on screen and the rule of a tile of the atlas.
fn tile(app: &App, index: usize) -> (egui::Pos2, WallRule) {
    let running = app.0.state().1.atlas.running.as_ref().unwrap();
    let ([x, y], [width, height]) = (running.layout.corner(index as u32), running.layout.size());
    let offset = egui::vec2(x as f32 + 9.0 - width as f32 / 2.0, y as f32 + 9.0 - height as f32 / 2.0);
    (app.0.get_by_label("Wall").rect().center() + offset, running.wall.rules[index])
}

fn click_at(pos: egui::Pos2) -> [Event; 2] {
    [true, false].map(|pressed| button_event(pos, PointerButton::Primary, pressed))
}

#[test]
fn a_double_click_within_one_slow_frame_opens_the_tile_under_it() {
    let mut app = App::showing(GLIDER);
    app.keys("r");
    let (pos, wanted) = tile(&app, 5);
    app.send(Event::PointerMoved(pos));
    app.0.input_mut().events.extend([click_at(pos), click_at(pos)].concat());
    app.0.run_steps(2);
    while app.workbench().tab.soup.is_none() {
        assert!(app.workbench().next_work().is_some(), "no soup was opened");
        app.work();
    }
    assert_eq!(*app.document().universe().rule(), wanted.rule());
}

#[test]
fn the_atlas_breeds_around_a_toggled_or_clicked_rule_and_opens_one() {
    let mut app = App::showing(GLIDER);
    let first = |app: &mut App| app.workbench().atlas.running.as_ref().unwrap().wall.rules[0];
    app.keys("r");
    assert_eq!(first(&mut app), WallRule::life());
    app.click("Born with 6");
    assert_eq!(first(&mut app).rule().to_string(), "B36/S23");
    app.click("Use this rule");
    assert!(app.workbench().atlas.running.is_none() && app.workbench().settings.recent_rules == ["B36/S23", "B3/S23"]);

    app.keys("r");
    let (pos, wanted) = tile(&app, 5);
    app.send(Event::PointerMoved(pos));
    app.0.input_mut().events.extend(click_at(pos));
    app.settle();
    assert_eq!(first(&mut app), wanted);

    app.press(Modifiers::SHIFT, Key::Enter);
    app.0.get_by_label("Discard D").click();
    app.0.run_steps(2);
    app.work_until(|bench| bench.tab.soup.is_some());
    assert_eq!(*app.document().universe().rule(), wanted.rule());
}
