//! Rules with more states or more range, against the reference.

use super::paging::Pair;
use super::stepping::all_edges;
use super::*;
use crate::engines::gpu::kernels::{PageKind, RuleCode};
use crate::engines::gpu::paging::Paging;
use crate::formats::Rulebook;
use crate::formats::tests::random_table;
use crate::library::cyclic_table;

/// A source of seeded random numbers.
struct Dice(u64);

impl Dice {
    fn below(&mut self, limit: u64) -> u64 {
        self.0 += 1;
        Soup::new(0.5, self.0).bitmap(Rect::new(0, 0, 64, 1)).row(0)[0] % limit
    }

    fn counts(&mut self, least: u64, most: u64) -> String {
        (least..=most).filter(|_| self.below(5) < 2).map(|count| count.to_string()).collect()
    }
}

fn rule(text: &str) -> Rule {
    Rulebook::default().find_or_read(text).unwrap()
}

pub fn one_of_each() -> Vec<Rule> {
    let texts = ["Star Wars", "LifeHistory", "LifeSuper", "LifeInvestigator", "WireWorld", "R3,C3,S9-18,B12-17,NC"];
    texts.into_iter().map(rule).chain([rule(&random_table(1).0)]).collect()
}

/// Makes a soup of mostly 0s and 1s, so that the rule has something to do among the other states.
fn mixed(area: Rect, rule: &Rule, density: f64) -> Cells {
    let (all, some) = (Soup::new(density, 1), Soup::new(0.3, 2));
    let is_rare = |at| some.is_alive(at) || matches!(rule, Rule::File(_));
    Cells::from_fn(area, |at| all.state_at(at, if is_rare(at) { (rule.states() - 1) as u8 } else { 1 }))
}

/// Runs a board on several segments, and the reference beside it.
#[track_caller]
fn check(mut context: GpuContext, grid: Grid, rule: &Rule, cells: Cells, runs: &[u64]) {
    context.limits.binding = 16 * Paging::new(grid, PageKind::new(context.shape, rule)).page_bytes();
    let mut pair = Pair::new(&context, grid, rule);
    pair.paint(Paint::Add(cells.into()));
    for &generations in runs {
        pair.run(generations);
    }
}

#[track_caller]
fn check_on_random_board(dice: &mut Dice, rule: &Rule, runs: &[u64]) {
    let [width, height] = [(); 2].map(|()| rule.range() + dice.below(290) as i64);
    let size = Size::new(width, if dice.below(4) == 0 { width } else { height });
    let grids: Vec<_> =
        all_edges(size).into_iter().map(|edges| grid(size, edges)).filter(|grid| grid.admit(rule).is_ok()).collect();
    let context = leaping(main_shapes()[dice.below(3) as usize], 6);
    for grid in [grids[0], grids[1 + dice.below(grids.len() as u64 - 1) as usize]] {
        check(context.clone(), grid, rule, mixed(size.centred(), rule, 0.5), runs);
    }
}

#[test]
fn random_generations_rules() {
    let dice = &mut Dice(0);
    for (states, most, suffix) in
        [(3, 8, ""), (4, 6, "H"), (5, 4, "V"), (8, 8, ""), (13, 8, ""), (17, 8, ""), (256, 8, "")]
    {
        let text = format!("{}/2{}/{states}{suffix}", dice.counts(0, most), dice.counts(3, most));
        check_on_random_board(dice, &rule(&text), &[1, 18]);
    }
}

#[test]
fn random_rules_with_markings() {
    let dice = &mut Dice(100);
    for marking in ["History", "Super", "Investigator"] {
        for (most, suffix) in [(8, ""), (6, "H"), (4, "V")] {
            let text = format!("B2{}/S{}{suffix}{marking}", dice.counts(1, most), dice.counts(0, most));
            check_on_random_board(dice, &rule(&text), &[1, 1, 12]);
        }
    }
}

#[test]
fn random_rules_of_every_wide_neighbourhood() {
    let dice = &mut Dice(200);
    for shape in "M N C 2 B D + X * # H A 3 @ W W".split(' ') {
        let range = 2 + dice.below(if "@W".contains(shape) { 2 } else { 12 });
        let digits = match shape {
            "@" => range * (range + 1),
            "W" => (2 * range + 1).pow(2) * (1 + dice.below(2)),
            _ => 0,
        };
        let digits: String = (0..digits).map(|_| format!("{:x}", dice.below(16))).collect();
        let Rule::Range(blank) = rule(&format!("R{range},C2,S,B,N{shape}{digits}")) else { panic!() };
        let (states, high) = ([2, 2, 3, 20][dice.below(4) as usize], *blank.totals().end() as u64 / 2);
        let b0 = if states == 2 && dice.below(2) == 0 { "0," } else { "" };
        let [a, b, c] = [(); 3].map(|()| 1 + dice.below(high));
        let text = format!("R{range},C{states},S{c}-{high},B{b0}{}-{},N{shape}{digits}", a.min(b), a.max(b));
        check_on_random_board(dice, &rule(&text), &[1, 4]);
    }
}

#[test]
fn the_widest_neighbourhoods_on_full_pages() {
    for (text, side) in [
        ("R500,C2,S62000-80000,B64000-99000", 513),
        ("R128,C2,S200-400,B250-500,N*", 256),
        ("R100,C2,S5000-9000,B4000-6000,NB", 256),
    ] {
        let size = Size::square(side);
        check(context(), grid(size, Edges::Dead), &rule(text), Soup::new(0.25, 1).cells(size.centred(), 1), &[1]);
    }
}

#[test]
fn random_tables_and_wireworld() {
    let dice = &mut Dice(300);
    for text in (0..6).map(|seed| random_table(seed).0).chain(["WireWorld".to_owned(), "WireWorld".to_owned()]) {
        check_on_random_board(dice, &rule(&text), &[1, 12]);
    }
}

#[test]
fn a_small_table_leaps_as_a_circuit_and_a_large_one_is_walked() {
    let dice = &mut Dice(400);
    let [cyclic, large] = [rule(&cyclic_table(14)), rule(&cyclic_table(250))];
    assert!(RuleCode::of(&cyclic).leaps);
    assert!(!RuleCode::of(&large).data.is_empty());
    for rule in [cyclic.clone(), cyclic, large, rule("Nobili32"), rule("JvN29")] {
        check_on_random_board(dice, &rule, &[1, 12]);
    }
}

#[test]
fn every_family_spreads_over_the_plane_while_the_rest_sleeps() {
    for (text, start, runs) in [("/2/3", 12, [120, 90]), ("R9,C3,S,B1-3", 3, [2, 30]), ("R70,C2,S,B1", 1, [1, 4])] {
        for context in [Shape::FOR_SOFTWARE, Shape::FOR_GPUS].map(|shape| leaping(shape, 6)) {
            let cells = Soup::new(if start > 3 { 0.3 } else { 1.0 }, 1).cells(Size::square(start).centred(), 1);
            check(context, Grid::OPEN, &rule(text), cells, &runs);
        }
    }
    // A bug flies through pages, and across a seam, at a cell a generation.
    let bug =
        crate::library::find("bosco").unwrap().pattern(&Default::default()).unwrap().cells.collect_within(u64::MAX);
    let bug = bug.unwrap().unwrap();
    for corner in [Point::new(-20, -10), Point::new(240, 245)] {
        check(context(), grid(Size::square(520), Edges::TORUS), &rule("Bosco"), bug.moved(corner), &[100, 70]);
    }
}

#[test]
fn soups_and_edits_have_the_references_states() {
    for rule in [rule("WireWorld"), rule("2/13/21")] {
        let area = Size::new(300, 270).centred();
        let mut pair = Pair::new(&context(), Grid::OPEN, &rule);
        for paint in [
            Paint::Add(mixed(area, &rule, 0.9).into()),
            Paint::Fill(Rect::new(-33, -200, 100, 300), Soup::new(0.6, 5)),
            Paint::Add(mixed(area, &rule, 0.3).moved(Point::new(7, 3)).into()),
            Paint::Remove(mixed(area, &rule, 0.2).into()),
        ] {
            pair.paint(paint);
            pair.compare();
        }
    }
}
