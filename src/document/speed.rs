//! How fast a board runs.

use crate::words::{grouped, ungrouped};
use std::str::FromStr;

/// The GPU goes best in equal leaps, and HashLife in powers of two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepScale {
    Leaping,
    Doubling,
}

/// Generations a second. HashLife's maximum is a step that keeps doubling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Speed {
    PerSecond(u64),
    Max,
}

impl Speed {
    pub const DEFAULT: Self = Self::PerSecond(30);

    /// What faster and slower step through.
    pub fn steps(step_scale: StepScale) -> Vec<Self> {
        let rates: Vec<u64> = match step_scale {
            StepScale::Leaping => vec![1, 2, 4, 8, 15, 30, 60, 120, 300, 1000, 3000, 10_000, 100_000],
            StepScale::Doubling => (0..=40).map(|power: u32| 1 << power).collect(),
        };
        rates.into_iter().map(Self::PerSecond).chain([Self::Max]).collect()
    }

    pub fn faster(self, step_scale: StepScale) -> Self {
        Self::steps(step_scale).into_iter().find(|&step: &Self| step > self).unwrap_or(self)
    }

    pub fn slower(self, step_scale: StepScale) -> Self {
        Self::steps(step_scale).into_iter().rfind(|&step: &Self| step < self).unwrap_or(self)
    }

    pub fn label(self, step_scale: StepScale) -> String {
        match (self, step_scale) {
            (Self::PerSecond(rate @ 65_536..), _) if rate.is_power_of_two() => format!("2^{} gen/s", rate.ilog2()),
            (Self::PerSecond(rate), _) => format!("{} gen/s", grouped(rate)),
            (Self::Max, StepScale::Leaping) => "Maximum".to_owned(),
            (Self::Max, StepScale::Doubling) => "Hyperspeed".to_owned(),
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
