//! What an edit paints, and what undoes it. Each reads only the cells that it touches.

use super::Command;
use super::fetch::Fetch;
use crate::error::{Error, Result};
use crate::life::{Cells, Grid, Piece, Point, Rect};
use crate::simulation::Universe;
use crate::world::Paint;
use std::sync::Arc;
use std::task::Poll;

/// The largest piece that is copied, turned or pasted: a full square of 16,384, however it lies.
/// An edit that covers more than two of these keeps no reverse.
pub const MOST_PATCHES: u64 = 257 * 257;
/// What lies under a stroke is read in stretches of this many cells, so that a long one touches little.
const STRETCH: usize = 128;
const LONGEST_JUMP: i64 = 1 << 18;

pub fn too_large_a_piece() -> Error {
    let cause: &str =
        "that is too large to copy, turn or paste; the limit is live parts with the area of 16,384 × 16,384";
    Error::TooLarge(cause.to_owned())
}

pub fn require_on_board(grid: Grid, cells: &Cells) -> Result<()> {
    match cells.summary().bounds {
        Some(live) if !grid.area().encloses(live) => {
            Err(Error::Input("some cells would fall outside the board".to_owned()))
        }
        _ => Ok(()),
    }
}

/// An edit that is ready to be made.
#[derive(Default)]
pub struct Draft {
    pub paints: Vec<Paint>,
    pub reverse: Option<Vec<Paint>>,
    /// Whether it is undone together with the edit before.
    pub continues: bool,
    pub selects: Option<Rect>,
}

struct Stroke {
    last: Point,
    /// 0 erases.
    state: u8,
    has_painted: bool,
}

#[derive(Default)]
pub struct Editor {
    stroke: Option<Stroke>,
    fetch: Option<Fetch>,
}

impl Editor {
    pub fn is_stroking(&self) -> bool {
        self.stroke.is_some()
    }

    pub fn end_stroke(&mut self) {
        self.stroke = None;
    }

    /// Works for a moment on a command that paints, and must be given the same one until it is ready.
    pub fn draft(&mut self, command: &Command, selection: Option<Rect>, universe: &Universe) -> Result<Poll<Draft>> {
        let grid: Grid = universe.grid();
        let mut fetch: Fetch = match self.fetch.take() {
            Some(fetch) => fetch,
            None => Fetch::new(self.touched_by(command, selection, grid)?, 2 * MOST_PATCHES),
        };
        let Poll::Ready(before) = fetch.work(universe)? else {
            self.fetch = Some(fetch);
            return Ok(Poll::Pending);
        };
        let mut draft: Draft = match *command {
            Command::BeginStroke(cell, state) => {
                let state: u8 = state.min((universe.rule().states() - 1) as u8);
                let erases: bool = before.as_ref().is_some_and(|cells| cells.state_at(cell) == state);
                self.stroke = Some(Stroke { last: cell, state: if erases { 0 } else { state }, has_painted: false });
                self.extend_stroke(cell, grid)
            }
            Command::StrokeTo(cell) => self.extend_stroke(cell, grid),
            Command::Place(ref piece) if piece.cells.has_states_from(universe.rule().states()) => {
                return Err(Error::Input("those cells have states that the board's rule lacks".to_owned()));
            }
            _ => {
                self.end_stroke();
                draft_of(command, selection, before.as_deref(), grid)?
            }
        };
        draft.reverse =
            before.map(|cells| draft.paints.iter().filter_map(Paint::erasure).chain([Paint::Add(cells)]).collect());
        Ok(Poll::Ready(draft))
    }

    fn touched_by(&self, command: &Command, selection: Option<Rect>, grid: Grid) -> Result<Vec<Rect>> {
        Ok(match *command {
            Command::BeginStroke(cell, _) => vec![Rect::spanning(cell, cell)],
            Command::StrokeTo(cell) => {
                let span: Rect = Rect::spanning(self.stroke.as_ref().map_or(cell, |stroke| stroke.last), cell);
                if span.width.max(span.height) > LONGEST_JUMP {
                    return Err(Error::Input("zoom in to draw: each pixel is thousands of cells".to_owned()));
                }
                let cells: Vec<Point> = self.stroke_cells(cell, grid);
                cells.chunks(STRETCH).map(|stretch| Rect::spanning(stretch[0], stretch[stretch.len() - 1])).collect()
            }
            Command::Place(Piece { area, .. }) | Command::Reseed(area, _) => vec![area],
            Command::TransformSelection(transform) => {
                vec![selected(selection)?, transform.area_after(selected(selection)?)]
            }
            _ => vec![selected(selection)?],
        })
    }

    /// The line from the stroke's last cell, however far the pointer jumped.
    fn stroke_cells(&self, to: Point, grid: Grid) -> Vec<Point> {
        let cells =
            self.stroke.iter().flat_map(|stroke: &Stroke| line(stroke.last, to).skip(stroke.has_painted.into()));
        cells.filter(|&at: &Point| grid.area().contains(at)).collect()
    }

    fn extend_stroke(&mut self, to: Point, grid: Grid) -> Draft {
        let cells: Arc<Cells> = Arc::new(self.stroke_cells(to, grid).into_iter().collect());
        let Some(stroke) = &mut self.stroke else { return Draft::default() };
        stroke.last = to;
        if cells.is_empty() {
            return Draft::default();
        }
        let paints: Vec<Paint> = vec![if stroke.state == 0 {
            Paint::Remove(cells)
        } else {
            Paint::Add(cells.converted(|_| stroke.state).into())
        }];
        Draft { paints, continues: std::mem::replace(&mut stroke.has_painted, true), ..Draft::default() }
    }
}

pub fn selected(selection: Option<Rect>) -> Result<Rect> {
    selection.ok_or_else(|| Error::Input("select some cells first".to_owned()))
}

/// For the commands that paint an area at once. `before` has its cells, unless they are too many.
fn draft_of(command: &Command, selection: Option<Rect>, before: Option<&Cells>, grid: Grid) -> Result<Draft> {
    let (paints, selects): (Vec<Paint>, Option<Rect>) = match *command {
        Command::Place(Piece { area, ref cells }) => (vec![Paint::Add(Arc::clone(cells))], Some(area)),
        Command::TransformSelection(transform) => {
            let old: Rect = selected(selection)?;
            let piece: Piece = Piece { area: old, cells: before.ok_or_else(too_large_a_piece)?.cropped(old).into() };
            let Piece { area, cells } = piece.transformed(transform);
            require_on_board(grid, &cells)?;
            // A turned selection may reach over other cells, which it joins and does not erase.
            (vec![Paint::clear(old), Paint::Add(cells)], Some(area))
        }
        Command::Reseed(area, soup) => (vec![Paint::Fill(area, soup)], None),
        Command::FillSelection(soup) => (vec![Paint::Fill(selected(selection)?, soup)], None),
        _ => (vec![Paint::clear(selected(selection)?)], None),
    };
    Ok(Draft { paints, selects, ..Draft::default() })
}

/// The cells from one to another, each touching the last.
fn line(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let span: Point = to - from;
    let steps: i64 = span.x.abs().max(span.y.abs());
    let part =
        move |length: i64, step: i64| -> i64 { (length as f64 * step as f64 / steps.max(1) as f64).round() as i64 };
    (0..=steps).map(move |step: i64| from + Point::new(part(span.x, step), part(span.y, step)))
}
