//! Where readers paint live cells. It refuses a pattern as soon as it passes the limits.

use super::Pattern;
use super::limits::check_size;
use super::preamble::Preamble;
use crate::error::Result;
use crate::life::{Bitmap, CellSource, Cells, Point, Rect};

/// A run this long is kept as its two ends, so a few bytes of RLE cannot take gigabytes.
const LONG_RUN: i64 = 256;

#[derive(Default)]
pub(super) struct Canvas {
    cells: Cells,
    /// Each one row high, from the top down.
    long_runs: Vec<Rect>,
    bounds: Option<Rect>,
    /// Up to 64 cells from `word_start` that wait to be stored together, which is much faster.
    word: u64,
    word_start: Point,
    offset: Point,
}

impl Canvas {
    /// Brings a cell to life, or leaves it dead.
    #[inline]
    pub fn put(&mut self, at: Point, alive: bool) -> Result<()> {
        self.put_short_run(at, 1, alive)
    }

    /// Like [`Self::put`] for `length` cells. Runs must come from the top down.
    #[inline]
    pub fn put_run(&mut self, start: Point, length: i64, alive: bool) -> Result<()> {
        if length < 64 {
            self.put_short_run(start, length, alive)
        } else if alive {
            self.add_run(start, length)
        } else {
            Ok(())
        }
    }

    /// Has no branch on `alive`, which in a soup no processor can predict.
    #[inline]
    fn put_short_run(&mut self, start: Point, length: i64, alive: bool) -> Result<()> {
        if start.y != self.word_start.y || !(0..=64 - length).contains(&(start.x - self.word_start.x)) {
            self.store_word()?;
            self.word_start = start;
        }
        self.word |= ((u64::from(alive) << length) - u64::from(alive)) << (start.x - self.word_start.x);
        Ok(())
    }

    fn add_run(&mut self, start: Point, length: i64) -> Result<()> {
        let run: Rect = Rect::new(start.x, start.y, length, 1);
        self.include(run)?;
        if length < LONG_RUN {
            self.cells.add_run(start, length);
        } else {
            self.long_runs.push(run);
        }
        Ok(())
    }

    fn store_word(&mut self) -> Result<()> {
        let word: u64 = std::mem::take(&mut self.word);
        if word != 0 {
            let (first, last): (i64, i64) = (word.trailing_zeros().into(), word.ilog2().into());
            self.include(Rect::new(self.word_start.x + first, self.word_start.y, last + 1 - first, 1))?;
            self.cells.add_word(self.word_start, word);
        }
        Ok(())
    }

    fn include(&mut self, area: Rect) -> Result<()> {
        let bounds: Rect = self.bounds.map_or(area, |bounds: Rect| bounds.union(area));
        self.bounds = Some(bounds);
        check_size(bounds.size())
    }

    /// The bounding box of what has been painted.
    pub fn bounds(&mut self) -> Result<Option<Rect>> {
        self.store_word()?;
        Ok(self.bounds)
    }

    /// The pattern, with the canvas's (0, 0) moved to `origin`.
    pub fn finish(mut self, origin: Point, preamble: Preamble) -> Result<Pattern> {
        let extent: Option<Rect> = self.bounds()?.map(|bounds: Rect| bounds.moved(origin));
        self.offset = origin;
        preamble.finish(self, extent)
    }
}

impl CellSource for Canvas {
    fn read(&mut self, area: Rect) -> Result<Bitmap> {
        let area: Rect = area.moved(Point::ZERO - self.offset);
        let mut bitmap: Bitmap = self.cells.bitmap(area);
        let row_start = |y: i64| -> usize { self.long_runs.partition_point(|run: &Rect| run.y < y) };
        let runs: &[Rect] = &self.long_runs[row_start(area.y)..row_start(area.bottom())];
        for run in runs.iter().filter_map(|run: &Rect| run.intersection(area)) {
            for x in run.columns().step_by(64) {
                bitmap.put_word(Point::new(x, run.y), u64::MAX, u64::MAX >> (64 - (run.right() - x).min(64)));
            }
        }
        Ok(bitmap.moved(self.offset))
    }
}
