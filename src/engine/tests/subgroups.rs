//! The subgroup kernel, and the choice between it and slabs.

use super::super::context::Winners;
use super::stepping::all_edges;
use super::*;
use std::sync::Arc;

#[test]
fn every_length_of_leap_across_pages_and_the_fold() {
    for (length, edges) in (2..=60).zip([Edges::Dead, Edges::TORUS].into_iter().cycle()) {
        cross_check(
            &leaping(Shape::NARROW, length),
            Size::new(390 + i64::from(length), 400),
            edges,
            Rule::life(),
            length as u64,
        );
    }
}

#[test]
fn the_longest_leap_through_every_kind_of_edge() {
    for size in [Size::new(1, 1), Size::new(4, 6), Size::new(61, 59), Size::new(385, 393), Size::new(444, 130)] {
        for edges in all_edges(size) {
            cross_check(&cramped(leaping(Shape::NARROW, 60), grid(size, edges)), size, edges, Rule::life(), 121);
        }
    }
}

#[test]
fn circuits_of_three_input_gates_on_any_adapter() {
    let map = "MAPKMEEwAEJbCgICIKODkIkAACSVAEJbCgICIKODkIkAKMEEwAEJbCgICIKODkIkAACSVAEJbCgICIKODkIkAgICI";
    let engine = leaping(Shape::NARROW, 6).flavoured(THREE_INPUT);
    for rule in ["Life", "Day & Night", "B2-a/S12", "B2/S34H", "B017/S1", "B/S", "B/S012345678", map] {
        cross_check(&engine, Size::new(200, 300), Edges::Dead, rule.parse().unwrap(), 12);
    }
}

#[test]
fn a_shape_that_is_beyond_the_adapter_is_refused_by_name() {
    let shape = Shape::Subgroups { across: 256, folds: 8, down: 1 };
    assert!(engine().with_shape(shape).err().unwrap().to_string().contains("subgroups-256x8x1 needs subgroups"));
    // The tests' device has the default limits.
    assert!(engine().with_shape(Shape::WIDE).is_err());
}

#[test]
fn short_jobs_keep_to_one_length_of_leap() {
    let mut engine = engine();
    engine.shape = Shape::NARROW;
    let mut board = board_with(&engine, &glider(Point::new(-1, -1)), Edges::TORUS, Rule::life());
    for (generations, last) in [(120, 60), (72, 24), (240, 24), (6000, 60), (7, 1)] {
        board.run(generations).unwrap();
        assert_eq!(board.stepper.last_leap(), Some(last), "after {generations}");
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
        let Winners { usual, when_full, .. } = audition::judge(full, sparse, 1e9);
        assert_eq!([usual, when_full], expected);
    }
}

#[test]
fn a_race_times_those_that_can_run_and_its_winners_are_remembered() {
    let shapes = [Shape::FOR_GPUS, Shape::NARROW, Shape::WIDE];
    let seconds = audition::race(&engine(), shapes, grid(Size::square(500), Edges::TORUS), Rect::PLANE, 120).unwrap();
    assert_eq!(seconds.map(f64::is_finite), [true, true, false]);

    let (folder, gpu) = (tempfile::tempdir().unwrap(), engine().gpu);
    let (path, winners) = (folder.path().join("new/shapes.json"), audition::find(&engine(), Size::square(64)).unwrap());
    assert_eq!(audition::read(&path, &gpu), None);
    audition::write(&path, &gpu, winners).unwrap();
    assert_eq!(audition::read(&path, &gpu), Some(winners));
    audition::write(&path, &gpu, Winners { usual: Shape::WIDE, ..winners }).unwrap();
    assert_eq!(audition::read(&path, &gpu), None);
}

#[test]
fn only_a_large_board_that_starts_full_gets_the_large_pages() {
    let mut engine = engine();
    engine.winners = Arc::new(Winners { usual: Shape::FOR_GPUS, when_full: Shape::NARROW, budget: 0 }.into());
    for (side, area, shape) in [
        (16_384, Rect::PLANE, Shape::NARROW),
        (16_384, Rect::new(0, 0, 9, 9), Shape::FOR_GPUS),
        (2000, Rect::PLANE, Shape::FOR_GPUS),
    ] {
        let mut board = Board::new(&engine, grid(Size::square(side), Edges::TORUS), Rule::life(), 0).unwrap();
        board.reserve(Box::new([area].into_iter())).unwrap();
        write(&mut board, &glider(Point::ZERO));
        assert_has(&mut board, &Cells::from(&glider(Point::ZERO)));
        assert_eq!(board.paging().shape, shape);
    }
    // The larger pages have more ghosts, and so cannot hold the largest board.
    assert_eq!(
        engine.shape_for(grid(Size::square(engine.limits.largest_square(Shape::FOR_GPUS.into())), Edges::Dead), true),
        Shape::FOR_GPUS
    );
}
