//! A world with a measure of its recent speed.

use std::time::Duration;

use crate::engines::world::{EngineKind, World};
use crate::error::Result;
use crate::platform::{Instant, is_held_up};

/// A call to the GPU that takes longer than this has waited for a kernel to compile, and counts as only this long.
const LONGEST_GPU_CALL: Duration = Duration::from_millis(100);
/// The rate is measured over two stretches that cover about half of the time so far. Each is at most this long.
const LONGEST_STRETCH: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Default)]
struct Progress {
    generations: f64,
    time: Duration,
}

pub struct TimedWorld {
    pub world: Box<dyn World>,
    total: Progress,
    /// Two earlier values of the total, the older first. The rate is measured from the older one.
    marks: [Progress; 2],
    /// The last call left the GPU busy at this time, and could not wait for it.
    held_up_since: Option<Instant>,
}

impl TimedWorld {
    pub fn new(world: Box<dyn World>) -> Self {
        Self { world, total: Progress::default(), marks: Default::default(), held_up_since: None }
    }

    pub fn forget_rate(&mut self) {
        self.total = Progress::default();
        self.marks = Default::default();
    }

    /// The time for which the world has been measured.
    pub fn time(&self) -> Duration {
        self.total.time
    }

    /// The number of generations that the world has recently run in a second.
    pub fn rate(&self) -> f64 {
        let since = self.marks[0];
        (self.total.generations - since.generations) / (self.total.time - since.time).as_secs_f64().max(1e-9)
    }

    /// Advances the world, and returns the time that counts as work.
    pub fn advance_toward(&mut self, target: u64) -> Result<Duration> {
        let started = self.held_up_since.take().unwrap_or_else(Instant::now);
        let before = self.world.generation();
        self.world.advance_toward(target)?;
        self.held_up_since = (self.world.kind() == EngineKind::Gpu && is_held_up()).then(Instant::now);
        let generations = (self.world.generation() - before) as f64;
        let time = match self.world.kind() {
            // Until its first generation, a GPU may be waiting for a kernel.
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
