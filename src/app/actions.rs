//! What keys, menus and buttons ask for.

use super::source::Source;
use crate::document::Command;
use crate::life::Transform;
use std::path::PathBuf;

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Do(Command),
    /// Replaces the board, or quits, once any unsaved work is settled.
    Leave(Leaving),
    /// The same, with that work given up.
    LeaveAnyway(Leaving),
    /// Asks which file is meant.
    Choose(Purpose),
    /// Goes on with a file, asking first if that would replace it.
    UseFile(Purpose, PathBuf),
    UseFileAnyway(Purpose, PathBuf),
    /// Saves, and then perhaps leaves.
    Save(Option<Leaving>),
    DiscardRescued(PathBuf),
    Show(Dialog),
    TogglePanel(SidePanel),
    Ask(Request),
    Copy,
    Cut,
    /// Lets the pattern in some text, or a built-in one, follow the pointer.
    Float(Source),
    Transform(Transform),
    RandomFill,
    /// Drops a task, the floating cells, a message, a journey or the selection: whichever comes first.
    Escape,
    UseTool(Tool),
    /// Draws with this state, or with the one so many further on.
    UseState(u8),
    NextState(i8),
    Zoom(f64),
    /// By some eighths of the view.
    Pan(i8, i8),
    Fit,
    ToggleFollow,
    ToggleMinimap,
    ToggleGraph,
    ToggleScreensaver,
    NextColours,
    HotSpot,
    Identify,
}

impl Action {
    /// Whether it reads the board, which must then be what the commands before it have asked for.
    pub fn reads_board(&self) -> bool {
        use Action::*;
        let writes = |purpose: &Purpose| -> bool { *purpose != Purpose::Open };
        matches!(self, Save(_) | Copy | Cut | HotSpot | Identify)
            || matches!(self, UseFileAnyway(purpose, _) if writes(purpose))
    }

    /// Whether it starts a job on a copy of the board, of which there is one at a time.
    pub fn works_aside(&self) -> bool {
        matches!(self, Self::Identify | Self::UseFileAnyway(Purpose::Export(_), _))
    }

    /// Whether it must come after the actions that are waiting. The others only change the view.
    pub fn keeps_its_turn(&self) -> bool {
        use Action::*;
        self.reads_board()
            || matches!(self, Leave(_) | LeaveAnyway(_) | Choose(_) | UseFile(..) | UseFileAnyway(..))
            || matches!(self, Do(_) | Float(_) | Transform(_) | RandomFill)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Leaving {
    Open(Source),
    Quit,
}

/// What a file is wanted for.
#[derive(Clone, Debug, PartialEq)]
pub enum Purpose {
    Open,
    Save(Option<Leaving>),
    Export(Export),
}

impl Purpose {
    /// What a name with no extension gains.
    pub fn extension(&self) -> Option<&'static str> {
        match self {
            Self::Open => None,
            Self::Save(_) => Some("rle"),
            Self::Export(export) => Some(export.extension),
        }
    }
}

/// The export dialog's answers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Export {
    pub extension: &'static str,
    pub frame: [u32; 2],
    pub generations: u64,
    pub every: u64,
    pub follow: bool,
    /// Zoom smoothly from the whole pattern to the present view.
    pub zoom_in: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Dialog {
    Help,
    NewBoard,
    Rule,
    GoTo,
    Export,
    /// Stands in for the desktop's file dialog, where it has none.
    TypePath(Purpose),
    Replace(Purpose, PathBuf),
    Unsaved(Leaving),
    /// The patterns in a zip.
    Pick(Vec<PathBuf>),
    Rescued(PathBuf),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SidePanel {
    Library,
    About,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    Draw,
    Select,
    #[default]
    Move,
}

/// Something that only the owner of the window can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    Quit,
    ToggleFullScreen,
    Paste,
    OpenClipboard,
}
