//! The population at the generations that have been counted.

use std::ops::Range;

use super::speed::StepScale;
use crate::engines::gpu::LEAPS;
use crate::engines::{Surveys, Ticket};
use crate::life::Survey;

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
    pub fn expect(&mut self, generation: u64, survey: Ticket<Survey>) {
        self.awaited.push(generation, survey);
        while let Some((generation, survey)) = self.awaited.take_next() {
            self.note(generation, survey.summary.population);
        }
    }

    fn note(&mut self, generation: u64, population: u64) {
        let generation = generation as f64;
        self.samples.truncate(self.samples.partition_point(|sample| sample[0] < generation));
        if self.samples.len() >= MOST_SAMPLES {
            // Each equal stretch of generations keeps its lowest sample and its highest.
            let start = self.samples[0][0];
            let gap = 4.0 * (generation - self.samples[0][0]) / MOST_SAMPLES as f64;
            let stretches =
                self.samples[1..].chunk_by(|a, b| ((a[0] - start) / gap).floor() == ((b[0] - start) / gap).floor());
            let extremes = |stretch: &[[f64; 2]]| {
                let by_population = |a: &&[f64; 2], b: &&[f64; 2]| a[1].total_cmp(&b[1]);
                let mut kept =
                    [stretch.iter().min_by(by_population).copied(), stretch.iter().max_by(by_population).copied()];
                kept.sort_by_key(|sample| sample.map(|[generation, _]| generation as u64));
                kept.into_iter().flatten()
            };
            self.samples = std::iter::once(self.samples[0]).chain(stretches.flat_map(extremes)).collect();
            self.samples.dedup();
        }
        self.samples.push([generation, population as f64]);
    }

    /// The first generation after `now` at which a journey should be counted.
    pub fn next_sample(&self, journey: &Range<u64>, now: u64, step_scale: StepScale) -> Option<u64> {
        let stride = (journey.end.saturating_sub(journey.start) / SAMPLES_ON_THE_WAY).max(1);
        let stride = match step_scale {
            StepScale::Doubling => stride.next_power_of_two(),
            StepScale::Leaping if stride > 6 => stride.next_multiple_of(LEAPS[0] as u64),
            StepScale::Leaping => stride,
        };
        self.is_shown.then(|| now + stride - now.saturating_sub(journey.start) % stride)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thinning_keeps_the_peak_and_the_trough() {
        let mut graph = Graph::default();
        for generation in 0..100_000 {
            graph.note(
                generation,
                [(77, 900), (5001, 1)].iter().find(|odd| odd.0 == generation).map_or(50, |odd| odd.1),
            );
        }
        assert!(graph.samples.len() <= MOST_SAMPLES && graph.samples.is_sorted_by(|a, b| a[0] < b[0]));
        assert!([[0.0, 50.0], [77.0, 900.0], [5001.0, 1.0]].iter().all(|sample| graph.samples.contains(sample)));
    }
}
