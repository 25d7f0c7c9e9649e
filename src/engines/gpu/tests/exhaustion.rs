//! An adapter that runs out of memory at any moment leaves exact cells.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::*;
use crate::error::Error;

/// Grows a cross at the speed of light over a joined edge and several bindings, while some buffers are refused.
/// Gives the number of buffers that were asked for.
fn grow_refusing(refused: std::ops::Range<u64>, expected: &[Cells]) -> u64 {
    let (rule, grid) = scene();
    let asked = Arc::new(AtomicU64::new(0));
    let mut context = cramped(leaping(Shape::FOR_SOFTWARE, 6), grid);
    let (counter, range) = (Arc::clone(&asked), refused.clone());
    context.gpu.refuses = Some(Arc::new(move || range.contains(&counter.fetch_add(1, Relaxed))));

    let is_clear = |error: Error| assert!(error.to_string().contains("free memory"), "{error}");
    let Ok(mut board) = Board::new(&context, grid, &rule, 0).map_err(is_clear) else { return asked.load(Relaxed) };
    if board.paint(&seed()).map_err(is_clear).is_err() {
        return asked.load(Relaxed);
    }
    // The run is retried, as a user would, until all the refusals are over.
    let last = expected.len() as u64 - 1;
    for _ in refused.clone().chain([0]) {
        let _ = board.run(last - board.generation()).block().map_err(is_clear);
    }
    assert_eq!(board.generation(), last, "buffers {refused:?}");
    let count = asked.swap(u64::MAX / 2, Relaxed);
    let difference = read_bit(&mut board, Rect::PLANE, 0).first_difference(&expected[last as usize]);
    assert_eq!(difference, None, "buffers {refused:?}");
    count
}

fn scene() -> (Rule, Grid) {
    ("B1357/S1357".parse().unwrap(), Grid::new(None, Some(70), Edges::TORUS).unwrap())
}

fn seed() -> Paint {
    Paint::Add(Cells::from(&glider(Point::ZERO)).into())
}

#[test]
fn whichever_buffer_is_refused_the_run_ends_in_exact_cells_or_a_clear_error() {
    let (rule, grid) = scene();
    let mut expected = vec![Cells::from(&glider(Point::ZERO))];
    for generation in 0..600 {
        expected.push(reference::step_cells(&expected[generation as usize], &rule, grid, generation));
    }
    let buffers = grow_refusing(0..0, &expected);
    assert!(buffers > 40, "only {buffers} buffers");
    for first in 0..buffers {
        grow_refusing(first..first + 1, &expected);
        grow_refusing(first..first + 12, &expected);
    }
}
