//! The subgroup kernel, and the choice between it and slabs.

use std::sync::Arc;

use super::stepping::all_edges;
use super::*;
use crate::engines::gpu::context::{BestShapes, Cache};
use crate::engines::gpu::tuning::autotune::{self, Outcome, Race};
use crate::engines::gpu::tuning::recall;
use crate::error::Error;
use crate::panics::catch_panic;

#[test]
#[ignore = "needs subgroups of 8; scripts/check runs it"]
fn every_length_of_leap_across_pages_and_the_fold() {
    for (length, edges) in (2..=60).zip([Edges::Dead, Edges::TORUS].into_iter().cycle()) {
        let size = Size::new(390 + i64::from(length), 400);
        cross_check(&leaping(Shape::NARROW, length), size, edges, &Rule::life(), length as u64);
    }
}

#[test]
#[ignore = "needs subgroups of 8; scripts/check runs it"]
fn the_longest_leap_through_every_kind_of_edge() {
    for size in [Size::new(1, 1), Size::new(4, 6), Size::new(61, 59), Size::new(385, 393), Size::new(444, 130)] {
        for edges in all_edges(size) {
            cross_check(&cramped(leaping(Shape::NARROW, 60), grid(size, edges)), size, edges, &Rule::life(), 121);
        }
    }
}

#[test]
#[ignore = "needs subgroups of 8; scripts/check runs it"]
fn circuits_of_three_input_gates_on_any_adapter() {
    let map = "MAPKMEEwAEJbCgICIKODkIkAACSVAEJbCgICIKODkIkAKMEEwAEJbCgICIKODkIkAACSVAEJbCgICIKODkIkAgICI";
    let context = leaping(Shape::NARROW, 6).with_options(THREE_INPUT);
    for rule in ["Life", "Day & Night", "B2-a/S12", "B2/S34H", "B017/S1", "B/S", "B/S012345678", map] {
        cross_check(&context, Size::new(200, 300), Edges::Dead, &rule.parse().unwrap(), 12);
    }
}

#[test]
fn a_shape_that_is_beyond_the_adapter_is_refused_by_name() {
    let shape = Shape::Subgroups { across: 256, folds: 8, down: 1 };
    assert!(context().with_shape(shape).err().unwrap().to_string().contains("subgroups-256x8x1 needs subgroups"));
    // The tests' device has the default limits.
    assert!(context().with_shape(Shape::WIDE).is_err());
}

#[test]
#[ignore = "needs subgroups of 8; scripts/check runs it"]
fn short_jobs_keep_to_one_length_of_leap() {
    let mut context = context();
    context.shape = Shape::NARROW;
    // The glider needs room to live, since a dead board would jump ahead.
    let glider = glider(Point::ZERO);
    let cells = crate::life::Bitmap::from_fn(Size::square(16).centred(), |at| glider.get(at));
    let mut board = board_with(&context, &cells, Edges::TORUS, &Rule::life());
    for (generations, last) in [(120, 60), (72, 24), (240, 24), (6000, 60), (7, 1)] {
        board.run(generations).block().unwrap();
        assert_eq!(board.state.last_leap(), Some(last), "after {generations}");
    }
}

#[test]
fn a_challenger_wins_only_where_it_is_faster() {
    let (slabs, narrow, wide, never) = (Shape::FOR_GPUS, Shape::NARROW, Shape::WIDE, f64::INFINITY);
    for (full, sparse, expected) in [
        ([1.0, 0.8, 0.6], [1.0, 0.5], [narrow, wide]),
        ([1.0, 0.8, never], [1.0, 1.1], [slabs, narrow]),
        ([1.0, 0.99, 1.4], [1.0, 0.5], [slabs, slabs]),
        ([1.0, never, never], [1.0, never], [slabs, slabs]),
    ] {
        let outcome = |seconds: f64| if seconds == never { Outcome::CannotRun } else { Outcome::Took(seconds) };
        let BestShapes { usual, when_full, .. } = autotune::judge(full.map(outcome), sparse.map(outcome), 1e9);
        assert_eq!([usual, when_full], expected);
    }
}

#[test]
fn a_shape_that_was_wrong_anywhere_wins_nowhere() {
    use Outcome::{CannotRun, Took, Wrong};
    let (slabs, narrow, wide) = (Shape::FOR_GPUS, Shape::NARROW, Shape::WIDE);
    for (full, sparse, expected) in [
        ([Took(1.0), Took(0.8), CannotRun], [Took(1.0), Wrong], [slabs, slabs]),
        ([Took(1.0), Wrong, Took(0.9)], [Took(1.0), Took(0.1)], [slabs, wide]),
        ([Took(1.0), Took(2.0), Wrong], [Wrong, Took(2.0)], [narrow, narrow]),
        ([Wrong; 3], [Wrong; 2], [slabs, slabs]),
    ] {
        let BestShapes { usual, when_full, .. } = autotune::judge(full, sparse, 1e9);
        assert_eq!([usual, when_full], expected);
    }
}

/// A context that has yet to find its best shapes, and keeps them in `folder`.
fn untimed(folder: &tempfile::TempDir) -> GpuContext {
    let mut context = context();
    (context.best_shapes, context.cache) =
        (Arc::default(), Cache::in_folder(Some(folder.path().join("new")), &context.gpu));
    context
}

fn recalled(folder: &tempfile::TempDir) -> Option<BestShapes> {
    let context = untimed(folder);
    recall(&context);
    context.best_shapes.get().copied()
}

#[test]
#[ignore = "needs subgroups of 8; scripts/check runs it"]
fn a_race_times_those_that_can_run_and_its_winners_are_remembered() {
    let (context, busy) = (context(), Gpu::open(&context().gpu.adapter).block().unwrap());
    let grid = grid(Size::square(500), Edges::TORUS);
    let race = Race { context: &context, busy: &busy, grid, soup: Rect::PLANE, generations: 120 };
    let outcomes = race.run([Shape::FOR_GPUS, Shape::NARROW, Shape::WIDE], &mut || Ok(())).unwrap();
    assert!(matches!(outcomes, [Outcome::Took(_), Outcome::Took(_), Outcome::CannotRun]), "{outcomes:?}");

    let best_shapes =
        autotune::find(&GpuContext::new(busy), &|| Ok(context.clone()), Size::square(64), &mut || Ok(())).unwrap();
    for (found, expected) in
        [(best_shapes, Some(best_shapes)), (BestShapes { usual: Shape::WIDE, ..best_shapes }, None)]
    {
        let folder = tempfile::tempdir().unwrap();
        assert_eq!(recalled(&folder), None);
        autotune::tune_with(&untimed(&folder), || Ok(found)).unwrap();
        assert_eq!(recalled(&folder), expected);
    }
}

#[test]
fn an_error_or_an_interruption_pins_no_shape_and_a_crash_puts_the_timing_off() {
    let best_shapes = BestShapes { usual: Shape::FOR_GPUS, when_full: Shape::FOR_SOFTWARE, budget: 7 };
    let folder = tempfile::tempdir().unwrap();
    autotune::tune_with(&untimed(&folder), || Err(Error::Gpu("lost".to_owned()))).unwrap();
    autotune::tune_with(&untimed(&folder), || Err(Error::Cancelled)).unwrap_err();
    assert_eq!(recalled(&folder), None);
    autotune::tune_with(&untimed(&folder), || Ok(best_shapes)).unwrap();
    assert_eq!(recalled(&folder), Some(best_shapes));

    let folder = tempfile::tempdir().unwrap();
    catch_panic(|| autotune::tune_with(&untimed(&folder), || panic!("a crash"))).unwrap_err();
    autotune::tune_with(&untimed(&folder), || Ok(best_shapes)).unwrap();
    assert_eq!(recalled(&folder), None);
}

#[test]
fn a_shape_that_loses_the_device_or_keeps_ending_the_process_is_not_tried_again() {
    let folder = tempfile::tempdir().unwrap();
    let attempt = |shape, outcome: fn() -> crate::error::Result<u8>| {
        catch_panic(|| autotune::unless_faulty(&untimed(&folder), shape, outcome).ok()).ok().flatten()
    };
    assert_eq!(attempt(Shape::NARROW, || Err(Error::Gpu("lost".to_owned()))), Some(None));
    assert_eq!(attempt(Shape::NARROW, || Ok(1)), Some(None));
    for _ in 0..3 {
        assert_eq!(attempt(Shape::WIDE, || Err(Error::Cancelled)), None);
    }
    assert_eq!(attempt(Shape::WIDE, || panic!("a crash")), None);
    assert_eq!(attempt(Shape::WIDE, || Ok(1)), Some(Some(1)));
    assert_eq!(attempt(Shape::WIDE, || panic!("a crash")), None);
    assert_eq!(attempt(Shape::WIDE, || Ok(1)), Some(None));
}

#[test]
fn nothing_is_submitted_to_a_busy_device_while_another_is_timed() {
    let busy = Gpu::open(&context().gpu.adapter).block().unwrap();
    let theirs = busy.clone();
    let held_back = busy.while_idle(|| {
        let thread = std::thread::spawn(move || theirs.submit(theirs.encoder()));
        std::thread::sleep(std::time::Duration::from_millis(200));
        assert!(!thread.is_finished());
        Ok(thread)
    });
    held_back.unwrap().join().unwrap().unwrap();
}

#[test]
#[ignore = "needs subgroups of 8; scripts/check runs it"]
fn only_a_large_board_that_starts_full_gets_the_large_pages() {
    let mut context = context();
    context.best_shapes = Arc::new(BestShapes { usual: Shape::FOR_GPUS, when_full: Shape::NARROW, budget: 0 }.into());
    for (side, area, shape) in [
        (16_384, Rect::PLANE, Shape::NARROW),
        (16_384, Rect::new(0, 0, 9, 9), Shape::FOR_GPUS),
        (2000, Rect::PLANE, Shape::FOR_GPUS),
    ] {
        let mut board = Board::new(&context, grid(Size::square(side), Edges::TORUS), &Rule::life(), 0).unwrap();
        board.reserve(Box::new([area].into_iter())).unwrap();
        write(&mut board, &glider(Point::ZERO));
        assert_has(&mut board, &Cells::from(&glider(Point::ZERO)));
        assert_eq!(board.paging().shape, shape);
    }
    // The larger pages have more ghosts, and so cannot hold the largest board.
    let largest = Size::square(context.limits.largest_square(Shape::FOR_GPUS.into()));
    assert_eq!(context.shape_for(grid(largest, Edges::Dead), true), Shape::FOR_GPUS);
}
