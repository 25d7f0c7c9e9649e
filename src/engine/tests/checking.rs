//! Kernels are checked before they touch a board. `tests/program/faults.rs` breaks one.

use super::super::readiness::{Evolver, Readiness};
use super::super::verdicts::Verdict;
use super::*;

fn checking(compiling: Compiling) -> Engine {
    let mut engine = engine().unchecked_with(Shape::FOR_GPUS);
    (engine.checks_kernels, engine.verdicts, engine.compiler) = (true, Default::default(), Default::default());
    engine.compiling = compiling;
    engine
}

#[test]
fn a_window_gets_its_cells_at_once_and_runs_when_the_kernels_have_been_checked() {
    let engine = checking(Compiling::InBackground);
    let mut cells = Soup::new(0.4, 1).bitmap(Size::square(90).centred());
    let mut board = board_with(&engine, &cells, Edges::Dead, Rule::life());
    board.finish().unwrap();
    let single = Evolver { rule: Rule::life(), kind: Shape::FOR_GPUS.into(), leap: 1 };
    assert!(!single.is_at_hand(&engine));
    board.advance_toward(1).unwrap();
    assert_eq!(board.generation(), 0);
    assert_holds(&mut board, &cells);

    assert_agrees(&mut board, &mut cells, 50);
    assert!(single.is_at_hand(&engine));
    engine.compiler.finish();
}

#[test]
fn a_leap_that_is_wrong_gives_way_to_single_generations() {
    let (engine, rule) = (checking(Compiling::WhenRepaid), Rule::life());
    let leap = Evolver { rule, kind: Shape::FOR_GPUS.into(), leap: 24 };
    engine.verdicts.set(Kernel::LeapSlabs { rule }, leap.kind, Some(Verdict::Wrong));
    let mut cells = Soup::new(0.4, 1).bitmap(Size::square(90).centred());
    let mut board = board_with(&engine, &cells, Edges::TORUS, rule);
    assert_agrees(&mut board, &mut cells, 48);
    assert_eq!((board.stepper.last_leap(), leap.prepare(&engine).unwrap()), (Some(1), Readiness::Never));
}
