use std::time::Duration;

use super::leaves::{ByteLeafRule, LeafRule, NarrowRule, WideRule};
use super::world::HashLife;
use crate::engines::engine::Engine;
use crate::engines::tests::{assert_same, cells_of, holding, run};
use crate::engines::world::{Paint, World};
use crate::error::Error;
use crate::life::{Binary, Cells, Grid, MAX_COORDINATE, Point, Rect, Rule, Size, Soup};
use crate::platform::{Block, Instant, Threads, Watch};
use crate::simulation::Universe;

fn built_in(name: &str) -> Universe {
    let cells = crate::files::open(name.as_ref(), &Default::default()).unwrap().cells.collect_within(u64::MAX);
    holding(&cells.unwrap().unwrap(), &Engine::HASHLIFE, &Rule::life(), Grid::OPEN, 0)
}

/// Puts the same cells on HashLife and on the reference.
fn beside_reference(cells: &Cells, rule: &Rule, generation: u64) -> [Universe; 2] {
    [Engine::HASHLIFE, Engine::Reference].map(|engine| holding(cells, &engine, rule, Grid::OPEN, generation))
}

#[track_caller]
fn assert_cut_short(universe: &mut Universe, target: u64, reason: &str) {
    let outcome = universe.run_to(target, Watch::NONE).block();
    assert!(matches!(outcome, Err(Error::CutShort(cause)) if cause.to_string().contains(reason)));
}

#[test]
fn random_rules_and_steps_give_the_references_cells_however_tight_the_memory() {
    let named = ["B3/S23", "B2/S34H", "B2-a/S12", "B013/S2V", "B0123478/S01234678", "W30"];
    let mut rules: Vec<Rule> = named.map(|rule| rule.parse().unwrap()).into();
    let dice = |x, y| Soup::new(0.0, 1).hash(Point::new(x, y));
    rules.extend(
        (0..10).map(|rule| Rule::Binary(Binary::from_counts([0, 1].map(|list| dice(rule, list) as u16 & 511)))),
    );
    for (seed, rule) in (0..).zip(rules) {
        let soup = Soup::new(0.4, seed as u64).cells(Rect::new(1000 * seed - 2020, -9, 40, 30), 1);
        let [mut ours, mut theirs] = beside_reference(&soup, &rule, seed as u64);
        ours.set_max_memory(if seed % 2 == 0 { 48_000 } else { u64::MAX });
        for step in (0..6).map(|turn| 1 + u64::from(dice(seed, turn)) % [1, 40, 7][turn as usize % 3]) {
            run(&mut ours, step);
            run(&mut theirs, step);
            assert_same(&ours, &theirs);
        }
    }
}

#[test]
fn long_steps_give_the_gpus_cells_while_it_collects() {
    for (rule, generations) in [("B3/S23", 5000), ("B36/S23", 3001), ("B0123478/S01234678", 1501)] {
        let soup = Soup::new(0.4, 7).cells(Size::square(150).centred(), 1);
        let backends = [Engine::HASHLIFE, Engine::Gpu(crate::engines::gpu::tests::context())];
        let [mut ours, mut theirs] =
            backends.map(|engine| holding(&soup, &engine, &rule.parse().unwrap(), Grid::OPEN, 1));
        ours.set_max_memory(400_000);
        let (mut collections, mut bytes) = (0, 0);
        while ours.generation() < generations {
            ours.advance_toward(generations).block().unwrap();
            collections += usize::from(std::mem::replace(&mut bytes, ours.bytes()) > bytes);
            assert!(bytes < 420_000);
        }
        theirs.run_to(generations, Watch::NONE).block().unwrap();
        assert_same(&ours, &theirs);
        assert!(collections > 0, "{rule}");
    }
}

#[test]
fn edits_forks_and_trees_give_the_references_cells() {
    let soup = |area, seed| Soup::new(0.3, seed).cells(area, 1).into();
    let [mut ours, mut theirs] = beside_reference(&Cells::default(), &Rule::life(), 0);
    let far = Rect::new(-MAX_COORDINATE, 1 << 40, 70, 70);
    for paint in [
        Paint::Add(soup(Rect::new(-100, -50, 300, 130), 1)),
        Paint::Add(soup(far, 2)),
        Paint::Remove(soup(Rect::new(-7, -700, 50, 1000), 3)),
        Paint::Fill(Rect::new(31, 0, 66, 200), Soup::new(0.5, 4)),
        Paint::clear(Rect::new(9 - MAX_COORDINATE, -3, MAX_COORDINATE, MAX_COORDINATE)),
    ] {
        ours.write(paint.clone()).block().and(theirs.write(paint).block()).unwrap();
        assert_same(&Universe::copy_of(&ours).block().unwrap(), &theirs);
        for area in [far.grown(-5), Rect::new(1, 2, 99, 65)] {
            assert!(ours.read(area).block().unwrap() == theirs.read(area).block().unwrap());
        }
        let mut expanded = holding(&Cells::default(), &Engine::Reference, &Rule::life(), Grid::OPEN, 0);
        expanded.write(Paint::Tree(ours.tree(u64::MAX).unwrap())).block().unwrap();
        assert_same(&expanded, &theirs);
    }
}

#[test]
fn a_gun_has_a_glider_for_every_thirty_generations() {
    let mut gun = built_in("gosper-gun");
    gun.run_to(30 << 50, Watch::NONE).block().unwrap();
    assert_eq!(gun.summary().block().unwrap().population, 36 + (5 << 50));
    let mut pulsar = built_in("pulsar");
    pulsar.run_to(1 << 63, Watch::NONE).block().unwrap();
    assert_eq!(pulsar.summary().block().unwrap().population, 72);
}

#[test]
fn a_run_stops_at_the_last_generation_whose_numbers_fit() {
    let mut glider = built_in("glider");
    assert_cut_short(&mut glider, 1 << 63, "from the origin");
    let bounds = glider.summary().block().unwrap().bounds.unwrap();
    assert!(Grid::OPEN.room_around(bounds) == 0 && glider.generation().abs_diff(4 * MAX_COORDINATE as u64) < 16);

    let mut breeder = built_in("breeder");
    assert_cut_short(&mut breeder, 1 << 50, "population");
    assert!((1 << 63) - breeder.summary().block().unwrap().population < 1 << 36);
}

#[test]
fn a_pattern_that_outgrows_its_memory_is_left_whole() {
    let (rule, seed) = (&"B2/S".parse().unwrap(), Soup::new(0.4, 1).cells(Size::square(9).centred(), 1));
    let [mut ours, mut theirs] = beside_reference(&seed, rule, 0);
    ours.set_max_memory(30_000);
    assert_cut_short(&mut ours, 1 << 20, "outgrown");
    theirs.run_to(ours.generation(), Watch::NONE).block().unwrap();
    assert_same(&ours, &theirs);
    assert!(ours.generation() > 40);
}

#[test]
fn a_long_step_in_little_memory_gets_somewhere() {
    let mut gun = built_in("gosper-gun");
    gun.set_max_memory(256 << 10);
    for _ in 0..5000 {
        if gun.generation() == 0 {
            gun.advance_toward(1 << 40).block().unwrap();
        }
    }
    assert!(gun.generation() > 0);
    let gliders = gun.generation() / 30 + 1;
    gun.run_to(30 * gliders, Watch::NONE).block().unwrap();
    assert_eq!(gun.summary().block().unwrap().population, 36 + 5 * gliders);
}

/// Runs a soup with a random number of threads in each slice, and ends each slice at a random moment.
fn assert_threads_agree<R: LeafRule>(rule: &str, side: i64, generations: u64) {
    let rule: Rule = rule.parse().unwrap();
    let soup = Soup::new(0.4, 11).cells(Size::square(side).centred(), 1);
    let mut expected = holding(&soup, &Engine::CPU, &rule, Grid::OPEN, 0);
    run(&mut expected, generations);
    // The first run has no limit, and the others get a third of what it took.
    let mut limit = u64::MAX;
    for most_threads in [4, 1, 4] {
        let mut world = HashLife::new(&rule, R::of(&rule).unwrap(), 0, &Threads::up_to(most_threads));
        world.set_max_memory(limit);
        world.paint(&Paint::Add(soup.clone().into())).unwrap();
        let (mut collections, mut turn) = (0, 0);
        while world.generation() < generations {
            turn += 1;
            let dice = Soup::new(0.0, 3).hash(Point::new(turn, side));
            let deadline = Instant::now() + Duration::from_micros((dice % 3000).into());
            let bytes = world.bytes();
            world.work(generations, deadline, most_threads.min(2 + dice as usize % 3)).unwrap();
            collections += usize::from(world.bytes() < bytes);
            assert!(world.bytes() <= limit.saturating_add(limit / 10));
        }
        assert_eq!(collections > 0, limit < u64::MAX, "{rule}");
        assert!(*world.read(&[Rect::PLANE]).get().unwrap() == cells_of(&expected), "{rule} on {most_threads} threads");
        // A square that two threads had each added would make the tree larger than one that is built afresh.
        let afresh = world.fork().unwrap();
        assert_eq!(world.tree(u64::MAX).unwrap().len(), afresh.tree(u64::MAX).unwrap().len());
        limit = if limit == u64::MAX { world.bytes() / 3 } else { limit };
    }
}

#[test]
fn several_threads_give_the_cells_of_one_in_tight_memory_and_through_interruptions() {
    assert_threads_agree::<WideRule>("B3/S23", 400, 2001);
    assert_threads_agree::<WideRule>("B0123478/S01234678", 200, 601);
    assert_threads_agree::<NarrowRule>("B3/S2-i34q", 200, 700);
    assert_threads_agree::<ByteLeafRule>("345/2/4", 60, 150);
}

#[test]
fn arenas_that_grow_and_are_collected_on_several_threads_keep_every_node() {
    assert_threads_agree::<WideRule>("B3/S23", 2000, 1024);
}
