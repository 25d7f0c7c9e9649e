//! What an edit paints. Each reads only the cells that it touches.

use super::Transform;
use super::paint::{Paint, bitmap_bytes};
use crate::error::{Error, Result};
use crate::life::{Bitmap, CellSource, Grid, Point, Rect, Size, Soup};
use crate::simulation::Universe;

/// The largest piece that is copied, turned or pasted, and the largest edit kept for a quick undo.
const LARGEST_PIECE: Size = Size::square(16_384);
/// A stroke is painted in stretches of this many cells, so that a long one touches little.
const STRETCH: usize = 128;

/// Refuses a rectangle that is too large to hold in one piece.
pub fn admit_piece(size: Size) -> Result<()> {
    if bitmap_bytes(size) > bitmap_bytes(LARGEST_PIECE) {
        return Err(Error::TooLarge(format!(
            "{size} is too large to copy, turn or paste; the limit is the area of {LARGEST_PIECE}"
        )));
    }
    Ok(())
}

/// The part of `area` that is not beyond an edge.
pub fn on_board(grid: Grid, area: Rect) -> Option<Rect> {
    area.intersection(grid.area_over(Rect::PLANE))
}

pub fn require_on_board(grid: Grid, cells: &Bitmap) -> Result<()> {
    match cells.census().bounds {
        Some(live) if on_board(grid, live) != Some(live) => {
            Err(Error::Input("some cells would fall outside the board".to_owned()))
        }
        _ => Ok(()),
    }
}

/// Makes room for some paints, so that a refusal leaves the board as it was, and returns what
/// undoes them if that is small enough to keep.
pub fn prepare(universe: &mut Universe, paints: &[Paint]) -> Result<Option<Vec<Paint>>> {
    let mut reverse: Option<Vec<Paint>> = Some(Vec::new());
    for paint in paints {
        if !matches!(paint, Paint::Soup(_, Soup { threshold: 0, .. })) {
            universe.reserve(paint.area())?;
        }
        reverse = reverse.filter(|_| admit_piece(paint.area().size()).is_ok());
        if let Some(reverse) = &mut reverse {
            reverse.push(Paint::clear(paint.area()));
            reverse.extend(Paint::capture(universe, paint.area())?);
        }
    }
    Ok(reverse)
}

/// The paints that turn or flip an area, and where it then lies.
pub fn transformed(universe: &mut Universe, area: Rect, transform: Transform) -> Result<(Vec<Paint>, Rect)> {
    admit_piece(area.size())?;
    let new: Bitmap = transform.apply(&universe.read(area)?);
    require_on_board(universe.grid(), &new)?;
    // A turned selection may reach over other cells, which it joins and does not erase.
    let mut merged: Bitmap = universe.read(new.area())?;
    merged.overwrite(&area.intersection(new.area()).map(Bitmap::empty).unwrap_or_default());
    Ok((vec![Paint::clear(area), Paint::Cells(union(&merged, &new))], new.area()))
}

pub fn placed(universe: &mut Universe, cells: &Bitmap) -> Result<Vec<Paint>> {
    Ok(vec![Paint::Cells(union(&universe.read(cells.area())?, cells))])
}

pub struct Stroke {
    last: Point,
    alive: bool,
    pub has_painted: bool,
}

impl Stroke {
    /// It erases if its first cell is alive, and draws otherwise.
    pub fn begin(universe: &mut Universe, cell: Point) -> Result<Self> {
        Ok(Self { last: cell, alive: universe.read(Rect::spanning(cell, cell))?.is_blank(), has_painted: false })
    }

    /// The paints of a line from the last cell, however far the pointer jumped.
    pub fn extend(&mut self, universe: &mut Universe, cell: Point) -> Result<Vec<Paint>> {
        let (from, grid): (Point, Grid) = (std::mem::replace(&mut self.last, cell), universe.grid());
        let cells = line(from, cell).skip(self.has_painted.into());
        let cells: Vec<Point> = cells.filter(|&at: &Point| on_board(grid, Rect::spanning(at, at)).is_some()).collect();
        let paint = |stretch: &[Point]| -> Result<Paint> {
            let mut patch: Bitmap = universe.read(Rect::spanning(stretch[0], stretch[stretch.len() - 1]))?;
            stretch.iter().for_each(|&at: &Point| patch.set(at, self.alive));
            Ok(Paint::Cells(patch))
        };
        cells.chunks(STRETCH).map(paint).collect()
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
