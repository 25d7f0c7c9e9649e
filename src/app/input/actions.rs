//! Defines the actions that keys, menus and buttons ask for.

use std::path::PathBuf;
use std::sync::Arc;

use crate::analysis::RuleRange;
use crate::app::source::Source;
use crate::app::storage::{Find, Setting};
use crate::check::Report;
use crate::document::Command;
use crate::engines::EngineKind;
use crate::export::Quality;
use crate::life::{Point, Rect, Transform};

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Do(Command),
    Edit(Gesture),
    Look(Look),
    Set(Setting),
    /// Replaces the board, or quits, once any unsaved work is settled.
    Leave(Leaving),
    /// Replaces the board, or quits, and gives up any unsaved work.
    LeaveAnyway(Leaving),
    /// Asks the user for a file.
    ChooseFile(Purpose),
    /// Opens or writes a file, and asks first if an existing file would be replaced.
    UseFile(Purpose, PathBuf),
    UseFileAnyway(Purpose, PathBuf),
    /// Saves the board, and then leaves it if a way of leaving is given.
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
    AskWindow(Request),
    Copy,
    Cut,
    /// Copies the selection, or else the board, with its comments and ready for a forum.
    CopyPost,
    CopyApgcode,
    CopyLink,
    /// Presses the button that the present message offers.
    TakeOffer,
    /// Makes a pasted or built-in pattern follow the pointer until it is placed.
    Float(Source),
    RandomFill,
    FreshSoup,
    /// Advances by the number of generations that the settings give for a long step.
    LongStep,
    /// Ends the first of: ambient show, gallery, job, floating cells and message, move through time, selection.
    Escape,
    /// Takes down the message, and leaves any job running.
    Dismiss,
    CancelWork,
    ToggleScreensaver,
    ToggleAmbient,
    /// Starts an ambient show with no words, or ends any show.
    ToggleQuietAmbient,
    FlyToHotSpot,
    /// Turns the opening view of a huge, thin pattern to where it is changing.
    FindWorkingPart,
    Identify,
    /// Runs `lifeshift check`, and shows its report.
    CheckAdapter,
    /// Pins the board to another engine than the one that it is on.
    SwitchEngine,
    /// Pins the board to this engine. With `None` the engine is chosen automatically.
    UseEngine(Option<EngineKind>),
    TakeCensus,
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
    /// Plays the tour from its start.
    Play,
    /// Gives the camera back to the tour.
    Resume,
    /// Flies this many points of interest forward, or back if the number is negative.
    NextPoint(isize),
    /// Adds the present view to the tour, with a caption that may be empty.
    AddWaypoint(String),
    AddLabel(Point, String),
}

/// Says which object of the census to fly to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Visit {
    /// Visits the first object of this entry, or the next if the entry is already being visited.
    Kind(usize),
    NextKind,
    NextOne,
}

/// A gesture works the tool, or changes the floating cells, or changes the selection if none float.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    UseTool(Tool),
    /// Chooses the state to draw with. `NextState` steps through the states.
    UseState(u8),
    NextState(i8),
    Transform(Transform),
    Nudge(i8, i8),
    Advance,
    Rewind,
    /// The last three are the keyboard's stand-ins for moving the pointer, dragging out a selection, and clicking.
    MoveCursor(i8, i8),
    Extend(i8, i8),
    Click,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Look {
    Zoom(f64),
    /// Moves the view across and down, in eighths of its height.
    Pan(i8, i8),
    Fit,
    ToggleAutoFit,
}

impl Action {
    /// Opens a board in place of the one on show, once any unsaved work is settled.
    pub fn open(source: Source) -> Self {
        Self::Leave(Leaving::Open(source))
    }

    /// Gives the actions that open files which have been dropped: one replaces the board, and several get tabs.
    pub fn open_all(paths: Vec<PathBuf>) -> Vec<Self> {
        match <[PathBuf; 1]>::try_from(paths) {
            Ok([only]) => vec![Self::open(Source::Named(only))],
            Err(paths) => paths.into_iter().map(Self::OpenInTab).collect(),
        }
    }

    /// Gives the actions that open a find's soup, and show `area` of it at `generation`.
    pub fn way_to(find: &Find, generation: u64, area: Rect) -> Vec<Self> {
        let open = Self::OpenInTab(find.soup.clone().into());
        vec![open, Self::Do(Command::GoTo(generation)), Self::FlyTo(area.grown(16))]
    }

    /// Whether the action reads the board, and so must wait until earlier commands have taken effect.
    pub fn reads_board(&self) -> bool {
        use Action::*;
        match self {
            Save(_) | Copy | Cut | CopyPost | CopyApgcode | CopyLink | Float(_) | FlyToHotSpot | Identify
            | TakeCensus => true,
            NewTab | ShowTab(_) | NextTab(_) | FindWorkingPart | Do(Command::SetGeneration(_)) => true,
            OnTour(TourRequest::AddWaypoint(_) | TourRequest::AddLabel(..)) => true,
            UseFileAnyway(purpose, _) => purpose.extension().is_some(),
            _ => false,
        }
    }

    /// Whether the action starts a job on a copy of the board. Only one such job runs at a time.
    pub fn works_aside(&self) -> bool {
        use Action::*;
        matches!(self, Identify | CopyApgcode | CheckAdapter | UseFileAnyway(Purpose::Export(_), _))
    }

    pub fn shows_another_board(&self) -> bool {
        use Action::*;
        let opens_file = matches!(self, UseFile(Purpose::Open, _) | UseFileAnyway(Purpose::Open, _) | OpenInTab(_));
        opens_file
            || matches!(self, Leave(_) | LeaveAnyway(_) | FreshSoup | ReopenTabs | NewTab | ShowTab(_) | NextTab(_))
    }

    /// Whether the action must queue behind those that are waiting. Other actions run at once.
    pub fn keeps_its_turn(&self) -> bool {
        use Action::*;
        match self {
            Do(_) | RandomFill | LongStep | SwitchEngine | UseEngine(_) | CheckAdapter => true,
            ChooseFile(_) | UseFile(..) | UseFileAnyway(..) => true,
            OnTour(_) | ToggleHunt | ShowFind(_) | ReplayBirth(_) | FlyTo(_) | Visit(_) => true,
            Set(Setting::NextPasteMode | Setting::PasteMode(_) | Setting::StepSize(_)) => true,
            Edit(gesture) => !matches!(gesture, Gesture::UseTool(_)),
            _ => self.reads_board() || self.shows_another_board(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Leaving {
    Open(Source),
    CloseTab,
    Quit,
}

/// Says what a file is wanted for.
#[derive(Clone, Debug, PartialEq)]
pub enum Purpose {
    Open,
    Save(Option<Leaving>),
    Export(Export),
    /// The population graph is to be saved with this extension.
    Graph(&'static str),
    /// A folder of patterns is to be added to the library.
    Folder,
}

impl Purpose {
    /// Gives the extension that is added to a name without one, or `None` if nothing is to be written.
    pub fn extension(&self) -> Option<&'static str> {
        match self {
            Self::Open | Self::Folder => None,
            Self::Save(_) => Some("rle"),
            Self::Export(export) => Some(export.extension),
            Self::Graph(extension) => Some(extension),
        }
    }
}

/// Holds the answers to the export dialog.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Export {
    pub extension: &'static str,
    /// Whether a PNG is written for each frame of a film.
    pub numbered: bool,
    pub quality: Quality,
    pub frame: [u32; 2],
    pub generations: u64,
    pub every: u64,
    pub follow: bool,
    /// Whether the film zooms smoothly from the whole pattern to the present view.
    pub zoom_in: bool,
    pub has_grid: bool,
    /// Whether labels, neighbour counts and a tour's captions and scale bar are drawn.
    pub has_words: bool,
    /// Whether the generation is written on each frame.
    pub caption: bool,
    /// Whether the film shows the board's tour from its start, in place of the present view.
    pub tour: bool,
}

impl Export {
    /// Gives the answers that the dialog starts with.
    pub fn usual() -> Self {
        Self {
            extension: "gif",
            frame: [960, 540],
            generations: 120,
            every: 1,
            has_grid: true,
            has_words: true,
            ..Self::default()
        }
    }

    pub fn is_film(&self) -> bool {
        self.extension != "png" || self.numbered
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Dialog {
    Help,
    NewBoard,
    Rule,
    /// Opens the atlas on a pattern, across the rules in which it evolves alike.
    AcrossRules(RuleRange, Arc<Vec<Point>>),
    GoTo,
    StepSize,
    SetGeneration,
    Notes,
    /// Asks for the text of a label at a cell.
    Label,
    /// Asks for the caption of a new waypoint. The board and the camera hold still meanwhile.
    Waypoint,
    Commands,
    Export,
    /// Asks for a typed path, on a desktop that has no file dialog.
    TypePath(Purpose),
    Replace(Purpose, PathBuf),
    Unsaved(Leaving),
    PickFromZip(Vec<PathBuf>),
    Checked(Box<Report>),
    Rescued(PathBuf),
}

impl Dialog {
    pub fn fills_window(&self) -> bool {
        matches!(self, Self::Rule | Self::AcrossRules(..))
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

/// A request is something that only the owner of the window can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    Quit,
    ToggleFullScreen,
    Paste,
    OpenClipboard,
}
