use std::collections::BTreeMap;

use super::layers::Regrid;
use super::*;
use crate::device::Readback;
use crate::engines::Engine;
use crate::engines::gpu::tests::{assert_mirrors, context, cramped, glider, validate};
use crate::engines::tests::{holding, run};
use crate::life::{Cells, Grid, Point, Rect, Rule, Size, Soup, reference};
use crate::platform::Block;
use crate::shader::assemble;
use crate::simulation::Universe;

/// For each bin that has changed, its top-left cell and the generation of its last change.
type Changes = BTreeMap<(i64, i64), u64>;

const DISTANT: Focus = Focus { area: Rect::new(0, 0, 1, 1), cells_a_pixel: 1e18 };

fn engines(rule: &Rule, grid: Grid) -> Vec<Engine> {
    let gpu = if grid.size().is_some() { cramped(context(), grid) } else { context() };
    let all = [Engine::Gpu(gpu), Engine::CPU, Engine::HASHLIFE, Engine::Reference];
    all.into_iter().filter(|engine| engine.admit(rule, grid).is_ok()).collect()
}

fn gliders(places: &[(i64, i64)]) -> Cells {
    let mut cells = Cells::default();
    for &(x, y) in places {
        cells.add(&Cells::from(&glider(Point::new(x, y))));
    }
    cells
}

/// Steps the reference, and lists the cells that differ at the end of each stride from its start.
fn changed_cells(start: &Cells, rule: &Rule, grid: Grid, stride: u64, looks: u64) -> Vec<(Point, u64)> {
    let (mut cells, mut changed) = (start.clone(), Vec::new());
    for look in 1..=looks {
        let before = cells.clone();
        for generation in (look - 1) * stride..look * stride {
            cells = reference::step_cells(&cells, rule, grid, generation);
        }
        let places: Vec<Point> = before.live().live_cells().chain(cells.live().live_cells()).collect();
        let differing = places.into_iter().filter(|&at| before.state_at(at) != cells.state_at(at));
        changed.extend(differing.map(|at| (at, look * stride)));
    }
    changed
}

fn expected(changed: &[(Point, u64)], layer: &Layer) -> Changes {
    let (area, side) = (layer.area.cells, layer.area.level.side());
    let corner = |at: Point| (at.x - (at.x - area.x) % side, at.y - (at.y - area.y) % side);
    changed.iter().filter(|(at, _)| area.contains(*at)).map(|&(at, generation)| (corner(at), generation)).collect()
}

fn found(universe: &Universe, layer: &Layer) -> Changes {
    universe.flush().block().unwrap();
    let ages = universe.ages().unwrap();
    let (area, side) = (layer.area.cells, layer.area.level.side());
    let times = (0..).zip(Readback::words_of(&context().gpu, &layer.times).block().unwrap());
    let corner = |bin: i64| (area.x + bin % (area.width / side) * side, area.y + bin / (area.width / side) * side);
    (times.map(|(bin, word)| (corner(bin), f32::from_bits(word))))
        .filter(|&(_, time)| time > ages.time_of(ages.start))
        .map(|(corner, time)| (corner, ages.epoch.saturating_add_signed(time as i64)))
        .collect()
}

/// Runs some cells on every engine that takes them, and compares each layer of the exposure with the reference.
fn assert_ages(cells: &Cells, rule: &str, focus: Focus, stride: u64, looks: u64) -> Ages {
    let (name, grid) = Grid::split_off(rule).unwrap();
    let (rule, grid) = (crate::formats::Rulebook::default().find(name).unwrap(), grid.unwrap_or(Grid::OPEN));
    let changed = changed_cells(cells, &rule, grid, stride, looks);
    assert!(changed.iter().any(|&(_, generation)| generation == stride * looks));
    let mut last = None;
    for engine in engines(&rule, grid) {
        let mut universe = holding(cells, &engine, &rule, grid, 0);
        universe.expose(&context().gpu, focus, Timing::ByCount(1));
        (0..looks).for_each(|_| run(&mut universe, stride));
        let ages = universe.ages().unwrap();
        let case = format!("{rule}{grid} on {:?}", universe.kind());
        assert_eq!((ages.start, ages.latest), (0, stride * looks), "{case}");
        assert!(changed.iter().all(|(at, _)| ages.whole.area.cells.contains(*at)), "{case}");
        for layer in ages.layers() {
            assert!(found(&universe, layer) == expected(&changed, layer), "{case}, {:?}", layer.area);
        }
        last = Some(ages.clone());
    }
    last.unwrap()
}

#[test]
fn the_shaders_are_valid_and_match_their_struct() {
    validate(&assemble("exposure/stamp", &[], &[]));
    let module = validate(&assemble("exposure/regrid", &[], &[]));
    assert_mirrors!(module, Regrid: maps sizes bins now start shift);
}

#[test]
fn ages_match_the_reference_across_the_pages_and_edges_of_a_torus() {
    let soup = Soup::new(0.08, 3).cells(Size::new(531, 403).centred(), 1);
    assert_ages(&soup, "B3/S23:T531,403", DISTANT, 24, 4);
}

#[test]
fn ages_match_the_reference_in_every_family() {
    for (rule, density, highest) in [
        ("B3/S23", 0.3, 1),
        ("B017/S1", 0.3, 1),
        ("B2/S34H", 0.4, 1),
        ("345/2/4", 0.3, 3),
        ("LifeHistory", 0.3, 1),
        ("WireWorld", 0.7, 3),
        ("R5,C0,M1,S34..58,B34..45,NM", 0.5, 1),
        ("B3/S23:P0,45", 0.3, 1),
    ] {
        assert_ages(&Soup::new(density, 1).cells(Rect::new(-141, -22, 90, 45), highest), rule, DISTANT, 6, 4);
    }
}

#[test]
fn a_glider_keeps_its_line_as_the_layer_grows_and_its_pages_are_freed() {
    let ages = assert_ages(&gliders(&[(0, 0)]), "B3/S23", DISTANT, 48, 70);
    assert!(ages.whole.area.cells.width > 900 && ages.whole.area.level.side() == 4);
}

#[test]
fn a_vast_board_has_coarse_bins_and_fine_ones_where_it_is_watched() {
    for gap in [20_000, 3_000_000, 1 << 44] {
        let focus = Focus { area: Rect::new(-200, -100, 400, 200), cells_a_pixel: 1.0 };
        // The second glider crosses the corner of four bins.
        let ages = assert_ages(&gliders(&[(gap, gap / 3), (-9, -8)]), "B3/S23", focus, 24, 4);
        assert!(ages.whole.area.level.side() > 4 && ages.detail.unwrap().area.level.side() == 4);
    }
}

#[test]
fn ash_of_short_period_never_changes_and_a_rewind_starts_again() {
    let pulsar = crate::library::find("pulsar").unwrap().pattern(&Default::default()).unwrap();
    let start = crate::simulation::Start::new(Some(pulsar), &Default::default()).unwrap();
    let mut universe = start.build(&Engine::HASHLIFE, crate::platform::Watch::NONE).block().unwrap().0;
    run(&mut universe, 1);
    universe.expose(&context().gpu, DISTANT, Timing::ByClock);
    [1, 7, 100, 1 << 20, 5].into_iter().for_each(|generations| run(&mut universe, generations));
    let ages = universe.ages().unwrap();
    assert!(ages.latest > 1 << 19 && found(&universe, &ages.whole).is_empty());
    universe.reset(&Rule::life(), 0).unwrap();
    assert!(universe.ages().is_none());
    universe.expose(&context().gpu, DISTANT, Timing::ByClock);
    run(&mut universe, 1);
    assert_eq!(universe.ages().unwrap().start, 0);
}

#[test]
fn a_board_that_slows_down_after_a_fast_run_is_still_looked_at() {
    let mut universe = holding(&gliders(&[(0, 0)]), &Engine::HASHLIFE, &Rule::life(), Grid::OPEN, 0);
    universe.expose(&context().gpu, DISTANT, Timing::ByClock);
    (0..300).for_each(|_| run(&mut universe, 6 << 30));
    let fast_until = universe.generation();
    // The wait depends on what a look has cost, and a million generations would not end it.
    for _ in 0..1200 {
        std::thread::sleep(std::time::Duration::from_millis(50));
        run(&mut universe, 6);
        if universe.ages().unwrap().latest > fast_until {
            return;
        }
    }
    panic!("the exposure has frozen");
}

#[test]
fn young_ages_are_exact_after_a_trillion_generations() {
    const LONG: u64 = 6 << 38;
    let mut universe = holding(&gliders(&[(0, 0)]), &Engine::HASHLIFE, &Rule::life(), Grid::OPEN, 0);
    let there = Point::new(1, 1) * (LONG / 4) as i64;
    let focus = Focus { area: Size::square(300).centred().moved(there), cells_a_pixel: 1.0 };
    universe.expose(&context().gpu, focus, Timing::ByCount(1));
    [LONG, 24, 24, 24, 24].into_iter().for_each(|generations| run(&mut universe, generations));
    let detail = universe.ages().unwrap().detail.clone().unwrap();
    let changed = changed_cells(&gliders(&[(there.x, there.y)]), &Rule::life(), Grid::OPEN, 24, 4);
    let recent: Changes = found(&universe, &detail).into_iter().filter(|&(_, time)| time > LONG).collect();
    assert_eq!(recent, expected(&changed, &detail).into_iter().map(|(bin, time)| (bin, LONG + time)).collect());
}

#[test]
fn a_scar_is_still_there_after_a_pan_and_a_zoom() {
    let mut universe = holding(&gliders(&[(0, 0), (40_000, 0)]), &Engine::CPU, &Rule::life(), Grid::OPEN, 0);
    let looking_at = |x: i64, cells_a_pixel: f64| Focus { area: Rect::new(x, -400, 800, 800), cells_a_pixel };
    for (focus, generations) in [(looking_at(39_600, 1.0), 960), (looking_at(-400, 8.0), 24)] {
        universe.expose(&context().gpu, focus, Timing::ByCount(1000));
        run(&mut universe, generations);
    }
    let changes = found(&universe, universe.ages().unwrap().detail.as_ref().unwrap());
    // The first glider passed (120, 120) at generation 480, while the other was being watched.
    assert!((380..640).contains(&changes[&(120, 121)]), "{}", changes[&(120, 121)]);
    assert!(!changes.contains_key(&(240, 1)));
}
