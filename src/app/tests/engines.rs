//! Going from the GPU to HashLife and back.

use super::*;
use crate::document::Speed;

fn is_hashlife(app: &mut App) -> bool {
    app.workbench().tab.document.universe().engine().is_hashlife()
}

#[test]
fn a_switch_keeps_the_board_the_view_and_the_history() {
    let mut app = App::showing(GLIDER);
    let glider = app.cells();
    let flown = |cells: i64| glider.iter().map(|(x, y)| (x + cells, y + cells)).collect::<Vec<_>>();
    app.act(Action::Do(Command::GoTo(40)));
    let camera = app.workbench().viewport.navigation.camera;
    app.keys("u");
    assert!(is_hashlife(&mut app) && app.cells() == flown(10) && app.workbench().viewport.navigation.camera == camera);

    app.press(Modifiers::NONE, Key::F2);
    app.drag((-3, 0), (-1, 0));
    app.keys("g");
    app.enter("2^40");
    app.assert_shows("Population 8");
    assert_eq!(app.cells()[3..], flown(1 << 38));
    app.keys("ubbbb");
    assert!(!is_hashlife(&mut app) && app.cells()[3..] == flown((1 << 38) - 1));
    app.keys("u");
    // The moves in time are undone as one, and then the stroke.
    for _ in 0..2 {
        app.press(Modifiers::COMMAND, Key::Z);
    }
    assert_eq!(app.cells(), flown(10));
    app.press(Modifiers::COMMAND, Key::R);
    assert_eq!(app.cells(), glider);
}

#[test]
fn a_vast_tree_opens_in_hashlife_and_stays_there() {
    let branches: String = (4..=30).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3)).collect();
    let mut app = App::showing(&format!("[M2]\n#R B3/S23\n**$**$\n{branches}"));
    app.keys("u");
    app.assert_shows("too large");
    app.assert_shows("Population 72,057,594,037,927,936");
    assert!(is_hashlife(&mut app));
}

#[test]
fn hyperspeed_keeps_doubling_and_a_rule_beyond_hashlife_goes_back_to_the_gpu() {
    let mut app = App::showing(GLIDER);
    app.keys("u");
    for command in [Command::SetSpeed(Speed::Max), Command::RunOrPause] {
        app.workbench().act(Action::Do(command));
    }
    let mut seen = vec![0];
    while seen.len() < 6 {
        app.workbench().work();
        seen.push(app.workbench().tab.document.generation());
        seen.dedup();
    }
    assert_eq!(seen, [0, 1, 3, 7, 15, 31]);
    app.act(Action::Do(Command::RunOrPause));
    app.act(Action::Do(Command::SetRule("23/3/4".parse().unwrap())));
    assert!(!is_hashlife(&mut app) && app.cells().len() == 5);
}

#[test]
fn a_census_of_a_tree_goes_by_its_cells_and_not_their_spread() {
    let blocks = (0..5000).map(|number| 20_000 * number);
    let cells = blocks.flat_map(|at| [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(x, y)| format!("{} {}\n", at + x, at + y)));
    let pattern = crate::formats::read_text(&format!("#Life 1.06\n{}", cells.collect::<String>()), &Default::default());
    let opened = Opened::new(pattern.ok(), &Options::default(), None, &Engine::HashLife, &mut |_| Ok(())).unwrap();
    let census = crate::census::Census::take(opened.document.universe(), &mut |_| Ok(())).unwrap();
    assert_eq!((census.entries[0].species.apgcode.as_str(), census.entries[0].count), ("xs4_33", 5000));
}

#[test]
fn history_does_not_depend_on_the_engine_in_use() {
    let mut app = App::showing("x = 4, y = 4, rule = 345/2/4\n.2A$A2.A$A2.A$.2AB!");
    let start = app.cells();
    app.act(Action::Do(Command::Step(3)));
    let starry = app.cells();
    app.act(Action::Do(Command::SetRule(crate::life::Rule::life())));
    let living = app.cells();
    app.keys("u");
    app.press(Modifiers::NONE, Key::Tab);
    let later = app.cells();
    app.keys("b");
    assert!(is_hashlife(&mut app) && app.workbench().tab.document.generation() == 26);

    for expected in [&later, &living, &starry, &start] {
        app.press(Modifiers::COMMAND, Key::Z);
        assert_eq!(app.cells(), *expected);
    }
    for expected in [&starry, &living, &later] {
        app.press(Modifiers::COMMAND, Key::Y);
        assert_eq!(app.cells(), *expected);
    }
    app.keys("u");
    app.press(Modifiers::COMMAND, Key::R);
    assert_eq!((app.cells(), app.workbench().ui_state.message.is_none()), (start, true));
}
