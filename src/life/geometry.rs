//! Points, sizes and rectangles of cells. As in Golly, y grows downward.

use crate::words::{grouped, ungrouped};
use std::fmt;
use std::ops::{Add, Mul, Range, Sub};

/// The furthest that a cell may be from the origin. The sum of a few such coordinates still fits an `i64`.
pub const MAX_COORDINATE: i64 = 1_000_000_000_000_000_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    pub x: i64,
    pub y: i64,
}

impl Point {
    pub const ZERO: Self = Self::new(0, 0);

    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    pub fn dot(self, other: Self) -> i64 {
        self.x * other.x + self.y * other.y
    }
}

/// Points are ordered as they are read: by row, and then by column.
impl Ord for Point {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        (self.y, self.x).cmp(&(other.y, other.x))
    }
}

impl PartialOrd for Point {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl Mul<i64> for Point {
    type Output = Self;
    fn mul(self, times: i64) -> Self {
        Self::new(self.x * times, self.y * times)
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "({}, {})", self.x, self.y)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Size {
    pub width: i64,
    pub height: i64,
}

impl Size {
    pub const fn new(width: i64, height: i64) -> Self {
        Self { width, height }
    }

    pub const fn square(side: i64) -> Self {
        Self::new(side, side)
    }

    /// The number of cells, saturating.
    pub fn cells(self) -> u64 {
        (self.width as u64).saturating_mul(self.height as u64)
    }

    pub fn at(self, corner: Point) -> Rect {
        Rect::new(corner.x, corner.y, self.width, self.height)
    }

    /// Where Golly puts a board of this size: around the origin.
    pub fn centred(self) -> Rect {
        self.at(Point::new(-(self.width / 2), -(self.height / 2)))
    }
}

impl std::str::FromStr for Size {
    type Err = String;

    /// Parses `WxH`, or one number for a square.
    fn from_str(text: &str) -> Result<Self, String> {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match (ungrouped(width), ungrouped(height)) {
            (Some(0), _) | (_, Some(0)) => Err("each side must be at least 1".to_owned()),
            (Some(width), Some(height)) if width.max(height) > i32::MAX as u64 => Err("that is too large".to_owned()),
            (Some(width), Some(height)) => Ok(Self::new(width as i64, height as i64)),
            _ => Err("expected WxH or one number, as in 1920x1080 or 4096".to_owned()),
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} × {}", grouped(self.width), grouped(self.height))
    }
}

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Rect {
    /// The leftmost column.
    pub x: i64,
    /// The top row.
    pub y: i64,
    /// The number of columns.
    pub width: i64,
    /// The number of rows.
    pub height: i64,
}

impl Rect {
    /// The whole plane, which is everywhere that a cell may be.
    pub(crate) const PLANE: Self =
        Self::new(-MAX_COORDINATE, -MAX_COORDINATE, 2 * MAX_COORDINATE + 1, 2 * MAX_COORDINATE + 1);

    /// Makes a rectangle from its top-left cell and its size.
    pub const fn new(x: i64, y: i64, width: i64, height: i64) -> Self {
        Self { x, y, width, height }
    }

    /// The smallest rectangle that holds both cells.
    pub(crate) fn spanning(a: Point, b: Point) -> Self {
        Self::new(a.x.min(b.x), a.y.min(b.y), (a.x - b.x).abs() + 1, (a.y - b.y).abs() + 1)
    }

    /// The smallest rectangle that holds all the cells, or `None` if there are none.
    pub(crate) fn bounding(cells: impl IntoIterator<Item = Point>) -> Option<Self> {
        cells.into_iter().map(|at| Self::spanning(at, at)).reduce(Self::union)
    }

    pub(crate) fn corner(self) -> Point {
        Point::new(self.x, self.y)
    }

    /// The bottom-right cell.
    pub(crate) fn last(self) -> Point {
        Point::new(self.right() - 1, self.bottom() - 1)
    }

    pub(crate) fn centre(self) -> Point {
        Point::new(self.x + self.width / 2, self.y + self.height / 2)
    }

    pub(crate) fn size(self) -> Size {
        Size::new(self.width, self.height)
    }

    /// The first column past the rectangle.
    pub(crate) fn right(self) -> i64 {
        self.x + self.width
    }

    /// The first row past the rectangle.
    pub(crate) fn bottom(self) -> i64 {
        self.y + self.height
    }

    pub(crate) fn columns(self) -> Range<i64> {
        self.x..self.right()
    }

    pub(crate) fn rows(self) -> Range<i64> {
        self.y..self.bottom()
    }

    /// Every cell, row by row.
    pub(crate) fn points(self) -> impl Iterator<Item = Point> {
        self.rows().flat_map(move |y| self.columns().map(move |x| Point::new(x, y)))
    }

    pub(crate) fn contains(self, point: Point) -> bool {
        self.columns().contains(&point.x) && self.rows().contains(&point.y)
    }

    pub(crate) fn encloses(self, other: Self) -> bool {
        self.union(other) == self
    }

    pub(crate) fn moved(self, by: Point) -> Self {
        self.size().at(self.corner() + by)
    }

    pub(crate) fn grown(self, margin: i64) -> Self {
        Self::new(self.x - margin, self.y - margin, self.width + 2 * margin, self.height + 2 * margin)
    }

    pub(crate) fn union(self, other: Self) -> Self {
        let x = self.x.min(other.x);
        let y = self.y.min(other.y);
        Self::new(x, y, self.right().max(other.right()) - x, self.bottom().max(other.bottom()) - y)
    }

    /// The union with a rectangle that may not exist yet.
    pub(crate) fn joined(self, other: Option<Self>) -> Option<Self> {
        Some(other.map_or(self, |other| other.union(self)))
    }

    pub(crate) fn intersection(self, other: Self) -> Option<Self> {
        let x = self.x.max(other.x);
        let y = self.y.max(other.y);
        let shared = Self::new(x, y, self.right().min(other.right()) - x, self.bottom().min(other.bottom()) - y);
        (shared.width > 0 && shared.height > 0).then_some(shared)
    }

    /// Joins rectangles until any two have at least `gap` rows or columns between them.
    pub(crate) fn kept_apart(areas: impl IntoIterator<Item = Self>, gap: i64) -> Vec<Self> {
        let mut kept: Vec<Self> = Vec::new();
        for mut area in areas {
            while let Some(near) = kept.iter().position(|other| other.intersection(area.grown(gap)).is_some()) {
                area = area.union(kept.swap_remove(near));
            }
            kept.push(area);
        }
        kept
    }

    /// Up to four rectangles that together make up this one, less `hole`.
    pub(crate) fn around(self, hole: Self) -> impl Iterator<Item = Self> {
        let hole = self.intersection(hole).unwrap_or(Self { height: 0, ..self });
        let parts = [
            Self::new(self.x, self.y, self.width, hole.y - self.y),
            Self::new(self.x, hole.y, hole.x - self.x, hole.height),
            Self::new(hole.right(), hole.y, self.right() - hole.right(), hole.height),
            Self::new(self.x, hole.bottom(), self.width, self.bottom() - hole.bottom()),
        ];
        parts.into_iter().filter(|part| part.size().cells() > 0)
    }

    /// The rectangle as chunks of whole rows, each a few megabytes as a bitmap, from the top.
    pub(crate) fn chunks(self) -> impl Iterator<Item = Self> {
        const CHUNK_CELLS: i64 = 1 << 25;
        let rows = (CHUNK_CELLS / self.width.max(256)).max(1);
        self.rows().step_by(rows as usize).map(move |y| Self::new(self.x, y, self.width, rows.min(self.bottom() - y)))
    }
}
