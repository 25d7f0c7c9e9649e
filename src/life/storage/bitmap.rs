//! A dense rectangle of cells at one bit each.

use std::ops::Range;

use crate::life::geometry::{Point, Rect};

/// A rectangle of cells. Each row is padded with zeros to whole words, with its leftmost cell in the lowest bit.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bitmap {
    area: Rect,
    words: Vec<u64>,
}

impl Bitmap {
    pub fn empty(area: Rect) -> Self {
        Self { area, words: vec![0; (area.width as usize).div_ceil(64) * area.height as usize] }
    }

    /// Builds a bitmap from `word_at`, which gives the 64 cells that start at a point.
    pub fn from_words(area: Rect, mut word_at: impl FnMut(Point) -> u64) -> Self {
        let mut words: Vec<u64> = Vec::with_capacity((area.width as usize).div_ceil(64) * area.height as usize);
        for y in area.rows() {
            let columns = area.columns().step_by(64);
            words.extend(columns.map(|x| word_at(Point::new(x, y)) & low_bits(area.right() - x)));
        }
        Self { area, words }
    }

    pub fn area(&self) -> Rect {
        self.area
    }

    fn row_range(&self, y: i64) -> Range<usize> {
        let pitch = (self.area.width as usize).div_ceil(64);
        let start = (y - self.area.y) as usize * pitch;
        start..start + pitch
    }

    pub fn row(&self, y: i64) -> &[u64] {
        &self.words[self.row_range(y)]
    }

    /// Brings to life the set bits of some words, which lie one below another from `start`.
    pub fn add_column(&mut self, start: Point, words: &[u64]) {
        let rows = start.y.max(self.area.y)..(start.y + words.len() as i64).min(self.area.bottom());
        let offset = start.x - self.area.x;
        let pitch = (self.area.width as usize).div_ceil(64);
        let within = low_bits(self.area.right() - start.x);
        let shift = offset & 63;
        for (column, mask) in [(offset >> 6, !low_bits(shift)), ((offset >> 6) + 1, low_bits(shift))] {
            if mask != 0 && (0..pitch as i64).contains(&column) {
                for y in rows.clone() {
                    let word = (words[(y - start.y) as usize] & within).rotate_left(shift as u32);
                    self.words[(y - self.area.y) as usize * pitch + column as usize] |= word & mask;
                }
            }
        }
    }

    /// Replaces those of the 64 cells from `start` that are in `mask` and in the area.
    pub fn put_word(&mut self, start: Point, cells: u64, mask: u64) {
        if !self.area.rows().contains(&start.y) {
            return;
        }
        let offset = start.x - self.area.x;
        let mask = u128::from(mask & low_bits(self.area.right() - start.x)) << (offset & 63);
        let cells = u128::from(cells) << (offset & 63) & mask;
        let range = self.row_range(start.y);
        for half in 0..2 {
            if let Some(word) = self.words[range.clone()].get_mut(((offset >> 6) + half) as usize) {
                *word = *word & !(mask >> (64 * half)) as u64 | (cells >> (64 * half)) as u64;
            }
        }
    }

    pub fn from_fn(area: Rect, mut is_alive: impl FnMut(Point) -> bool) -> Self {
        let mut bitmap = Self::empty(area);
        for point in area.points().filter(|&point| is_alive(point)) {
            bitmap.set(point, true);
        }
        bitmap
    }

    /// Whether a cell is alive. Cells outside the area are dead.
    pub fn get(&self, point: Point) -> bool {
        self.word_at(point) & 1 == 1
    }

    /// The 64 cells from `start` rightward. Cells outside the area are dead.
    pub fn word_at(&self, start: Point) -> u64 {
        if !self.area.rows().contains(&start.y) {
            return 0;
        }
        let row = self.row(start.y);
        let offset = start.x - self.area.x;
        let word = |index: i64| -> u128 { row.get(index as usize).map_or(0, |&word| word.into()) };
        ((word((offset >> 6) + 1) << 64 | word(offset >> 6)) >> (offset & 63)) as u64
    }

    pub fn set(&mut self, point: Point, alive: bool) {
        self.put_word(point, u64::from(alive), 1);
    }
}

/// A word with its lowest `count` bits set; any count is allowed.
pub fn low_bits(count: i64) -> u64 {
    ((1_u128 << count.clamp(0, 64)) - 1) as u64
}

/// Tests keep whole boards as bitmaps, as an oracle that shares nothing with [`super::Cells`].
#[cfg(test)]
impl Bitmap {
    pub fn moved(mut self, by: Point) -> Self {
        self.area = self.area.moved(by);
        self
    }

    pub fn is_blank(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    /// The cells of another area; those that this bitmap lacks are dead.
    pub fn cropped(&self, area: Rect) -> Self {
        Self::from_words(area, |start| self.word_at(start))
    }

    /// Replaces the cells that `other` covers.
    pub fn overwrite(&mut self, other: &Self) {
        let Some(shared) = self.area.intersection(other.area) else { return };
        for y in shared.rows() {
            for x in shared.columns().step_by(64) {
                let start = Point::new(x, y);
                self.put_word(start, other.word_at(start), low_bits(shared.right() - x));
            }
        }
    }

    pub fn live_cells(&self) -> impl Iterator<Item = Point> {
        self.area.points().filter(|&at| self.get(at))
    }

    pub fn summary(&self) -> super::region::Summary {
        super::region::Summary::of(
            self.live_cells().map(|at| super::region::Region { area: Rect::spanning(at, at), population: 1 }),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::soup::Soup;

    #[test]
    fn cropping_and_overwriting_agree_with_single_cells_at_every_alignment() {
        let below = Soup::new(0.5, 1);
        let above = Soup::new(0.5, 2);
        let area = Rect::new(-70, -2, 200, 4);
        for x in -140..140 {
            let patch = Rect::new(x, -3, 67, 3);
            let mut bitmap = below.bitmap(area);
            assert_eq!(bitmap.cropped(patch), Bitmap::from_fn(patch, |p| area.contains(p) && below.is_alive(p)));
            bitmap.overwrite(&above.bitmap(patch));
            assert_eq!(bitmap, Bitmap::from_fn(area, |p| if patch.contains(p) { &above } else { &below }.is_alive(p)));
        }
    }
}
