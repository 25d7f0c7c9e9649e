//! All that `identify` says of a pattern.

use super::ending::{Destiny, Patience, follow, lifespan_of};
use super::fronts::{Fronts, GrowerKind};
use crate::analysis::{Growth, Identity, RuleRange, Species, identify, repeats_from, species_of};
use crate::census::{ClusterBook, Plane};
use crate::engines::Engine;
use crate::error::Result;
use crate::library::speed;
use crate::life::{Binary, Cells, Grid, PATCH_BYTES, Rect, Rule};
use crate::simulation::{Universe, Watch};
use crate::words::grouped;

/// A pattern that does not repeat is followed for so many times the limit, unless it takes more memory than this.
const FURTHER: u64 = 8;
const LARGEST_FOLLOWED: u64 = 1 << 20;
const MOST_TILES: u64 = 4096;
/// These come to a second or two.
const MOST_TILE_STEPS: u64 = 1 << 23;
const MOST_CELL_STEPS: u64 = 1 << 29;

pub struct Findings {
    pub identity: Identity,
    pub species: Option<Species>,
    pub rule_range: Option<RuleRange>,
    /// The generation from which the population repeats.
    pub lifespan: Option<u64>,
    pub growth: Option<Growth>,
    /// What makes it grow, if that could be told, and its speed.
    pub grower: Option<(GrowerKind, Option<String>)>,
}

impl Findings {
    /// The universe is left at some later generation.
    pub fn of(universe: &mut Universe, limit: u64, watch: Watch<'_>) -> Result<Self> {
        let survey = universe.survey()?;
        let most_patches = LARGEST_FOLLOWED / PATCH_BYTES;
        let is_followed =
            universe.grid() == Grid::OPEN && universe.patches_in(&survey, Rect::PLANE, most_patches) <= most_patches;
        let start = is_followed.then(|| universe.read(Rect::PLANE)).transpose()?;
        let header = universe.header();
        let identity = identify(universe, limit, watch)?;
        let (species, rule_range) = species_of(universe, identity, watch)?.unzip();
        let lifespan = match identity {
            Identity::Repeats(cycle) => Some(cycle.from_generation),
            Identity::Dies { generation } => Some(generation),
            Identity::Unknown { .. } => None,
        };
        let mut findings =
            Self { identity, species, rule_range: rule_range.flatten(), lifespan, growth: None, grower: None };
        let generations = limit.saturating_mul(FURTHER);
        match (start.filter(|_| lifespan.is_none()), header.rule) {
            (None, _) => {}
            (Some(cells), Rule::Binary(rule)) => findings.follow_objects(&cells, rule, header.generation, generations),
            (Some(cells), _) => {
                let copy = Universe::holding(cells.into(), &Engine::Cpu, header, u64::MAX)?;
                findings.follow_population(copy, generations, watch)?;
            }
        }
        Ok(findings)
    }

    fn follow_objects(&mut self, cells: &Cells, rule: Binary, generation: u64, generations: u64) {
        let mut book = ClusterBook::new(rule, generation);
        let start = Plane::within(Rect::PLANE, &cells.live(), book.tile_rule.clone(), generation);
        let mut plane = start.clone();
        let patience = Patience { generations, tiles: MOST_TILES, work: MOST_TILE_STEPS, counting_from: 0 };
        match follow(&mut plane, &mut book, patience) {
            Destiny::Settles(ash) => self.lifespan = Some(lifespan_of(start, &ash, plane.generation)),
            Destiny::Grows(growth) => {
                let fronts = Fronts::of(&mut plane, &growth, &mut book);
                self.grower = fronts.main_grower().map(|(kind, displacement)| {
                    let [across, down] = [displacement.x, displacement.y].map(i64::unsigned_abs);
                    (
                        kind,
                        (kind != GrowerKind::Gun).then(|| speed(fronts.elapsed, [across.max(down), across.min(down)])),
                    )
                });
                self.growth = Some(growth);
            }
            Destiny::Unknown => {}
        }
    }

    /// With more states or more range there are no objects to go by, but only the population.
    fn follow_population(&mut self, mut universe: Universe, generations: u64, watch: Watch<'_>) -> Result<()> {
        const FIRST_LOOK: usize = 2048;
        let first = universe.generation();
        let mut populations = Vec::new();
        while (populations.len() as u64) < generations && universe.cell_updates() < MOST_CELL_STEPS as f64 {
            populations.push(universe.summary()?.population);
            universe.run_to(universe.generation() + 1, &mut |_| watch(1.0))?;
            let is_look = populations.len() >= FIRST_LOOK && populations.len().is_power_of_two();
            let Some(growth) = is_look.then(|| Growth::at_the_end_of(&populations)).flatten() else { continue };
            if growth.cells == 0 {
                self.lifespan = Some(first + repeats_from(&populations, growth.period));
            } else if growth.cells > 0 {
                // A period later a gun is as it was, and has only added to its stream.
                let before = universe.read(Rect::PLANE)?;
                universe.run_to(universe.generation() + 2 * growth.period, watch)?;
                let is_gun =
                    before.differences(&universe.read(Rect::PLANE)?).live_cells().all(|at| before.state_at(at) == 0);
                self.grower = is_gun.then_some((GrowerKind::Gun, None));
                self.growth = Some(growth);
            }
            break;
        }
        Ok(())
    }

    pub fn is_unknown(&self) -> bool {
        self.lifespan.is_none() && self.growth.is_none()
    }

    /// A sentence for each thing that is known.
    pub fn sentences(&self) -> Vec<String> {
        let first = match (self.identity, self.lifespan, &self.growth) {
            (Identity::Unknown { .. }, Some(lifespan), _) => {
                format!("It settles at generation {}: from then on its population repeats.", grouped(lifespan))
            }
            (_, _, Some(Growth { period, cells, .. })) => {
                let subject = match &self.grower {
                    Some((kind, Some(speed))) => format!("A {} ({speed}) that", format!("{kind:?}").to_lowercase()),
                    Some(_) => "A gun that".to_owned(),
                    None => "It".to_owned(),
                };
                format!("{subject} gains {} cells in each period of {}.", grouped(*cells), grouped(*period))
            }
            (identity, ..) => identity.to_string(),
        };
        let species = self.species.as_ref().map(|species| format!("It is {species}."));
        let code = self.growth.as_ref().map(|growth| format!("Its code is {}.", growth.apgcode));
        [Some(first), species, code, self.rule_range.map(|range| range.to_string())].into_iter().flatten().collect()
    }
}
