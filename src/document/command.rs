//! Everything that a user can do to a board.

use super::speed::Speed;
use crate::formats::Notes;
use crate::life::{Piece, Point, Rect, Rule, Soup, Transform};
use crate::simulation::Paste;

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    RunOrPause,
    /// Pauses a running board, or advances a paused one by some generations.
    Step(u64),
    StepBack,
    /// Goes to the first generation, with any edits that were made there.
    Reset,
    GoTo(u64),
    /// Pauses, and gives up any generation that is being gone to.
    Stop,
    SetSpeed(Speed),
    Faster,
    Slower,
    /// Changes between a speed in generations a second and a fixed step a frame.
    ToggleFixedStep,
    SetRule(Rule),
    /// Lets an open board grow to this many bytes, and runs on.
    RaiseLimit(u64),
    Undo,
    Redo,
    /// Begins a stroke at a cell. The stroke erases if the cell has this state, and otherwise draws the state.
    BeginStroke(Point, u8),
    StrokeTo(Point),
    EndStroke,
    Select(Option<Rect>),
    SelectAll,
    ClearSelection,
    FillSelection(Soup),
    /// Fills an area as the screensaver does. That can be undone, but does not count as unsaved work.
    Reseed(Rect, Soup),
    TransformSelection(Transform),
    /// Drags the selected cells along, without harming the cells that they pass over.
    MoveSelection(Point),
    AdvanceSelection,
    RewindSelection,
    /// Kills the cells of a History or Super rule that only mark where life has been, in the selection or everywhere.
    ClearEnvelope,
    ShrinkSelection,
    ClearOutside,
    /// Puts a piece down, and selects it.
    Place(Piece, PasteMode),
    SetNotes(Notes),
    /// Makes one of a script's pastes now, moved by this offset.
    MakePaste(Paste, Point),
    /// Renumbers the present generation, from which history then starts.
    SetGeneration(u64),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PasteMode {
    /// Adds the piece's live cells.
    #[default]
    Or,
    /// Replaces all the cells in the piece's area.
    Copy,
    Xor,
    And,
}

impl PasteMode {
    pub const ALL: [Self; 4] = [Self::Or, Self::Copy, Self::Xor, Self::And];
}

impl Command {
    pub fn is_edit(&self) -> bool {
        use Command::*;
        let paints = matches!(self, BeginStroke(..) | FillSelection(_) | Place(..) | MakePaste(..));
        let clears = matches!(self, ClearSelection | ClearOutside | ClearEnvelope);
        paints || clears || self.carries_selection() || matches!(self, SetRule(_) | SetNotes(_) | SetGeneration(_))
    }

    /// Whether the command lifts the selected cells, and puts them down changed.
    pub fn carries_selection(&self) -> bool {
        use Command::*;
        matches!(self, TransformSelection(_) | MoveSelection(_) | AdvanceSelection | RewindSelection)
    }

    /// Whether the command must wait until the board has reached the timeline's position.
    pub fn needs_cells(&self) -> bool {
        use Command::*;
        self.is_edit() || matches!(self, StrokeTo(_) | SelectAll | ShrinkSelection | Reseed(..) | RaiseLimit(_))
    }
}
