//! What a built-in pattern does, in a form that a test can check and a person can read.

use crate::words::grouped;
use std::fmt;

/// What a pattern does when it is run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Behaviour {
    /// It never changes.
    Still,
    /// It repeats in place.
    Oscillates {
        /// The generations in a cycle.
        period: u64,
    },
    /// It repeats somewhere else.
    Moves {
        /// The generations in a cycle.
        period: u64,
        /// How far a cycle takes it, the longer axis first.
        cells: [u64; 2],
    },
    /// In the end its population rises by the same amount in every cycle.
    Grows {
        /// The generations in a cycle.
        period: u64,
        /// The rise.
        cells: u64,
    },
    /// Its front flies along a row or column, whatever its trail does.
    Advances {
        /// The generations in a cycle.
        period: u64,
        /// How far a cycle takes the front.
        cells: u64,
    },
    /// Its population grows as the square of the time.
    GrowsQuadratically,
    /// It churns, then leaves only objects that repeat.
    Settles {
        /// The generation from which the population repeats.
        lifespan: u64,
    },
    /// It vanishes.
    Dies {
        /// The first generation with no cells.
        lifespan: u64,
    },
    /// It becomes two copies of itself.
    Replicates {
        /// The generations that this takes.
        period: u64,
    },
}

impl Behaviour {
    pub fn parse(text: &str) -> Option<Self> {
        let mut words = text.split(' ');
        let kind = words.next()?;
        let numbers: Vec<u64> = words.map(|word| word.parse().ok()).collect::<Option<_>>()?;
        Some(match (kind, numbers.as_slice()) {
            ("still", []) => Self::Still,
            ("oscillates", &[period]) => Self::Oscillates { period },
            ("moves", &[period, along, across]) => Self::Moves { period, cells: [along, across] },
            ("grows", &[period, cells]) => Self::Grows { period, cells },
            ("advances", &[period, cells]) => Self::Advances { period, cells },
            ("quadratic", []) => Self::GrowsQuadratically,
            ("settles", &[lifespan]) => Self::Settles { lifespan },
            ("dies", &[lifespan]) => Self::Dies { lifespan },
            ("replicates", &[period]) => Self::Replicates { period },
            _ => return None,
        })
    }
}

/// A few words, such as `c/4 diagonal, period 4`.
impl fmt::Display for Behaviour {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&match *self {
            Self::Still => "still".to_owned(),
            Self::Oscillates { period } => format!("period {period}"),
            Self::Moves { period, cells } => format!("{}, period {period}", speed(period, cells)),
            Self::Grows { period, cells } => format!("gains {cells} cells every {period}"),
            Self::Advances { period, cells } => format!("{}, with a trail", speed(period, [cells, 0])),
            Self::GrowsQuadratically => "quadratic growth".to_owned(),
            Self::Settles { lifespan } => format!("settles after {}", grouped(lifespan)),
            Self::Dies { lifespan } => format!("dies after {lifespan}"),
            Self::Replicates { period } => format!("copies itself in {period}"),
        })
    }
}

/// As in `2c/7` or `c/4 diagonal`. The longer axis comes first.
pub fn speed(period: u64, [along, across]: [u64; 2]) -> String {
    if across != 0 && across != along {
        return format!("({along},{across})c/{period}");
    }
    let divides_both = |factor: &u64| -> bool { along.is_multiple_of(*factor) && period.is_multiple_of(*factor) };
    let factor = (1..=along).rfind(divides_both).unwrap_or(1);
    let cells = if along == factor { String::new() } else { (along / factor).to_string() };
    let time = if period == factor { String::new() } else { format!("/{}", period / factor) };
    format!("{cells}c{time}{}", if across == 0 { "" } else { " diagonal" })
}
