//! One bit for each cell, anywhere on the plane.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::ops::ControlFlow;

use super::bitmap::{Bitmap, low_bits};
use super::region::Region;
use crate::life::geometry::{Point, Rect, Size};

/// A square of cells, a word a row, with the leftmost cell in the lowest bit.
pub type Patch = [u64; PATCH_SIDE as usize];

pub const PATCH_SIDE: i64 = 64;
/// The memory that a patch takes, with its share of the index.
pub const PATCH_BYTES: u64 = size_of::<Patch>() as u64 + 64;

/// A sparse plane of bits, which keeps only the patches that have a set bit. Its methods call a set bit a live cell.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BitPlane {
    /// The patches, by their row and column.
    patches: BTreeMap<(i64, i64), Box<Patch>>,
}

impl BitPlane {
    pub fn is_empty(&self) -> bool {
        self.patches.is_empty()
    }

    pub fn bytes(&self) -> u64 {
        self.patches.len() as u64 * PATCH_BYTES
    }

    /// Each patch with its top-left cell, row by row.
    pub fn patches(&self) -> impl Iterator<Item = (Point, &Patch)> {
        self.patches.iter().map(|(&key, patch)| (corner_of(key), &**patch))
    }

    /// Each patch that meets `area`, with its top-left cell, row by row.
    fn patches_in(&self, area: Rect) -> impl Iterator<Item = (Point, &Patch)> {
        let first = key_of(area.corner());
        let last = key_of(area.last());
        let mut from = first;
        std::iter::from_fn(move || {
            loop {
                let (&(row, column), patch) = self.patches.range(from..).next().filter(|(key, _)| **key <= last)?;
                from = if column > last.1 { (row + 1, first.1) } else { (row, first.1.max(column + 1)) };
                if (first.1..=last.1).contains(&column) {
                    return Some((corner_of((row, column)), &**patch));
                }
            }
        })
    }

    /// The patch that holds a cell.
    pub fn patch_at(&self, at: Point) -> &Patch {
        self.patches.get(&key_of(at)).map_or(&[0; 64], |patch| patch)
    }

    /// The 64-cell row of a patch that holds the cell `at`.
    pub fn word_at(&self, at: Point) -> u64 {
        self.patch_at(at)[(at.y & 63) as usize]
    }

    /// Brings to life the set bits of some words, which lie one below another from `start`.
    pub fn add_column(&mut self, start: Point, words: &[u64]) {
        if let (Ok(patch), 0) = (<&Patch>::try_from(words), (start.x | start.y) & 63) {
            return self.add_patch(start, patch);
        }
        let mut y = start.y;
        let mut rest: &[u64] = words;
        while !rest.is_empty() {
            let top = (y & 63) as usize;
            let shift = start.x & 63;
            let part: &[u64];
            (part, rest) = rest.split_at(rest.len().min(PATCH_SIDE as usize - top));
            let any: u64 = part.iter().fold(0, |any: u64, word: &u64| any | word);
            for (column, mask) in [(start.x >> 6, u64::MAX << shift), ((start.x >> 6) + 1, low_bits(shift))] {
                if any.rotate_left(shift as u32) & mask != 0 {
                    let patch = self.patches.entry((y >> 6, column)).or_insert_with(|| Box::new([0; 64]));
                    for (row, word) in patch[top..].iter_mut().zip(part) {
                        *row |= word.rotate_left(shift as u32) & mask;
                    }
                }
            }
            y += part.len() as i64;
        }
    }

    fn add_patch(&mut self, corner: Point, patch: &Patch) {
        match self.patches.entry(key_of(corner)) {
            Entry::Vacant(_) if *patch == [0; 64] => {}
            Entry::Vacant(entry) => {
                entry.insert(Box::new(*patch));
            }
            Entry::Occupied(mut known) => {
                for (row, new) in known.get_mut().iter_mut().zip(patch) {
                    *row |= new;
                }
            }
        }
    }

    pub fn add(&mut self, other: &Self) {
        for (corner, patch) in other.patches() {
            self.add_column(corner, patch);
        }
    }

    pub fn remove(&mut self, other: &Self) {
        for (key, theirs) in &other.patches {
            if let Some(patch) = self.patches.get_mut(key) {
                for (row, dead) in patch.iter_mut().zip(theirs.iter()) {
                    *row &= !dead;
                }
                if **patch == [0; 64] {
                    self.patches.remove(key);
                }
            }
        }
    }

    pub fn moved(&self, by: Point) -> Self {
        let mut moved = Self::default();
        for (corner, patch) in self.patches() {
            moved.add_column(corner + by, patch);
        }
        moved
    }

    pub fn cropped(&self, area: Rect) -> Self {
        let mut cropped = Self::default();
        for (corner, patch) in self.patches_in(area) {
            if area.encloses(Size::square(PATCH_SIDE).at(corner)) {
                cropped.add_patch(corner, patch);
                continue;
            }
            let mask = low_bits(area.right() - corner.x) & !low_bits(area.x - corner.x);
            let rows = |row: usize| if area.rows().contains(&(corner.y + row as i64)) { patch[row] & mask } else { 0 };
            cropped.add_column(corner, &std::array::from_fn::<u64, 64, _>(rows));
        }
        cropped
    }

    /// Removes and returns the patches that lie wholly above row `y`.
    pub fn take_above(&mut self, y: i64) -> Self {
        let below = self.patches.split_off(&(y >> 6, i64::MIN));
        Self { patches: std::mem::replace(&mut self.patches, below) }
    }

    pub fn bitmap(&self, area: Rect) -> Bitmap {
        let mut bitmap = Bitmap::empty(area);
        for (corner, patch) in self.patches_in(area) {
            bitmap.add_column(corner, patch);
        }
        bitmap
    }

    /// Reads rows of whole bytes that cover an area, with the leftmost cell of each in the lowest bit.
    pub fn from_packed(area: Rect, bytes: &[u8]) -> Self {
        let mut cells = Self::default();
        let pitch = (area.width as usize).div_ceil(8).max(1);
        let mut columns: Vec<Patch> = vec![[0; 64]; pitch.div_ceil(8)];
        for (top, band) in area.rows().step_by(64).zip(bytes.chunks(64 * pitch)) {
            for (y, row) in band.chunks(pitch).enumerate() {
                let (words, tail) = row.as_chunks::<8>();
                for (column, &word) in columns.iter_mut().zip(words) {
                    column[y] = u64::from_le_bytes(word);
                }
                let last = columns.len() - 1;
                if !tail.is_empty() {
                    columns[last][y] = tail.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
                }
                columns[last][y] &= low_bits(area.width - 64 * last as i64);
            }
            for (x, column) in area.columns().step_by(64).zip(&columns) {
                cells.add_column(Point::new(x, top), &column[..band.len() / pitch]);
            }
        }
        cells
    }

    /// Appends the cells of an area in the form that [`Self::from_packed`] reads.
    pub fn pack(&self, area: Rect, bytes: &mut Vec<u8>) {
        let pitch = (area.width as usize).div_ceil(8);
        for top in area.rows().step_by(64) {
            let band = self.bitmap(Rect { y: top, height: (area.bottom() - top).min(64), ..area });
            for y in band.area().rows() {
                let end = bytes.len() + pitch;
                bytes.extend(band.row(y).iter().flat_map(|word| word.to_le_bytes()));
                bytes.truncate(end);
            }
        }
    }

    pub fn population_in(&self, area: Rect) -> u64 {
        let in_patch = |(corner, patch): (Point, &Patch)| -> u64 {
            let mask = low_bits(area.right() - corner.x) & !low_bits(area.x - corner.x);
            let [top, bottom] = [area.y, area.bottom()].map(|y| (y - corner.y).clamp(0, PATCH_SIDE) as usize);
            patch[top..bottom].iter().map(|row| u64::from((row & mask).count_ones())).sum()
        };
        self.patches_in(area).map(in_patch).sum()
    }

    /// The population and bounding box of each patch.
    pub fn regions(&self) -> impl Iterator<Item = Region> {
        self.patches().filter_map(|(corner, patch)| {
            let population: u64 = patch.iter().map(|row| u64::from(row.count_ones())).sum();
            Some(Region { area: box_of(patch)?.moved(corner), population })
        })
    }

    /// Visits each stretch of live cells, row by row, as its first cell and its length.
    pub fn try_for_each_run<B>(&self, mut visit: impl FnMut(Point, i64) -> ControlFlow<B>) -> ControlFlow<B> {
        let patches: Vec<(Point, &Patch)> = self.patches().collect();
        for side_by_side in patches.chunk_by(|a, b| a.0.y == b.0.y) {
            for (y, row) in (side_by_side[0].0.y..).zip(0..PATCH_SIDE as usize) {
                // A run is held back, since the next word may continue it.
                let mut start: i64 = 0;
                let mut end: i64 = 0;
                for (corner, patch) in side_by_side {
                    let mut word = patch[row];
                    while word != 0 {
                        let x = corner.x + i64::from(word.trailing_zeros());
                        if x != end && end > start {
                            visit(Point::new(start, y), end - start)?;
                        }
                        start = if x == end { start } else { x };
                        end = x + i64::from((word >> word.trailing_zeros()).trailing_ones());
                        word &= word.wrapping_add(word & word.wrapping_neg());
                    }
                }
                if end > start {
                    visit(Point::new(start, y), end - start)?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// Every live cell, one patch after another.
    pub fn live_cells(&self) -> impl Iterator<Item = Point> {
        self.patches().flat_map(|(corner, patch)| cells_of_patch(corner, *patch))
    }

    pub fn contains(&self, at: Point) -> bool {
        self.word_at(at) >> (at.x & 63) & 1 == 1
    }

    /// Kills a cell, and says whether it was alive.
    pub fn take(&mut self, at: Point) -> bool {
        let Some(patch) = self.patches.get_mut(&key_of(at)) else { return false };
        let row = &mut patch[(at.y & 63) as usize];
        let was_alive = *row >> (at.x & 63) & 1 == 1;
        *row &= !(1 << (at.x & 63));
        if *row == 0 && **patch == [0; 64] {
            self.patches.remove(&key_of(at));
        }
        was_alive
    }

    /// Kills the cells that are dead in `other`.
    pub fn keep_only(&mut self, other: &Self) {
        self.patches.retain(|&key, patch| {
            for (row, theirs) in patch.iter_mut().zip(other.patch_at(corner_of(key))) {
                *row &= theirs;
            }
            **patch != [0; 64]
        });
    }
}

impl From<&Bitmap> for BitPlane {
    fn from(bitmap: &Bitmap) -> Self {
        let mut cells = Self::default();
        let area = bitmap.area();
        for top in area.rows().step_by(PATCH_SIDE as usize) {
            let rows: Vec<&[u64]> = (top..area.bottom().min(top + PATCH_SIDE)).map(|y| bitmap.row(y)).collect();
            for (index, x) in area.columns().step_by(64).enumerate() {
                let column: Patch = std::array::from_fn(|row| rows.get(row).map_or(0, |row| row[index]));
                cells.add_column(Point::new(x, top), &column[..rows.len()]);
            }
        }
        cells
    }
}

/// The live cells of a patch, row by row.
pub fn cells_of_patch(corner: Point, mut patch: Patch) -> impl Iterator<Item = Point> {
    let mut y = 0;
    std::iter::from_fn(move || {
        y += patch[y..].iter().position(|&row| row != 0)?;
        let x = patch[y].trailing_zeros();
        patch[y] &= patch[y] - 1;
        Some(corner + Point::new(x.into(), y as i64))
    })
}

/// The box of the set bits in up to 64 rows, whose leftmost cell is the lowest bit.
pub fn box_of<T: Copy + Into<u64>>(rows: &[T]) -> Option<Rect> {
    let columns: u64 = rows.iter().fold(0, |any: u64, &row: &T| any | row.into());
    let used: u64 = rows.iter().rfold(0, |any: u64, &row: &T| any << 1 | u64::from(row.into() != 0));
    let first = Point::new(columns.trailing_zeros().into(), used.trailing_zeros().into());
    Some(Rect::spanning(first, Point::new(columns.checked_ilog2()?.into(), used.ilog2().into())))
}

/// The columns and rows of the patches that `area` meets.
pub fn patch_range(area: Rect) -> Rect {
    let [first, last] = [area.corner(), area.last()].map(|at| Point::new(at.x >> 6, at.y >> 6));
    Rect::spanning(first, last)
}

/// The square of each patch that `area` meets.
pub fn patches_over(area: Rect) -> impl Iterator<Item = Rect> {
    patch_range(area).points().map(|at| Size::square(PATCH_SIDE).at(corner_of((at.y, at.x))))
}

fn key_of(at: Point) -> (i64, i64) {
    (at.y >> 6, at.x >> 6)
}

fn corner_of((row, column): (i64, i64)) -> Point {
    Point::new(column * PATCH_SIDE, row * PATCH_SIDE)
}
