//! The shape of a universe: its size, and what lies beyond each edge.

use std::fmt;

use super::geometry::{Point, Rect, Size};
use super::rule::Rule;
use crate::error::{Error, Result};
use crate::words::excerpt;

/// The direction in which a pair of edges runs: `X` is the top and bottom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    X,
    Y,
}

/// What lies beyond a board's edges. On a torus, crossing the top or bottom moves a cell along by `shift.x`, and
/// crossing a side moves it by `shift.y`. At most one of those two is not zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edges {
    Dead,
    Torus { shift: Point },
    Klein { twisted: Axis, shifted: bool },
    Cross,
    Sphere,
}

impl Edges {
    pub const TORUS: Self = Self::Torus { shift: Point::ZERO };
    pub const KLEIN: Self = Self::Klein { twisted: Axis::Y, shifted: false };

    /// Returns the cell that stands at a position outside the board, with both counted from the board's top-left cell.
    /// Cross-surfaces and spheres define only the first ring of such positions.
    pub fn beyond(self, size: Size, Point { x, y }: Point) -> Option<Point> {
        let Size { width, height } = size;
        let laps_x = x.div_euclid(width);
        let laps_y = y.div_euclid(height);
        let (x, y) = match self {
            Self::Dead => return None,
            Self::Torus { shift } => (x + laps_y * shift.x, y + laps_x * shift.y),
            Self::Klein { twisted: Axis::X, shifted } if laps_y % 2 != 0 => (-1 - x - i64::from(shifted), y),
            Self::Klein { twisted: Axis::Y, shifted } if laps_x % 2 != 0 => (x, -1 - y - i64::from(shifted)),
            Self::Klein { .. } => (x, y),
            Self::Cross | Self::Sphere if laps_x != 0 && laps_y != 0 => (x - laps_x, y - laps_y),
            Self::Cross if laps_y != 0 => (-1 - x, y),
            Self::Cross => (x, -1 - y),
            Self::Sphere => (y - laps_y, x - laps_x),
        };
        Some(Point::new(x.rem_euclid(width), y.rem_euclid(height)))
    }

    /// Whether cells copied from several rings beyond an edge evolve as their originals do.
    pub fn unrolls_under(self, rule: &Rule) -> bool {
        match self {
            Self::Dead | Self::Torus { .. } => true,
            Self::Klein { .. } => rule.is_mirror_symmetric(),
            Self::Cross | Self::Sphere => false,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Dead => "dead edges",
            Self::Torus { .. } => "torus",
            Self::Klein { .. } => "Klein bottle",
            Self::Cross => "cross-surface",
            Self::Sphere => "sphere",
        }
    }
}

/// A universe's size and edges, as in Golly's grid suffix. An axis without a length is open, and grows as needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    pub width: Option<i64>,
    pub height: Option<i64>,
    pub edges: Edges,
}

impl Grid {
    pub const OPEN: Self = Self { width: None, height: None, edges: Edges::Dead };

    /// Builds a grid in its one canonical form, or says why Golly would refuse it.
    pub fn new(width: Option<i64>, height: Option<i64>, edges: Edges) -> std::result::Result<Self, &'static str> {
        let edges = match (edges, width, height) {
            (Edges::Dead | Edges::TORUS, None, None) => Edges::Dead,
            (Edges::Dead | Edges::TORUS, ..) => edges,
            (Edges::Torus { shift }, ..) if shift.x != 0 && shift.y != 0 => {
                return Err("a torus can be shifted on one axis only");
            }
            (Edges::Torus { shift }, Some(width), Some(height)) => {
                Edges::Torus { shift: Point::new(shift.x % width, shift.y % height) }
            }
            (Edges::Torus { .. }, ..) => return Err("a torus with an open axis cannot be shifted"),
            (_, None, _) | (_, _, None) => return Err("only P and T grids can have an open axis (a size of 0)"),
            (Edges::Klein { twisted, shifted }, Some(width), Some(height)) => {
                let length = if twisted == Axis::X { width } else { height };
                Edges::Klein { twisted, shifted: shifted && length % 2 == 0 }
            }
            (Edges::Sphere, ..) if width != height => return Err("a sphere must be square"),
            (Edges::Cross | Edges::Sphere, ..) => edges,
        };
        Ok(Self { width, height, edges })
    }

    pub fn bounded(size: Size, edges: Edges) -> Result<Self> {
        Self::new(Some(size.width), Some(size.height), edges)
            .map_err(|cause| Error::Usage(format!("cannot make a {size} board: {cause}")))
    }

    /// The size, if both axes are bounded.
    pub fn size(self) -> Option<Size> {
        Some(Size::new(self.width?, self.height?))
    }

    /// The board that covers `wanted` on the open axes, and lies around the origin on the others.
    pub fn area_over(self, wanted: Rect) -> Rect {
        let fixed = Size::new(self.width.unwrap_or(0), self.height.unwrap_or(0)).centred();
        let across = if self.width.is_some() { fixed } else { wanted };
        let down = if self.height.is_some() { fixed } else { wanted };
        Rect::new(across.x, down.y, across.width, down.height)
    }

    /// The area in which a cell may be, which is the whole plane along any open axis.
    pub fn area(self) -> Rect {
        self.area_over(Rect::PLANE)
    }

    pub fn is_joined(self) -> bool {
        self.edges != Edges::Dead
    }

    /// The cell of the board that stands at a point, unless that is beyond a dead edge.
    pub fn source_of(self, at: Point) -> Option<Point> {
        let board = self.area();
        if board.contains(at) {
            return Some(at);
        }
        Some(self.edges.beyond(board.size(), at - board.corner())? + board.corner())
    }

    /// Counts the dead cells between `bounds` and the nearest place where an open axis runs out of coordinates.
    pub fn room_around(self, bounds: Rect) -> i64 {
        let plane = Rect::PLANE;
        let across = self.width.map_or((bounds.x - plane.x).min(plane.right() - bounds.right()), |_| i64::MAX);
        across.min(self.height.map_or((bounds.y - plane.y).min(plane.bottom() - bounds.bottom()), |_| i64::MAX))
    }

    /// Cuts a string such as `B3/S23:T100,80` into the text of its rule, and its grid if it has one.
    pub fn split_off(text: &str) -> Result<(&str, Option<Self>)> {
        let Some((rule, suffix)) = text.split_once(':') else { return Ok((text, None)) };
        let grid: Self =
            Self::parse(suffix).map_err(|cause| Error::Rule { rule: excerpt(text.trim()), cause: cause.to_owned() })?;
        Ok((rule, Some(grid)))
    }

    /// Refuses a rule that has no meaning on this grid.
    pub fn admit(self, rule: &Rule) -> Result<()> {
        let is_narrow = |side: Option<i64>| side.is_some_and(|side| side < rule.range());
        let cause = match (rule, self.edges) {
            (Rule::Marked(marked), _) if marked.base.alternates() => {
                "a rule with B0 can keep markings only if it has S8 too"
            }
            (Rule::Range(_), Edges::Cross | Edges::Sphere) => "a cross-surface or a sphere allows only a range of 1",
            _ if self.is_joined() && (is_narrow(self.width) || is_narrow(self.height)) => {
                "a board with joined edges must be at least as wide and high as the range"
            }
            _ => return Ok(()),
        };
        Err(Error::Rule { rule: excerpt(&format!("{rule}{self}")), cause: cause.to_owned() })
    }

    /// Reads a suffix without its colon.
    fn parse(suffix: &str) -> std::result::Result<Self, &'static str> {
        let suffix = suffix.split_whitespace().collect::<String>().to_ascii_uppercase();
        let (letter, sides) = suffix.split_at_checked(1).ok_or(GRID_FORM)?;
        let (across, down): (Side, Side) = match sides.split_once(',') {
            Some((across, down)) => (Side::parse(across)?, Side::parse(down)?),
            None => Side::parse(sides).map(|side| (side, Side { twisted: false, shift: 0, ..side }))?,
        };
        let shift = Point::new(across.shift, down.shift);
        let edges = match letter {
            "K" if across.twisted && down.twisted => return Err("a Klein bottle has only one twisted pair of edges"),
            "K" if if across.twisted { shift.y } else { shift.x } != 0 => {
                return Err("only the twisted edges of a Klein bottle can be shifted");
            }
            "K" => {
                Edges::Klein { twisted: if across.twisted { Axis::X } else { Axis::Y }, shifted: shift != Point::ZERO }
            }
            "P" | "T" | "C" | "S" if across.twisted || down.twisted => return Err("only a K grid takes a twist (*)"),
            "T" => Edges::Torus { shift },
            "P" | "C" | "S" if shift != Point::ZERO => return Err("only T and K grids can be shifted"),
            "P" => Edges::Dead,
            "C" => Edges::Cross,
            "S" => Edges::Sphere,
            _ => return Err(GRID_FORM),
        };
        Self::new(across.length, down.length, edges)
    }

    /// The cell of a board with joined edges that stands at any point of the plane.
    pub fn wrapped(self, at: Point) -> Point {
        self.source_of(at).unwrap_or(at)
    }

    /// The shape in a few words, for people.
    pub fn describe(self) -> String {
        let kind = if self.edges == Edges::Dead { "strip" } else { "tube" };
        match (self.size(), self.width, self.height) {
            (Some(size), ..) if self.edges == Edges::Dead => format!("{size}, dead edges"),
            (Some(size), ..) => format!("{size} {}", self.edges.name()),
            (None, Some(width), _) => format!("open {kind}, {width} wide"),
            (None, _, Some(height)) => format!("open {kind}, {height} high"),
            (None, None, None) => "open plane".to_owned(),
        }
    }
}

/// Writes the grid's suffix with its colon, or nothing for the open plane.
impl fmt::Display for Grid {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.width.unwrap_or(0);
        let height = self.height.unwrap_or(0);
        let offset = |shift: i64| -> String { if shift == 0 { String::new() } else { format!("{shift:+}") } };
        match self.edges {
            _ if *self == Self::OPEN => Ok(()),
            Edges::Dead => write!(out, ":P{width},{height}"),
            Edges::Torus { shift } => write!(out, ":T{width}{},{height}{}", offset(shift.x), offset(shift.y)),
            Edges::Klein { twisted: Axis::X, shifted } => write!(out, ":K{width}*{},{height}", offset(shifted.into())),
            Edges::Klein { twisted: Axis::Y, shifted } => write!(out, ":K{width},{height}*{}", offset(shifted.into())),
            Edges::Cross => write!(out, ":C{width},{height}"),
            Edges::Sphere => write!(out, ":S{width}"),
        }
    }
}

const GRID_FORM: &str = "a grid suffix is P, T, K, C or S and a size, as in :T100,80";

/// One axis of a suffix, such as `40*+1`.
#[derive(Clone, Copy)]
struct Side {
    length: Option<i64>,
    twisted: bool,
    shift: i64,
}

impl Side {
    fn parse(text: &str) -> std::result::Result<Self, &'static str> {
        let (length, shift) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        let digits = length.strip_suffix('*').unwrap_or(length);
        let number = |text: &str| -> std::result::Result<i64, &'static str> {
            text.parse::<i32>().map(i64::from).map_err(|error| match error.kind() {
                std::num::IntErrorKind::PosOverflow => "the grid is too large",
                _ => GRID_FORM,
            })
        };
        Ok(Self {
            length: Some(number(digits)?).filter(|&length| length > 0),
            twisted: digits != length,
            shift: if shift.is_empty() { 0 } else { number(shift)? },
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_grid_has_one_suffix() {
        for (written, canonical) in [
            ("t30", ":T30,30"),
            ("P 40, 0", ":P40,0"),
            ("T0,0", ""),
            ("T10+13,5", ":T10+3,5"),
            ("T10,5-5", ":T10,5"),
            ("K8,6", ":K8,6*"),
            ("K8*-3,6", ":K8*+1,6"),
            ("K7*+1,6", ":K7*,6"),
            ("C4,3", ":C4,3"),
            ("S9,9", ":S9"),
        ] {
            assert_eq!(Grid::parse(written).unwrap().to_string(), canonical);
        }
    }

    #[test]
    fn impossible_grids_are_refused() {
        for suffix in "T5+1,5+1 K5*,5* P5+1,5 T0,5+1 K6*,6+1 K0,5 C5,0 S0 S12,10 T5*,5 Q5 T T5, T-5 é T5,5,5".split(' ')
        {
            assert!(Grid::parse(suffix).is_err(), "{suffix}");
        }
    }

    #[test]
    fn the_cell_above_the_top_row_is_gollys() {
        for (suffix, above) in
            [("T8+3,8", (7, 7)), ("K8*,8", (5, 7)), ("K8*+1,8", (4, 7)), ("C8,8", (5, 7)), ("S8", (0, 2))]
        {
            let found = Grid::parse(suffix).unwrap().edges.beyond(Size::square(8), Point::new(2, -1));
            assert_eq!(found, Some(Point::new(above.0, above.1)), "{suffix}");
        }
        assert_eq!(Edges::Cross.beyond(Size::square(8), Point::new(8, -1)), Some(Point::new(7, 0)));
    }
}
