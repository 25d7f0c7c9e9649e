mod model;

use std::time::{Duration, Instant};

use super::command::{Command, PasteMode};
use super::state::Document;
use super::*;
use crate::engines::Engine;
use crate::engines::gpu::Compiling;
use crate::engines::gpu::tests::context;
use crate::error::Error;
use crate::life::{Bitmap, Cells, Piece, Point, Rect, Size, Soup, Transform};
use crate::platform::{Block, Watch};
use crate::simulation::tests::{build, universe_of};
use crate::simulation::{Setup, Universe};

fn document(text: &str) -> Document {
    Document::new(universe_of(text), None).unwrap()
}

fn perform(document: &mut Document, commands: impl IntoIterator<Item = Command>) {
    for command in commands {
        document.apply(command).unwrap();
        while !document.work(Instant::now() + Duration::from_secs(1), u64::MAX).unwrap() {}
    }
}

fn cells(document: &mut Document) -> Bitmap {
    document.share().read(Rect::PLANE).block().unwrap().bitmap(Size::square(200).centred())
}

fn population(document: &Document) -> u64 {
    document.share().summary().block().unwrap().population
}

fn place(cells: Bitmap) -> Command {
    Command::Place(Piece { area: cells.area(), cells: Cells::from(&cells).into() }, PasteMode::Or)
}

fn stroke(from: Point, to: Point) -> [Command; 3] {
    [Command::BeginStroke(from, 1), Command::StrokeTo(to), Command::EndStroke]
}

#[test]
fn a_fast_stroke_has_no_gaps_and_is_one_edit() {
    let mut document = document("x = 1, y = 1\no!");
    perform(&mut document, stroke(Point::new(5, 5), Point::new(1004, -700)));
    assert_eq!(population(&document), 1001);
    perform(&mut document, stroke(Point::new(5, 5), Point::new(1004, -700)));
    assert_eq!(population(&document), 1);
    perform(&mut document, [Command::Undo]);
    assert!(population(&document) == 1001 && document.has_unsaved_edits());
    perform(&mut document, [Command::Undo]);
    assert!(population(&document) == 1 && !document.has_unsaved_edits());
}

#[test]
fn reset_keeps_what_was_drawn_at_the_start() {
    let mut document = document("x = 0, y = 0\n!");
    perform(&mut document, stroke(Point::new(0, 0), Point::new(2, 0)));
    let drawn = cells(&mut document);
    perform(
        &mut document,
        [Command::Step(3), Command::SetRule("Seeds".parse().unwrap()), Command::Step(2), Command::Reset],
    );
    assert_eq!(
        (document.generation(), cells(&mut document), document.universe().rule().name()),
        (0, drawn, Some("Life"))
    );
}

#[test]
fn four_turns_and_two_flips_change_nothing() {
    let mut document = document("x = 4, y = 3\n3o$o2bo$bo!");
    let start = cells(&mut document);
    perform(&mut document, [Command::SelectAll, Command::TransformSelection(Transform::Clockwise)]);
    let turned: Vec<_> = cells(&mut document).live_cells().map(|at| (at.x, at.y)).collect();
    assert_eq!(turned, [(1, 0), (2, 0), (0, 1), (2, 1), (2, 2), (1, 3)]);
    use Transform::*;
    let rest = [Clockwise, FlipLeftRight, FlipTopBottom, Clockwise, Anticlockwise];
    perform(&mut document, rest.map(Command::TransformSelection));
    assert_eq!(cells(&mut document), start);
}

#[test]
fn a_refused_edit_leaves_the_board_as_it_was() {
    let mut document = document("x = 5, y = 1, rule = B3/S23:P5,3\n5o!");
    let start = cells(&mut document);
    perform(&mut document, [Command::SelectAll]);
    document.apply(Command::TransformSelection(Transform::Clockwise)).unwrap();
    assert!(document.work(Instant::now() + Duration::from_secs(60), 0).is_err());
    assert!(document.apply(place(start.clone().moved(Point::new(1, 1)))).is_err());
    assert!(cells(&mut document) == start && !document.has_unsaved_edits());
}

#[test]
fn a_board_too_large_to_rewind_says_so_and_still_undoes_edits() {
    let mut document = document("x = 0, y = 0, rule = B3/S23:T2000,2000\n!");
    document.budget = 100_000;
    perform(&mut document, [place(Soup::new(0.3, 1).bitmap(Size::square(2000).centred())), Command::Step(2)]);
    assert!(document.history_bytes() <= 100_000 && document.has_unsaved_edits());
    assert!(document.apply(Command::StepBack).unwrap_err().to_string().contains("can still be undone"));
    let before = cells(&mut document);
    perform(&mut document, stroke(Point::ZERO, Point::new(9, 9)).into_iter().chain([Command::Undo]));
    assert_eq!(cells(&mut document), before);
}

#[test]
fn the_hot_spot_is_the_glider_and_not_the_blinker() {
    let document = document("#CXRLE Pos=0,0\nx = 0, y = 0, rule = B3/S23:T2000,2000\n3o500$501bo$502bo$500b3o!");
    let spots = hot_spots(&document.share(), Watch::NONE).block().unwrap();
    assert!(spots.len() == 1 && spots[0].grown(3).contains(Point::new(501, 501)), "{spots:?}");
}

#[test]
fn a_search_for_hot_spots_can_be_cancelled_while_its_kernel_compiles() {
    let mut context = context();
    context.compiling = Compiling::InBackground;
    // No other test has this rule, so its kernel is not there yet.
    let text = "x = 3, y = 1, rule = B3578/S0247:T2000,2000\n3o!";
    let universe = build(Some(text), &Setup::default(), &Engine::Gpu(context.clone())).unwrap();
    let outcome = hot_spots(&universe, Watch::new(&|_| Err(Error::Cancelled))).block();
    context.finish_compiling();
    assert!(matches!(outcome, Err(Error::Cancelled)), "{outcome:?}");
}

#[test]
fn an_edit_outlives_a_step_taken_in_the_middle_of_a_replay() {
    let mut document = document("x = 2, y = 2\n2o$2o!");
    perform(&mut document, [Command::Step(5)].into_iter().chain(stroke(Point::new(9, 9), Point::new(11, 9))));
    perform(&mut document, [Command::Step(10)]);
    document.apply(Command::StepBack).unwrap();
    while document.generation() == 15 {
        document.work(Instant::now(), 0).unwrap();
    }
    assert!(document.generation() < 5 && document.has_unsaved_edits());
    perform(&mut document, [Command::Step(1)]);
    assert_eq!((document.generation(), population(&document), document.has_unsaved_edits()), (15, 7, true));
}

#[test]
fn reset_can_be_undone_and_leaves_no_edit_out_of_reach() {
    let mut document = document("x = 2, y = 2\n2o$2o!");
    let block = Bitmap::from_fn(Rect::new(9, 9, 2, 2), |_| true);
    perform(&mut document, [Command::Step(1), place(block), Command::Reset, Command::Step(1)]);
    assert_eq!((population(&document), document.has_unsaved_edits()), (4, true));
    perform(&mut document, [Command::Undo, Command::Undo]);
    assert_eq!((document.generation(), population(&document)), (1, 8));
}

#[test]
fn undo_and_redo_bring_back_the_selection() {
    let mut document = document("x = 5, y = 1\n5o!");
    perform(&mut document, [Command::SelectAll, Command::TransformSelection(Transform::Clockwise), Command::Undo]);
    assert_eq!(document.selection(), Some(Rect::new(0, 0, 5, 1)));
    perform(&mut document, [Command::Redo]);
    assert_eq!(document.selection(), Some(Rect::new(2, -2, 1, 5)));
}

#[test]
fn a_long_run_is_unsaved_work_until_it_is_saved() {
    let mut document = document("x = 3, y = 1\n3o!");
    perform(&mut document, [Command::Step(9)]);
    assert!(document.running > Duration::ZERO && !document.has_unsaved_work());
    document.running += Duration::from_secs(60);
    assert!(document.has_unsaved_work() && !document.has_unsaved_edits());
    document.set_saved(Some(document.mark()));
    assert!(!document.has_unsaved_work());
}

#[test]
fn a_vast_sparse_selection_is_turned_cleared_and_rewound() {
    let mut document = document("3o1000000000$4000000000b2o$4000000000b2o!");
    let everything = |document: &Document| document.share().read(Rect::PLANE).block().unwrap();
    let start = everything(&document);
    perform(&mut document, [Command::SelectAll, Command::TransformSelection(Transform::FlipLeftRight)]);
    assert_eq!(
        everything(&document),
        start.live().live_cells().map(|at| Point::new(4_000_000_001 - at.x, at.y)).collect()
    );
    perform(&mut document, [Command::Step(2), Command::ClearSelection]);
    assert_eq!(population(&document), 0);
    document.apply(Command::FillSelection(Soup::new(0.5, 1))).unwrap();
    assert!(matches!(
        document.work(Instant::now() + Duration::from_secs(60), 0),
        Err(crate::error::Error::OverMemoryLimit { .. })
    ));
    perform(&mut document, [Command::Undo, Command::Undo, Command::Undo]);
    assert!(everything(&document) == start && document.history_bytes() < 1 << 16);
}

#[test]
fn a_document_stands_still_while_its_board_is_shared() {
    let mut document = document("3o!");
    let share = document.share();
    document.apply(Command::Step(1)).unwrap();
    assert!(!document.work(Instant::now() + Duration::from_secs(1), u64::MAX).unwrap());
    assert_eq!(
        Universe::in_place_of(share).block().unwrap().summary().block().unwrap().bounds,
        Some(Rect::new(0, 0, 3, 1))
    );
    assert!(document.work(Instant::now() + Duration::from_secs(60), u64::MAX).unwrap() && document.generation() == 1);
}

#[test]
fn an_undo_that_is_stopped_on_its_way_can_still_be_redone() {
    let mut document = document("x = 2, y = 2\n2o$2o!");
    for y in [10, 20] {
        perform(&mut document, [Command::Step(2)].into_iter().chain(stroke(Point::new(0, y), Point::new(2, y))));
    }
    perform(&mut document, [Command::Undo]);
    document.apply(Command::Undo).unwrap();
    while document.generation() == 4 {
        document.work(Instant::now(), 0).unwrap();
    }
    perform(&mut document, [Command::Stop, Command::Redo, Command::Redo]);
    assert_eq!((document.generation(), population(&document)), (4, 10));
}

#[test]
fn a_rule_that_there_is_no_room_for_does_not_block_undo() {
    let mut universe = universe_of(&format!("x = 0, y = 0\n{}!", "o5000b".repeat(40)));
    universe.set_max_memory(2 * universe.bytes());
    let mut document = Document::new(universe, None).unwrap();
    perform(&mut document, stroke(Point::new(0, 5), Point::new(2, 5)));
    let mut outcome = document.apply(Command::SetRule("23/3/256".parse().unwrap()));
    while !document.is_settled() {
        outcome = outcome.and(document.work(Instant::now(), 0).map(drop));
    }
    assert!(outcome.is_err() && population(&document) == 43, "{outcome:?}");
    perform(&mut document, [Command::Undo]);
    assert!(population(&document) == 40 && !document.has_unsaved_edits());
}

#[test]
fn hashlife_has_not_caught_up_while_more_steps_are_due() {
    let universe = build(Some("bo$2bo$3o!"), &Setup::default(), &Engine::HASHLIFE).unwrap();
    let mut document = Document::new(universe, None).unwrap();
    document.apply(Command::SetSpeed(Speed::PerSecond(1024))).unwrap();
    document.apply(Command::RunOrPause).unwrap();
    let work = |document: &mut Document| document.work(Instant::now() + Duration::from_secs(1), 224).unwrap();
    while !document.is_settled() {
        work(&mut document);
    }
    work(&mut document);
    // A slow frame leaves a quarter of a second's steps to be made up, and they all come before the next picture.
    std::thread::sleep(Duration::from_millis(300));
    while !work(&mut document) {}
    assert_eq!(document.generation(), 224);
}
