//! The population at the generations that have been counted.

use std::ops::Range;

use super::speed::{Speed, StepScale};
use crate::engines::gpu::LEAPS;
use crate::engines::{Surveys, Ticket};
use crate::life::Survey;

const MOST_SAMPLES: usize = 4096;
const SAMPLES_ON_THE_WAY: u64 = 300;
/// Every generation is counted on a board of up to this size, at up to this speed or on a journey of this length.
const SMALL_BOARD: u64 = 1 << 22;
const FASTEST_COUNTED: Speed = Speed::PerSecond(300);
const LONGEST_COUNTED: u64 = 2000;
/// A point of a band covers `BAND_SAMPLES` samples, or one in `BAND_POINTS` of all samples if that is more.
const BAND_SAMPLES: usize = 12;
const BAND_POINTS: usize = 150;

#[derive(Default)]
pub struct Graph {
    /// While set, going to a generation samples the population along the way.
    pub is_shown: bool,
    /// Pairs of a generation and its population, in order, up to the present.
    samples: Vec<[f64; 2]>,
    awaited: Surveys,
}

impl Graph {
    pub fn samples(&self) -> &[[f64; 2]] {
        &self.samples
    }

    /// Lists each sampled generation with the least and the greatest population around it, unless all were counted. A
    /// line through sparse samples would show peaks and lulls that are not there.
    pub fn band(&self) -> Option<Vec<[f64; 3]>> {
        let span = self.samples.last()?[0] - self.samples[0][0];
        let run = BAND_SAMPLES.max(self.samples.len() / BAND_POINTS).min(self.samples.len());
        let point = |index: usize| {
            let start = index.saturating_sub(run / 2).min(self.samples.len() - run);
            let [generation, own] = self.samples[index];
            let mut point = [generation, own, own];
            if self.samples[start + run - 1][0] - self.samples[start][0] < run as f64 {
                // Every generation around here was counted.
                return point;
            }
            // Only troughs and peaks widen the band, so a steady rise or fall stays a line.
            for &[[_, before], [_, count], [_, after]] in self.samples[start..start + run].array_windows() {
                if count < before && count <= after {
                    point[1] = point[1].min(count);
                } else if count > before && count >= after {
                    point[2] = point[2].max(count);
                }
            }
            point
        };
        (span >= self.samples.len() as f64).then(|| (0..self.samples.len()).map(point).collect())
    }

    /// Whether a running board should be counted at every generation.
    pub fn counts_each(&self, speed: Speed, cells: u64) -> bool {
        self.is_shown && speed <= FASTEST_COUNTED && cells <= SMALL_BOARD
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
    pub fn next_sample(&self, journey: &Range<u64>, now: u64, step_scale: StepScale, cells: u64) -> Option<u64> {
        let stride = (journey.end.saturating_sub(journey.start) / SAMPLES_ON_THE_WAY).max(1);
        let stride = match step_scale {
            _ if journey.end.saturating_sub(journey.start) <= LONGEST_COUNTED && cells <= SMALL_BOARD => 1,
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
    fn the_fall_at_a_soups_start_does_not_widen_the_band_after_it() {
        let mut graph = Graph::default();
        for (index, population) in [9000, 500, 400, 410, 390, 380].into_iter().enumerate() {
            graph.note(100 * index as u64, population);
        }
        assert_eq!(graph.band().unwrap()[2], [200.0, 400.0, 410.0]);
    }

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
