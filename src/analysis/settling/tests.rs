//! Proofs of settling, against long runs of the reference.

use super::lull::Lull;
use super::settler::Settler;
use crate::analysis::tests::{cells_of, rule_and_grid, scene};
use crate::engines::Engine;
use crate::formats::Header;
use crate::life::{Cells, Rect, Soup, parse_rule_and_grid, reference};
use crate::platform::{Block, Watch};
use crate::simulation::Universe;

const GLIDER: &str = "bo$2bo$3o!";
const BLOCK: &str = "2o$2o!";
const ECOLOGIST: &str =
    "bo2bo5b2o$o8b4o$o3bo3b2ob2o$4o5b2o4$11b2o$2b3o7b2o$2bo6bo2bo$2bobo6bo$3b2o3b2o$25b2o$25bo$bo2bo18b3o$o$o3bo$4o!";

fn holding(cells: Cells, rule: &str, engine: &Engine) -> Universe {
    let (rule, grid) = parse_rule_and_grid(rule).unwrap();
    Universe::holding(cells.into(), engine, Header { rule, grid, ..Header::default() }, u64::MAX).block().unwrap()
}

/// The generation at which a board is proved to have settled, and its lifespan.
fn settle(mut universe: Universe, limit: u64) -> Option<(u64, u64)> {
    let mut settler = Settler::new(&universe);
    let has_settled = settler.run(&mut universe, limit, Watch::NONE).block().unwrap();
    has_settled.then(|| (universe.generation(), settler.lifespan(Watch::NONE).block().unwrap().unwrap()))
}

/// The lifespan of a bounded board, from running it until all of its cells are as they once were.
fn lifespan_by_reference(cells: &Cells, rule: &str, limit: u64) -> Option<u64> {
    let (rule, grid) = rule_and_grid(rule);
    let mut board = cells.matrix(grid.area());
    let mut seen = std::collections::HashMap::new();
    let mut populations = Vec::new();
    for generation in 0..limit as usize {
        populations.push(board.iter().flatten().filter(|&&state| state != 0).count());
        if let Some(first) = seen.insert((board.concat(), generation % 2), generation) {
            let misfit = (0..first).rfind(|&early| populations[early] != populations[early + generation - first]);
            return Some(misfit.map_or(0, |early| early as u64 + 1));
        }
        reference::advance(&mut board, &rule, grid.edges, generation as u64);
    }
    None
}

#[test]
fn every_grid_and_family_has_the_lifespan_that_the_reference_finds() {
    let mut compared = 0;
    for rule in ["B3/S23", "B3/S2-i34q", "B013568/S01", "/2/3", "R2,C2,S6-9,B7-8,NM"] {
        for grid in ["P30,24", "T28,28", "T30,20", "T24+5,18", "T18,24+7", "K24*,18", "C20,20", "S20"] {
            let text = format!("{rule}:{grid}");
            let (parsed, grid) = rule_and_grid(&text);
            for seed in (0..6).filter(|_| grid.admit(&parsed).is_ok()) {
                let cells = Soup::new(0.35, seed).cells(Rect::new(-4, -4, 8, 8), 1);
                let Some(expected) = lifespan_by_reference(&cells, &text, 3000) else { continue };
                let found = settle(holding(cells, &text, &Engine::CPU), 1_000_000);
                assert_eq!(found.map(|(_, lifespan)| lifespan), Some(expected), "{text}, seed {seed}");
                compared += 1;
            }
        }
    }
    assert!(compared > 180, "{compared}");
}

#[test]
fn a_glider_that_circles_a_board_has_settled_only_if_it_never_hits_anything() {
    let mut outcomes = std::collections::BTreeSet::new();
    for grid in ["T40,40", "T45,30", "T31,30", "T40+3,40", "K36,36*"] {
        for x in -15..10 {
            let cells = scene(&[(GLIDER, -14, -14), ("3o!", x, 8)]);
            let rule = format!("B3/S23:{grid}");
            let Some(expected) = lifespan_by_reference(&cells, &rule, 8000) else { continue };
            let (end, lifespan) = settle(holding(cells, &rule, &Engine::CPU), 1_000_000).unwrap();
            assert_eq!(lifespan, expected, "{grid}, blinker at {x}");
            outcomes.insert((lifespan > 0, end > lifespan + 2520));
        }
    }
    // Some gliders hit, some miss by far, and some miss so narrowly that only a whole cycle shows it.
    assert!(
        [(true, false), (false, false), (false, true)].iter().all(|outcome| outcomes.contains(outcome)),
        "{outcomes:?}"
    );
}

#[test]
fn a_far_collision_is_waited_for_on_every_engine() {
    let gpu = Engine::Gpu(crate::engines::gpu::tests::context());
    let ends = [Engine::CPU, Engine::HASHLIFE, gpu]
        .map(|engine| settle(holding(scene(&[(GLIDER, 0, 0), (BLOCK, 700, 700)]), "Life", &engine), 100_000));
    assert_eq!(ends, [Some((2880, 2790)); 3]);
    // A glider takes four generations a cell, so the same collision comes that much later.
    let far = scene(&[(GLIDER, 0, 0), (BLOCK, 1_000_000_700, 1_000_000_700)]);
    assert_eq!(settle(holding(far, "Life", &Engine::HASHLIFE), u64::MAX / 2).unwrap().1, 4_000_002_790);
}

#[test]
fn ships_and_slow_oscillators_need_no_common_period() {
    let parts = [(GLIDER, 0, 0), ("gabriels-p138", 300, 0), ("twin-bees-shuttle", 0, 300), ("weekender", 600, -50)];
    for rule in ["Life", "Life:P0,100000", "Life:T0,0"] {
        let parts = &parts[usize::from(rule.contains('P'))..if rule.contains('P') { 3 } else { 4 }];
        assert_eq!(settle(holding(scene(parts), rule, &Engine::CPU), 100_000).unwrap().1, 0, "{rule}");
    }
    assert_eq!(settle(holding(cells_of(ECOLOGIST), "Life", &Engine::CPU), 10_000).unwrap().1, 0);
    // This glider would take ten billion generations to come round.
    assert_eq!(settle(holding(cells_of(GLIDER), "Life:T50000,49999", &Engine::CPU), 10_000), Some((2400, 0)));
    assert_eq!(settle(holding(cells_of(GLIDER), "Life:T0,16", &Engine::CPU), 10_000), Some((2400, 0)));
}

#[test]
fn a_ship_that_is_bound_for_an_edge_or_another_ship_has_not_settled() {
    assert!(settle(holding(cells_of(GLIDER), "Life:P4000,4000", &Engine::CPU), 100_000).unwrap().1 > 7900);
    let head_on = scene(&[(GLIDER, 0, 0), ("3o$o$bo!", 5000, 5000)]);
    assert_eq!(settle(holding(head_on.clone(), "Life", &Engine::CPU), 9000), None);
    assert!(settle(holding(head_on, "Life", &Engine::CPU), 100_000).unwrap().1 > 9900);
    assert_eq!(settle(holding(cells_of("gosper-gun"), "Life", &Engine::CPU), 40_000), None);
}

/// The generation at which a lull is reported, and the one that it names.
fn lull_in(population_at: impl Fn(u64) -> u64) -> Option<(u64, u64)> {
    let mut lull = Lull::default();
    (0..30_000).find_map(|generation| Some((generation, lull.observe(generation, population_at(generation))?)))
}

#[test]
fn a_population_that_repeats_is_a_lull_and_one_that_grows_is_not() {
    assert_eq!(
        lull_in(|generation| 2000_u64.saturating_sub(generation).max(1000) + generation % 3),
        Some((3480, 1080))
    );
    assert_eq!(lull_in(|generation| 50 + generation % 46).map(|(_, since)| since), Some(0));
    assert_eq!(lull_in(|generation| 130_u64.saturating_sub(generation)), Some((240, 240)));
    assert_eq!(lull_in(|generation| 36 + generation / 6), None);
}

#[test]
fn going_back_starts_the_watch_afresh() {
    let mut lull = Lull::default();
    assert!((0..20).chain(5..25).all(|sample| lull.observe(120 * sample, 7).is_none()));
    assert_eq!(lull.observe(Lull::next_sample(120 * 24 + 1), 7), Some(600));
}
