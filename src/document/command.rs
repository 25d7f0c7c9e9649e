//! Everything that a user can do to a board.

use super::Speed;
use crate::life::{Piece, Point, Rect, Rule, Soup, Transform};

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    RunOrPause,
    /// Pauses; if already paused, goes on by some generations.
    Step(u64),
    StepBack,
    /// To the first generation, with any edits made there.
    Reset,
    GoTo(u64),
    /// Pauses, and gives up any generation that is being gone to.
    Stop,
    SetSpeed(Speed),
    Faster,
    Slower,
    SetRule(Rule),
    /// Lets an open board grow to so many bytes, and runs on.
    RaiseLimit(u64),
    Undo,
    Redo,
    /// The first cell of a stroke: it erases if that cell is in this state, and otherwise draws that state.
    BeginStroke(Point, u8),
    StrokeTo(Point),
    EndStroke,
    Select(Option<Rect>),
    SelectAll,
    ClearSelection,
    FillSelection(Soup),
    /// Fills an area as the screensaver does: it can be undone, but is nothing to save.
    Reseed(Rect, Soup),
    TransformSelection(Transform),
    /// Adds the live cells of a piece, and selects them.
    Place(Piece),
}

impl Command {
    pub fn is_edit(&self) -> bool {
        use Command::*;
        matches!(
            self,
            SetRule(_) | BeginStroke(..) | ClearSelection | FillSelection(_) | TransformSelection(_) | Place(_)
        )
    }

    /// Whether the board must have got to where the user is heading.
    pub(super) fn needs_cells(&self) -> bool {
        self.is_edit() || matches!(self, Self::StrokeTo(_) | Self::SelectAll | Self::Reseed(..) | Self::RaiseLimit(_))
    }
}
