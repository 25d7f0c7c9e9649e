//! All that `identify` says of a pattern.

use crate::analysis::{
    Forecast, Grower, Growth, Identity, ProvedGrowth, RuleRange, Species, identify, species_of, without_trails,
};
use crate::engines::cpu::Conditions;
use crate::error::Result;
use crate::life::{Cells, Grid, PATCH_BYTES, Rect};
use crate::platform::Watch;
use crate::simulation::Universe;
use crate::words::grouped;

/// A pattern that does not repeat is followed for this many times the limit, if it fits `LARGEST_FOLLOWED` bytes.
const FURTHER: u64 = 8;
const LARGEST_FOLLOWED: u64 = 1 << 20;

pub struct Findings {
    pub identity: Identity,
    pub species: Option<Species>,
    pub rule_range: Option<RuleRange>,
    pub forecast: Forecast,
}

impl Findings {
    /// Identifies a pattern, and leaves the universe at some later generation.
    pub async fn of(universe: &mut Universe, limit: u64, watch: Watch<'_>) -> Result<Self> {
        let start = start_to_follow(universe).await?;
        let identity = identify(universe, limit, watch).await?;
        let (species, rule_range) = species_of(universe, identity, watch).await?.unzip();
        let forecast = match (identity, start) {
            (Identity::Repeats(cycle), _) => Forecast::Settles(cycle.from_generation),
            (Identity::Dies { generation }, _) => Forecast::Settles(generation),
            (Identity::Unknown { .. }, Some((cells, conditions))) => {
                Forecast::of(&cells, &conditions, limit.saturating_mul(FURTHER), watch).await?
            }
            (Identity::Unknown { .. }, None) => Forecast::Unknown,
        };
        Ok(Self { identity, species, rule_range: rule_range.flatten(), forecast })
    }

    pub fn lifespan(&self) -> Option<u64> {
        if let Forecast::Settles(lifespan) = self.forecast { Some(lifespan) } else { None }
    }

    pub fn growth(&self) -> Option<&ProvedGrowth> {
        if let Forecast::Grows(proved) = &self.forecast { Some(proved) } else { None }
    }

    /// Gives a sentence for each thing that is known.
    pub fn sentences(&self) -> Vec<String> {
        let gain = |Growth { cells, period, .. }: &Growth| {
            format!("{} cells in each period of {}", grouped(*cells), grouped(*period))
        };
        let mut sentences = match (self.identity, &self.forecast) {
            (Identity::Unknown { .. }, Forecast::Settles(lifespan)) => {
                vec![format!("It settles at generation {}: from then on its population repeats.", grouped(*lifespan))]
            }
            (_, Forecast::Grows(ProvedGrowth { growth, grower })) => vec![
                format!("{} gains {}.", subject(grower.as_ref()), gain(growth)),
                format!("Its code is {}.", growth.apgcode),
            ],
            (identity, Forecast::SeemsToGrow(growth, generation)) => {
                let (generation, gain) = (grouped(*generation), gain(growth));
                vec![
                    identity.to_string(),
                    format!(
                        "At generation {generation} it was seen to be gaining {gain}, but that is not proved to last."
                    ),
                ]
            }
            (identity, _) => vec![identity.to_string()],
        };
        sentences.extend(self.species.as_ref().map(|species| format!("It is {species}.")));
        sentences.extend(self.rule_range.map(|range| range.to_string()));
        sentences
    }
}

/// Reads the cells to follow if the board does not repeat, unless it is large or not on the open plane.
async fn start_to_follow(universe: &Universe) -> Result<Option<(Cells, Conditions)>> {
    let most_patches = LARGEST_FOLLOWED / PATCH_BYTES;
    if universe.grid() != Grid::OPEN
        || universe.patches_in(&*universe.survey().await?, Rect::PLANE, most_patches) > most_patches
    {
        return Ok(None);
    }
    let plain = without_trails(universe).await?;
    let subject = plain.as_ref().unwrap_or(universe);
    if subject.rule().has_envelope() {
        return Ok(None);
    }
    Ok(Some((subject.read(Rect::PLANE).await?, subject.conditions())))
}

fn subject(grower: Option<&Grower>) -> String {
    let Some(Grower { kind, speed }) = grower else { return "It".to_owned() };
    let noun = kind.name();
    speed.as_ref().map_or(format!("A {noun} that"), |speed| format!("A {noun} ({speed}) that"))
}
