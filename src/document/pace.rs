//! Which generation is due while a board runs.

use std::time::{Duration, Instant};

use super::speed::{Speed, StepScale};
use crate::engines::gpu::LEAPS;
use crate::life::MAX_GENERATION;

/// A board that cannot keep up with its speed forgets any backlog beyond this many seconds.
const LONGEST_BACKLOG: f64 = 0.25;
/// A multiple of every length of leap.
const WHOLE_LEAPS: i32 = 120;
/// Hyperspeed doubles no faster than can be followed.
const DOUBLING_TIME: Duration = Duration::from_millis(200);

/// At the time `since`, generation `base` and `owed` more were due.
#[derive(Clone, Copy)]
pub struct Pace {
    step_scale: StepScale,
    since: Instant,
    base: u64,
    owed: f64,
}

impl Pace {
    pub fn starting_at(generation: u64, step_scale: StepScale) -> Self {
        Self { step_scale, since: Instant::now(), base: generation, owed: 0.0 }
    }

    /// The generation that the speed asks for by now.
    pub fn due(&mut self, speed: Speed, generation: u64) -> u64 {
        let now: Instant = Instant::now();
        let rate: u64 = match (speed, self.step_scale) {
            (Speed::PerSecond(rate), _) => rate,
            (Speed::Max, StepScale::Leaping) => return MAX_GENERATION,
            (Speed::Max, StepScale::Doubling) => {
                if generation >= self.goal() && now >= self.since + DOUBLING_TIME {
                    *self = Self { since: now, base: generation, owed: (2.0 * self.owed).max(1.0), ..*self };
                }
                return self.goal();
            }
        };
        let owed: f64 = self.owed + (now - self.since).as_secs_f64() * rate as f64 - (generation - self.base) as f64;
        *self = Self { since: now, base: generation, owed: owed.min(1.0 + LONGEST_BACKLOG * rate as f64), ..*self };
        let leaps: u64 = self.owed as u64 / self.leap_for(rate);
        // HashLife remembers the future of a node for one length of step.
        let leaps: u64 = if self.step_scale == StepScale::Doubling { leaps.min(1) } else { leaps };
        generation.saturating_add(leaps * self.leap_for(rate)).min(MAX_GENERATION)
    }

    fn goal(&self) -> u64 {
        self.base.saturating_add(self.owed as u64).min(MAX_GENERATION)
    }

    /// When a generation after `generation` is next due.
    pub fn next(&self, speed: Speed, generation: u64) -> Instant {
        let Speed::PerSecond(rate) = speed else {
            let is_resting: bool = self.step_scale == StepScale::Doubling && generation >= self.goal();
            return if is_resting { self.since + DOUBLING_TIME } else { Instant::now() };
        };
        let wanted: f64 = (generation - self.base + self.leap_for(rate)) as f64 - self.owed;
        self.since + Duration::from_secs_f64(wanted.max(0.0) / rate as f64)
    }

    /// The longest leap that still gives smooth motion. Equal leaps let settled tiles sleep.
    fn leap_for(&self, rate: u64) -> u64 {
        let mut leaps = [WHOLE_LEAPS].into_iter().chain(LEAPS).map(|leap: i32| leap as u64);
        match self.step_scale {
            StepScale::Leaping => leaps.find(|leap: &u64| leap * 40 <= rate).unwrap_or(1),
            StepScale::Doubling => (rate / 32).next_power_of_two(),
        }
    }
}
