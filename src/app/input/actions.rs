//! What keys, menus and buttons ask for.

use std::path::PathBuf;

use internment::Intern;

use crate::analysis::RuleRange;
use crate::app::source::Source;
use crate::app::storage::Find;
use crate::check::Report;
use crate::document::{Command, PasteMode};
use crate::engines::EngineKind;
use crate::life::{Point, Rect, Transform};
use crate::view::ColourMode;

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Do(Command),
    Hand(Gesture),
    Look(Look),
    Set(Setting),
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
    DiscardRescued,
    NewTab,
    /// Opens each file that the last window had open, in a tab.
    ReopenTabs,
    OpenInTab(PathBuf),
    ShowTab(usize),
    NextTab(isize),
    Show(Dialog),
    TogglePanel(SidePanel),
    Ask(Request),
    Copy,
    Cut,
    /// Copies the selection, or else the board, with its comments and ready for a forum.
    CopyPost,
    CopyApgcode,
    /// Takes what a message offers.
    TakeOffer,
    /// Lets the pattern in some text, or a built-in one, follow the pointer.
    Float(Source),
    RandomFill,
    FreshSoup,
    /// Goes on by the size of a long step.
    LongStep,
    /// Ends the first of these: an ambient show, a task, the floating cells and the message, a journey, the selection.
    Escape,
    /// Drops the message alone, or the task or journey alone.
    Dismiss,
    CancelWork,
    ToggleScreensaver,
    ToggleAmbient,
    HotSpot,
    Identify,
    /// Runs `lifeshift check`, and shows its report.
    CheckAdapter,
    /// Pins the board to another engine than the one that it is on.
    SwitchEngine,
    /// Pins it to this one, or with none lets it choose.
    UseEngine(Option<EngineKind>),
    /// Takes a census.
    Count,
    Visit(Visit),
    OnTour(TourRequest),
    ToggleHunt,
    ShowFind(Box<Find>),
    ReplayBirth(Box<Find>),
    FlyTo(Rect),
    ToggleGallery,
}

#[derive(Clone, Debug, PartialEq)]
pub enum TourRequest {
    /// Plays it from its start.
    Play,
    /// Gives it the camera back.
    Resume,
    /// Flies to the point of interest so many further on.
    NextPoint(isize),
    AddWaypoint,
    AddLabel(Point, String),
}

/// Which object of the census to fly to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Visit {
    /// The first of an entry, or its next.
    Kind(usize),
    NextKind,
    NextOne,
}

/// What is done with the tool, or with the cells that float or else are selected.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    UseTool(Tool),
    /// Draws with this state, or with the one so many further on.
    UseState(u8),
    NextState(i8),
    Transform(Transform),
    Nudge(i8, i8),
    Advance,
    Rewind,
    /// The keyboard's stand-ins for moving the pointer, dragging out a selection, and clicking.
    MoveCursor(i8, i8),
    Extend(i8, i8),
    Click,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Look {
    Zoom(f64),
    /// Moves the view by some eighths of its size.
    Pan(i8, i8),
    Fit,
    ToggleAutoFit,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Setting {
    ToggleMinimap,
    ToggleGraph,
    ToggleCounts,
    ToggleBoldLines,
    NextColours,
    Colours(ColourMode),
    Theme(&'static str),
    NextPasteMode,
    PasteMode(PasteMode),
    StepSize(u64),
    ToggleGallery,
    /// The size of the interface, in percent or as steps from the present one.
    Scale(u32),
    NextScale(isize),
    DropFolder(PathBuf),
}

impl Action {
    /// The actions that open a find's soup, and show an area of it at a generation.
    pub fn way_to(find: &Find, generation: u64, area: Rect) -> Vec<Self> {
        vec![
            Self::OpenInTab(find.soup.clone().into()),
            Self::Do(Command::GoTo(generation)),
            Self::FlyTo(area.grown(16)),
        ]
    }

    /// Whether it reads the board, which must then be what the commands before it have asked for.
    pub fn reads_board(&self) -> bool {
        use Action::*;
        matches!(
            self,
            Save(_)
                | Copy
                | Cut
                | CopyPost
                | Float(_)
                | CopyApgcode
                | HotSpot
                | Identify
                | Count
                | NewTab
                | ShowTab(_)
                | NextTab(_)
        ) || matches!(self, UseFileAnyway(purpose, _) if purpose.extension().is_some())
            || matches!(
                self,
                OnTour(TourRequest::AddWaypoint | TourRequest::AddLabel(..)) | Do(Command::SetGeneration(_))
            )
    }

    /// Whether it starts a job on a copy of the board, of which there is one at a time.
    pub fn works_aside(&self) -> bool {
        matches!(
            self,
            Self::Identify | Self::CopyApgcode | Self::CheckAdapter | Self::UseFileAnyway(Purpose::Export(_), _)
        )
    }

    pub fn shows_another_board(&self) -> bool {
        use Action::*;
        matches!(
            self,
            Leave(_) | LeaveAnyway(_) | FreshSoup | ReopenTabs | OpenInTab(_) | NewTab | ShowTab(_) | NextTab(_)
        ) || matches!(self, UseFile(Purpose::Open, _) | UseFileAnyway(Purpose::Open, _))
    }

    /// Whether it must come after the actions that are waiting. The others act at once.
    pub fn keeps_its_turn(&self) -> bool {
        use Action::*;
        self.reads_board()
            || matches!(
                self,
                Leave(_)
                    | LeaveAnyway(_)
                    | Choose(_)
                    | ReopenTabs
                    | OpenInTab(_)
                    | OnTour(_)
                    | ToggleHunt
                    | ShowFind(_)
                    | ReplayBirth(_)
                    | FlyTo(_)
                    | UseFile(..)
                    | UseFileAnyway(..)
            )
            || matches!(
                self,
                Do(_)
                    | Float(_)
                    | RandomFill
                    | FreshSoup
                    | LongStep
                    | Visit(_)
                    | SwitchEngine
                    | UseEngine(_)
                    | CheckAdapter
            )
            || matches!(self, Set(Setting::NextPasteMode | Setting::PasteMode(_) | Setting::StepSize(_)))
            || matches!(self, Hand(gesture) if !matches!(gesture, Gesture::UseTool(_)))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Leaving {
    Open(Source),
    CloseTab,
    Quit,
}

/// What a file is wanted for.
#[derive(Clone, Debug, PartialEq)]
pub enum Purpose {
    Open,
    Save(Option<Leaving>),
    Export(Export),
    /// The population graph, as a file with this extension.
    Graph(&'static str),
    /// A folder of patterns for the library.
    Folder,
}

impl Purpose {
    /// What a name with no extension gains, if the file is to be written.
    pub fn extension(&self) -> Option<&'static str> {
        match self {
            Self::Open | Self::Folder => None,
            Self::Save(_) => Some("rle"),
            Self::Export(export) => Some(export.extension),
            Self::Graph(extension) => Some(extension),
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
    pub caption: bool,
    /// Film the board's tour from its start, in place of the present view.
    pub tour: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Dialog {
    Help,
    NewBoard,
    Rule,
    /// The atlas, with a pattern across the rules in which it does the same.
    Across(RuleRange, Intern<Vec<Point>>),
    GoTo,
    StepSize,
    SetGeneration,
    Notes,
    /// Asks for the text of a label at a cell.
    Label,
    Commands,
    Export,
    /// Stands in for the desktop's file dialog, where it has none.
    TypePath(Purpose),
    Replace(Purpose, PathBuf),
    Unsaved(Leaving),
    /// The patterns in a zip.
    Pick(Vec<PathBuf>),
    Checked(Box<Report>),
    Rescued(PathBuf),
}

impl Dialog {
    pub fn fills_window(&self) -> bool {
        matches!(self, Self::Rule | Self::Across(..))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SidePanel {
    Library,
    About,
    Census,
    Finds,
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
