use super::chart::Chart;
use super::totals::{Census, SpeciesCount, admit};
use crate::analysis::tests::rule_and_grid;
use crate::engines::Engine;
use crate::life::{Cells, Grid, Point, Rect, Rule, Soup, reference};
use crate::platform::{Block, Threads, Watch};
use crate::simulation::Universe;
use crate::simulation::tests::universe_of;

/// Takes a census, and sums it up as in `2 xs4_33, 0 unsettled`.
fn summary(universe: &Universe, side: i64) -> String {
    let census = Census::in_squares(side, universe, &Threads::every_core(), Watch::NONE).block().unwrap();
    let counts = census.entries.iter().map(|entry| format!("{} {}, ", entry.count, entry.species.apgcode));
    counts.collect::<String>() + &format!("{} unsettled", census.unsettled)
}

fn holding(cells: Cells, rule: &Rule, grid: Grid, generation: u64) -> Universe {
    let header = crate::formats::Header { rule: rule.clone(), grid: Some(grid), generation, ..Default::default() };
    Universe::holding(cells.into(), &Engine::CPU, header, u64::MAX).block().unwrap()
}

fn cells_of(text: &str) -> Cells {
    let cells = crate::analysis::tests::cells_of(text);
    cells.moved(Point::ZERO - cells.summary().bounds.unwrap().corner())
}

fn on_the_plane(text: &str) -> String {
    summary(&holding(cells_of(text), &Rule::life(), Grid::OPEN, 0), 2048)
}

#[test]
fn pseudo_objects_are_split_and_true_ones_are_not() {
    for (cells, expected) in [
        ("2ob2o$2ob2o!", "2 xs4_33"),
        ("2b3o2$o5bo$o5bo$o5bo2$2b3o!", "4 xp2_7"),
        ("2o$o2bo$2b2o!", "1 xs6_39c"),
        ("2o$o$3bo$2b2o!", "1 xp2_318c"),
        ("2b2o$2b2o2$4o$o2bo!", "1 xs10_32qr"),
        ("bo$2bo$3o3b$b!", "1 xq4_153"),
        ("pulsar", "1 xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"),
    ] {
        assert_eq!(on_the_plane(cells), format!("{expected}, 0 unsettled"));
    }
    for (name, start) in [("queen-bee-shuttle", "1 xp30_"), ("gabriels-p138", "1 xp138_"), ("copperhead", "1 xq10_")] {
        assert!(on_the_plane(name).starts_with(start) && on_the_plane(name).ends_with(", 0 unsettled"), "{name}");
    }
}

#[test]
fn what_has_not_settled_or_is_about_to_be_hit_is_counted_apart() {
    assert_eq!(on_the_plane("b2o$2o$bo!"), "5 unsettled");
    assert_eq!(on_the_plane("2o$o!"), "3 unsettled");
    assert_eq!(on_the_plane("bo30b2o$2bo29b2o$3o18$20b2o$20b2o!"), "1 xs4_33, 9 unsettled");
    let mut gun = universe_of(
        "x = 1, y = 1\n24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!",
    );
    gun.run_to(3000, Watch::NONE).block().unwrap();
    assert!(summary(&gun, 300).starts_with("100 xq4_153, "), "{}", summary(&gun, 300));
}

#[test]
fn a_spaceship_is_one_object_in_every_phase_though_its_sparks_fall_behind() {
    let ecologist = "bo2bo5b2o$o8b4o$o3bo3b2ob2o$4o5b2o4$11b2o$2b3o7b2o$2bo6bo2bo$2bobo6bo$3b2o3b2o$25b2o$25bo$bo2bo18b3o$o$o3bo$4o!";
    let mut universe = holding(cells_of(ecologist), &Rule::life(), Grid::OPEN, 0);
    for generation in 0..20 {
        universe.run_to(generation, Watch::NONE).block().unwrap();
        let found = summary(&universe, 2048);
        assert_eq!(found, "1 xq20_7911ax27de6zwsi0120goe4zgggg1022yaa983z34w5, 0 unsettled", "at {generation}");
    }
}

#[test]
fn under_two_rules_in_turn_a_block_is_still() {
    let universe = holding(cells_of("2o$2o5$3o!"), &"B3/S23|B36/S23".parse().unwrap(), Grid::OPEN, 1);
    assert_eq!(summary(&universe, 2048), "1 xp2_7, 1 xs4_33, 0 unsettled");
}

#[test]
fn every_name_is_for_one_object_with_that_code() {
    assert!(crate::analysis::named_objects().count() >= 100);
    for (code, name) in crate::analysis::named_objects() {
        let (code, rule) = code.split_once('/').unwrap_or((code, "Life"));
        let universe = holding(cells_of(code), &rule.parse().unwrap(), Grid::OPEN, 0);
        assert_eq!(summary(&universe, 2048), format!("1 {code}, 0 unsettled"), "{name}");
    }
}

#[test]
fn a_spaceship_is_one_object_wherever_it_meets_a_seam() {
    for text in
        ["Life:T23,19", "Life:T30+7,20", "Life:K24*,20", "Life:K24,20*+1", "Life:C60,24", "Life:S60", "Life:T0,20"]
    {
        let (rule, grid) = rule_and_grid(text);
        let mut cells = cells_of("bo2bo$o$o3bo$4o!").moved(Point::new(-8, -2));
        for generation in 0..70 {
            if generation % 7 == 3 {
                let universe = holding(cells.clone(), &rule, grid, generation);
                assert_eq!(summary(&universe, 16), "1 xq4_6frc, 0 unsettled", "{text} at {generation}");
            }
            cells = reference::step_cells(&cells, &rule, grid, generation);
        }
    }
}

#[test]
fn what_leans_on_an_edge_or_on_itself_is_no_object() {
    for (text, expected) in [
        ("#CXRLE Pos=-5,-5\nx = 1, y = 1, rule = Life:P10,10\n2o$2o!", "1 xs4_33, 0 unsettled"),
        ("#CXRLE Pos=-2,-10\nx = 1, y = 1, rule = Life:P20,20\nb2o$o2bo$b2o!", "1 xs6_696, 0 unsettled"),
        ("#CXRLE Pos=-2,-10\nx = 1, y = 1, rule = Life:P20,20\n4o$o2bo!", "6 unsettled"),
        ("#CXRLE Pos=-2,-1\nx = 1, y = 1, rule = Life:T4,2\n4o!", "4 unsettled"),
        ("#CXRLE Pos=-1,-1\nx = 1, y = 1, rule = Life:T4,4\n2o$2o!", "1 xs4_33, 0 unsettled"),
    ] {
        assert_eq!(summary(&universe_of(text), 2048), expected, "{text}");
    }
}

#[test]
fn under_any_rule_each_code_repeats_as_it_says_and_the_squares_do_not_matter() {
    for (seed, text) in (0..).zip([
        "B3/S23",
        "B36/S125",
        "B2/S34H",
        "B2-a/S12",
        "B3/S23V",
        "B0123478/S01234678",
        "B01245/S0124",
        "B368/S245",
    ]) {
        let (rule, grid) = rule_and_grid(&format!("{text}:T150,130"));
        let header = crate::formats::Header { rule: rule.clone(), grid: Some(grid), ..Default::default() };
        let (soup, gpu) =
            (Soup::new(0.2, seed).cells(grid.area(), 1), Engine::Gpu(crate::engines::gpu::tests::context()));
        let mut universe = Universe::holding(soup.into(), &gpu, header, u64::MAX).block().unwrap();
        universe.run_to(1501, Watch::NONE).block().unwrap();
        assert_eq!(summary(&universe, 2048), summary(&universe, 80), "{text}");
        let census = Census::take(&universe, &Threads::every_core(), Watch::NONE).block().unwrap();
        assert!(!census.entries.is_empty(), "{text}");
        for SpeciesCount { species, .. } in &census.entries {
            let (first, mut cells) = (cells_of(&species.apgcode), cells_of(&species.apgcode));
            (0..species.period)
                .for_each(|generation| cells = reference::step_cells(&cells, &rule, Grid::OPEN, generation));
            let moved = cells.summary().bounds.unwrap_or(Rect::default()).corner();
            assert!(
                cells == first.moved(moved) && (moved != Point::ZERO) == (species.kind == "spaceship"),
                "{text} {species}"
            );
        }
    }
}

#[test]
fn a_chart_evolves_as_its_board_does() {
    for text in ["Life:T9+2,7", "Life:K8*+1,7", "Life:K8,7*", "Life:C9,6", "Life:S7"] {
        let (rule, grid) = rule_and_grid(text);
        let (chart, soup) =
            (Chart::new(grid.area(), grid, admit(&rule).unwrap()), Soup::new(0.4, 2).cells(grid.area(), 1));
        let drawn = |cells: &Cells| Cells::from_planes([chart.draw(&cells.live())]);
        let [flat, real] = [
            reference::step_cells(&drawn(&soup), &rule, Grid::OPEN, 0),
            drawn(&reference::step_cells(&soup, &rule, grid, 0)),
        ];
        assert!(
            !real.is_empty() && flat.cropped(chart.area().grown(-1)) == real.cropped(chart.area().grown(-1)),
            "{text}"
        );
    }
}
