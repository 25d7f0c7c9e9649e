//! The engines on the CPU, and the moves between engines, against the reference.

use std::sync::Arc;

use super::auto::{Auto, Preference};
use super::engine::Engine;
use super::gpu::tests::context;
use super::world::{EngineKind, Paint, SquareCount};
use crate::error::Error;
use crate::formats::tests::random_table;
use crate::formats::{Header, Rulebook};
use crate::life::{Binary, Cells, Edges, Grid, Point, Rect, Rule, Size, Soup, parse_rule_and_grid};
use crate::platform::{Block, Threads, Watch};
use crate::simulation::{Migration, Universe};

fn dice(seed: i64, turn: i64) -> u64 {
    Soup::new(0.0, 5).hash(Point::new(seed, turn)).into()
}

fn rules() -> Vec<Rule> {
    let named = "B3/S23 B36/S23 B2-a/S12 B013/S2V B017/S1 B2/S34H W30 345/2/4 2/13/256 LifeHistory LifeSuper \
        LifeInvestigator B2/S34HHistory WireWorld JvN29 Nobili32";
    let mut rules: Vec<Rule> = named.split_whitespace().map(|rule| Rulebook::default().find(rule).unwrap()).collect();
    for seed in 0..2 {
        let counts = |list| dice(seed, list) as u16 & 510;
        rules.push(Rule::Binary(Binary::from_counts([counts(0) | seed as u16, counts(1)])));
        rules.push(Rule::Generations(Binary::from_counts([counts(2), counts(3)]), 3 + dice(seed, 4) as u16 % 20));
    }
    rules.extend((0..4).map(|seed| Rulebook::default().find_or_read(&random_table(seed).0).unwrap()));
    rules
}

fn soup(rule: &Rule, seed: i64, area: Rect) -> Arc<Cells> {
    let mut cells = Soup::new(0.3, seed as u64).cells(area, 1);
    cells.add(&Soup::new(if let Rule::File(_) = rule { 0.8 } else { 0.1 }, 99).cells(area, (rule.states() - 1) as u8));
    cells.into()
}

pub fn holding(cells: &Cells, engine: &Engine, rule: &Rule, grid: Grid, generation: u64) -> Universe {
    let header = Header { rule: rule.clone(), generation, grid: Some(grid), ..Header::default() };
    Universe::holding(cells.clone().into(), engine, header, u64::MAX).block().unwrap()
}

pub fn run(universe: &mut Universe, generations: u64) {
    universe.run_to(universe.generation() + generations, Watch::NONE).block().unwrap();
}

pub fn cells_of(universe: &Universe) -> Cells {
    universe.read(Rect::PLANE).block().unwrap()
}

#[track_caller]
pub fn assert_same(one: &Universe, other: &Universe) {
    let case = format!("{}{} on {:?} at {}", one.rule(), one.grid(), one.kind(), one.generation());
    let [ours, theirs] = [one, other].map(cells_of);
    assert!(ours == theirs, "{case}, first at {:?}", ours.first_difference(&theirs));
    assert_eq!(one.summary().block().unwrap(), other.summary().block().unwrap(), "{case}");
}

#[test]
fn the_stepper_gives_the_references_cells_on_every_grid_through_edits() {
    let grids = "P70,37 T64,64 T65+9,18 T17,66-5 K66*+1,31 K33,70* C35,67 S65 T0,19 P21,0 T1,1 T2,3 S2 K3*,1";
    let grids: Vec<&str> = grids.split(' ').collect();
    for (seed, rule) in (0..).zip(rules()) {
        for suffix in
            grids.iter().skip(if seed < 3 { 0 } else { seed as usize % 4 }).step_by(if seed < 3 { 1 } else { 4 })
        {
            let grid = parse_rule_and_grid(&format!("Life:{suffix}")).unwrap().1.unwrap();
            let cells = soup(&rule, seed, Size::square(72).centred());
            let mut pair =
                [Engine::CPU, Engine::Reference].map(|engine| holding(&cells, &engine, &rule, grid, seed as u64));
            for turn in 0..3 {
                let area = Rect::new(-35, dice(seed, turn) as i64 % 40 - 35, 30, 20);
                let edit =
                    [Paint::clear(area), Paint::Add(soup(&rule, turn, area)), Paint::Remove(soup(&rule, turn, area))];
                for universe in &mut pair {
                    run(universe, 1 + dice(seed, turn) % 12);
                    universe.write(edit[turn as usize].clone()).block().unwrap();
                    run(universe, 3);
                }
                assert_same(&pair[0], &pair[1]);
            }
        }
    }
}

#[test]
fn sleeping_ash_wakes_for_a_glider_an_edit_and_a_new_rule() {
    let grid = Grid::bounded(Size::new(150, 130), Edges::TORUS).unwrap();
    let cells = soup(&Rule::life(), 3, Size::square(40).centred());
    let mut pair = [Engine::CPU, Engine::Reference].map(|engine| holding(&cells, &engine, &Rule::life(), grid, 0));
    for turn in 0..3 {
        for universe in &mut pair {
            run(universe, 500);
            if turn == 1 {
                universe.set_rule(&"B38/S2".parse().unwrap()).unwrap();
            }
            universe.write(Paint::Add(soup(&Rule::life(), turn, Rect::new(60, 50, 15, 15)))).block().unwrap();
        }
        assert_same(&pair[0], &pair[1]);
    }
}

#[test]
fn every_family_keeps_its_cells_through_moves_at_random_moments_in_tight_memory() {
    let engines = [Engine::HASHLIFE, Engine::CPU, Engine::HASHLIFE, Engine::Gpu(context())];
    for (seed, rule) in (0..).zip(rules()) {
        let cells = soup(&rule, seed, Rect::new(1000 * seed - 5020, -9, 30, 24));
        let [mut ours, mut theirs] =
            [&engines[0], &Engine::Reference].map(|engine| holding(&cells, engine, &rule, Grid::OPEN, 1));
        // A kernel takes a software driver a while to compile, so only some rules visit the GPU.
        for (turn, engine) in (0..).zip(&engines[1..if seed % 5 == 0 { 4 } else { 3 }]) {
            if ours.kind() == EngineKind::HashLife && seed % 2 == 0 {
                ours.set_max_memory(3 * ours.bytes() + 150_000);
            }
            for generations in [1 + dice(seed, turn) % 24, 1] {
                run(&mut ours, generations);
                run(&mut theirs, generations);
            }
            assert_same(&ours, &theirs);
            ours.set_max_memory(u64::MAX);
            let mut migration = Migration::new(&ours, engine, &rule).unwrap();
            while !migration.work(&ours).unwrap() {}
            ours = migration.new;
        }
        run(&mut ours, 4);
        run(&mut theirs, 4);
        assert_same(&Universe::copy_of(&ours).block().unwrap(), &theirs);
    }
}

#[test]
fn every_engine_finds_the_same_changes_and_the_same_states_from_afar() {
    let rule = &"345/2/4".parse().unwrap();
    let cells = soup(rule, 1, Rect::new(-40, -70, 100, 90));
    let mut later = holding(&cells, &Engine::Reference, rule, Grid::OPEN, 0);
    run(&mut later, 6);
    let later = cells_of(&later);
    let expected =
        Rect::new(-50, -80, 120, 110).points().filter(|&at| cells.state_at(at) != later.state_at(at)).count();
    let dying = Arc::new(cells.converted(|_| 3));
    for engine in [Engine::HASHLIFE, Engine::CPU] {
        let universe = holding(&cells, &engine, rule, Grid::OPEN, 0);
        let changes = std::iter::repeat_with(|| universe.ask_for_changes().unwrap()).flatten().next().unwrap();
        assert_eq!(changes.get().unwrap().summary.population, expected as u64);

        let mut population = 0;
        let visit = &mut |square: SquareCount| population += square.population * u64::from(square.state == 3);
        holding(&dying, &engine, rule, Grid::OPEN, 0).count_squares(5, Rect::PLANE, visit).unwrap();
        assert_eq!(population, cells.summary().population);
    }
}

#[test]
fn auto_leaves_an_engine_that_has_run_out_of_room_and_needs_no_adapter() {
    let auto = Engine::Auto(Auto {
        preference: Preference::Fastest(0),
        threads: Threads::NONE,
        gpu: Arc::new(|| Err(Error::NoAdapter)),
    });
    let rule = &"B2/S".parse().unwrap();
    let cells = soup(rule, 1, Size::square(9).centred());
    let [mut ours, mut tight, mut theirs] =
        [auto, Engine::HASHLIFE, Engine::Reference].map(|engine| holding(&cells, &engine, rule, Grid::OPEN, 0));
    ours.set_max_memory(30_000);
    tight.set_max_memory(30_000);
    assert!(tight.run_to(180, Watch::NONE).block().is_err());
    run(&mut ours, 180);
    run(&mut theirs, 180);
    assert_same(&ours, &theirs);
}

#[test]
fn several_threads_give_the_cpu_engine_the_cells_of_one_through_edits_and_interruptions() {
    let boards = [
        ("Life", 1700),
        ("B36/S23:T1600,1500", 1700),
        ("B2-a/S12:K1500*+1,1601", 1700),
        ("B017/S1:P1500,1601", 1700),
        ("345/2/4:T200+7,210", 220),
        ("LifeHistory", 200),
        ("R5,C0,M1,S34..58,B34..45,NM", 330),
        ("R3,C4,M0,S9..20,B12..16,NC:T300,400", 420),
    ];
    for (seed, (name, side)) in (0..).zip(boards) {
        let (rule, grid) = parse_rule_and_grid(name).unwrap();
        let grid = grid.unwrap_or(Grid::OPEN);
        let cells = soup(&rule, seed, Size::square(side).centred());
        let engines = [Engine::CPU, Engine::Cpu(Threads::up_to(3))];
        let mut pair = engines.map(|engine| holding(&cells, &engine, &rule, grid, 0));
        for turn in 0..3 {
            // The threaded board is stopped after a random number of slices, and the other catches up with it.
            let slices = std::cell::Cell::new(1 + dice(seed, turn) % 3);
            let stop = |_| slices.get().checked_sub(1).map(|left| slices.set(left)).ok_or(Error::Cancelled);
            let target = pair[1].generation() + 5 + dice(turn, seed) % 20;
            assert!(matches!(pair[1].run_to(target, Watch::new(&stop)).block(), Ok(()) | Err(Error::Cancelled)));
            let reached = pair[1].generation();
            pair[0].run_to(reached, Watch::NONE).block().unwrap();
            assert_same(&pair[0], &pair[1]);
            let area = Rect::new(-side / 2, dice(seed, turn) as i64 % side - side / 2, side / 3, 70);
            for universe in &mut pair {
                universe.write(Paint::Add(soup(&rule, turn, area))).block().unwrap();
            }
        }
    }
}

#[test]
fn bands_of_a_wide_rule_give_the_references_cells() {
    for name in ["R5,C0,M1,S34..58,B34..45,NM:T70,200", "R2,C3,M0,S4..9,B5..7,NN"] {
        let (rule, grid) = parse_rule_and_grid(name).unwrap();
        let cells = soup(&rule, 1, Size::new(70, 200).centred());
        let mut pair = [Engine::CPU, Engine::Reference]
            .map(|engine| holding(&cells, &engine, &rule, grid.unwrap_or(Grid::OPEN), 0));
        for universe in &mut pair {
            run(universe, 35);
        }
        assert_same(&pair[0], &pair[1]);
    }
}

#[test]
fn the_cpu_engine_outgrows_its_memory_at_the_same_generation_on_any_number_of_threads() {
    let rule = &"B2/S".parse().unwrap();
    let cells = soup(rule, 1, Size::square(1530).centred());
    let pair = [1, 4].map(|threads| {
        let mut universe = holding(&cells, &Engine::Cpu(Threads::up_to(threads)), rule, Grid::OPEN, 0);
        universe.set_max_memory(universe.bytes() / 8 * 10);
        assert!(matches!(universe.run_to(1000, Watch::NONE).block(), Err(Error::CutShort(_))));
        universe
    });
    assert!(pair[0].generation() > 20 && pair[0].generation() == pair[1].generation());
    assert_same(&pair[0], &pair[1]);
}
