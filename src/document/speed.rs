//! How fast a board runs.

use std::str::FromStr;

use crate::life::Summary;
use crate::words::{grouped, rounded, ungrouped};

/// The steps in which an engine goes best: equal leaps, or powers of two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepScale {
    Leaping,
    Doubling,
}

/// A number of generations a second, or as many as the engine can run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Speed {
    PerSecond(u64),
    Max,
}

impl Speed {
    pub const DEFAULT: Self = Self::PerSecond(30);

    /// Lists the speeds that Faster and Slower step through.
    pub fn steps() -> Vec<Self> {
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
        Self::steps().into_iter().find(|&step| step > self).unwrap_or(self)
    }

    pub fn slower(self) -> Self {
        Self::steps().into_iter().rfind(|&step| step < self).unwrap_or(self)
    }

    pub fn label(self) -> String {
        match self {
            Self::PerSecond(rate @ 1_000_000..) => format!("{} gen/s", rounded(rate as f64)),
            Self::PerSecond(rate) => format!("{} gen/s", grouped(rate)),
            Self::Max => "Maximum".to_owned(),
        }
    }
}

impl FromStr for Speed {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match ungrouped(text) {
            Some(rate @ 1..) => Ok(Self::PerSecond(rate)),
            _ if text.eq_ignore_ascii_case("max") => Ok(Self::Max),
            _ => Err("expected generations a second, from 1 up, or max"),
        }
    }
}
