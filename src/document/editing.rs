//! What an edit paints, and what undoes it. Each reads only the cells that it touches.

use std::sync::Arc;
use std::task::Poll;

use super::command::{Command, PasteMode};
use super::fetch::Fetch;
use super::history::Position;
use crate::engines::Paint;
use crate::error::{Error, Result};
use crate::life::{Cells, Grid, Marking, Piece, Point, Rect};
use crate::simulation::UniverseView;

/// The largest piece that is copied, turned or pasted: a full square of 16,384, however it lies.
/// An edit that covers more than two of these keeps no reverse.
pub const MOST_PATCHES: u64 = 257 * 257;
/// What lies under a stroke is read in stretches of this many cells, so that a long one touches little.
const STRETCH: usize = 128;
const LONGEST_JUMP: i64 = 1 << 18;

pub fn too_large_a_piece() -> Error {
    let cause = "that is too large to copy, move or paste; select a part whose live cells fit 16,384 × 16,384";
    Error::TooLarge(cause.to_owned())
}

pub fn require_on_board(grid: Grid, cells: &Cells) -> Result<()> {
    match cells.summary().bounds {
        Some(live) if !grid.area().encloses(live) => {
            Err(Error::Input("some cells would fall outside the board; move them further in".to_owned()))
        }
        _ => Ok(()),
    }
}

#[derive(Default)]
pub struct Draft {
    pub paints: Vec<Paint>,
    pub reverse: Option<Vec<Paint>>,
    /// Whether the edit is undone together with the one before.
    pub continues: bool,
    pub selects: Option<Rect>,
}

struct Stroke {
    last: Point,
    /// The state that is drawn, where 0 erases.
    state: u8,
    has_painted: bool,
}

/// Cells that have been put down, and can be lifted again without what lies under them.
struct Carried {
    piece: Piece,
    under: Arc<Cells>,
    is_moved: bool,
    /// The timeline's position after the cells were put down. At any other position they cannot be lifted.
    position: Option<Position>,
}

#[derive(Default)]
pub struct Editor {
    carried: Option<Carried>,
    stroke: Option<Stroke>,
    fetch: Option<Fetch>,
    /// A draft that is ready, and waits for the board to make room for it.
    pub held_back: Option<Draft>,
}

impl Editor {
    pub fn is_stroking(&self) -> bool {
        self.stroke.is_some()
    }

    pub fn end_stroke(&mut self) {
        self.stroke = None;
    }

    /// Works for a moment on a command that paints. The caller must pass the same command until the draft is ready.
    pub fn draft(&mut self, command: &Command, position: Position, universe: &UniverseView) -> Result<Poll<Draft>> {
        if let Some(draft) = self.held_back.take() {
            return Ok(Poll::Ready(draft));
        }
        let grid = universe.grid();
        let selection = position.selection;
        self.carried.take_if(|carried| carried.position != Some(position));
        let mut fetch = match self.fetch.take() {
            Some(fetch) => fetch,
            None => Fetch::new(self.touched_by(command, selection, universe)?, 2 * MOST_PATCHES),
        };
        let Poll::Ready(before) = fetch.work(universe)? else {
            self.fetch = Some(fetch);
            return Ok(Poll::Pending);
        };
        let mut draft = match *command {
            Command::BeginStroke(cell, state) => {
                let state = state.min((universe.rule().states() - 1) as u8);
                let erases = before.as_ref().is_some_and(|cells| cells.state_at(cell) == state);
                self.stroke = Some(Stroke { last: cell, state: if erases { 0 } else { state }, has_painted: false });
                self.extend_stroke(cell, grid)
            }
            Command::StrokeTo(cell) => self.extend_stroke(cell, grid),
            Command::Place(ref piece, _) if piece.cells.has_states_from(universe.rule().states()) => {
                return Err(Error::ForeignStates);
            }
            _ => {
                self.end_stroke();
                let before = before.as_deref().ok_or_else(too_large_a_piece);
                match *command {
                    _ if command.carries_selection() => self.carry(command, selected(selection)?, before?, universe)?,
                    Command::Place(ref piece, mode) => self.place(piece, mode, before)?,
                    Command::ClearEnvelope if !universe.rule().has_envelope() => {
                        return Err(Error::Input("only History and Super rules have an envelope".to_owned()));
                    }
                    _ => draft_of(command, selection, before, grid)?,
                }
            }
        };
        draft.reverse =
            before.map(|cells| draft.paints.iter().filter_map(Paint::erasure).chain([Paint::Add(cells)]).collect());
        Ok(Poll::Ready(draft))
    }

    fn touched_by(&self, command: &Command, selection: Option<Rect>, universe: &UniverseView) -> Result<Vec<Rect>> {
        let grid = universe.grid();
        Ok(match *command {
            Command::BeginStroke(cell, _) => vec![Rect::spanning(cell, cell)],
            Command::StrokeTo(cell) => {
                let span = Rect::spanning(self.stroke.as_ref().map_or(cell, |stroke| stroke.last), cell);
                if span.width.max(span.height) > LONGEST_JUMP {
                    return Err(Error::Input("zoom in to draw: each pixel is thousands of cells".to_owned()));
                }
                let cells = self.stroke_cells(cell, grid);
                cells.chunks(STRETCH).map(|stretch| Rect::spanning(stretch[0], stretch[stretch.len() - 1])).collect()
            }
            Command::Place(Piece { area, .. }, _) | Command::Reseed(area, _) => vec![area],
            Command::TransformSelection(transform) => {
                vec![selected(selection)?, transform.area_after(selected(selection)?)]
            }
            Command::MoveSelection(by) => vec![selected(selection)?, selected(selection)?.moved(by)],
            Command::ClearEnvelope => vec![selection.unwrap_or(grid.area())],
            Command::AdvanceSelection | Command::RewindSelection => {
                vec![selected(selection)?.grown(2 * universe.rule().range())]
            }
            Command::ClearOutside => grid.area().around(selected(selection)?).collect(),
            _ => vec![selected(selection)?],
        })
    }

    /// Notes where the history stands now that a draft has been made.
    pub fn confirm(&mut self, position: Position) {
        if let Some(carried) = &mut self.carried {
            carried.position.get_or_insert(position);
        }
    }

    fn carry(&mut self, command: &Command, old: Rect, before: &Cells, universe: &UniverseView) -> Result<Draft> {
        let lifted = || (Piece { area: old, cells: before.cropped(old).into() }, Arc::default());
        let (piece, under) =
            self.carried.as_ref().map_or_else(lifted, |held| (held.piece.clone(), Arc::clone(&held.under)));
        let piece = match *command {
            Command::TransformSelection(transform) => piece.transformed(transform),
            Command::MoveSelection(by) => piece.moved(by),
            Command::RewindSelection => piece.rewound(universe.rule(), universe.generation())?,
            _ => piece.advanced(universe.rule(), universe.generation())?,
        };
        require_on_board(universe.grid(), &piece.cells)?;
        let mut ground = before.clone();
        ground.remove(&before.cropped(old));
        ground.add(&under);
        let is_moved = matches!(command, Command::MoveSelection(_));
        let draft = Draft {
            paints: vec![Paint::clear(old), Paint::Add(under), Paint::Add(Arc::clone(&piece.cells))],
            // A drag, or a key held down, is undone as one.
            continues: is_moved && self.carried.as_ref().is_some_and(|held| held.is_moved),
            selects: Some(piece.area),
            reverse: None,
        };
        let under = ground.cropped(piece.area).into();
        self.carried = Some(Carried { piece, under, is_moved, position: None });
        Ok(draft)
    }

    fn place(&mut self, piece: &Piece, mode: PasteMode, before: Result<&Cells>) -> Result<Draft> {
        let without = |one: &Cells, other: &Cells| -> Arc<Cells> {
            let mut rest = one.clone();
            rest.remove(other);
            Arc::new(rest)
        };
        let cells = Arc::clone(&piece.cells);
        if let (PasteMode::Or, Ok(before)) = (mode, &before) {
            let under = Arc::new((*before).clone());
            self.carried = Some(Carried { piece: piece.clone(), under, is_moved: false, position: None });
        }
        let paints: Vec<Paint> = match mode {
            PasteMode::Or => vec![Paint::Add(cells)],
            PasteMode::Copy => vec![Paint::clear(piece.area), Paint::Add(cells)],
            PasteMode::Xor => vec![Paint::Remove(Arc::clone(&cells)), Paint::Add(without(&cells, before?))],
            PasteMode::And => vec![Paint::Remove(without(before?, &cells))],
        };
        Ok(Draft { paints, selects: Some(piece.area), ..Draft::default() })
    }

    /// The line from the stroke's last cell, however far the pointer jumped.
    fn stroke_cells(&self, to: Point, grid: Grid) -> Vec<Point> {
        let cells = self.stroke.iter().flat_map(|stroke| line(stroke.last, to).skip(stroke.has_painted.into()));
        cells.filter(|&at| grid.area().contains(at)).collect()
    }

    fn extend_stroke(&mut self, to: Point, grid: Grid) -> Draft {
        let cells: Arc<Cells> = Arc::new(self.stroke_cells(to, grid).into_iter().collect());
        let Some(stroke) = &mut self.stroke else { return Draft::default() };
        stroke.last = to;
        if cells.is_empty() {
            return Draft::default();
        }
        let paint = match stroke.state {
            0 => Paint::Remove(cells),
            state => Paint::Add(cells.converted(|_| state).into()),
        };
        Draft { paints: vec![paint], continues: std::mem::replace(&mut stroke.has_painted, true), ..Draft::default() }
    }
}

pub fn selected(selection: Option<Rect>) -> Result<Rect> {
    selection
        .ok_or_else(|| Error::Input("select some cells first: drag with the Select tool, or use Select all".to_owned()))
}

/// Drafts a command that edits a whole area at once. `before` has the area's cells, unless they are too many.
fn draft_of(command: &Command, selection: Option<Rect>, before: Result<&Cells>, grid: Grid) -> Result<Draft> {
    let (paints, selects): (Vec<Paint>, Option<Rect>) = match *command {
        Command::ShrinkSelection => (Vec::new(), Some(before?.summary().bounds.ok_or(Error::EmptySelection)?)),
        Command::ClearOutside => (grid.area().around(selected(selection)?).map(Paint::clear).collect(), None),
        Command::ClearEnvelope => {
            let envelope = before?.converted(|state| (state == Marking::ENVELOPE).into());
            (vec![Paint::Remove(Arc::new(envelope))], None)
        }
        Command::Reseed(area, ref soup) => (vec![Paint::Fill(area, soup.clone())], None),
        Command::FillSelection(ref soup) => (vec![Paint::Fill(selected(selection)?, soup.clone())], None),
        _ => (vec![Paint::clear(selected(selection)?)], None),
    };
    Ok(Draft { paints, selects, ..Draft::default() })
}

/// Lists the cells of a straight line, each touching the last.
fn line(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let span = to - from;
    let steps = span.x.abs().max(span.y.abs());
    let part =
        move |length: i64, step: i64| -> i64 { (length as f64 * step as f64 / steps.max(1) as f64).round() as i64 };
    (0..=steps).map(move |step| from + Point::new(part(span.x, step), part(span.y, step)))
}
