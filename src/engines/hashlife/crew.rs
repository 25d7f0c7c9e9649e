//! Chooses how many threads HashLife uses. Some patterns leave little to share, and threads then only get in each
//! other's way, so now and then a slice is run with twice or half as many, and the two rates are compared.

use std::time::Duration;

/// A slice that ends sooner than this would not have repaid the waking of threads.
const SHORTEST_SHARED: Duration = Duration::from_millis(1);
const FIRST_SIZE: usize = 4;
/// Trials come after every second slice at first, and then ever more rarely.
const LONGEST_WAIT: u32 = 32;
/// The larger of two crews must be this much faster to be worth its cores.
const LEAST_GAIN: f64 = 1.1;
/// The evidence for a change is a fading sum of the logarithms of ratios. This much of it is enough.
const CONVINCING: f64 = 0.45;
const FADING: f64 = 0.75;

pub struct Crew {
    most: usize,
    size: usize,
    /// The rate of the last slice at the usual size, unless that slice was short.
    rate: Option<f64>,
    slices_to_trial: u32,
    wait: u32,
    tries_more: bool,
    /// The evidence for fewer threads, and for more.
    evidence: [f64; 2],
}

impl Crew {
    pub fn of(most: usize) -> Self {
        let size = most.min(FIRST_SIZE);
        Self { most, size, rate: None, slices_to_trial: 2, wait: 2, tries_more: size < most, evidence: [0.0; 2] }
    }

    /// The number of threads for the next slice.
    pub fn next_size(&self) -> usize {
        match self.rate {
            None => 1,
            Some(_) if self.slices_to_trial > 0 => self.size,
            Some(_) if self.tries_more => self.most.min(2 * self.size),
            Some(_) => self.size.div_ceil(2),
        }
    }

    /// Notes how many futures a slice of [`Self::next_size`] threads has found, and in what time.
    pub fn note(&mut self, found: u64, time: Duration) {
        let rate = (found + 1) as f64 / time.as_secs_f64();
        match self.rate {
            _ if time < SHORTEST_SHARED => self.rate = None,
            Some(usual) if self.slices_to_trial == 0 => self.judge(rate / usual),
            _ => {
                self.slices_to_trial = self.slices_to_trial.saturating_sub(1).max(self.rate.is_none().into());
                self.rate = Some(rate);
            }
        }
    }

    fn judge(&mut self, ratio: f64) {
        let gain = if self.tries_more { ratio / LEAST_GAIN } else { ratio * LEAST_GAIN };
        // One odd slice, as when an arena grows, must not decide.
        let news = gain.ln().clamp(-0.9 * CONVINCING, 0.9 * CONVINCING);
        let evidence = &mut self.evidence[usize::from(self.tries_more)];
        *evidence = FADING * *evidence + news;
        if *evidence > CONVINCING {
            self.size = self.next_size();
            self.evidence = [0.0; 2];
        }
        if news > 0.0 {
            self.wait = 2;
        } else {
            self.wait = LONGEST_WAIT.min(2 * self.wait);
            self.tries_more = !self.tries_more;
        }
        self.tries_more = self.size == 1 || self.tries_more && self.size < self.most;
        self.slices_to_trial = self.wait;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crew_spends_most_slices_at_the_size_that_pays() {
        // The speed rises with the threads up to the best number, and then slowly falls.
        for best in [24, 8, 1] {
            let speed = |threads: f64| threads.min(best as f64) / (threads / best as f64).max(1.0).powf(0.2);
            let mut crew = Crew::of(24);
            let mut at_best = 0;
            for _ in 0..400 {
                let size = crew.next_size();
                at_best += usize::from(size == best);
                crew.note((10_000.0 * speed(size as f64)) as u64, Duration::from_millis(8));
            }
            assert!(at_best > 320, "{at_best} slices had {best} threads");
            crew.note(10, Duration::from_micros(20));
            assert_eq!(crew.next_size(), 1);
        }
    }
}
