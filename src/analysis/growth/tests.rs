//! Proofs of growth, against much longer runs.

use super::grower::GrowerKind;
use crate::analysis::Forecast;
use crate::analysis::tests::{cells_of, population_at, scene};
use crate::engines::Engine;
use crate::formats::Header;
use crate::life::{Cells, Point, Rect, Rule, Soup};
use crate::platform::{Block, Watch};
use crate::simulation::Universe;

const EATER: &str = "2o$obo$2bo$2b2o!";

fn with(base: &str, other: &str, x: i64, y: i64) -> Cells {
    scene(&[(base, 0, 0), (other, x, y)])
}

fn on_hashlife(cells: &Cells, rule: &Rule) -> Universe {
    let header = Header { rule: rule.clone(), ..Header::default() };
    Universe::holding(cells.clone().into(), &Engine::HASHLIFE, header, u64::MAX).block().unwrap()
}

/// Forecasts a pattern, and checks that any growth that is proved still holds millions of generations later.
fn checked_forecast(cells: &Cells, rule: &Rule, generations: u64) -> Forecast {
    let mut universe = on_hashlife(cells, rule);
    let forecast = Forecast::of(cells, &universe.conditions(), generations, Watch::NONE).block().unwrap();
    if let Forecast::Grows(proved) = &forecast {
        let period = proved.growth.period;
        let [early, late] = [(4 * generations).next_multiple_of(period), (1_u64 << 24).next_multiple_of(period)];
        let [before, after] = [early, late].map(|generation| population_at(&mut universe, generation));
        assert_eq!(after - before, (late - early) / period * proved.growth.cells as u64);
    }
    forecast
}

fn kind_of(forecast: Forecast) -> Option<GrowerKind> {
    if let Forecast::Grows(proved) = forecast { Some(proved.grower?.kind) } else { None }
}

#[test]
fn a_gun_is_one_only_if_nothing_lies_in_its_way() {
    let mut kinds = Vec::new();
    for aside in -12..=12 {
        let cells = with("gosper-gun", "2o$2o!", 100_022 + aside, 100_008);
        kinds.push(kind_of(checked_forecast(&cells, &Rule::life(), 2000)));
    }
    assert!(kinds[0] == Some(GrowerKind::Gun) && kinds[12].is_none() && kinds[24] == kinds[0], "{kinds:?}");
    // The first glider reaches this eater after more than 8,000 generations.
    let cells = with("gosper-gun", EATER, 2093, 2079);
    assert!(matches!(checked_forecast(&cells, &Rule::life(), 4000), Forecast::SeemsToGrow(..)));
    assert!(matches!(checked_forecast(&cells, &Rule::life(), 40_000), Forecast::Settles(8000..9000)));
}

#[test]
fn a_puffer_that_flies_at_something_is_not_proved_to_grow() {
    for (name, kind) in [("blinker-puffer", GrowerKind::Puffer), ("space-rake", GrowerKind::Rake)] {
        assert_eq!(kind_of(checked_forecast(&cells_of(name), &Rule::life(), 2000)), Some(kind), "{name}");
        let sides = [(50_000, 0), (-50_000, 0), (0, 50_000), (0, -50_000)];
        let wall = "2o2b2o2b2o2b2o2b2o$2o2b2o2b2o2b2o2b2o3$2o$2o3$2o$2o3$2o$2o3$2o$2o!";
        let proved = sides.map(|(x, y)| kind_of(checked_forecast(&with(name, wall, x, y), &Rule::life(), 2000)));
        assert_eq!(proved.iter().flatten().count(), 3, "{name}");
    }
}

#[test]
fn a_stream_whose_ships_are_within_reach_of_each_other_comes_from_a_gun() {
    // Under this rule a cell in state 2 stands still, and sends a pulse to the right in every other generation.
    let rule = "@RULE Pulses\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\nvar a={0,1,2}\n\
        0,2,a,1\n0,1,a,1\n1,a,0,0\n";
    let rule = crate::formats::Rulebook::default().find_or_read(rule).unwrap();
    let cells = Cells::from_states([(Point::ZERO, 2)]);
    assert_eq!(kind_of(checked_forecast(&cells, &rule, 2000)), Some(GrowerKind::Gun));
}

#[test]
fn whatever_is_proved_of_random_seeds_is_true() {
    let mut proved = 0;
    for rule in ["/2/3", "345/2/4", "B38/S23", "B2ac/S1", "B3-n/S23-a4i"] {
        for seed in 0..40 {
            let cells = Soup::new(0.5, seed).cells(Rect::new(0, 0, 4, 4), 1);
            let mut universe = on_hashlife(&cells, &rule.parse().unwrap());
            if population_at(&mut universe, 200) < 600 {
                proved += usize::from(matches!(checked_forecast(&cells, universe.rule(), 1600), Forecast::Grows(_)));
            }
        }
    }
    assert!(proved >= 3, "{proved}");
}
