//! What the stepper needs of a square of cells, and of a rule for such squares.

use std::ops::BitOrAssign;

use fearless_simd::Simd;

use super::seams::Strip;
use crate::life::{Rect, Rule, low_bits};

/// The index of a tile itself among the 3 × 3 tiles around it, which come row by row.
pub const MIDDLE: usize = 4;

/// A tile's index in the lists. Slot 0 is an empty tile that stands for every missing one.
pub type Slot = u32;

/// The 3 × 3 tiles around one.
#[derive(Clone, Copy)]
pub struct Around<'a, T> {
    pub tiles: &'a [T],
    pub slots: &'a [Slot; 9],
}

impl<'a, T> Around<'a, T> {
    #[inline(always)]
    pub fn get(self, index: usize) -> &'a T {
        &self.tiles[self.slots[index] as usize]
    }
}

/// The part of a tile that is within the walls, as a bit for each of its rows and for each of its columns.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Inside {
    pub rows: u64,
    pub columns: u64,
}

impl Inside {
    pub const WHOLE: Self = Self { rows: u64::MAX, columns: u64::MAX };

    /// Takes a part that is counted from the tile's corner.
    pub fn of(part: Rect) -> Self {
        Self { rows: low_bits(part.bottom()) & !low_bits(part.y), columns: low_bits(part.right()) & !low_bits(part.x) }
    }
}

pub trait Tile: Copy + PartialEq + Send + Sync + 'static {
    /// The side of a tile in cells, which must divide the side of a patch.
    const SIDE: usize;
    const PLANES: usize;
    const EMPTY: Self;

    /// The parts of a tile that must be stepped.
    type Due: Copy + Default + PartialEq + BitOrAssign + Send + Sync;
    /// Where a tile has changed.
    type Changes: Copy + Default + PartialEq;

    /// Copies some strips of cells from another tile, and says where that has changed this one.
    fn copy_strips(&mut self, source: &Self, strips: &[Strip]) -> Self::Changes;

    /// One binary digit of a row's states, with the leftmost cell in the lowest bit.
    fn row(&self, plane: usize, y: usize) -> u64;

    fn live_row(&self, y: usize) -> u64;

    /// Builds a tile from `row(plane, y)`, and ignores any bits beyond the tile's width.
    fn from_rows(row: impl Fn(usize, usize) -> u64) -> Self;

    fn changes_from(&self, other: &Self) -> Self::Changes;

    /// Tells `wake` which parts of which of the 3 × 3 tiles around can feel some changes.
    fn reach(changes: Self::Changes, wake: impl FnMut(usize, Self::Due));
}

pub trait TileRule: Clone + Send + 'static {
    type Tile: Tile;

    /// Another thread is worth its cost if it can be given this many tiles to step.
    const TILES_A_THREAD: usize;

    /// Prepares a rule for stepping, or returns `None` if these tiles do not suit it.
    fn of(rule: &Rule) -> Option<Self>;

    /// Writes the next states of the `due` parts of the middle tile over `next`, and says where that has changed.
    /// Only the cells `inside` are written.
    fn step<S: Simd>(
        &mut self,
        simd: S,
        around: Around<'_, Self::Tile>,
        due: <Self::Tile as Tile>::Due,
        inside: Inside,
        is_odd: bool,
        next: &mut Self::Tile,
    ) -> <Self::Tile as Tile>::Changes;
}

/// The cells of row `y` that lie in an area, both counted from a tile's corner.
#[inline(always)]
pub fn row_within(area: Rect, y: usize) -> u64 {
    if area.rows().contains(&(y as i64)) { low_bits(area.right()) & !low_bits(area.x) } else { 0 }
}
