//! When the exposure looks at the board. More looks draw finer lines, and fewer leave more time for running.

use std::time::Duration;

use crate::engines::CHANGE_SPAN;
use crate::platform::Instant;
use crate::simulation::{Ages, UniverseView};

/// Looks are this many generations apart, times a power of two.
const SHORTEST: u64 = CHANGE_SPAN as u64;
/// A watched board that has time to spare is looked at this often at least, however large its bins are.
const LONGEST_AT_LEISURE: u64 = 96;
/// A look at a dense board on the GPU takes as long as running up to 24 generations, and less with larger bins. While such
/// a board runs flat out, its looks are this far apart, divided by the square root of the side of its bins.
const DENSE_INTERVAL: u64 = 768;
/// Looks may take this share of a watched board's time, and come more often if they take less than a quarter of it.
const MOST_SHARE: f64 = 0.08;
/// A look counts as taking at least this long, since it also cuts the GPU's work into more submissions.
const LEAST_COST: Duration = Duration::from_micros(160);
/// The share is judged once the looks have cost this much in all.
const JUDGED_COST: Duration = Duration::from_millis(10);
/// The share is also judged after this time. A verdict lapses if the board then goes this long with no look, as when it
/// has slowed down.
const JUDGED_TIME: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    /// Looks come as often as the clock allows, which suits a board that is being watched.
    ByClock,
    /// Looks are no closer than the way to the target divided by this number, so a film is the same every time.
    ByCount(u64),
}

pub struct Shutter {
    pub timing: Timing,
    /// Whether the board is so full that gliders do not get far, and so draw no lines.
    pub is_dense: bool,
    /// The generation of the last look.
    pub last: Option<u64>,
    /// The target of the present run, and how many generations away it was at first.
    stretch: (u64, u64),
    /// The generations from the last look to the next, as last planned.
    interval: u64,
    /// The shortest interval that the clock allows, and when that lapses.
    affordable: u64,
    lapses: Instant,
    /// The cost of the looks since an instant.
    spent: (Duration, Instant),
}

impl Shutter {
    pub fn new(timing: Timing) -> Self {
        Self {
            timing,
            is_dense: true,
            last: None,
            stretch: (0, 0),
            interval: SHORTEST,
            affordable: SHORTEST,
            lapses: Instant::now(),
            spent: (Duration::ZERO, Instant::now()),
        }
    }

    /// Gives the generation of the next look, for a run toward `target`.
    pub fn plan(&mut self, universe: &UniverseView, target: u64) -> u64 {
        let now = universe.generation();
        if Instant::now() > self.lapses {
            self.affordable = SHORTEST;
        }
        if now < target {
            if self.stretch.0 != target {
                self.stretch = (target, target - now);
            }
            self.interval = self.interval_for(universe, self.stretch.1, target);
        }
        self.next_look(now, self.interval)
    }

    /// Gives the generation of the last look up to `target`, or `target` if there will be none.
    pub fn last_look_until(&self, universe: &UniverseView, target: u64) -> u64 {
        let now = universe.generation();
        if target.saturating_sub(now) <= SHORTEST {
            return target;
        }
        let interval = self.interval_for(universe, target - now, target);
        let next = self.next_look(now, interval);
        if now < next && next <= target { target - (target - next) % interval } else { target }
    }

    /// Gives the interval that suits a `stretch` of generations, which ends at `target`.
    fn interval_for(&self, universe: &UniverseView, stretch: u64, target: u64) -> u64 {
        let sides = universe.ages().into_iter().flat_map(Ages::layers).map(|layer| layer.area.level.side() as u64);
        let bin_side = sides.min().unwrap_or(1);
        // In this many generations a glider goes a bin and a half, which leaves no gap in its line. The ships of a rule
        // with a wider range are far faster.
        let unbroken = SHORTEST.saturating_mul(bin_side) / universe.rule().range() as u64;
        let is_flat_out = stretch > 2 * LONGEST_AT_LEISURE;
        let way = target.saturating_sub(self.last.unwrap_or(target));
        rounded_down(match self.timing {
            Timing::ByCount(looks) => unbroken.min(way).max(way / looks),
            // Short steps would take away all of HashLife's speed.
            Timing::ByClock if universe.skips_repeats() && is_flat_out => stretch.max(self.affordable),
            Timing::ByClock if is_flat_out && self.is_dense => (DENSE_INTERVAL / bin_side.isqrt()).max(self.affordable),
            Timing::ByClock => unbroken.min(stretch).min(LONGEST_AT_LEISURE).max(self.affordable),
        })
    }

    /// Gives the generation of the next look, which is `now` if one is due.
    fn next_look(&self, now: u64, interval: u64) -> u64 {
        let Some(last) = self.last else { return now };
        last.saturating_add(interval.max(now.saturating_sub(last).next_multiple_of(SHORTEST)))
    }

    /// Notes a look, and the time that it took.
    pub fn close(&mut self, generation: u64, cost: Duration) {
        let interval = generation - self.last.replace(generation).unwrap_or(generation);
        let (spent, since) = (self.spent.0 + cost.max(LEAST_COST), self.spent.1);
        self.spent.0 = spent;
        self.lapses = Instant::now() + JUDGED_TIME.max(cost.div_f64(MOST_SHARE));
        if self.timing != Timing::ByClock || spent < JUDGED_COST && since.elapsed() < JUDGED_TIME {
            return;
        }
        let excess = spent.as_secs_f64() / since.elapsed().as_secs_f64().max(1e-6) / MOST_SHARE;
        if !(0.25..=1.0).contains(&excess) {
            self.affordable = rounded_down((2.0 * excess * interval as f64) as u64);
        }
        self.spent = (Duration::ZERO, Instant::now());
    }
}

/// The longest interval that has at most this many generations, or else the shortest.
fn rounded_down(generations: u64) -> u64 {
    SHORTEST << (generations / SHORTEST).max(1).ilog2()
}
