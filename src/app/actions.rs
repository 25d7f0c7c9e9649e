//! What keys, menus and buttons ask for, and how the workbench answers.

use super::files::{Finished, Source};
use super::task::Task;
use super::workbench::{Request, Tool, Workbench, fresh_seed};
use crate::analysis::{self, Settling};
use crate::document::{Command, Document, Transform, hot_spots};
use crate::error::{Error, Result};
use crate::formats::{self, Format, Header, Notes, Pattern, Snapshot};
use crate::life::{Bitmap, Grid, Rect, Soup};
use crate::simulation::{Backend, Universe};
use crate::view::ColourMode;
use std::path::PathBuf;

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Do(Command),
    /// Replaces the board, or quits, once any unsaved edits are settled.
    Leave(Leaving),
    /// The same, with the edits given up.
    LeaveAnyway(Leaving),
    ChooseFile,
    /// Saves, and then perhaps leaves.
    Save(Option<Leaving>),
    SaveAs(Option<Leaving>),
    SaveTo(PathBuf, Option<Leaving>),
    Export(super::files::Export),
    Show(Dialog),
    TogglePanel(SidePanel),
    Ask(Request),
    Copy,
    Cut,
    /// Lets the pattern in some text, or a built-in one, follow the pointer.
    Float(Source),
    Transform(Transform),
    RandomFill,
    /// Drops the floating cells, a message, a journey or the selection: whichever comes first.
    Escape,
    UseTool(Tool),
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

#[derive(Clone, Debug, PartialEq)]
pub enum Leaving {
    Open(Source),
    Quit,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Dialog {
    Help,
    NewBoard,
    Rule,
    GoTo,
    Export,
    /// Stand-ins for the desktop's file dialogs, where it has none.
    OpenPath,
    SavePath(Option<Leaving>),
    Unsaved(Leaving),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SidePanel {
    Library,
    About,
}

impl Workbench {
    /// Carries out an action. If it fails, the error is shown and the board is as it was.
    pub fn act(&mut self, action: Action) {
        // A task may be reading the board, so all that can be done meanwhile is to cancel it.
        if let Some(task) = &self.task {
            if matches!(action, Action::Escape | Action::Leave(Leaving::Quit)) {
                task.cancel();
            }
            return;
        }
        let result: Result<()> = self.try_to(action);
        self.report(result);
    }

    fn try_to(&mut self, action: Action) -> Result<()> {
        match action {
            Action::Do(command) => {
                self.document.apply(command)?;
                self.journey_started = std::time::Instant::now();
            }
            Action::Leave(leaving) if self.document.has_unsaved_edits() => self.dialog = Some(Dialog::Unsaved(leaving)),
            Action::Leave(leaving) | Action::LeaveAnyway(leaving) => self.leave(leaving),
            Action::ChooseFile => self.choose_file_to_open(),
            Action::Save(then) => match self.path_to_save_to() {
                Some(path) => self.save(path, then)?,
                None => self.choose_file_to_save(then),
            },
            Action::SaveAs(then) => self.choose_file_to_save(then),
            Action::SaveTo(path, then) => self.save(path, then)?,
            Action::Export(export) => self.export(&export)?,
            Action::Show(dialog) => self.dialog = Some(dialog),
            Action::TogglePanel(panel) => self.side_panel = (self.side_panel != Some(panel)).then_some(panel),
            Action::Ask(request) => self.requests.push(request),
            Action::Copy => self.copy()?,
            Action::Cut => self.copy().and_then(|()| self.document.apply(Command::ClearSelection))?,
            Action::Float(source) => self.float(source.pattern()?)?,
            Action::Transform(transform) => match &self.floating {
                Some(cells) => self.floating = Some(transform.apply(cells)),
                None => self.document.apply(Command::TransformSelection(transform))?,
            },
            Action::RandomFill => {
                self.document.apply(Command::FillSelection(Soup::new(Soup::DEFAULT_DENSITY, fresh_seed())))?
            }
            Action::Escape => self.escape()?,
            Action::UseTool(tool) => (self.tool, self.floating) = (tool, None),
            Action::Zoom(factor) => self.navigation.zoom(None, factor),
            Action::Pan(x, y) => {
                let step: f64 = self.navigation.camera.middle()[1] / -4.0;
                self.navigation.steer().pan([f64::from(x) * step, f64::from(y) * step]);
            }
            Action::Fit => self.navigation.fit(self.extent()),
            Action::ToggleFollow => self.navigation.following ^= true,
            Action::ToggleMinimap => self.settings.minimap ^= true,
            Action::ToggleGraph => self.settings.graph ^= true,
            Action::ToggleScreensaver => self.screensaver = self.screensaver.is_none().then(Settling::default),
            Action::NextColours => {
                self.settings.colours = ColourMode::ALL[(self.settings.colours as usize + 1) % ColourMode::ALL.len()]
            }
            Action::HotSpot => self.fly_to_hot_spot()?,
            Action::Identify => self.identify()?,
        }
        Ok(())
    }

    /// Whether the thing that an action toggles or chooses is on.
    pub fn is_on(&self, action: &Action) -> bool {
        match action {
            Action::UseTool(tool) => self.tool == *tool,
            Action::TogglePanel(panel) => self.side_panel == Some(*panel),
            Action::ToggleFollow => self.navigation.following,
            Action::ToggleMinimap => self.settings.minimap,
            Action::ToggleGraph => self.settings.graph,
            Action::ToggleScreensaver => self.screensaver.is_some(),
            _ => false,
        }
    }

    fn escape(&mut self) -> Result<()> {
        match self.document.progress() {
            _ if self.floating.take().is_some() | self.message.take().is_some() => Ok(()),
            Some(_) => self.document.apply(Command::Stop),
            None => self.document.apply(Command::Select(None)),
        }
    }

    /// The header of a piece cut from the board: it has the rule, and lies on the open plane.
    fn piece_header(&self) -> Header {
        Header { grid: Some(Grid::OPEN), notes: Notes::default(), ..self.document.universe.header() }
    }

    fn copy(&mut self) -> Result<()> {
        let mut cells: Bitmap = self.document.copy_selection()?;
        let (header, bounds): (Header, Option<Rect>) = (self.piece_header(), cells.census().bounds);
        let mut text: Vec<u8> = Vec::new();
        formats::write(Format::Rle, Snapshot { header: &header, bounds, cells: &mut cells }, &mut text)?;
        self.copied = Some(String::from_utf8_lossy(&text).into_owned());
        Ok(())
    }

    fn float(&mut self, mut pattern: Pattern) -> Result<()> {
        let extent: Rect = pattern.extent.ok_or_else(|| Error::Input("that pattern has no live cells".to_owned()))?;
        Document::admit_piece(extent.size())?;
        self.floating = Some(pattern.cells.read(extent)?);
        if pattern.header.rule != self.document.universe.rule() {
            pattern
                .warnings
                .push(format!("that pattern is for the rule {}, and the board keeps its own", pattern.header.rule));
        }
        if !pattern.warnings.is_empty() {
            self.say(pattern.warnings.join("; "));
        }
        Ok(())
    }

    fn fly_to_hot_spot(&mut self) -> Result<()> {
        let spots: Vec<Rect> = hot_spots(self.document.universe.gpu_board()?)?;
        if spots.is_empty() {
            self.say("nothing is changing but oscillators of period 2, 3 or 6");
            return Ok(());
        }
        self.navigation.fly_to(spots[self.hot_spots_visited % spots.len()].grown(60));
        self.hot_spots_visited += 1;
        Ok(())
    }

    /// Identifies a copy of the selection or the board, which therefore stays at its generation.
    fn identify(&mut self) -> Result<()> {
        let (backend, max_memory): (Backend, u64) = (self.backend(), self.document.universe.max_memory());
        let mut subject: Universe = if self.document.selection().is_some() {
            let cells: Bitmap = self.document.copy_selection()?;
            let mut alone: Universe =
                Universe::empty(&backend, self.piece_header(), Grid::OPEN, cells.census().bounds, max_memory)?;
            alone.write(&cells)?;
            alone
        } else {
            self.document.universe.fork()?
        };
        self.task = Some(Task::spawn("Identifying", move |watch| {
            Ok(Finished::Said(analysis::identify(&mut subject, analysis::DEFAULT_LIMIT, watch)?.to_string()))
        }));
        Ok(())
    }
}
