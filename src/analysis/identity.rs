//! What a pattern turned out to be.

use crate::library::Behaviour;
use crate::life::Point;
use crate::words::grouped;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cycle {
    pub period: u64,
    /// How far one period moves the cells.
    pub displacement: Point,
    pub from_generation: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Identity {
    Repeats(Cycle),
    Dies {
        /// The first generation with no cells.
        generation: u64,
    },
    /// No cycle ends within this many generations.
    Unknown {
        limit: u64,
    },
}

impl Identity {
    /// The name of the kind in JSON output.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Repeats(Cycle { period: 1, displacement: Point::ZERO, .. }) => "still-life",
            Self::Repeats(Cycle { displacement: Point::ZERO, .. }) => "oscillator",
            Self::Repeats(_) => "spaceship",
            Self::Dies { .. } => "dies",
            Self::Unknown { .. } => "unknown",
        }
    }
}

/// Describes the identity in one sentence.
impl fmt::Display for Identity {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Repeats(cycle) => {
                write!(out, "{}, from generation {}.", describe(cycle), grouped(cycle.from_generation))
            }
            Self::Dies { generation } => {
                write!(out, "Dies out: no cells are left at generation {}.", grouped(generation))
            }
            Self::Unknown { limit } => {
                write!(out, "Unknown: it does not repeat within {} generations.", grouped(limit))
            }
        }
    }
}

fn describe(Cycle { period, displacement, .. }: Cycle) -> String {
    match (period, displacement) {
        (1, Point::ZERO) => "A still life".to_owned(),
        (_, Point::ZERO) => format!("An oscillator of period {}", grouped(period)),
        (_, Point { x, y }) => {
            let [across, down] = [x, y].map(i64::unsigned_abs);
            let motion = Behaviour::Moves { period, cells: [across.max(down), across.min(down)] };
            let legs = [(across, if x < 0 { "left" } else { "right" }), (down, if y < 0 { "up" } else { "down" })];
            let legs: Vec<String> =
                legs.iter().filter(|leg| leg.0 > 0).map(|(cells, way)| format!("{cells} {way}")).collect();
            format!("A spaceship ({motion}) that moves {} each period", legs.join(" and "))
        }
    }
}
