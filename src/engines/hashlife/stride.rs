//! How long HashLife's steps are. Longer steps are quicker on the whole, but nothing shows until one has ended, so
//! they grow with the time that has been spent.

use std::time::Duration;

use super::recursion::Step;

const FIRST_POWER: u8 = 6;
/// The next step is longer if this one took less than this time, or than a share of all the time so far.
const LEAST_PATIENCE: Duration = Duration::from_millis(25);
const SHARE_OF_THE_PAST: u32 = 4;

pub struct Stride {
    /// The longest step to take is 2^power generations.
    power: u8,
    /// No step on the way to `target` has more than 2^ceiling generations. A step that fails lowers this.
    ceiling: u8,
    target: u64,
    on_this_step: Duration,
    in_all: Duration,
}

impl Default for Stride {
    fn default() -> Self {
        Self { power: FIRST_POWER, ceiling: u8::MAX, target: 0, on_this_step: Duration::ZERO, in_all: Duration::ZERO }
    }
}

impl Stride {
    /// Picks the next step toward `target`. Short steps come first, while the long ones are not yet allowed anyway.
    pub fn step_toward(&mut self, target: u64, generation: u64, alternates: bool) -> Step {
        if self.target != target {
            self.target = target;
            // Three equal steps share their futures, and a step and its double do not.
            let power = (target - generation).trailing_zeros();
            self.ceiling = if (target - generation) >> power == 3 { power as u8 } else { u8::MAX };
        }
        if alternates && generation % 2 == 1 {
            return Step { power: 0, parity: 1 };
        }
        // Under an alternating rule a single step leads to an odd generation, so that step must come last.
        let remaining = if alternates { ((target - generation) & !1).max(1) } else { target - generation };
        Step { power: (remaining.trailing_zeros() as u8).min(self.power).min(self.ceiling), parity: 0 }
    }

    pub fn spend(&mut self, time: Duration) {
        self.on_this_step += time;
        self.in_all += time;
    }

    pub fn end(&mut self, step: Step) {
        let patience = LEAST_PATIENCE.max(self.in_all / SHARE_OF_THE_PAST);
        if step.power == self.power && self.on_this_step < patience {
            self.power += 1;
        }
        self.on_this_step = Duration::ZERO;
    }

    /// Makes all later steps shorter than one that has failed. Returns `false` if no step can be shorter.
    pub fn shorten(&mut self, step: Step) -> bool {
        self.ceiling = step.power.saturating_sub(1);
        step.power > 0
    }
}
