//! Notices when samples of a population have been repeating for a while. A lull proves nothing, since a glider may
//! still be on its way to something.

use std::collections::VecDeque;

/// The generations between samples: a multiple of the periods of common ash, and of every leap.
pub const INTERVAL: u64 = 120;
/// The longest cycle of samples that is noticed, for periods that do not divide the interval.
const LONGEST_CYCLE: usize = 32;
/// A lull needs this many repeating samples in a row, and never fewer than two whole cycles.
const QUIET_SAMPLES: u64 = 20;

#[derive(Default)]
pub struct Lull {
    latest: u64,
    /// The recent populations, the latest first.
    recent: VecDeque<u64>,
    /// For each length of cycle from 1, how many samples in a row equalled the sample one cycle before.
    streaks: [u64; LONGEST_CYCLE],
}

impl Lull {
    /// The first generation after `generation` that [`Self::observe`] must be shown.
    pub fn next_sample(generation: u64) -> u64 {
        (generation / INTERVAL + 1) * INTERVAL
    }

    /// Gives the generation at which the present lull began, if there is one. Generations between samples are ignored,
    /// and a missed sample starts the count afresh.
    pub fn observe(&mut self, generation: u64, population: u64) -> Option<u64> {
        if !generation.is_multiple_of(INTERVAL) {
            return None;
        }
        if population == 0 {
            return Some(generation);
        }
        let is_known = generation == self.latest && self.recent.front() == Some(&population);
        if !is_known {
            self.record(generation, population);
        }
        let (cycle, streak) =
            (1..).zip(self.streaks).find(|&(cycle, streak)| streak >= QUIET_SAMPLES.max(2 * cycle))?;
        Some(generation - (streak + cycle - 1) * INTERVAL)
    }

    fn record(&mut self, generation: u64, population: u64) {
        if generation != Self::next_sample(self.latest) {
            *self = Self::default();
        }
        for (streak, &earlier) in self.streaks.iter_mut().zip(&self.recent) {
            *streak = if earlier == population { *streak + 1 } else { 0 };
        }
        self.latest = generation;
        self.recent.push_front(population);
        self.recent.truncate(LONGEST_CYCLE);
    }
}
