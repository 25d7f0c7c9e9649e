//! Kernels are checked before they touch a board. `tests/program/faults.rs` breaks one.

use super::*;
use crate::engines::gpu::context::Verdict;
use crate::engines::gpu::kernels::Kernel;
use crate::engines::gpu::stepping::{Evolver, Readiness};

fn checking(compiling: Compiling) -> GpuContext {
    let mut context = context().unchecked_with(Shape::FOR_GPUS);
    (context.checks_kernels, context.verdicts, context.compiler) = (true, Default::default(), Default::default());
    context.compiling = compiling;
    context
}

#[test]
fn a_window_gets_its_cells_at_once_and_runs_when_the_kernels_have_been_checked() {
    let context = checking(Compiling::InBackground);
    let (mut board, mut cells) = soup_board(&context, Size::square(90), Edges::Dead);
    board.finish().block().unwrap();
    let single = Evolver { rule: Rule::life(), kind: Shape::FOR_GPUS.into(), leap: 1, new_board: Board::boxed };
    assert!(!single.is_at_hand(&context));
    board.advance_toward(1).unwrap();
    assert_eq!(board.generation(), 0);
    assert_holds(&mut board, &cells);

    assert_agrees(&mut board, &mut cells, 50);
    assert!(single.is_at_hand(&context));
    context.compiler.finish();
}

#[test]
fn a_leap_that_is_wrong_gives_way_to_single_generations() {
    let (context, rule) = (checking(Compiling::WhenRepaid), Rule::life());
    let leap = Evolver { rule: rule.clone(), kind: Shape::FOR_GPUS.into(), leap: 24, new_board: Board::boxed };
    context.verdicts.set(&Kernel::LeapSlabs { rule }, leap.kind, Some(Verdict::Wrong));
    let (mut board, mut cells) = soup_board(&context, Size::square(90), Edges::TORUS);
    assert_agrees(&mut board, &mut cells, 48);
    assert_eq!((board.state.last_leap(), leap.prepare(&context).unwrap()), (Some(1), Readiness::Never));
}
