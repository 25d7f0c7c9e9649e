//! Which generation is due while a board runs.

use super::Speed;
use crate::engine::LEAPS;
use crate::life::MAX_GENERATION;
use std::time::{Duration, Instant};

/// A board that cannot keep up with its speed forgets any backlog beyond this many seconds.
const LONGEST_BACKLOG: f64 = 0.25;
/// A multiple of every length of leap.
const WHOLE_LEAPS: i32 = 120;

/// At the time `since`, generation `base` and `owed` more were due.
#[derive(Clone, Copy)]
pub struct Pace {
    since: Instant,
    base: u64,
    owed: f64,
}

impl Pace {
    pub fn starting_at(generation: u64) -> Self {
        Self { since: Instant::now(), base: generation, owed: 0.0 }
    }

    /// The generation that the speed asks for by now.
    pub fn due(&mut self, speed: Speed, generation: u64) -> u64 {
        let Speed::PerSecond(rate) = speed else { return MAX_GENERATION };
        let now: Instant = Instant::now();
        let owed: f64 = self.owed + (now - self.since).as_secs_f64() * rate as f64 - (generation - self.base) as f64;
        *self = Self { since: now, base: generation, owed: owed.min(1.0 + LONGEST_BACKLOG * rate as f64) };
        generation.saturating_add(self.owed as u64 / leap_for(rate) * leap_for(rate)).min(MAX_GENERATION)
    }

    /// When a generation after `generation` is next due.
    pub fn next(&self, speed: Speed, generation: u64) -> Instant {
        let Speed::PerSecond(rate) = speed else { return Instant::now() };
        let wanted: f64 = (generation - self.base + leap_for(rate)) as f64 - self.owed;
        self.since + Duration::from_secs_f64(wanted.max(0.0) / rate as f64)
    }
}

/// The longest leap that still gives smooth motion. Equal leaps let settled tiles sleep.
fn leap_for(rate: u64) -> u64 {
    [WHOLE_LEAPS]
        .into_iter()
        .chain(LEAPS)
        .map(|leap: i32| leap as u64)
        .find(|leap: &u64| leap * 40 <= rate)
        .unwrap_or(1)
}
