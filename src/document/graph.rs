//! The population at the generations that have been counted.

use crate::engine::LEAPS;
use crate::life::Survey;
use crate::world::{Surveys, Ticket};
use std::ops::Range;

const MOST_SAMPLES: usize = 4096;
const SAMPLES_ON_THE_WAY: u64 = 300;

#[derive(Default)]
pub struct Graph {
    /// While set, going to a generation samples the population along the way.
    pub is_shown: bool,
    /// Generation and population, in order, up to the present.
    samples: Vec<[f64; 2]>,
    awaited: Surveys,
}

impl Graph {
    pub fn samples(&self) -> &[[f64; 2]] {
        &self.samples
    }

    /// Notes a survey once it has arrived, and any earlier ones that have by now.
    pub(super) fn expect(&mut self, generation: u64, survey: Ticket<Survey>) {
        self.awaited.push(generation, survey);
        while let Some((generation, survey)) = self.awaited.take_next() {
            self.note(generation, survey.summary.population);
        }
    }

    fn note(&mut self, generation: u64, population: u64) {
        let generation: f64 = generation as f64;
        self.samples.truncate(self.samples.partition_point(|sample: &[f64; 2]| sample[0] < generation));
        if self.samples.len() >= MOST_SAMPLES {
            // Thinning by generation, not by place in the list, keeps the early part of the curve.
            let gap: f64 = 2.0 * (generation - self.samples[0][0]) / MOST_SAMPLES as f64;
            self.samples.dedup_by(|later: &mut [f64; 2], earlier: &mut [f64; 2]| later[0] - earlier[0] < gap);
        }
        self.samples.push([generation, population as f64]);
    }

    /// The first generation after `now` at which a journey should be counted.
    pub(super) fn next_sample(&self, journey: &Range<u64>, now: u64) -> Option<u64> {
        let stride: u64 = (journey.end.saturating_sub(journey.start) / SAMPLES_ON_THE_WAY).max(1);
        let stride: u64 = if stride > 6 { stride.next_multiple_of(LEAPS[0] as u64) } else { stride };
        self.is_shown.then(|| now + stride - now.saturating_sub(journey.start) % stride)
    }
}
