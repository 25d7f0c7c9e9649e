use super::verify::run_sampled;
use super::*;
use crate::cli::explain;
use crate::engines::Engine;
use crate::engines::gpu::tests::{context, cramped};
use crate::engines::tests::cells_of;
use crate::error::Error;
use crate::formats;
use crate::life::{Cells, Edges, Point, Rect, Size, parse_rule_and_grid};
use crate::platform::{Block, Watch};

const GLIDER: &str = "bo$2bo$3o!";

pub fn build(text: Option<&str>, options: &Setup, engine: &Engine) -> Result<Universe, Error> {
    let pattern = text.map(|text| formats::read_text(text, &Default::default()).unwrap());
    Ok(Start::new(pattern, options)?.build(engine, Watch::NONE).block()?.0)
}

/// A pattern's text as a universe on the GPU.
pub fn universe_of(text: &str) -> Universe {
    build(Some(text), &Setup::default(), &gpu()).unwrap()
}

fn gpu() -> Engine {
    Engine::Gpu(context())
}

fn run(universe: &mut Universe, target: u64) -> Result<(), Error> {
    universe.run_to(target, Watch::NONE).block()
}

#[test]
fn the_r_pentomino_has_116_cells_at_generation_1103() {
    for engine in [gpu(), Engine::Reference] {
        let mut universe = build(Some("b2o$2o$bo!"), &Setup::default(), &engine).unwrap();
        run(&mut universe, 1103).unwrap();
        assert_eq!(universe.summary().block().unwrap().population, 116);
    }
}

#[test]
fn a_lone_glider_flies_in_constant_memory() {
    let mut universe = universe_of(GLIDER);
    run(&mut universe, 8000).unwrap();
    assert_eq!(universe.summary().block().unwrap().bounds, Some(Rect::new(2000, 2000, 3, 3)));
    assert!(universe.bytes() < 1 << 20);
}

#[test]
fn either_engine_stops_at_its_last_exact_generation() {
    let text = "x = 2, y = 2, rule = B1357/S1357\n2o$o!";
    for engine in [gpu(), Engine::Reference] {
        let mut small = build(Some(text), &Setup { max_memory: Some(10_000), ..Setup::default() }, &engine).unwrap();
        assert!(matches!(run(&mut small, 1000), Err(Error::CutShort(_))));
        assert!(small.generation() > 100, "stopped early, at {}", small.generation());
        let mut roomy = universe_of(&text.replace("S1357", "S1357:P1000,1000").replace("x =", "#CXRLE Pos=0,0\nx ="));
        run(&mut roomy, small.generation()).unwrap();
        assert_eq!(cells_of(&small), cells_of(&roomy));
    }
}

#[test]
fn a_fork_goes_its_own_way() {
    let mut universe = universe_of(GLIDER);
    let mut fork = Universe::in_place_of(Reader::of(&universe)).block().unwrap();
    assert!(!universe.is_shared() && !fork.is_shared());
    run(&mut universe, 4).and(run(&mut fork, 400)).unwrap();
    assert_eq!(cells_of(&universe).moved(Point::new(99, 99)), cells_of(&fork));
}

#[test]
fn an_option_replaces_only_what_it_names() {
    let torus = Some("x = 3, y = 3, rule = B36/S23:T30,30\nbo$2bo$3o!");
    let (size, rule) = (Some(Size::new(7, 8)), |text| Some(parse_rule_and_grid(text).unwrap()));
    let klein = Some(EdgeChoice::Bounded(Edges::KLEIN));
    for (text, options, expected) in [
        (torus, Setup { size, ..Setup::default() }, Ok("B36/S23:T7,8")),
        (torus, Setup { rule: rule("Life"), ..Setup::default() }, Ok("B3/S23:T30,30")),
        (torus, Setup { edges: klein, ..Setup::default() }, Ok("B36/S23:K30,30*")),
        (torus, Setup { edges: Some(EdgeChoice::Open), ..Setup::default() }, Ok("B36/S23")),
        (Some(GLIDER), Setup { size, ..Setup::default() }, Ok("B3/S23:P7,8")),
        (Some(GLIDER), Setup { edges: klein, ..Setup::default() }, Err("need a size")),
        (Some(GLIDER), Setup { size, edges: Some(EdgeChoice::Open), ..Setup::default() }, Err("no size")),
        (Some(GLIDER), Setup { size: Some(Size::square(2)), ..Setup::default() }, Err("does not fit")),
        (None, Setup::default(), Err("--size")),
    ] {
        match (build(text, &options, &Engine::Reference), expected) {
            (Ok(universe), Ok(expected)) => assert_eq!(format!("{}{}", universe.rule(), universe.grid()), expected),
            (Err(error), Err(cause)) => assert!(explain(&error).contains(cause), "{error}"),
            _ => panic!("{options:?} should give {expected:?}"),
        }
    }
}

#[test]
fn sampling_agrees_across_segments_and_every_kind_of_edge() {
    for grid in ["P600,600", "T600+7,600", "K600*,600", "S600"] {
        let (rule, grid) = parse_rule_and_grid(&format!("Life:{grid}")).unwrap();
        let (options, engine) =
            (Setup { rule: Some((rule, grid)), ..Setup::default() }, Engine::Gpu(cramped(context(), grid.unwrap())));
        let mut universe = build(None, &options, &engine).unwrap();
        let verified = run_sampled(&mut universe, 30, Watch::NONE).block().unwrap();
        assert!(matches!(verified, Verified::Sampled { regions } if regions > 17) && universe.generation() == 30);
    }
    let mut tube = universe_of("x = 3, y = 3, rule = B3/S23:T0,21\nb2o$2o$bo!");
    assert!(run_sampled(&mut tube, 500, Watch::NONE).block().is_ok() && tube.generation() == 500);
}

#[test]
fn verifying_names_the_first_cell_that_differs() {
    let mut universe = universe_of(GLIDER);
    assert_eq!(run_verified(&mut universe, 100, Watch::NONE).block().unwrap(), Verified::EveryCell);
    let mut expected = cells_of(&universe);
    expected.add(&Cells::from_iter([Point::new(21, 29)]));
    expected.remove(&Cells::from_iter([Point::new(26, 25)]));
    let message = verify::compare(&universe, Rect::PLANE, &expected).block().unwrap_err().to_string();
    assert_eq!(message, "at generation 100 the cell (26, 25) is alive on the GPU and dead in the CPU reference");
}

/// Polls a job as an event loop would, on a thread that may not block, and counts its slices.
fn polled<T>(job: impl Future<Output = Result<T, Error>>) -> (T, usize) {
    let mut job = std::pin::pin!(job);
    for slices in 1.. {
        assert!(!crate::platform::may_block());
        if let Some(outcome) = crate::platform::if_ready(job.as_mut()) {
            return (outcome.unwrap(), slices);
        }
    }
    unreachable!()
}

#[test]
fn an_event_loop_can_run_count_and_save_a_board_in_slices() {
    let mut universe = universe_of("b2o$2o$bo!");
    assert!(polled(universe.run_to(1103, Watch::NONE)).1 > 10);
    let (census, _) = polled(crate::census::Census::take(&universe, &crate::platform::Threads::NONE, Watch::NONE));
    assert_eq!((census.population, census.entries.iter().map(|entry| entry.count).sum()), (116, 25));
    let mut bytes = Vec::new();
    let write =
        async |snapshot: formats::Snapshot<'_>| formats::write(formats::Format::Life106, snapshot, &mut bytes).await;
    assert!(polled(save_with(&universe, write, Watch::NONE)).1 > 1);
    assert_eq!(String::from_utf8(bytes).unwrap().lines().count(), 1 + 116);
}

#[test]
fn a_board_moves_to_another_engine_a_band_at_a_time() {
    use crate::engines::{Auto, EngineKind, Paint, Preference};
    let auto =
        Engine::Auto(Auto::with_open_gpu(Preference::GpuWhileItKeepsUp, crate::platform::Threads::NONE, context()));
    let mut universe = build(Some(GLIDER), &Setup::default(), &auto).unwrap();
    let mut expected = cells_of(&universe);
    let dots = |x: i64| -> Cells { (1..=6000).map(|row| Point::new(x, 64 * row)).collect() };
    universe.write(Paint::Add(dots(0).into())).block().unwrap();
    // A tree of many patches sends the board to HashLife.
    let scratch = Universe::holding(dots(1000).into(), &Engine::HASHLIFE, universe.header(), u64::MAX).block().unwrap();
    let tree = [Paint::Tree(scratch.tree(u64::MAX).unwrap())];
    let mut calls = 1;
    while !crate::platform::blocking(|| universe.make_room(&tree)).unwrap() {
        calls += 1;
        assert!(calls < 1000);
    }
    assert!(calls > 5 && universe.kind() == EngineKind::HashLife, "{calls}");
    expected.add(&dots(0));
    assert!(cells_of(&universe) == expected);
}
