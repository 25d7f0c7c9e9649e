//! A world with a measure of how fast it has been running lately.

use std::time::Duration;

use crate::engines::world::{EngineKind, World};
use crate::error::Result;
use crate::platform::Instant;

/// A longer call to the GPU has waited for a kernel to compile, which says nothing of its speed.
const LONGEST_GPU_CALL: Duration = Duration::from_millis(100);
/// The rate is that of the last half or so of the time, and at most of twice this.
const LONGEST_STRETCH: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Default)]
struct Progress {
    generations: f64,
    time: Duration,
}

pub struct TimedWorld {
    pub world: Box<dyn World>,
    total: Progress,
    /// Two earlier values of the total. The rate is measured from the first.
    marks: [Progress; 2],
}

impl TimedWorld {
    pub fn new(world: Box<dyn World>) -> Self {
        Self { world, total: Progress::default(), marks: Default::default() }
    }

    pub fn forget_rate(&mut self) {
        self.total = Progress::default();
        self.marks = Default::default();
    }

    /// The time that it has been measured for.
    pub fn time(&self) -> Duration {
        self.total.time
    }

    /// The generations that it has lately run in a second.
    pub fn rate(&self) -> f64 {
        let since = self.marks[0];
        (self.total.generations - since.generations) / (self.total.time - since.time).as_secs_f64().max(1e-9)
    }

    /// Gives the time that counts as work.
    pub fn advance_toward(&mut self, target: u64) -> Result<Duration> {
        let started = Instant::now();
        let before = self.world.generation();
        self.world.advance_toward(target)?;
        let generations = (self.world.generation() - before) as f64;
        let time = match self.world.kind() {
            // Until its first generation it may be waiting for a kernel.
            EngineKind::Gpu if self.total.generations == 0.0 => Duration::ZERO,
            EngineKind::Gpu => started.elapsed().min(LONGEST_GPU_CALL),
            _ => started.elapsed(),
        };
        self.total.generations += generations;
        self.total.time += time;
        let stretch = (self.marks[1].time / 2).min(LONGEST_STRETCH);
        let is_due = self.total.time >= self.marks[1].time + stretch;
        if generations > 0.0 && is_due {
            self.marks = [self.marks[1], self.total];
        }
        Ok(time)
    }
}
