use super::*;
use crate::life::{Bitmap, CellSource, Edges, Point, Rect, Size, Soup, reference};
use crate::simulation::tests::universe_of;
use proptest::prelude::*;
use std::time::{Duration, Instant};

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
    document.universe.read(Size::square(200).centred()).unwrap()
}

fn stroke(from: Point, to: Point) -> [Command; 3] {
    [Command::BeginStroke(from), Command::StrokeTo(to), Command::EndStroke]
}

#[test]
fn a_fast_stroke_has_no_gaps_and_is_one_edit() {
    let mut document = document("x = 1, y = 1\no!");
    perform(&mut document, stroke(Point::new(5, 5), Point::new(1004, -700)));
    assert_eq!(document.census().unwrap().population, 1001);
    perform(&mut document, stroke(Point::new(5, 5), Point::new(1004, -700)));
    assert_eq!(document.census().unwrap().population, 1);
    perform(&mut document, [Command::Undo]);
    assert!(document.census().unwrap().population == 1001 && document.has_unsaved_edits());
    perform(&mut document, [Command::Undo]);
    assert!(document.census().unwrap().population == 1 && !document.has_unsaved_edits());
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
        (document.generation(), cells(&mut document), document.universe.rule().name()),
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
    assert!(document.apply(Command::TransformSelection(Transform::Clockwise)).is_err());
    assert!(document.apply(Command::Place(start.clone().moved(Point::new(1, 1)))).is_err());
    assert!(cells(&mut document) == start && !document.has_unsaved_edits());
}

#[test]
fn a_board_too_large_to_rewind_says_so_and_still_undoes_edits() {
    let mut document = document("x = 0, y = 0, rule = B3/S23:T2000,2000\n!");
    document.budget = 100_000;
    perform(&mut document, [Command::Place(Soup::new(0.3, 1).bitmap(Size::square(2000).centred())), Command::Step(2)]);
    assert!(document.history_bytes() <= 100_000 && document.has_unsaved_edits());
    assert!(document.apply(Command::StepBack).unwrap_err().to_string().contains("can still be undone"));
    let before = cells(&mut document);
    perform(&mut document, stroke(Point::ZERO, Point::new(9, 9)).into_iter().chain([Command::Undo]));
    assert_eq!(cells(&mut document), before);
}

#[test]
fn the_hot_spot_is_the_glider_and_not_the_blinker() {
    let mut document = document("#CXRLE Pos=0,0\nx = 0, y = 0, rule = B3/S23:T2000,2000\n3o500$501bo$502bo$500b3o!");
    let spots = hot_spots(document.universe.gpu_board().unwrap()).unwrap();
    assert!(spots.len() == 1 && spots[0].grown(3).contains(Point::new(501, 501)), "{spots:?}");
}

fn any_command() -> impl Strategy<Value = Command> {
    prop_oneof![
        (1..30_u64).prop_map(Command::Step),
        (0..60_u64).prop_map(Command::GoTo),
        (-20..10_i64, 0..99_u64)
            .prop_map(|(x, seed)| Command::Place(Soup::new(0.4, seed).bitmap(Rect::new(x, x, 9, 7)))),
        prop::sample::select(vec![Command::StepBack, Command::Undo, Command::Undo, Command::Redo, Command::Reset]),
        prop::sample::select(vec!["Life", "HighLife"]).prop_map(|name| Command::SetRule(name.parse().unwrap())),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    /// Wherever the commands lead, the board is what the reference makes of the events so far.
    #[test]
    fn any_walk_through_history_is_exact(commands in prop::collection::vec((any_command(), any::<bool>()), 1..25)) {
        let mut document = document("x = 3, y = 3, rule = B3/S23:T40,40\nb2o$2o$bo!");
        let area = document.universe.area();
        let start = document.universe.read(area).unwrap();
        for (command, checkpoint) in commands {
            perform(&mut document, [command]);
            if checkpoint {
                document.checkpoint().unwrap();
            }
            let (mut expected, mut rule, mut generation) = (start.clone(), crate::life::Rule::life(), 0);
            for event in &document.history.events[..document.events] {
                expected = reference::run(&expected, rule, Edges::TORUS, 0, event.generation - generation);
                generation = event.generation;
                match &event.change {
                    history::Change::Cells(paints) => match &paints[..] {
                        [paint::Paint::Cells(cells)] => expected.overwrite(cells),
                        _ => unreachable!(),
                    },
                    history::Change::Rule(new) => rule = *new,
                    history::Change::Run => {}
                }
            }
            expected = reference::run(&expected, rule, Edges::TORUS, 0, document.generation() - generation);
            prop_assert_eq!(document.universe.read(area).unwrap(), expected);
        }
    }
}
