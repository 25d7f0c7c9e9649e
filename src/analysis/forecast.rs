//! Follows a small pattern on the open plane, under any rule, until it is proved to settle or to grow for ever.

use super::growth::{Growth, ProvedGrowth};
use super::settling::{Effort, INTERVAL, Outlook};
use crate::engines::cpu::{Conditions, Sandbox};
use crate::error::Result;
use crate::life::Cells;
use crate::platform::Watch;

/// The pattern is looked at after this many generations, at each double of that, and at the end.
const FIRST_LOOK: u64 = 1536;
/// Stepping this many tiles takes a second or two.
const MOST_WORK: u64 = 1 << 23;

pub enum Forecast {
    /// The population repeats from this generation on.
    Settles(u64),
    Grows(ProvedGrowth),
    /// The pattern grew steadily in the last third of a run that ended at this generation. That may not last.
    SeemsToGrow(Growth, u64),
    Unknown,
}

impl Forecast {
    /// Follows the cells for up to `generations`.
    pub async fn of(cells: &Cells, conditions: &Conditions, generations: u64, watch: Watch<'_>) -> Result<Self> {
        let mut sandbox = Sandbox::new(cells, conditions)?;
        let mut populations = Vec::new();
        let mut next_look = FIRST_LOOK;
        loop {
            watch.report(1.0).await?;
            populations.push(sandbox.population());
            sandbox.step(None)?;
            let elapsed = populations.len() as u64;
            let is_last = elapsed >= generations || sandbox.work() > MOST_WORK;
            if is_last && elapsed < FIRST_LOOK {
                return Ok(Self::Unknown);
            }
            if is_last || elapsed == next_look {
                next_look *= 2;
                let forecast = Self::look(&sandbox, &populations, watch).await?;
                if is_last || matches!(forecast, Self::Settles(_) | Self::Grows(_)) {
                    return Ok(forecast);
                }
            }
        }
    }

    /// Tries for a proof at the sandbox's generation. `populations` has one count for each generation before it.
    async fn look(sandbox: &Sandbox, populations: &[u64], watch: Watch<'_>) -> Result<Self> {
        let Some(growth) = Growth::at_the_end_of(populations) else { return Ok(Self::Unknown) };
        let cells = sandbox.cells();
        let elapsed = populations.len() as u64;
        if growth.cells > 0 {
            let proved = ProvedGrowth::of(&cells, &sandbox.conditions(), &growth, elapsed, watch).await?;
            return Ok(proved.map_or(Self::SeemsToGrow(growth, sandbox.generation()), Self::Grows));
        }
        let effort = Effort { lead_in: INTERVAL, span: INTERVAL.next_multiple_of(2 * growth.period), work: MOST_WORK };
        let Outlook::Settled(rhythm) = Outlook::of(&cells, &sandbox.conditions(), effort, watch).await? else {
            return Ok(Self::Unknown);
        };
        let first = sandbox.generation() - elapsed;
        let misfit =
            (first..).zip(populations).filter(|&(generation, &count)| count != rhythm.population_at(generation));
        let so_far = misfit.last().map_or(first, |(generation, _)| generation + 1);
        let ahead = rhythm.end_of_misfits(Sandbox::new(&cells, &sandbox.conditions())?, watch.at(1.0)).await?;
        Ok(Self::Settles(ahead.unwrap_or(so_far)))
    }
}
