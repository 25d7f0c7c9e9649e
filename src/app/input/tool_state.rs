//! Keeps what the user edits with: a tool, a state to draw, and perhaps some floating cells.

use super::actions::{Gesture, Tool};
use crate::document::{Command, Document, PasteMode};
use crate::error::Result;
use crate::life::{Piece, Point, Rect, Rule};

/// Floating cells follow the cursor until a click places them.
pub struct Floating {
    pub piece: Piece,
    /// This cell of the piece is the one under the cursor.
    pub grip: Point,
}

impl From<Piece> for Floating {
    fn from(piece: Piece) -> Self {
        Self { grip: piece.area.centre(), piece }
    }
}

#[derive(Default)]
pub struct ToolState {
    pub tool: Tool,
    pub floating: Option<Floating>,
    /// The cursor is the cell that the pointer or the keys last moved to.
    pub cursor: Point,
    /// Whether the keys moved the cursor last, so that it needs a mark of its own.
    pub is_by_keys: bool,
    pen: Option<u8>,
    /// A selection that the keys are dragging out began at this cell.
    anchor: Option<Point>,
}

impl ToolState {
    pub fn pen(&self, rule: &Rule) -> u8 {
        self.pen.filter(|&state| rule.states() > u16::from(state).max(2)).unwrap_or(1)
    }

    pub fn point_at(&mut self, cell: Point) {
        self.cursor = cell;
        self.is_by_keys = false;
        self.anchor = None;
    }

    fn move_cursor(&mut self, x: i8, y: i8) {
        self.cursor = self.cursor + Point::new(x.into(), y.into());
        self.is_by_keys = true;
    }

    /// Makes a gesture, and gives the document's commands for it. The caller drops floating cells that are placed.
    pub fn make(&mut self, gesture: Gesture, document: &Document, mode: PasteMode) -> Result<Vec<Command>> {
        let rule = document.universe().rule();
        let anchor = self.anchor.take().unwrap_or(self.cursor);
        match (gesture, &mut self.floating) {
            (Gesture::UseTool(tool), _) => {
                self.tool = tool;
                self.floating = None;
            }
            (Gesture::UseState(state), _) => {
                self.pen = Some(state);
                self.tool = Tool::Draw;
                self.floating = None;
            }
            (Gesture::NextState(step), _) => {
                let next = (i32::from(self.pen(rule)) + i32::from(step)).rem_euclid(rule.states().into());
                return self.make(Gesture::UseState(next as u8), document, mode);
            }
            (Gesture::Transform(transform), Some(floating)) => *floating = floating.piece.transformed(transform).into(),
            (Gesture::Transform(transform), None) => return Ok(vec![Command::TransformSelection(transform)]),
            (Gesture::Nudge(x, y), Some(_)) | (Gesture::MoveCursor(x, y), _) => self.move_cursor(x, y),
            (Gesture::Nudge(x, y), None) => return Ok(vec![Command::MoveSelection(Point::new(x.into(), y.into()))]),
            (Gesture::Advance | Gesture::Rewind, Some(Floating { piece, .. })) => {
                let step = if gesture == Gesture::Advance { Piece::advanced } else { Piece::rewound };
                *piece = step(piece, rule, document.generation())?;
                piece.area = piece.cells.summary().bounds.unwrap_or(piece.area);
            }
            (Gesture::Advance, None) => return Ok(vec![Command::AdvanceSelection]),
            (Gesture::Rewind, None) => return Ok(vec![Command::RewindSelection]),
            (Gesture::Extend(x, y), _) => {
                self.move_cursor(x, y);
                return Ok(vec![Command::Select(Some(Rect::spanning(*self.anchor.insert(anchor), self.cursor)))]);
            }
            (Gesture::Click, Some(Floating { piece, grip })) => {
                return Ok(vec![Command::Place(piece.moved(self.cursor - *grip), mode)]);
            }
            (Gesture::Click, None) => {
                return Ok(vec![Command::BeginStroke(self.cursor, self.pen(rule)), Command::EndStroke]);
            }
        }
        Ok(Vec::new())
    }
}
