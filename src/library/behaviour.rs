//! What a built-in pattern does, in a form that a test can check and a person can read.

use crate::words::grouped;
use std::fmt;

/// What a pattern does when it is run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Behaviour {
    /// The pattern never changes.
    Still,
    /// The pattern repeats in place every `period` generations.
    Oscillates { period: u64 },
    /// Every `period` generations the pattern repeats, moved by `cells`, with the longer axis first.
    Moves { period: u64, cells: [u64; 2] },
    /// In the end the population rises by `cells` every `period` generations.
    Grows { period: u64, cells: u64 },
    /// The front moves `cells` along a row or column every `period` generations, whatever its trail does.
    Advances { period: u64, cells: u64 },
    /// The population grows as the square of the time.
    GrowsQuadratically,
    /// The pattern churns, and its population repeats from generation `lifespan` on.
    Settles { lifespan: u64 },
    /// The pattern vanishes, and `lifespan` is the first generation with no cells.
    Dies { lifespan: u64 },
    /// The pattern becomes two copies of itself in `period` generations.
    Replicates { period: u64 },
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

/// Describes the behaviour in a few words, such as `c/4 diagonal, period 4`.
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

/// Spells a spaceship's speed, as in `2c/7` or `c/4 diagonal`. The longer axis of its move comes first.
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
