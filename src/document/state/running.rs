//! Runs a settled document at its speed.

use std::time::Duration;

use super::{Document, Motion};
use crate::document::pace::Pace;
use crate::document::speed::Speed;
use crate::error::Result;
use crate::life::MAX_GENERATION;
use crate::platform::{Instant, time_is_up};

impl Document {
    /// Returns the time at which there will next be work to do.
    pub fn next_work(&self) -> Option<Instant> {
        match self.motion {
            _ if self.universe().is_shared() => Some(Instant::now() + Duration::from_millis(10)),
            _ if !self.is_settled() => Some(Instant::now()),
            Motion::Running(Some(pace)) if pace.awaits_picture(self.speed, self.generation()) => None,
            Motion::Running(pace) if !self.editor.is_stroking() => {
                Some(pace.map_or_else(Instant::now, |pace| pace.next(self.speed, self.step_scale(), self.generation())))
            }
            _ => None,
        }
    }

    pub(super) fn run(&mut self, deadline: Instant, limit: u64) -> Result<bool> {
        let Some(due) = self.due(limit) else { return Ok(true) };
        let horizon = self.pace().map_or(due, |pace| pace.horizon(self.speed, due)).min(limit);
        let counts_each = self.graph.counts_each(self.speed, self.universe().cells_held());
        while self.generation() < due {
            let started = Instant::now();
            let next = if counts_each { self.generation() + 1 } else { due };
            self.replay.advance_via(next, if self.speed == Speed::Max { horizon } else { next })?;
            if let Motion::Running(Some(pace)) = &mut self.motion {
                pace.spend(started.elapsed());
            }
            self.timeline.settle_at(self.replay.moment());
            if counts_each && !self.is_half_painted() {
                self.ask_for_survey()?;
            }
            self.note_progress(started);
            if time_is_up(deadline) || !self.replay.has_arrived() {
                break;
            }
        }
        if self.generation() == MAX_GENERATION {
            self.motion = Motion::Paused;
        }
        if self.generation() < limit && self.pace().is_some_and(|pace| pace.is_flat_out(self.speed)) {
            return Ok(false);
        }
        // HashLife takes one step a call, so more steps may be due. Slow pictures must not come between them all.
        let may_owe_more = self.universe().skips_repeats() && self.speed != Speed::Max;
        let goal = if may_owe_more { self.due(limit).unwrap_or(due) } else { due };
        Ok(self.generation() >= goal)
    }

    fn pace(&self) -> Option<Pace> {
        if let Motion::Running(pace) = self.motion { pace } else { None }
    }

    /// Whether the board is running, and is between two of the generations that a fixed step shows.
    pub fn is_in_mid_step(&self) -> bool {
        self.speed.is_fixed_step()
            && self.pace().is_some_and(|pace| !pace.awaits_picture(self.speed, self.generation()))
    }

    /// Notes that the present generation has been drawn.
    pub fn note_picture(&mut self) {
        let generation = self.generation();
        if let Motion::Running(Some(pace)) = &mut self.motion {
            pace.note_picture(self.speed, generation);
        }
    }

    /// The generation up to `limit` that the speed asks for by now, unless the board is standing still.
    fn due(&mut self, limit: u64) -> Option<u64> {
        let (generation, step_scale) = (self.generation(), self.step_scale());
        let (Motion::Running(pace), false) = (&mut self.motion, self.editor.is_stroking()) else { return None };
        let last_look = |target: u64| self.replay.universe.last_look_until(target.min(limit));
        Some(
            pace.get_or_insert(Pace::starting_at(generation))
                .due(self.speed, step_scale, generation, last_look)
                .min(limit),
        )
    }
}
