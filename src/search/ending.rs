//! Follows one of Catagolue's soups until its end is certain. It is much quicker than `analysis` at such small
//! patterns, since it looks common objects up.

use super::unsteady::{Unsteady, has_exploded, has_free_replicator};
use crate::analysis::{Growth, ProvedGrowth};
use crate::census::{Ash, ClusterBook, Plane};
use crate::engines::cpu::Conditions;
use crate::error::Result;
use crate::life::{Grid, Rule};
use crate::platform::Watch;

/// The generations between samples of the population, which the periods of all common ash divide.
const STRIDE: u64 = 12;
/// The longest cycle of samples that is noticed, and the longest period of an object.
const LONGEST_LAG: usize = 64;
const LONGEST_SPAN: u64 = 1680;
/// Growth is first looked for at this generation, which few soups reach, and then at each double of it.
const FIRST_LOOK: u64 = 512 * STRIDE;

/// The limits at which a soup is given up.
#[derive(Clone, Copy)]
pub struct Budget {
    pub generations: u64,
    /// The tiles of 64 × 64 cells that the pattern may cover.
    pub tiles: u64,
    /// The most tiles that may be stepped.
    pub work: u64,
    /// From this generation on the population is counted at every step, as the search for growth needs.
    pub counting_from: u64,
}

pub enum Ending {
    /// These objects go on for ever. The population did not repeat before the generation that comes with them.
    Settles(Ash, u64),
    Grows(Growth),
    GrowsUnsteadily(Unsteady),
    Unknown,
}

/// Runs a plane that is at an even generation, and leaves it at the one where its end became known.
pub async fn follow(plane: &mut Plane, book: &mut ClusterBook, budget: Budget, watch: Watch<'_>) -> Result<Ending> {
    let start = plane.generation;
    let mut samples = Vec::new();
    let mut populations = Vec::new();
    let mut next_try = 0;
    let mut next_look = FIRST_LOOK;
    while plane.generation - start < budget.generations
        && plane.work < budget.work
        && plane.tiles.count() < budget.tiles
    {
        watch.report(0.0).await?;
        if plane.generation - start < budget.counting_from {
            plane.advance(STRIDE);
        } else {
            populations.extend(plane.populations(STRIDE));
        }
        samples.push(plane.population());
        if has_exploded(&samples) {
            return Ok(Ending::GrowsUnsteadily(Unsteady::Explosive));
        }
        let elapsed = plane.generation - start;
        let is_look = elapsed >= next_look;
        // An oscillator of a long period may not show in the samples, so each look tries too.
        let quiet = if is_look { Some(elapsed / 2) } else { quiet_time(&samples).filter(|_| elapsed >= next_try) };
        if let Some(quiet) = quiet.or(plane.tiles.is_asleep().then_some(0)) {
            if let Some(ash) = final_ash(plane, book, quiet) {
                let fits =
                    |&(back, &population): &(usize, &u64)| population == ash.population_before(back as u64 * STRIDE);
                let fitting = samples.iter().rev().enumerate().take_while(fits).count() as u64;
                return Ok(Ending::Settles(ash, plane.generation - fitting * STRIDE));
            }
            next_try = elapsed + quiet / 2;
        }
        if is_look {
            next_look *= 2;
            if let Some(growth) = Growth::at_the_end_of(&populations).filter(|growth| growth.cells > 0) {
                let conditions =
                    Conditions { rule: Rule::Binary(book.rule), grid: Grid::OPEN, generation: plane.generation };
                let cells = plane.cells().into_iter().collect();
                if let Some(proved) = ProvedGrowth::of(&cells, &conditions, &growth, elapsed, watch).await? {
                    return Ok(Ending::Grows(proved.growth));
                }
            } else if has_free_replicator(plane, book) {
                return Ok(Ending::GrowsUnsteadily(Unsteady::Replicator));
            }
        }
    }
    Ok(Ending::Unknown)
}

/// Returns how many generations the samples have been repeating for, if that is long enough to mean something.
fn quiet_time(samples: &[u64]) -> Option<u64> {
    let streak = |lag: usize| {
        samples.iter().rev().zip(samples.iter().rev().skip(lag)).take_while(|(late, early)| late == early).count()
    };
    (1..=LONGEST_LAG.min(samples.len() / 2))
        .map(|lag| (lag, streak(lag)))
        .find(|&(lag, streak)| streak >= lag.max(2))
        .map(|(_, streak)| streak as u64 * STRIDE)
}

/// Tries to prove that a plane has settled. The longer it has been quiet, the longer the periods that are tried.
fn final_ash(plane: &mut Plane, book: &mut ClusterBook, quiet: u64) -> Option<Ash> {
    const SPANS: [u64; 3] = [60, 240, LONGEST_SPAN];
    let quick = Ash::of(plane, 2, book);
    if quick.is_final() {
        return Some(quick);
    }
    // A large pattern is probably growing, and the longer look would only take long to fail.
    let is_small = quick.restless.iter().map(Vec::len).sum::<usize>() < 2000 && quick.clusters.len() < 2000;
    // A long span joins two gliders in one lane, so the short ones are always tried too.
    let spans = SPANS.into_iter().filter(|&span| is_small && span <= quiet);
    spans.map(|span| Ash::of(plane, span, book)).find(Ash::is_final)
}

/// Finds the generation from which the population repeats, which is not before `first`, by running `start` again up to
/// where `ash` was found.
pub fn lifespan_of(mut start: Plane, ash: &Ash, first: u64, found_at: u64) -> u64 {
    start.advance(first - start.generation);
    let populations = start.populations(found_at - first);
    let is_misfit = |&(generation, population): &(u64, u64)| population != ash.population_before(found_at - generation);
    (first..found_at)
        .rev()
        .zip(populations.into_iter().rev())
        .find(is_misfit)
        .map_or(first, |(generation, _)| generation + 1)
}
