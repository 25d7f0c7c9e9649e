//! Finds a pattern's cycle by Brent's method: each generation is compared with the first, and with
//! a checkpoint that moves up at every power of two. Memory holds three generations, not all.

use super::apgcode::{Namer, Species};
use super::identity::{Cycle, Identity};
use super::rule_range::RuleRange;
use super::state::{Outline, State};
use super::walker::Walker;
use crate::error::{Error, Result};
use crate::formats::Header;
use crate::life::{Grid, Point, Rect, Rule, reference};
use crate::platform::Watch;
use crate::simulation::Universe;

pub const DEFAULT_LIMIT: u64 = 5_000;

/// Finds any cycle whose first period ends within `limit` generations, comparing cells to confirm
/// it. The universe is left at some later generation.
pub async fn identify(universe: &mut Universe, limit: u64, watch: Watch<'_>) -> Result<Identity> {
    universe.generation_after(limit)?;
    let first = Walker::new(universe).state().await?;
    let mut outlines: Vec<Outline> = Vec::new();
    let mut found = match search(universe, &first, limit, &mut outlines, watch).await {
        Err(Error::CutShort(stop)) => return Err(Error::NoRepeat(stop)),
        outcome => outcome?,
    };
    let known_at = match &mut found {
        Identity::Repeats(cycle) => {
            let done = (outlines.len() as f64 / limit as f64).min(1.0);
            cycle.from_generation = start_of(*cycle, universe, &first, &outlines, watch.at(done)).await?;
            *cycle = halved(*cycle, universe, &first, watch.at(done)).await?.unwrap_or(*cycle);
            cycle.from_generation + cycle.period
        }
        Identity::Dies { generation } => *generation,
        Identity::Unknown { .. } => first.generation,
    };
    // The search may look past the limit, but the answer should not depend on its luck there.
    Ok(if known_at - first.generation <= limit { found } else { Identity::Unknown { limit } })
}

/// Names an object that repeats, and finds the rules that it works in. Gives `None` unless the object is small, has two
/// states, and would repeat on the open plane too.
pub async fn species_of(
    universe: &mut Universe,
    identity: Identity,
    watch: Watch<'_>,
) -> Result<Option<(Species, Option<RuleRange>)>> {
    const MOST_NAMED: u64 = 10_000;
    let (Identity::Repeats(cycle), &Rule::Binary(rule)) = (identity, universe.rule()) else {
        return Ok(None);
    };
    // A small pattern may have been followed on the CPU, and the universe left behind.
    universe.run_to(cycle.from_generation, watch).await?;
    let population = universe.summary().await?.population;
    if population > MOST_NAMED || population * cycle.period > 100 * MOST_NAMED {
        return Ok(None);
    }
    let first = universe.read(Rect::PLANE).await?;
    let mut phases: Vec<Vec<Point>> = Vec::new();
    let mut cells = first.clone();
    for generation in (universe.generation()..).take(cycle.period as usize) {
        watch.report(1.0).await?;
        phases.push(cells.live().live_cells().collect());
        cells = reference::step_cells(&cells, universe.rule(), Grid::OPEN, generation);
    }
    // A pattern that leans on an edge, or lies across one, is not an object.
    let cycle = Cycle { from_generation: universe.generation(), ..cycle };
    Ok((cells == first.moved(cycle.displacement))
        .then(|| (Namer::new(rule).species(&phases, cycle), RuleRange::of(rule, &phases))))
}

/// Looks for a cycle, noting each generation's outline. The cycle may have begun earlier than is reported.
async fn search(
    universe: &mut Universe,
    first: &State,
    limit: u64,
    outlines: &mut Vec<Outline>,
    watch: Watch<'_>,
) -> Result<Identity> {
    // Where even and odd generations follow different tables, only an even period can repeat.
    let grid = universe.grid();
    let stride: u64 = if universe.rule().alternates() { 2 } else { 1 };
    let mut walker = Walker::new(universe);
    let mut checkpoint: Option<State> = None;
    let mut last = limit;
    loop {
        let generation = walker.generation();
        let summary = walker.summary().await?;
        if summary.population == 0 {
            return Ok(Identity::Dies { generation });
        }
        let elapsed = generation - first.generation;
        let outline = Outline::of(summary, grid);
        outlines.push(outline);
        for earlier in std::iter::once(first).chain(&checkpoint) {
            let period = generation - earlier.generation;
            if period > 0
                && period.is_multiple_of(stride)
                && Outline::of(earlier.summary, grid) == outline
                && let Some(displacement) = earlier.move_to(&walker.state().await?, grid)
            {
                return Ok(Identity::Repeats(Cycle { period, displacement, from_generation: earlier.generation }));
            }
        }
        if elapsed == limit {
            // A cycle may have slipped between checkpoints, but only if this outline has been seen
            // before, and with no longer a period than the time since then.
            last += outlines.iter().skip_while(|&&seen| seen != outline).count() as u64 - 1;
        }
        if elapsed == last {
            return Ok(Identity::Unknown { limit });
        }
        if elapsed == limit || elapsed < limit && elapsed.is_power_of_two() {
            checkpoint = Some(walker.state().await?);
        }
        walker.skip_to(generation + 1, watch.at((elapsed as f64 / limit as f64).min(1.0))).await?;
    }
}

/// Finds the generation at which a cycle began, by replaying the run twice, a period apart, until the two agree.
async fn start_of(cycle: Cycle, like: &Universe, first: &State, outlines: &[Outline], watch: Watch<'_>) -> Result<u64> {
    let mut pairs = outlines.iter().zip(&outlines[cycle.period as usize..]);
    let unlike = pairs.rposition(|(early, late)| early != late);
    let earliest = first.generation + unlike.map_or(0, |index| index as u64 + 1);
    if earliest == cycle.from_generation {
        return Ok(earliest);
    }
    let mut one = rebuilt(like, first).await?;
    let mut other = rebuilt(like, first).await?;
    let mut early = Walker::new(&mut one);
    let mut late = Walker::new(&mut other);
    for generation in earliest..cycle.from_generation {
        early.skip_to(generation, watch).await?;
        late.skip_to(generation + cycle.period, watch).await?;
        let moved = early.state().await?.move_to(&late.state().await?, like.grid());
        if moved.is_some() {
            return Ok(generation);
        }
    }
    Ok(cycle.from_generation)
}

/// Halves a cycle if the cells allow it, as a block's do. Under two alternating rules only even periods are found.
async fn halved(cycle: Cycle, like: &Universe, first: &State, watch: Watch<'_>) -> Result<Option<Cycle>> {
    if !matches!(like.rule(), Rule::Binary(rule) if rule.is_two_rules()) || cycle.period % 4 != 2 {
        return Ok(None);
    }
    let period = cycle.period / 2;
    let mut one = rebuilt(like, first).await?;
    let mut other = rebuilt(like, first).await?;
    let mut early = Walker::new(&mut one);
    let mut late = Walker::new(&mut other);
    let mut displacement = None;
    for generation in cycle.from_generation..cycle.from_generation + cycle.period {
        early.skip_to(generation, watch).await?;
        late.skip_to(generation + period, watch).await?;
        let moved = early.state().await?.move_to(&late.state().await?, like.grid());
        if moved.is_none() || *displacement.get_or_insert(moved) != moved {
            return Ok(None);
        }
    }
    Ok(displacement.flatten().map(|displacement| Cycle { period, displacement, ..cycle }))
}

async fn rebuilt(like: &Universe, state: &State) -> Result<Universe> {
    let header = Header { generation: state.generation, ..like.header() };
    // The replay needs no memory limit, since these generations have fitted once already.
    Universe::holding(std::sync::Arc::clone(&state.cells), like.engine(), header, u64::MAX).await
}
