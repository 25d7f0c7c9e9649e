//! Edits. Each reads and writes only the cells that it touches.

use super::history::{Change, Event};
use super::paint::{Paint, bitmap_bytes};
use super::running::Goal;
use super::{Document, Transform};
use crate::error::{Error, Result};
use crate::life::{Bitmap, CellSource, Grid, Point, Rect, Rule, Size, Soup};

/// The largest piece that is copied, turned or pasted, and the largest edit kept for a quick undo.
const LARGEST_PIECE: Size = Size::square(16_384);
/// A stroke is painted in stretches of this many cells, so that a long one touches little.
const STRETCH: usize = 128;

pub struct Stroke {
    last: Point,
    alive: bool,
    /// Whether its event is in the history yet.
    recorded: bool,
}

impl Document {
    /// Refuses a rectangle that is too large to hold in one piece.
    pub fn admit_piece(size: Size) -> Result<()> {
        if bitmap_bytes(size) > bitmap_bytes(LARGEST_PIECE) {
            return Err(Error::TooLarge(format!(
                "{size} is too large to copy, turn or paste; the limit is the area of {LARGEST_PIECE}"
            )));
        }
        Ok(())
    }

    /// The part of `area` that is not beyond a bounded edge.
    pub(super) fn on_board(&self, area: Rect) -> Option<Rect> {
        let (grid, board): (Grid, Rect) = (self.universe.grid(), self.universe.area());
        area.intersection(grid.area_over(area.union(board)))
    }

    fn selected(&self) -> Result<Rect> {
        self.selection.ok_or_else(|| Error::Input("select some cells first".to_owned()))
    }

    pub fn copy_selection(&mut self) -> Result<Bitmap> {
        let area: Rect = self.selected()?;
        Self::admit_piece(area.size())?;
        self.universe.read(area)
    }

    /// Makes a change, and returns what undoes it if that is small enough to keep.
    fn paint(&mut self, paints: Vec<Paint>) -> Result<(Vec<Paint>, Option<Vec<Paint>>)> {
        // An edit is to the generation on show, so any journey ends here.
        if matches!(self.goal, Goal::Reach { .. }) {
            self.stop();
        }
        let mut reverse: Option<Vec<Paint>> = Some(Vec::new());
        for paint in &paints {
            // Growing first means that a refusal leaves the board as it was.
            if !matches!(paint, Paint::Soup(_, Soup { threshold: 0, .. })) {
                self.universe.reserve(paint.area())?;
            }
            reverse = reverse.filter(|_| Self::admit_piece(paint.area().size()).is_ok());
            if let Some(reverse) = &mut reverse {
                reverse.push(Paint::clear(paint.area()));
                reverse.extend(Paint::capture(&mut self.universe, paint.area())?);
            }
        }
        self.changes += 1;
        paints.iter().try_for_each(|paint: &Paint| paint.apply(&mut self.universe))?;
        Ok((paints, reverse))
    }

    fn edit(&mut self, paints: Vec<Paint>) -> Result<()> {
        self.stroke = None;
        let (paints, reverse): (Vec<Paint>, Option<Vec<Paint>>) = self.paint(paints)?;
        self.record(Change::Cells(paints), reverse.map(Change::Cells))
    }

    pub(super) fn set_rule(&mut self, rule: Rule) -> Result<()> {
        let old: Rule = self.universe.rule();
        if rule == old {
            return Ok(());
        }
        if !self.is_running() {
            self.stop();
        }
        self.stroke = None;
        self.perform(&Change::Rule(rule))?;
        self.record(Change::Rule(rule), Some(Change::Rule(old)))
    }

    pub(super) fn fill_selection(&mut self, soup: Soup) -> Result<()> {
        self.edit(vec![Paint::Soup(self.selected()?, soup)])
    }

    pub(super) fn reseed(&mut self, area: Rect, soup: Soup) -> Result<()> {
        let Some(area) = self.on_board(area) else { return Ok(()) };
        let was_saved: bool = !self.has_unsaved_edits();
        self.edit(vec![Paint::Soup(area, soup)])?;
        if was_saved {
            self.saved_edit = self.last_edit();
        }
        Ok(())
    }

    fn require_on_board(&self, cells: &Bitmap) -> Result<()> {
        match cells.census().bounds {
            Some(live) if self.on_board(live) != Some(live) => {
                Err(Error::Input("some cells would fall outside the board".to_owned()))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn transform_selection(&mut self, transform: Transform) -> Result<()> {
        let old: Bitmap = self.copy_selection()?;
        let new: Bitmap = transform.apply(&old);
        self.require_on_board(&new)?;
        let selection: Option<Rect> = self.on_board(new.area());
        // A turned selection may reach over other cells, which it joins and does not erase.
        let mut merged: Bitmap = self.universe.read(new.area())?;
        merged.overwrite(&old.area().intersection(new.area()).map(Bitmap::empty).unwrap_or_default());
        self.edit(vec![Paint::clear(old.area()), Paint::Cells(union(&merged, &new))])?;
        self.selection = selection;
        Ok(())
    }

    pub(super) fn place(&mut self, cells: &Bitmap) -> Result<()> {
        self.require_on_board(cells)?;
        let merged: Bitmap = union(&self.universe.read(cells.area())?, cells);
        self.edit(vec![Paint::Cells(merged)])?;
        self.selection = self.on_board(cells.area());
        Ok(())
    }

    pub(super) fn begin_stroke(&mut self, cell: Point) -> Result<()> {
        let alive: bool = self.universe.read(Rect::spanning(cell, cell))?.is_blank();
        self.stroke = Some(Stroke { last: cell, alive, recorded: false });
        self.stroke_to(cell)
    }

    /// Paints a line from the last cell, however far the pointer jumped. A whole stroke is one event.
    pub(super) fn stroke_to(&mut self, cell: Point) -> Result<()> {
        let Some(Stroke { last, alive, recorded }) = self.stroke else { return Ok(()) };
        if recorded && last == cell {
            return Ok(());
        }
        if let Some(span) = self.on_board(Rect::spanning(last, cell)).filter(|_| alive) {
            self.universe.reserve(span)?;
        }
        let board: Rect = self.universe.area();
        let mut cells = line(last, cell).filter(|&at: &Point| board.contains(at)).peekable();
        self.stroke = Some(Stroke { last: cell, alive, recorded: recorded || cells.peek().is_some() });
        let mut first: bool = !recorded;
        while cells.peek().is_some() {
            let stretch: Vec<Point> = cells.by_ref().take(STRETCH).collect();
            let mut patch: Bitmap = self.universe.read(Rect::spanning(stretch[0], stretch[stretch.len() - 1]))?;
            stretch.iter().for_each(|&at: &Point| patch.set(at, alive));
            let (paints, reverse): (Vec<Paint>, Option<Vec<Paint>>) = self.paint(vec![Paint::Cells(patch)])?;
            match self.history.events.last_mut() {
                Some(Event { change: Change::Cells(so_far), reverse: Some(Change::Cells(back)), .. }) if !first => {
                    so_far.extend(paints);
                    back.splice(..0, reverse.unwrap_or_default());
                }
                _ => self.record(Change::Cells(paints), reverse.map(Change::Cells))?,
            }
            first = false;
        }
        Ok(())
    }
}

fn union(a: &Bitmap, b: &Bitmap) -> Bitmap {
    Bitmap::from_words(a.area(), |start: Point| a.word_at(start) | b.word_at(start))
}

/// The cells from one to another, each touching the last.
fn line(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let span: Point = to - from;
    let steps: i64 = span.x.abs().max(span.y.abs());
    let part =
        move |length: i64, step: i64| -> i64 { (length as f64 * step as f64 / steps.max(1) as f64).round() as i64 };
    (0..=steps).map(move |step: i64| from + Point::new(part(span.x, step), part(span.y, step)))
}
