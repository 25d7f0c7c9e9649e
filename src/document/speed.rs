//! How fast a board runs.

use std::str::FromStr;

use crate::life::Summary;
use crate::words::{count_or_power, grouped, rounded, ungrouped};

/// A fixed step has at most 2^this generations.
const LONGEST_STEP: u8 = 48;
/// A display shows about this many pictures a second.
const FRAME_RATE: u64 = 60;

/// The steps in which an engine goes best: equal leaps, or powers of two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepScale {
    Leaping,
    Doubling,
}

/// A number of generations a second, as many as the engine can run, or a fixed step from each picture to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Speed {
    PerSecond(u64),
    Max,
    /// Each picture is 2^n generations after the last.
    PerFrame(u8),
}

impl Speed {
    pub const DEFAULT: Self = Self::PerSecond(30);

    /// Lists the speeds that Faster and Slower step through from this one.
    pub fn steps(self) -> Vec<Self> {
        if self.is_fixed_step() {
            return (0..=LONGEST_STEP).map(Self::PerFrame).collect();
        }
        let rates =
            [1, 2, 4, 8, 15, 30, 60, 120, 300, 1000, 3000].into_iter().chain((4..=9).map(|power| 10_u64.pow(power)));
        rates.map(Self::PerSecond).chain([Self::Max]).collect()
    }

    /// Chooses a speed at which a pattern that fills the window can be seen to change. Large machines need more.
    pub fn suiting(summary: Summary) -> Self {
        let span = summary.bounds.map_or(0, |bounds| bounds.width.max(bounds.height)) as f64;
        let rate = if summary.is_dense() { 0.0 } else { 30.0 * (span / 200.0).powf(1.5) };
        Self::PerSecond(rate.min(1e7) as u64 + 1).slower().max(Self::DEFAULT)
    }

    pub fn faster(self) -> Self {
        self.steps().into_iter().find(|&step| step > self).unwrap_or(self)
    }

    pub fn slower(self) -> Self {
        self.steps().into_iter().rfind(|&step| step < self).unwrap_or(self)
    }

    pub fn is_fixed_step(self) -> bool {
        matches!(self, Self::PerFrame(_))
    }

    /// Changes a rate into the fixed step that is about as fast, or the other way round.
    pub fn in_other_unit(self) -> Self {
        match self {
            Self::PerSecond(rate) => Self::PerFrame(((rate / FRAME_RATE).max(1).ilog2() as u8).min(LONGEST_STEP)),
            Self::Max => Self::PerFrame(10),
            Self::PerFrame(power) => Self::PerSecond((FRAME_RATE << power) - 1).faster(),
        }
    }

    pub fn label(self) -> String {
        match self {
            Self::PerSecond(rate @ 1_000_000..) => format!("{} gen/s", rounded(rate as f64)),
            Self::PerSecond(rate) => format!("{} gen/s", grouped(rate)),
            Self::Max => "Maximum".to_owned(),
            Self::PerFrame(power @ ..=13) => format!("{} a frame", grouped(1_u64 << power)),
            Self::PerFrame(power) => format!("2^{power} a frame"),
        }
    }
}

impl FromStr for Speed {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if let Some(step) = text.strip_suffix("/frame") {
            let step = count_or_power(step).filter(|step| step.is_power_of_two() && *step <= 1 << LONGEST_STEP);
            return step
                .map(|step| Self::PerFrame(step.ilog2() as u8))
                .ok_or("a step must be a power of two, up to 2^48");
        }
        match ungrouped(text) {
            Some(rate @ 1..) => Ok(Self::PerSecond(rate)),
            _ if text.eq_ignore_ascii_case("max") => Ok(Self::Max),
            _ => Err("expected generations a second, from 1 up, a step such as 2^6/frame, or max"),
        }
    }
}
