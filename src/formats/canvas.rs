//! The canvas on which readers paint live cells. It takes little more memory than their text did, and refuses a pattern
//! as soon as that passes the limits.

use foldhash::HashSet;

use super::pattern::Pattern;
use super::preamble::Preamble;
use crate::error::Result;
use crate::life::{
    Areas, BitPlane, CellSource, Cells, MAX_CELLS, MOST_PLANES, Point, Rect, Size, low_bits, too_many_to_expand,
};

/// A run this long is kept as its two ends, so a few bytes of RLE cannot take gigabytes.
const LONG_RUN: i64 = 256;
/// The side of the squares by which the cost of scattered cells is counted.
const SQUARE: i64 = 256;

/// A stretch of cells within one row.
struct Stretch {
    start: Point,
    length: i64,
    /// The index of the stretch's first word in its sheet, or `None` if all its cells are alive.
    first_word: Option<u32>,
}

impl Stretch {
    fn area(&self) -> Rect {
        Size::new(self.length, 1).at(self.start)
    }
}

#[derive(Default)]
pub struct Canvas([Sheet; MOST_PLANES]);

impl Canvas {
    /// Puts a cell in state 1, or leaves it dead.
    #[inline]
    pub fn put(&mut self, at: Point, alive: bool) -> Result<()> {
        self.0[0].put_short_run(at, 1, alive)
    }

    #[inline]
    pub fn put_run(&mut self, start: Point, length: i64, state: u8) -> Result<()> {
        for digit in (1..u8::BITS - state.leading_zeros()).filter(|digit| state >> digit & 1 == 1) {
            self.0[digit as usize].put_run(start, length, true)?;
        }
        self.0[0].put_run(start, length, state % 2 == 1)
    }

    /// The bounding box of what has been painted.
    pub fn bounds(&mut self) -> Result<Option<Rect>> {
        for sheet in &mut self.0 {
            sheet.store_word()?;
        }
        Ok(self.0.iter().filter_map(|sheet| sheet.bounds).reduce(Rect::union))
    }

    /// Has the preamble settle the rule, and drops the cells' markings if the rule was flattened to two states.
    pub fn settle(&mut self, preamble: &mut Preamble) -> Result<()> {
        if preamble.settle()? {
            self.0[1..].fill_with(Sheet::default);
        }
        Ok(())
    }

    /// Returns the finished pattern, with the canvas's (0, 0) moved to `origin`.
    pub fn finish(mut self, origin: Point, mut preamble: Preamble) -> Result<Pattern> {
        self.settle(&mut preamble)?;
        let extent = self.bounds()?.map(|bounds| bounds.moved(origin));
        for Sheet { stretches, squares, .. } in &mut self.0 {
            stretches.sort_unstable_by_key(|stretch| std::cmp::Reverse(stretch.start.y));
            for stretch in stretches.iter_mut() {
                stretch.start = stretch.start + origin;
            }
            *squares = HashSet::default();
        }
        preamble.finish(Painted(self.0), extent)
    }
}

/// A sheet holds one binary digit of the states of all the cells.
#[derive(Default)]
struct Sheet {
    stretches: Vec<Stretch>,
    words: Vec<u64>,
    bounds: Option<Rect>,
    squares: HashSet<Point>,
    solid_cells: u64,
    /// Up to 64 cells from `word_start` that wait to be stored together, which is much faster.
    word: u64,
    word_start: Point,
}

impl Sheet {
    #[inline]
    fn put_run(&mut self, start: Point, length: i64, alive: bool) -> Result<()> {
        match length {
            ..64 => self.put_short_run(start, length, alive),
            _ if !alive => Ok(()),
            64..LONG_RUN => {
                for x in (0..length).step_by(32) {
                    self.put_short_run(start + Point::new(x, 0), (length - x).min(32), true)?;
                }
                Ok(())
            }
            _ => {
                self.store_word()?;
                self.stretches.push(Stretch { start, length, first_word: None });
                self.bounds = Size::new(length, 1).at(start).joined(self.bounds);
                self.solid_cells += length as u64;
                if self.solid_cells > MAX_CELLS { Err(too_many_to_expand()) } else { Ok(()) }
            }
        }
    }

    /// Paints a run of under 64 cells. It has no branch on `alive`, which no processor can predict in a soup.
    #[inline]
    fn put_short_run(&mut self, start: Point, length: i64, alive: bool) -> Result<()> {
        let cells = (u64::from(alive) << length) - u64::from(alive);
        let offset = start.x & 63;
        if self.word_start != Point::new(start.x - offset, start.y) {
            self.store_word()?;
            self.word_start = Point::new(start.x - offset, start.y);
        }
        self.word |= cells << offset;
        if offset + length > 64 {
            self.store_word()?;
            self.word = cells >> (64 - offset);
            self.word_start.x += 64;
        }
        Ok(())
    }

    fn store_word(&mut self) -> Result<()> {
        let word = std::mem::take(&mut self.word);
        let at = self.word_start;
        if word == 0 {
            return Ok(());
        }
        let [first, last] = [word.trailing_zeros(), word.ilog2()].map(|x| at + Point::new(x.into(), 0));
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
                let first_word: u32 = self.words.len().try_into().map_err(|_| too_many_to_expand())?;
                self.stretches.push(Stretch { start: at, length: 64, first_word: Some(first_word) });
            }
        }
        self.words.push(word);
        self.squares.insert(Point::new(at.x.div_euclid(SQUARE), at.y.div_euclid(SQUARE)));
        if self.squares.len() as u64 > MAX_CELLS / (SQUARE * SQUARE) as u64 {
            return Err(too_many_to_expand());
        }
        Ok(())
    }

    /// The words of a stretch, each with its first cell.
    fn words_of<'a>(&'a self, stretch: &'a Stretch) -> impl Iterator<Item = (Point, u64)> + 'a {
        (0..).zip((0..stretch.length).step_by(64)).map(|(index, x)| {
            let word =
                stretch.first_word.map_or(low_bits(stretch.length - x), |first| self.words[first as usize + index]);
            (stretch.start + Point::new(x, 0), word)
        })
    }

    /// The part of a stretch from its first live cell to its last.
    fn live_part(&self, stretch: &Stretch) -> Rect {
        let Some(first) = stretch.first_word else { return stretch.area() };
        let words: &[u64] = &self.words[first as usize..][..stretch.length as usize / 64];
        let before = words[0].trailing_zeros();
        let after = words[words.len() - 1].leading_zeros();
        let start = stretch.start + Point::new(before.into(), 0);
        Rect::spanning(start, stretch.area().last() - Point::new(after.into(), 0))
    }
}

/// The cells of a finished canvas, to be taken in bands. In each sheet the topmost stretch is last.
struct Painted([Sheet; MOST_PLANES]);

impl CellSource for Painted {
    fn next_band(&mut self) -> Result<Option<Cells>> {
        let mut band: [BitPlane; MOST_PLANES] = Default::default();
        while band.iter().map(BitPlane::bytes).sum::<u64>() < 1 << 22
            && let Some(row) = self.0.iter().filter_map(|sheet| Some(sheet.stretches.last()?.start.y >> 6)).min()
        {
            for (sheet, plane) in self.0.iter_mut().zip(&mut band) {
                while let Some(stretch) = sheet.stretches.pop_if(|next| next.start.y >> 6 == row) {
                    for (at, word) in sheet.words_of(&stretch) {
                        plane.add_column(at, &[word]);
                    }
                }
            }
        }
        Cells::from_planes(band).next_band()
    }

    fn outline(&self) -> Areas<'_> {
        Box::new(self.0.iter().flat_map(|sheet| sheet.stretches.iter().rev().map(|stretch| sheet.live_part(stretch))))
    }
}
