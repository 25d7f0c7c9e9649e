//! Which generation is due while a board runs.

use std::ops::Range;
use std::time::Duration;

use super::speed::{Speed, StepScale};
use crate::engines::gpu::LEAPS;
use crate::life::MAX_GENERATION;
use crate::platform::Instant;

/// A board that cannot keep up with its speed forgets any backlog beyond this many seconds.
const LONGEST_BACKLOG: f64 = 0.25;
/// This many generations are a multiple of every length of leap.
const WHOLE_LEAPS: u64 = 120;

/// At the maximum speed a board runs in stretches, each as soon as the last is done, and quick stretches double. Those
/// that take next to no work double only now and then once they are long, so that an engine which skips through time
/// gathers speed, and does not reach the last generation at once.
const FIRST_DOUBLINGS: u32 = 3;
const FREE_DOUBLINGS: u32 = 11;
const BETWEEN_DOUBLINGS: Duration = Duration::from_millis(300);
const NEXT_TO_NO_WORK: Duration = Duration::from_millis(2);
const STRETCH_TIMES: Range<Duration> = Duration::from_millis(600)..Duration::from_millis(2400);
/// The choice of an engine takes a run at the maximum speed to go on for this many stretches more.
const STRETCHES_AHEAD: f64 = 15.0;

#[derive(Clone, Copy)]
pub struct Pace {
    /// At the time `since`, generation `base` and `owed` more were due.
    since: Instant,
    base: u64,
    owed: f64,
    /// The generation at which the present stretch ends.
    stretch_end: u64,
    doublings: u32,
    last_doubling: Instant,
    /// The time that the engine has spent on the present stretch.
    work: Duration,
}

impl Pace {
    pub fn starting_at(generation: u64) -> Self {
        let now = Instant::now();
        Self {
            since: now,
            base: generation,
            owed: 0.0,
            stretch_end: generation,
            doublings: FIRST_DOUBLINGS,
            last_doubling: now,
            work: Duration::ZERO,
        }
    }

    /// The generation that the speed asks for by now. `tidied` gives a good place to stop, at or before a generation.
    pub fn due(&mut self, speed: Speed, scale: StepScale, generation: u64, tidied: impl Fn(u64) -> u64) -> u64 {
        let rate = match speed {
            Speed::PerSecond(rate) => rate,
            Speed::Max => return self.end_of_stretch(scale, generation, tidied),
            Speed::PerFrame(power) => return self.end_of_step(power),
        };
        let now = Instant::now();
        let owed = self.owed + (now - self.since).as_secs_f64() * rate as f64 - (generation - self.base) as f64;
        *self = Self { since: now, base: generation, owed: owed.min(1.0 + LONGEST_BACKLOG * rate as f64), ..*self };
        let leap = leap_for(rate, scale);
        let leaps = self.owed as u64 / leap;
        // HashLife remembers the future of a node for one length of step.
        let leaps = if scale == StepScale::Doubling { leaps.min(1) } else { leaps };
        tidied(generation.saturating_add(leaps * leap).min(MAX_GENERATION))
    }

    /// The generation that a run which is `due` at one generation may be expected to go on to.
    pub fn horizon(&self, speed: Speed, due: u64) -> u64 {
        let further = if speed == Speed::Max { STRETCHES_AHEAD * self.owed } else { 0.0 };
        due.saturating_add(further as u64).min(MAX_GENERATION)
    }

    pub fn spend(&mut self, time: Duration) {
        self.work += time;
    }

    /// Whether the engine is what holds the board back, and so should be given more work as soon as it has none.
    pub fn is_flat_out(&self, speed: Speed) -> bool {
        speed == Speed::Max && self.work >= NEXT_TO_NO_WORK
    }

    /// Notes that a generation has been drawn, which lets a fixed step that has reached it go on.
    pub fn note_picture(&mut self, speed: Speed, generation: u64) {
        if self.awaits_picture(speed, generation) {
            self.base = generation;
        }
    }

    pub fn awaits_picture(&self, speed: Speed, generation: u64) -> bool {
        matches!(speed, Speed::PerFrame(power) if generation >= self.end_of_step(power))
    }

    fn end_of_step(&self, power: u8) -> u64 {
        self.base.saturating_add(1 << power).min(MAX_GENERATION)
    }

    fn end_of_stretch(&mut self, scale: StepScale, generation: u64, tidied: impl Fn(u64) -> u64) -> u64 {
        if generation >= self.stretch_end {
            let now = Instant::now();
            let may_double = self.doublings < FREE_DOUBLINGS
                || self.work >= NEXT_TO_NO_WORK
                || now - self.last_doubling > BETWEEN_DOUBLINGS;
            if now - self.since < STRETCH_TIMES.start && may_double {
                self.doublings += 1;
                self.last_doubling = now;
            } else if now - self.since > STRETCH_TIMES.end {
                self.doublings = self.doublings.saturating_sub(1);
            }
            let unit = if scale == StepScale::Doubling { WHOLE_LEAPS.next_power_of_two() } else { WHOLE_LEAPS };
            let owed = unit as f64 * f64::from(self.doublings).exp2();
            let stretch_end = tidied(generation.saturating_add(owed as u64).min(MAX_GENERATION));
            *self = Self { since: now, base: generation, owed, stretch_end, work: Duration::ZERO, ..*self };
        }
        self.stretch_end
    }

    /// Returns the time at which a generation after `generation` is next due.
    pub fn next(&self, speed: Speed, scale: StepScale, generation: u64) -> Instant {
        let Speed::PerSecond(rate) = speed else { return Instant::now() };
        let wanted = (generation - self.base + leap_for(rate, scale)) as f64 - self.owed;
        self.since + Duration::from_secs_f64(wanted.max(0.0) / rate as f64)
    }
}

/// The longest leap that still gives smooth motion. Equal leaps let settled tiles sleep.
fn leap_for(rate: u64, scale: StepScale) -> u64 {
    let mut leaps = [WHOLE_LEAPS].into_iter().chain(LEAPS.map(|leap| leap as u64));
    match scale {
        StepScale::Leaping => leaps.find(|leap| leap * 40 <= rate).unwrap_or(1),
        StepScale::Doubling => (rate / 32).next_power_of_two(),
    }
}
