//! How fast a board runs.

use crate::words::{grouped, ungrouped};
use std::fmt;
use std::str::FromStr;

/// Generations a second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Speed {
    PerSecond(u64),
    Max,
}

impl Speed {
    pub const DEFAULT: Self = Self::PerSecond(30);

    /// What faster and slower step through.
    pub fn steps() -> impl DoubleEndedIterator<Item = Self> {
        let rates: [u64; 13] = [1, 2, 4, 8, 15, 30, 60, 120, 300, 1000, 3000, 10_000, 100_000];
        rates.into_iter().map(Self::PerSecond).chain([Self::Max])
    }

    pub fn faster(self) -> Self {
        Self::steps().find(|&step: &Self| step > self).unwrap_or(self)
    }

    pub fn slower(self) -> Self {
        Self::steps().rfind(|&step: &Self| step < self).unwrap_or(self)
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::PerSecond(rate) => write!(out, "{} gen/s", grouped(*rate)),
            Self::Max => out.write_str("Maximum"),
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
