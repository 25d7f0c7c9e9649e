use super::identity::{Cycle, Identity};
use super::*;
use crate::engines::Engine;
use crate::life::{Bitmap, Cells, Grid, Point, Rule, parse_rule_and_grid, reference};
use crate::platform::{Block, Watch};
use crate::simulation::{Setup, Start, Universe};

/// The cells of a built-in pattern, or of some RLE.
pub fn cells_of(text: &str) -> Cells {
    let pattern = crate::files::open(text.as_ref(), &Default::default());
    let mut pattern = pattern.or_else(|_| crate::formats::read_text(text, &Default::default())).unwrap();
    pattern.cells.collect_within(u64::MAX).unwrap().unwrap()
}

/// Lays out several patterns, each moved by its x and y.
pub fn scene(parts: &[(&str, i64, i64)]) -> Cells {
    let mut cells = Cells::default();
    for &(text, x, y) in parts {
        cells.add(&cells_of(text).moved(Point::new(x, y)));
    }
    cells
}

/// Parses a rule that has a grid suffix.
pub fn rule_and_grid(text: &str) -> (Rule, Grid) {
    let (rule, grid) = parse_rule_and_grid(text).unwrap();
    (rule, grid.unwrap())
}

/// Runs a board to a generation, and counts it there.
pub fn population_at(universe: &mut Universe, generation: u64) -> u64 {
    universe.run_to(generation, Watch::NONE).block().unwrap();
    universe.summary().block().unwrap().population
}

fn soup(rule: &str, seed: u64) -> Universe {
    let options = Setup { rule: Some(parse_rule_and_grid(rule).unwrap()), seed: Some(seed), ..Setup::default() };
    Start::new(None, &options).unwrap().build(&Engine::CPU, Watch::NONE).block().unwrap().0
}

/// Finds the start and period of a cycle by comparing every generation, under every move, with every earlier one.
fn by_brute_force(universe: &mut Universe, limit: u64) -> Option<(u64, u64)> {
    let (area, rule, edges) = (universe.grid().area(), universe.rule(), universe.grid().edges);
    let mut history: Vec<Bitmap> = vec![universe.read(area).block().unwrap().bitmap(area)];
    for now in 1..=limit {
        let cells = reference::run(&history[now as usize - 1], rule, edges, now - 1, 1);
        if cells.is_blank() {
            return Some((now, 0));
        }
        for (then, old) in (0..).zip(&history).filter(|(_, old)| old.summary().population == cells.summary().population)
        {
            let reach = if matches!(edges, crate::life::Edges::Torus { .. }) { (now - then).min(8) as i64 } else { 0 };
            let lands = |at: Point| edges.beyond(area.size(), at - area.corner()).unwrap() + area.corner();
            let fits = |by: Point| old.live_cells().all(|at| cells.get(if reach == 0 { at } else { lands(at + by) }));
            let mut moves = crate::life::Rect::new(0, 0, 1, 1).grown(reach).points();
            if (!rule.alternates() || (now - then) % 2 == 0) && moves.any(fits) {
                return Some((then, now - then));
            }
        }
        history.push(cells);
    }
    None
}

#[test]
fn small_boards_agree_with_brute_force_at_the_tightest_limit() {
    let mut compared = 0;
    for rule in ["B3/S23", "B013/S2", "B2/S34H"] {
        for grid in ["P7,6", "T7,6", "T7+2,6", "K6,7*", "C6,6", "S6"] {
            for seed in 0..12 {
                let rule = format!("{rule}:{grid}");
                let Some((from, period)) = by_brute_force(&mut soup(&rule, seed), 100) else { continue };
                let found = match identify(&mut soup(&rule, seed), from + period, Watch::NONE).block().unwrap() {
                    Identity::Repeats(cycle) => (cycle.from_generation, cycle.period),
                    Identity::Dies { generation } => (generation, 0),
                    Identity::Unknown { .. } => panic!("{rule}, seed {seed} is unknown"),
                };
                assert_eq!(found, (from, period), "{rule}, seed {seed}");
                compared += 1;
            }
        }
    }
    assert!(compared > 100, "{compared}");
}

#[test]
fn gliders_a_billion_cells_apart_are_one_spaceship() {
    let mut universe =
        crate::simulation::tests::universe_of("bo$2bo$3o1000000000$1000000001bo$1000000002bo$1000000000b3o!");
    let cycle = Cycle { period: 4, displacement: Point::new(1, 1), from_generation: 0 };
    assert_eq!(identify(&mut universe, 100, Watch::NONE).block().unwrap(), Identity::Repeats(cycle));
}
