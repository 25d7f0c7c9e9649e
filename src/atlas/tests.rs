use super::behaviour::LAG;
use super::picture::{Layout, WallPainter, WallUniform};
use super::rules::{Family, WallRule};
use super::wall::{MOST_TORI, RuleParams, Wall, WallSample, WallStart};
use super::*;
use crate::engines::gpu::tests::{assert_mirrors, context, validate};
use crate::life::{Edges, Rule, Size, Soup, reference};
use crate::platform::Block;
use crate::view::THEMES;

fn counting(rule: &str) -> WallRule {
    WallRule::try_from(&rule.parse::<Rule>().unwrap()).unwrap()
}

fn wall_of(rules: &[WallRule], side: u32, soup: Soup) -> Wall {
    Wall::new(&context().gpu, rules.to_vec(), side, WallStart::Soup(soup)).unwrap()
}

fn after(wall: &mut Wall, generation: u64) -> WallSample {
    while wall.generation < generation {
        wall.advance_toward(generation).unwrap();
    }
    wall.sample().block().unwrap()
}

#[test]
fn every_torus_has_the_references_cells() {
    let families = [
        Family::Named,
        Family::Random,
        Family::Around(counting("B013/S25")),
        Family::Around(counting("2/13/255")),
        Family::Around(counting("B2-a/S12")),
        Family::Around(counting("B02ce3/S1e")),
        Family::ByTransitions(counting("345/2/4")),
    ];
    let rules: Vec<_> = families.iter().flat_map(|family| family.rules(40, 5)).collect();
    for (side, generations) in [(1, 3), (2, 3), (15, 260), (16, 8), (17, 9), (50, 21), (145, 2)] {
        let (soup, area) = (Soup::new(0.4, side as u64), Size::square(side).centred());
        let cells = after(&mut wall_of(&rules, side as u32, soup.clone()), generations);
        for (torus, rule) in rules.iter().map(|rule| rule.rule()).enumerate() {
            let expected = reference::run_cells(&soup.cells(area, 1), area, &rule, Edges::TORUS, 0, generations);
            assert!(
                area.points().all(|at| cells.state_at(torus, at - area.corner()) == expected.state_at(at)),
                "{rule} on {side}"
            );
            assert_eq!(cells.population(torus), expected.summary().population);
        }
    }
}

#[test]
fn rules_are_distinct_and_real_and_the_nearest_come_first() {
    for family in [
        Family::Random,
        Family::Around(WallRule::life()),
        Family::Around(counting("B0/S8")),
        Family::Around(counting("B3/S2-i34q")),
        Family::Around(counting("/2/256")),
    ] {
        let rules: Vec<_> = family.rules(MOST_TORI, 1).iter().map(|rule| rule.rule()).collect();
        assert_eq!(rules.iter().collect::<std::collections::HashSet<_>>().len(), MOST_TORI);
        assert!(rules.iter().step_by(41).all(|rule| rule.to_string().parse::<Rule>().unwrap() == *rule));
    }
    let near = Family::Around(WallRule::life()).rules(19, 0);
    assert!(
        near[0] == counting("B3/S23")
            && ["B36/S23", "B3/S2", "23/3/3"].iter().all(|rule| near.contains(&counting(rule)))
    );
}

fn behaviours<const N: usize>(rules: [&str; N], generation: u64) -> [&'static str; N] {
    let mut wall = wall_of(&rules.map(counting), 128, Soup::new(0.35, 1));
    let (now, later) = (after(&mut wall, generation), after(&mut wall, generation + LAG));
    let mut trial = Trial::beside(&wall, 1).unwrap();
    crate::platform::until(|| trial.advance_toward(TRIAL_GENERATIONS)).block().unwrap();
    std::array::from_fn(|torus| now.behaviour(torus, &later, trial.explodes(torus)).name())
}

#[test]
fn well_known_rules_behave_as_they_are_known_to() {
    assert_eq!(behaviours(["B3/S23", "B3/S12345", "B2/S", "B5/S"], 400), ["chaotic", "settles", "explodes", "dies"]);
    // The first rule copies a pattern without end. The others change everywhere at first, and then settle.
    let rules = ["B1357/S1357", "B36/S125", "B378/S235678", "B3/S0123"];
    assert_eq!(behaviours(rules, 100), ["explodes", "chaotic", "chaotic", "chaotic"]);
}

#[test]
fn each_tile_shows_its_torus() {
    let mut wall = wall_of(&["B3/S23", "345/2/4", "B2/S"].map(counting), 20, Soup::new(0.3, 1));
    let (cells, order, layout) =
        (after(&mut wall, 5), [2, 0, 1], Layout { count: 3, columns: 2, tile: 40, gap: 3, label: 5 });
    let mut painter = WallPainter::new(&context().gpu);
    painter.paint(&wall, &order, layout, &THEMES[0]).unwrap();
    let pixels = painter.picture.pixels().block().unwrap();
    for ([x, y], torus) in [[3, 3], [46, 3], [3, 51]].into_iter().zip(order) {
        let palette = crate::view::Palette::of(&wall.rules[torus].rule(), &THEMES[0]);
        for at in Size::square(20).at(Default::default()).points() {
            let pixel = &pixels[4 * (89 * (y + 2 * at.y) + x + 2 * at.x) as usize..][..3];
            assert_eq!(pixel, palette.colours[usize::from(cells.state_at(torus, at))]);
        }
    }
}

#[test]
fn the_shaders_translate_and_match_their_structs() {
    let module = validate(&wall::step_source(true));
    assert_mirrors!(module, RuleParams: births survivals last_age has_letters table);
    let module = validate(&picture::shader_source(3, 2));
    assert_mirrors!(module, WallUniform: colours side words_across columns tile pitch_x pitch_y margin pixels_a_cell count unused_a unused_b unused_c);
}
