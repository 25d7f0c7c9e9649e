//! Live cells anywhere on the plane, as a file describes them before there is a board.

use super::bitmap::low_bits;
use super::{Bitmap, Point, Rect};
use crate::error::Result;
use std::collections::BTreeMap;

/// How many cells are alive, and the smallest rectangle around them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Census {
    pub population: u64,
    pub bounds: Option<Rect>,
}

impl Census {
    /// Whether the cells are many and close, so that a bit for each is quicker and smaller than RLE.
    pub fn is_dense(self) -> bool {
        self.population > 1 << 24 && self.bounds.is_some_and(|area: Rect| area.size().cells() / 64 < self.population)
    }
}

/// Anything that yields its cells a chunk at a time, so that nobody has to hold a huge board.
/// Callers ask for chunks from the top down, since a source may be a stream.
pub trait CellSource {
    fn read(&mut self, area: Rect) -> Result<Bitmap>;

    /// What a stream has found to warn of, once it has been read to its end.
    fn warning(&self) -> Option<String> {
        None
    }
}

impl CellSource for Bitmap {
    fn read(&mut self, area: Rect) -> Result<Bitmap> {
        Ok(self.cropped(area))
    }
}

const PATCH_ROWS: i64 = 64;

/// A sparse set of live cells: a bit a cell in each 64 × 64 patch that has any.
#[derive(Clone, Debug, Default)]
pub struct Cells {
    /// Indices into `patches`, by patch row and patch column.
    index: BTreeMap<(i64, i64), usize>,
    patches: Vec<[u64; PATCH_ROWS as usize]>,
    /// The patch written last, which is nearly always the one written next.
    recent: Option<((i64, i64), usize)>,
}

impl Cells {
    /// Brings `length` cells to life, from `start` rightward.
    pub fn add_run(&mut self, start: Point, length: i64) {
        for done in (0..length).step_by(64) {
            self.add_word(start + Point::new(done, 0), low_bits(length - done));
        }
    }

    /// Brings to life the set bits of `cells`, the lowest at `start`.
    pub fn add_word(&mut self, start: Point, cells: u64) {
        if cells == 0 {
            return;
        }
        let Point { x, y } = start;
        let spread: u128 = u128::from(cells) << (x & 63);
        for (column, word) in [(x >> 6, spread as u64), ((x >> 6) + 1, (spread >> 64) as u64)] {
            if word != 0 {
                let patch: usize = self.patch_at((y.div_euclid(PATCH_ROWS), column));
                self.patches[patch][y.rem_euclid(PATCH_ROWS) as usize] |= word;
            }
        }
    }

    fn patch_at(&mut self, key: (i64, i64)) -> usize {
        if let Some((recent, patch)) = self.recent
            && recent == key
        {
            return patch;
        }
        let patch: usize = *self.index.entry(key).or_insert(self.patches.len());
        if patch == self.patches.len() {
            self.patches.push([0; PATCH_ROWS as usize]);
        }
        self.recent = Some((key, patch));
        patch
    }

    pub fn bitmap(&self, area: Rect) -> Bitmap {
        let mut bitmap: Bitmap = Bitmap::empty(area);
        let (top, bottom): (i64, i64) = (area.y.div_euclid(PATCH_ROWS), area.bottom().div_euclid(PATCH_ROWS));
        for (&(row, column), &patch) in self.index.range((top, i64::MIN)..=(bottom, i64::MAX)) {
            for (y, &word) in (row * PATCH_ROWS..).zip(&self.patches[patch]).filter(|(_, word)| **word != 0) {
                bitmap.put_word(Point::new(column * 64, y), word, word);
            }
        }
        bitmap
    }
}

impl CellSource for Cells {
    fn read(&mut self, area: Rect) -> Result<Bitmap> {
        Ok(self.bitmap(area))
    }
}
