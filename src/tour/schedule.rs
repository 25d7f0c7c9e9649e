//! Which generation a tour shows at each second, and the other way round.

use std::ops::Range;

use super::script::{Arrival, Script, TourEnding};
use crate::life::MAX_GENERATION;

/// A leg is the way to one waypoint. One more leg follows the last waypoint, and never ends.
#[derive(Clone, Debug)]
struct Leg {
    seconds: Range<f64>,
    generations: Range<u64>,
    rate: u64,
}

#[derive(Clone, Debug)]
pub struct Schedule(Vec<Leg>);

/// Where a tour has got to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stage {
    /// The index of the waypoint that the tour is heading for, or one past the last.
    pub waypoint: usize,
    /// The share of the way to that waypoint that is done, from 0 to 1.
    pub done: f64,
    pub generation: f64,
    pub rate: u64,
}

impl Schedule {
    pub fn of(script: &Script) -> Self {
        let mut legs: Vec<Leg> = Vec::new();
        let onward = script.waypoints.last().map(|last| (Arrival::AtGeneration(MAX_GENERATION), last.rate));
        for (arrival, rate) in script.waypoints.iter().map(|waypoint| (waypoint.arrival, waypoint.rate)).chain(onward) {
            let (start, first) = legs.last().map_or((0.0, 0), |leg| (leg.seconds.end, leg.generations.end));
            let (seconds, last) = match arrival {
                Arrival::AtGeneration(last) => ((last - first) as f64 / rate as f64, last),
                Arrival::AfterPause(seconds) => (seconds, first),
            };
            legs.push(Leg { seconds: start..start + seconds, generations: first..last, rate });
        }
        Self(legs)
    }

    /// Finds the stage at a time. A waypoint's own moment belongs to the leg before it, and time 0 to the first leg.
    pub fn stage_at(&self, seconds: f64) -> Stage {
        let is_over = |leg: &Leg| leg.seconds.end < seconds || leg.seconds.end == 0.0;
        let waypoint = self.0.partition_point(is_over).min(self.0.len() - 1);
        let Leg { seconds: span, generations, rate } = &self.0[waypoint];
        let elapsed = seconds - span.start;
        // Rounding must not leave a whole generation just short of itself.
        let run = elapsed * *rate as f64;
        let run = if run.ceil() - run < 1e-6 { run.ceil() } else { run };
        let run = run.min((generations.end - generations.start) as f64);
        let generation = if seconds >= span.end { generations.end as f64 } else { generations.start as f64 + run };
        Stage { waypoint, done: (elapsed / (span.end - span.start)).clamp(0.0, 1.0), generation, rate: *rate }
    }

    /// The time in seconds at which a generation is first on show.
    pub fn arrival(&self, generation: u64) -> f64 {
        let leg = &self.0[self.0.partition_point(|leg| leg.generations.end < generation).min(self.0.len() - 1)];
        if generation == leg.generations.end {
            return leg.seconds.end;
        }
        leg.seconds.start + (generation - leg.generations.start) as f64 / leg.rate as f64
    }

    /// The time in seconds at which a waypoint is reached.
    pub fn end_of(&self, waypoint: usize) -> f64 {
        self.0[waypoint].seconds.end
    }

    /// The next generation after this time at which the speed may change, which the cells must not run past.
    pub fn next_change(&self, seconds: f64) -> u64 {
        self.0[self.0.partition_point(|leg| leg.seconds.end <= seconds).min(self.0.len() - 1)].generations.end
    }

    /// The first generation after this one at which there is a waypoint.
    pub fn waypoint_after(&self, generation: u64) -> u64 {
        self.0[self.0.partition_point(|leg| leg.generations.end <= generation).min(self.0.len() - 1)].generations.end
    }

    /// The time in seconds at which the tour is over, or `None` if it has no waypoint and no ending.
    pub fn end(&self, ending: Option<TourEnding>) -> Option<f64> {
        let Some(generation) = ending.map(TourEnding::generation) else {
            return Some(self.0[self.0.len() - 1].seconds.start).filter(|&end| end > 0.0);
        };
        // Pauses at the last generation are part of the tour.
        let pause = self.0.iter().rfind(|leg| leg.generations == (generation..generation));
        Some(pause.map_or(self.arrival(generation), |leg| leg.seconds.end))
    }
}
