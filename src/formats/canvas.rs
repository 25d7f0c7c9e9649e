//! Where readers paint live cells. It takes little more memory than their text did, and refuses a
//! pattern as soon as it passes the limits.

use super::Pattern;
use super::limits::{MAX_CELLS, too_many};
use super::preamble::Preamble;
use crate::error::Result;
use crate::life::{Areas, CellSource, Cells, Point, Rect, Size, low_bits};
use foldhash::HashSet;

/// A run this long is kept as its two ends, so a few bytes of RLE cannot take gigabytes.
const LONG_RUN: i64 = 256;
/// The side of the squares by which the cost of scattered cells is counted.
const SQUARE: i64 = 256;

/// Cells of one row.
struct Stretch {
    start: Point,
    length: i64,
    /// Where its cells are among the canvas's words. Without any, all of them live.
    first_word: Option<u32>,
}

impl Stretch {
    fn area(&self) -> Rect {
        Size::new(self.length, 1).at(self.start)
    }
}

#[derive(Default)]
pub(super) struct Canvas {
    stretches: Vec<Stretch>,
    words: Vec<u64>,
    bounds: Option<Rect>,
    squares: HashSet<Point>,
    solid_cells: u64,
    /// Up to 64 cells from `word_start` that wait to be stored together, which is much faster.
    word: u64,
    word_start: Point,
}

impl Canvas {
    /// Brings a cell to life, or leaves it dead.
    #[inline]
    pub fn put(&mut self, at: Point, alive: bool) -> Result<()> {
        self.put_short_run(at, 1, alive)
    }

    /// Like [`Self::put`] for `length` cells.
    #[inline]
    pub fn put_run(&mut self, start: Point, length: i64, alive: bool) -> Result<()> {
        match length {
            ..64 => self.put_short_run(start, length, alive),
            _ if !alive => Ok(()),
            64..LONG_RUN => (0..length)
                .step_by(32)
                .try_for_each(|x| self.put_short_run(start + Point::new(x, 0), (length - x).min(32), true)),
            _ => {
                self.store_word()?;
                self.stretches.push(Stretch { start, length, first_word: None });
                self.bounds = Size::new(length, 1).at(start).joined(self.bounds);
                self.solid_cells += length as u64;
                if self.solid_cells > MAX_CELLS { Err(too_many()) } else { Ok(()) }
            }
        }
    }

    /// Has no branch on `alive`, which in a soup no processor can predict.
    #[inline]
    fn put_short_run(&mut self, start: Point, length: i64, alive: bool) -> Result<()> {
        let (cells, offset): (u64, i64) = ((u64::from(alive) << length) - u64::from(alive), start.x & 63);
        if self.word_start != Point::new(start.x - offset, start.y) {
            self.store_word()?;
            self.word_start = Point::new(start.x - offset, start.y);
        }
        self.word |= cells << offset;
        if offset + length > 64 {
            self.store_word()?;
            (self.word, self.word_start.x) = (cells >> (64 - offset), self.word_start.x + 64);
        }
        Ok(())
    }

    fn store_word(&mut self) -> Result<()> {
        let (word, at): (u64, Point) = (std::mem::take(&mut self.word), self.word_start);
        if word == 0 {
            return Ok(());
        }
        let [first, last]: [Point; 2] =
            [word.trailing_zeros(), word.ilog2()].map(|x: u32| at + Point::new(x.into(), 0));
        self.bounds = Rect::spanning(first, last).joined(self.bounds);
        let is_near = |last: &&mut Stretch| {
            last.first_word.is_some()
                && last.start.y == at.y
                && (0..=SQUARE).contains(&(at.x - last.start.x - last.length))
        };
        match self.stretches.last_mut().filter(is_near) {
            Some(last) => {
                self.words.resize(self.words.len() + (at.x - last.start.x - last.length) as usize / 64, 0);
                last.length = at.x + 64 - last.start.x;
            }
            None => {
                let first_word: u32 = self.words.len().try_into().map_err(|_| too_many())?;
                self.stretches.push(Stretch { start: at, length: 64, first_word: Some(first_word) });
            }
        }
        self.words.push(word);
        self.squares.insert(Point::new(at.x.div_euclid(SQUARE), at.y.div_euclid(SQUARE)));
        if self.squares.len() as u64 > MAX_CELLS / (SQUARE * SQUARE) as u64 { Err(too_many()) } else { Ok(()) }
    }

    /// The bounding box of what has been painted.
    pub fn bounds(&mut self) -> Result<Option<Rect>> {
        self.store_word()?;
        Ok(self.bounds)
    }

    /// The pattern, with the canvas's (0, 0) moved to `origin`.
    pub fn finish(mut self, origin: Point, preamble: Preamble) -> Result<Pattern> {
        let extent: Option<Rect> = self.bounds()?.map(|bounds: Rect| bounds.moved(origin));
        self.stretches.sort_unstable_by_key(|stretch: &Stretch| std::cmp::Reverse(stretch.start.y));
        self.stretches.iter_mut().for_each(|stretch: &mut Stretch| stretch.start = stretch.start + origin);
        preamble.finish(Painted { stretches: self.stretches, words: self.words }, extent)
    }
}

struct Painted {
    /// The topmost is last.
    stretches: Vec<Stretch>,
    words: Vec<u64>,
}

impl Painted {
    /// The words of a stretch, each with its first cell.
    fn words_of<'a>(&'a self, stretch: &'a Stretch) -> impl Iterator<Item = (Point, u64)> + 'a {
        (0..).zip((0..stretch.length).step_by(64)).map(|(index, x): (usize, i64)| {
            let word: u64 =
                stretch.first_word.map_or(low_bits(stretch.length - x), |first| self.words[first as usize + index]);
            (stretch.start + Point::new(x, 0), word)
        })
    }
}

impl CellSource for Painted {
    fn next_band(&mut self) -> Result<Option<Cells>> {
        let (mut band, mut row): (Cells, i64) = (Cells::default(), 0);
        while let Some(stretch) = self.stretches.pop_if(|next| band.bytes() < 1 << 22 || next.start.y >> 6 == row) {
            self.words_of(&stretch).for_each(|(at, word)| band.add_column(at, &[word]));
            row = stretch.start.y >> 6;
        }
        band.next_band()
    }

    fn outline(&self) -> Areas<'_> {
        Box::new(self.stretches.iter().rev().map(|stretch: &Stretch| match stretch.first_word {
            Some(first) => {
                let words: &[u64] = &self.words[first as usize..][..stretch.length as usize / 64];
                let (before, after): (u32, u32) = (words[0].trailing_zeros(), words[words.len() - 1].leading_zeros());
                Rect::spanning(
                    stretch.start + Point::new(before.into(), 0),
                    stretch.area().last() - Point::new(after.into(), 0),
                )
            }
            None => stretch.area(),
        }))
    }
}
