//! The symmetries of a square, by Catagolue's names.

use std::fmt;
use std::str::FromStr;

use super::geometry::{Point, Rect, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry {
    name: &'static str,
    /// A bit for each map in the group. A map's bit 0 flips x, bit 1 flips y, and bit 2 then swaps them.
    pub maps: u8,
    /// How many of a board's sides must be even, where the name says.
    even_sides: Option<u8>,
}

impl Symmetry {
    pub const NONE: Self = Self::new("C1", 0b1);
    pub const ALL: [Self; 8] = [
        Self::NONE,
        Self::new("C2", 0b1001),
        Self::new("C4", 0b0110_1001),
        Self::new("D2+", 0b11),
        Self::new("D2x", 0b1_0001),
        Self::new("D4+", 0b1111),
        Self::new("D4x", 0b1001_1001),
        Self::new("D8", 0xff),
    ];

    const fn new(name: &'static str, maps: u8) -> Self {
        Self { name, maps, even_sides: None }
    }

    /// Checks that a board of this size can have the symmetry, and says why if it cannot.
    pub fn admit(self, size: Size) -> Result<(), String> {
        let mirrored: &[i64] = if self.name == "D2+" { &[size.width] } else { &[size.width, size.height] };
        match self.even_sides {
            _ if self.maps >> 4 != 0 && size.width != size.height => {
                Err(format!("the symmetry {self} needs a square board"))
            }
            Some(wanted) if mirrored.iter().filter(|&side| side % 2 == 0).count() != usize::from(wanted) => {
                Err(format!(
                    "that kind of {self} needs {wanted} of the mirrored sides to be even; plain {self} takes any size"
                ))
            }
            _ => Ok(()),
        }
    }

    /// Lists a point and its images, in a rectangle of this size that starts at the origin.
    pub fn images(self, at: Point, size: Size) -> impl Iterator<Item = Point> {
        (0..8).filter(move |map| self.maps >> map & 1 == 1).map(move |map: u8| {
            let x = if map & 1 == 0 { at.x } else { size.width - 1 - at.x };
            let y = if map & 2 == 0 { at.y } else { size.height - 1 - at.y };
            if map & 4 == 0 { Point::new(x, y) } else { Point::new(y, x) }
        })
    }

    /// Maps a cell and all its images around the middle of `area` to one point, as `shaders/cells/soup.wgsl` does.
    pub fn fold(self, at: Point, area: Rect) -> Point {
        let [x, y] = [2 * at.x - area.x - area.last().x, 2 * at.y - area.y - area.last().y].map(|halves| halves as i32);
        let image = |map: u8| -> (i32, i32) {
            let [x, y] =
                [(x, map & 1), (y, map & 2)].map(|(along, flip)| if flip == 0 { along } else { along.wrapping_neg() });
            if map & 4 == 0 { (y, x) } else { (x, y) }
        };
        let (y, x) = (0..8).filter(|map| self.maps >> map & 1 == 1).map(image).min().unwrap_or((y, x));
        Point::new(x.into(), y.into())
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name)
    }
}

impl FromStr for Symmetry {
    type Err = String;

    /// Parses a name. Catagolue's last digit says whether the middle is a cell (1), an edge (2) or a corner (4).
    fn from_str(text: &str) -> Result<Self, String> {
        let plain = text.trim().replace('_', "");
        let named = |known: &Self| -> Option<Self> {
            let (name, middle) = plain.split_at_checked(known.name.len())?;
            let even_sides = ["1", "2", "4"].iter().position(|digit| *digit == middle).map(|sides| sides as u8);
            (name.eq_ignore_ascii_case(known.name) && (middle.is_empty() || even_sides.is_some()))
                .then_some(Self { even_sides, ..*known })
        };
        let names = Self::ALL.map(|known| known.name);
        Self::ALL.iter().find_map(named).ok_or_else(|| format!("the symmetries are {}", names.join(", ")))
    }
}
