//! The named ways in which a soup's density varies. They use only integers, so they are the same on every computer.

use std::fmt;
use std::str::FromStr;

use super::clouds::clouds;
use super::density::{DensityMap, FULL_LEVEL, Levels, scaled_to_fit};
use super::geometry::{Point, Rect, Size};
use super::symmetry::Symmetry;

/// The number of levels along the longer side of a map.
const SIDE: i64 = 1024;
/// The number of rings from the middle to the farther edge.
const RINGS: i64 = 5;
const FULL: i64 = FULL_LEVEL as i64;

/// How a soup's density varies across the board, from nothing up to the density that the soup was given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Variation {
    /// Clouds with detail at many scales. They depend on the seed, and join up across the edges of a torus.
    Clouds,
    /// Empty at the left edge, and rising evenly to the right.
    Ramp,
    /// Dense in the middle, and empty from the rim of the largest circle that fits.
    Disc,
    /// Dense and empty rings in turn, around the middle.
    Rings,
}

impl Variation {
    pub(crate) const ALL: [Self; 4] = [Self::Clouds, Self::Ramp, Self::Disc, Self::Rings];

    /// Makes the map for a board, or says why the soup's symmetry rules that out.
    pub(crate) fn map(self, board: Rect, seed: u64, symmetry: Symmetry) -> Result<DensityMap, String> {
        let size = scaled_to_fit(board.size(), Size::square(SIDE));
        Ok(match self {
            Self::Clouds => DensityMap::new(&clouds(size, seed, symmetry), board, true),
            Self::Ramp if symmetry.maps != Symmetry::NONE.maps => {
                return Err(format!("a ramp cannot have the symmetry {symmetry}; clouds, a disc and rings can"));
            }
            Self::Ramp => {
                let levels = Levels::from_fn(Size::new(SIDE, 1), |at| (at.x * FULL / (SIDE - 1)) as u16);
                DensityMap::new(&levels, board, false)
            }
            Self::Disc => {
                let side = board.width.min(board.height);
                let corner = board.corner() + Point::new((board.width - side) / 2, (board.height - side) / 2);
                let levels = round(Size::square(SIDE), |radius| (FULL - radius * radius / FULL).max(0));
                DensityMap::new(&levels, Size::square(side).at(corner), false)
            }
            Self::Rings => {
                let levels = round(size, |radius| (2 * (radius * RINGS % FULL) - FULL).abs());
                DensityMap::new(&levels, board, false)
            }
        })
    }
}

/// Makes levels that depend only on the distance from the middle, which is `FULL` at the farther edge. They are the
/// square of `profile`, since only the thinnest parts of a soup burn differently from the rest.
fn round(size: Size, profile: impl Fn(i64) -> i64) -> Levels {
    Levels::from_fn(size, |at| {
        let [x, y] = [2 * at.x + 1 - size.width, 2 * at.y + 1 - size.height].map(|halves| halves * FULL / SIDE);
        (profile((x * x + y * y).isqrt()).pow(2) / FULL) as u16
    })
}

impl fmt::Display for Variation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Clouds => "clouds",
            Self::Ramp => "ramp",
            Self::Disc => "disc",
            Self::Rings => "rings",
        })
    }
}

impl FromStr for Variation {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let name = text.trim().to_lowercase().replace("disk", "disc");
        let found = Self::ALL.into_iter().find(|known| known.to_string() == name);
        found.ok_or_else(|| format!("a soup varies as {}", Self::ALL.map(|known| known.to_string()).join(", ")))
    }
}
