//! Tests moving a board between engines.

use super::*;
use crate::document::Speed;
use crate::engines::EngineKind;
use crate::life::Rule;

fn is_hashlife(app: &mut App) -> bool {
    app.document().universe().kind() == EngineKind::HashLife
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
fn the_maximum_gathers_speed_and_a_rule_beyond_hashlife_frees_the_board() {
    let mut app = App::showing(GLIDER);
    app.keys("u");
    app.assert_shows("Pin another engine");
    for command in [Command::SetSpeed(Speed::Max), Command::RunOrPause] {
        app.workbench().act(Action::Do(command));
    }
    app.work_until(|bench| bench.tab.document.generation() >= 1 << 24);
    app.act(Action::Do(Command::RunOrPause));
    assert!(app.document().generation() < 1 << 50);
    app.act(Action::Do(Command::SetRule("Bosco".parse().unwrap())));
    assert!(!is_hashlife(&mut app) && app.cells().len() == 5);
    assert_eq!(app.document().universe().engine().pinned(), None);
}

#[test]
fn a_free_board_leaves_the_gpu_only_for_a_way_that_it_cannot_go_in_time() {
    let mut app = App::showing(GLIDER);
    let glider = app.cells();
    app.press(Modifiers::COMMAND, Key::U);
    app.act(Action::Do(Command::GoTo(40)));
    assert_eq!(app.document().universe().kind(), EngineKind::Gpu);
    app.act(Action::Do(Command::GoTo(1 << 40)));
    assert!(is_hashlife(&mut app));
    app.keys("ubbbb");
    assert_eq!(app.document().universe().engine().pinned(), Some(EngineKind::Gpu));
    assert_eq!(app.cells(), glider.iter().map(|(x, y)| (x + (1 << 38) - 1, y + (1 << 38) - 1)).collect::<Vec<_>>());
}

#[test]
fn a_bounded_board_is_pinned_to_the_cpu_and_keeps_its_states_through_a_new_rule() {
    let mut app = App::showing("x = 4, y = 4, rule = 345/2/4:T30,30\n.2A$A2.A$A2.A$.2AB!");
    let start = app.cells();
    app.keys("u");
    assert_eq!(app.document().universe().kind(), EngineKind::Cpu);
    app.act(Action::Do(Command::SetRule(Rule::life())));
    assert_eq!(app.cells().len(), start.len() - 1);
    app.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(app.cells(), start);
}

#[test]
fn a_census_of_a_tree_goes_by_its_cells_and_not_their_spread() {
    let blocks = (0..5000).map(|number| 20_000 * number);
    let cells = blocks.flat_map(|at| [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(x, y)| format!("{} {}\n", at + x, at + y)));
    let text = format!("#Life 1.06\n{}", cells.collect::<String>());
    let opened = opened_on(&Engine::HASHLIFE, &text, Setup::default());
    let census = crate::census::Census::take(&opened.document.share(), &crate::platform::Threads::NONE, Watch::NONE)
        .block()
        .unwrap();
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
    assert!(is_hashlife(&mut app) && app.document().generation() == 26);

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

#[test]
fn a_fixed_step_shows_every_multiple_of_it_and_nothing_between() {
    let mut app = App::showing(GLIDER);
    app.keys("^+++++");
    app.assert_shows("32 a frame");
    for engine in [EngineKind::Gpu, EngineKind::HashLife] {
        app.act(Action::UseEngine(Some(engine)));
        let start = app.document().generation();
        app.workbench().act(Action::Do(Command::RunOrPause));
        let shown = std::cell::RefCell::new(vec![start]);
        app.workbench().tab.document.replay.ask_for_checkpoint();
        app.work_until(|bench| {
            let mut shown = shown.borrow_mut();
            shown.push(bench.viewport.pictures.generation);
            shown.dedup();
            shown.len() == 6
        });
        assert_eq!(shown.into_inner(), [0, 32, 64, 96, 128, 160].map(|later| start + later));
        app.act(Action::Do(Command::RunOrPause));
    }
    app.keys("^");
    app.assert_shows("3,000 gen/s");
    assert_eq!("2^12/frame".parse(), Ok(Speed::PerFrame(12)));
    assert!(["3/frame", "0/frame", "2^49/frame"].iter().all(|text| text.parse::<Speed>().is_err()));
}
