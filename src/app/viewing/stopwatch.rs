//! Adds up the time of work that is done in slices, with any waits for the GPU between them.

use std::time::Duration;

use crate::platform::{Instant, is_held_up};

/// A longer gap than this between turns of an event loop was no wait for the GPU.
const LONGEST_GAP: Duration = Duration::from_millis(100);

pub struct Stopwatch {
    total: Duration,
    since: Instant,
    was_held_up: bool,
}

impl Stopwatch {
    pub fn started() -> Self {
        Self { total: Duration::ZERO, since: Instant::now(), was_held_up: false }
    }

    pub fn resume(&mut self) {
        if !self.was_held_up || self.since.elapsed() > LONGEST_GAP {
            self.since = Instant::now();
        }
    }

    pub fn pause(&mut self) {
        *self = Self { total: self.read(), since: Instant::now(), was_held_up: is_held_up() };
    }

    pub fn read(&self) -> Duration {
        self.total + self.since.elapsed()
    }
}
