//! Where a followed pattern goes, found ahead of time on a copy so that the camera can glide.

use crate::analysis::{Cycle, Identity, identify};
use crate::error::{Error, Result};
use crate::life::{Edges, Grid, Point, Rect};
use crate::platform::Watch;
use crate::simulation::{Reader, Universe};
use crate::view::Camera;

/// Only a pattern within this many cells, and of up to this period, is recognised as a ship.
const SHIP_CELLS: u64 = 1 << 20;
const SHIP_PERIOD: u64 = 400;

const MOST_SIGHTINGS: u64 = 64;
/// Sightings any closer would pass the pattern's own flicker on to the camera.
const LEAST_GAP: u64 = 24;

/// The pattern's bounding box, some generations into the run.
#[derive(Clone, Copy)]
pub struct Sighting {
    pub elapsed: u64,
    pub bounds: Rect,
}

pub enum Track {
    Fixed,
    /// A constant velocity, which is zero for an oscillator.
    Ship(Cycle),
    /// Straight lines from each sighting to the next.
    Sighted(Vec<Sighting>),
}

impl Track {
    pub async fn of(universe: &Reader, generations: u64, watch: Watch<'_>) -> Result<Self> {
        match short_cycle(universe, watch).await? {
            Some(cycle) => Ok(Self::Ship(cycle)),
            None => sight(universe, generations, LEAST_GAP, watch).await.map(Self::Sighted),
        }
    }

    /// Moves a camera as far as the pattern has gone.
    pub fn carry(&self, mut camera: Camera, elapsed: u64, grid: Grid) -> Camera {
        let (mut cell, fraction) = camera.place_at(camera.middle());
        let offset = self.offset(elapsed);
        cell = cell + Point::new(offset[0].floor() as i64, offset[1].floor() as i64);
        if matches!((self, grid.edges), (Self::Ship(_), Edges::Torus { .. })) {
            // A ship that leaves a torus comes back on the other side.
            cell = grid.wrapped(cell);
        }
        camera.look_at(cell, [0, 1].map(|axis| fraction[axis] + (offset[axis] - offset[axis].floor())));
        camera
    }

    /// How far the pattern has gone, in cells across and down.
    pub fn offset(&self, elapsed: u64) -> [f64; 2] {
        match self {
            Self::Fixed => [0.0; 2],
            Self::Ship(Cycle { period, displacement, .. }) => {
                [displacement.x, displacement.y].map(|cells| cells as f64 * elapsed as f64 / *period as f64)
            }
            Self::Sighted(sightings) => {
                let passed = sightings.partition_point(|sighting| sighting.elapsed <= elapsed);
                let (Some(first), Some(before)) = (sightings.first(), sightings[..passed].last()) else {
                    return [0.0; 2];
                };
                let after = sightings.get(passed).unwrap_or(before);
                let share = (elapsed - before.elapsed) as f64 / (after.elapsed - before.elapsed).max(1) as f64;
                // Far from the origin, `f64` holds only the differences exactly.
                let [origin, from, to] =
                    [first, before, after].map(|seen| middle(seen.bounds.moved(Point::ZERO - first.bounds.corner())));
                [0, 1].map(|axis| from[axis] - origin[axis] + share * (to[axis] - from[axis]))
            }
        }
    }
}

/// The cycle of a small pattern that is already in it.
pub async fn short_cycle(universe: &Reader, watch: Watch<'_>) -> Result<Option<Cycle>> {
    if universe.summary().await?.bounds.is_none_or(|bounds| bounds.size().cells() > SHIP_CELLS) {
        return Ok(None);
    }
    match identify(&mut Universe::copy_of(universe).await?, SHIP_PERIOD, watch).await {
        Ok(Identity::Repeats(cycle)) if cycle.from_generation == universe.generation() => Ok(Some(cycle)),
        Ok(_) | Err(Error::NoRepeat(_) | Error::CutShort(_)) => Ok(None),
        Err(error) => Err(error),
    }
}

fn middle(area: Rect) -> [f64; 2] {
    [area.x as f64 + area.width as f64 / 2.0, area.y as f64 + area.height as f64 / 2.0]
}

/// The bounds at the start, at the end, and evenly between, for as long as there are cells.
pub async fn sight(universe: &Reader, generations: u64, least_gap: u64, watch: Watch<'_>) -> Result<Vec<Sighting>> {
    let start = universe.generation();
    let mut copy = Universe::copy_of(universe).await?;
    universe.generation_after(generations)?;
    let gaps = (generations / least_gap).clamp(1, MOST_SIGHTINGS);
    let mut sightings: Vec<Sighting> = Vec::new();
    for gap in 0..=gaps {
        let elapsed = (u128::from(generations) * u128::from(gap) / u128::from(gaps)) as u64;
        let share = |gap: u64| gap as f64 / (gaps + 1) as f64;
        copy.run_to(start + elapsed, watch.part(share(gap), share(gap + 1))).await?;
        let Some(bounds) = copy.summary().await?.bounds else { break };
        sightings.push(Sighting { elapsed, bounds });
    }
    Ok(sightings)
}
