//! All that the window holds besides the window itself: it takes actions, and works between frames.

use super::actions::{Action, Dialog, Leaving, Purpose, Request, Tool};
use super::chooser;
use super::desk::Desk;
use super::jobs::{Finished, Job, Kind};
use super::keeper::Keeper;
use super::settings::Settings;
use super::source::{Home, Opened, Source, fresh_seed};
use super::viewport::Viewport;
use crate::analysis::Settling;
use crate::document::{Command, Document, admit_piece};
use crate::engine::Engine;
use crate::error::{Error, Result};
use crate::files::choices_in;
use crate::formats::{self, Format, Header, Notes, Pattern, Snapshot};
use crate::life::{Bitmap, Grid, Rect, Size, Soup};
use crate::simulation::{Backend, Universe};
use crate::view::{ColourMode, Scene};
use crate::words::excerpt;
use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Weak;
use std::time::{Duration, Instant};
use winit::window::Window;

/// The longest that the window works before it looks for input again.
const SLICE: Duration = Duration::from_millis(12);
/// Work that ends sooner than this shows no progress, which would only flicker.
const PATIENCE: Duration = Duration::from_millis(250);

pub struct Workbench {
    pub engine: Engine,
    pub document: Document,
    pub viewport: Viewport,
    pub desk: Desk,
    pub settings: Settings,
    /// The parent of file dialogs. Without one, paths are typed.
    pub window: Weak<Window>,
    home: Option<Home>,
    keeper: Keeper,
    job: Option<Job>,
    /// Actions that came before the board or the job was ready for them.
    waiting: VecDeque<Action>,
    /// While set, a board that settles is filled with a new soup.
    screensaver: Option<Settling>,
    /// When the document was last given a command.
    commanded: Instant,
}

impl Workbench {
    pub fn new(engine: Engine, opened: Opened, mut settings: Settings, keeper: Keeper) -> Result<Self> {
        let mut desk: Desk = Desk { dialog: keeper.abandoned().map(Dialog::Rescued), ..Desk::default() };
        desk.warn(&opened.warnings);
        opened.home.iter().for_each(|home: &Home| settings.remember(&home.path));
        Ok(Self {
            viewport: Viewport::new(&engine.gpu)?,
            engine,
            document: opened.document,
            desk,
            settings,
            window: Weak::new(),
            home: opened.home,
            keeper,
            job: None,
            waiting: VecDeque::new(),
            screensaver: None,
            commanded: Instant::now(),
        })
    }

    pub fn title(&self) -> String {
        let file: Option<String> =
            self.home.as_ref().and_then(|home| Some(home.path.file_name()?.display().to_string()));
        excerpt(&file.or_else(|| self.document.universe().notes.name.clone()).unwrap_or_else(|| "Untitled".to_owned()))
    }

    /// A name to offer, which is never that of a file that would lose something by it.
    pub fn suggested_name(&self, purpose: &Purpose) -> String {
        let stem: Option<String> =
            self.home.as_ref().and_then(|home| Some(home.path.file_prefix()?.display().to_string()));
        let is_converted: bool = self.home.as_ref().is_some_and(|home: &Home| home.format.is_none());
        let (suffix, extension): (&str, &str) = match purpose {
            Purpose::Export(export) => ("", export.extension),
            _ => (
                if is_converted { "-copy" } else { "" },
                if self.viewport.pictures.census.is_dense() { "pbm" } else { "rle" },
            ),
        };
        format!("{}{suffix}.{extension}", stem.as_deref().unwrap_or("pattern"))
    }

    /// What is taking long enough to show, and the share of it that is done.
    pub fn progress(&self) -> Option<(String, f64)> {
        let job: Option<&Job> = self.job.as_ref().filter(|job: &&Job| job.task.started.elapsed() > PATIENCE);
        let journey = || self.document.progress().filter(|_| self.commanded.elapsed() > PATIENCE);
        job.map(|job: &Job| (job.task.label.clone(), job.task.done())).or_else(|| {
            journey().map(|(target, done)| (format!("Going to generation {}", crate::words::grouped(target)), done))
        })
    }

    /// Whether the board on show is about to be replaced, or must hold still.
    pub fn is_occupied(&self) -> bool {
        self.job.as_ref().is_some_and(|job: &Job| job.kind != Kind::Aside)
    }

    #[cfg(test)]
    pub fn is_saving(&self) -> bool {
        self.job.as_ref().is_some_and(|job: &Job| job.kind == Kind::Saving)
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_some() || self.document.progress().is_some()
    }

    pub fn minimap_is_shown(&self) -> bool {
        self.viewport.scenes(&self.document, &self.settings).1.is_some()
    }

    /// Whether the thing that an action toggles or chooses is on.
    pub fn is_on(&self, action: &Action) -> bool {
        match action {
            Action::UseTool(tool) => self.desk.tool == *tool,
            Action::TogglePanel(panel) => self.desk.side_panel == Some(*panel),
            Action::ToggleFollow => self.viewport.navigation.following,
            Action::ToggleMinimap => self.settings.minimap,
            Action::ToggleGraph => self.settings.graph,
            Action::ToggleScreensaver => self.screensaver.is_some(),
            _ => false,
        }
    }

    /// Carries out an action, or has it wait its turn. If it fails, the error is shown and the board
    /// is as it was. Says whether it has not failed.
    pub fn act(&mut self, action: Action) -> bool {
        match self.job.as_ref().map(|job: &Job| job.kind) {
            // Only a save is worth waiting for.
            Some(kind) if kind != Kind::Saving && action == Action::Leave(Leaving::Quit) => self.cancel_job(),
            Some(Kind::Choosing) if action.keeps_its_turn() => return false,
            _ => {}
        }
        if action.keeps_its_turn() && !(self.waiting.is_empty() && self.is_ready_for(&action)) {
            self.waiting.push_back(action);
            return true;
        }
        let result: Result<()> = self.carry_out(action);
        let succeeded: bool = result.is_ok();
        self.desk.report(result);
        succeeded
    }

    fn is_ready_for(&self, action: &Action) -> bool {
        !self.is_occupied()
            && (self.job.is_none() || !action.starts_task())
            && (self.document.is_settled() || !action.reads_board())
    }

    fn cancel_job(&mut self) {
        self.job.take_if(|job: &mut Job| job.kind == Kind::Choosing);
        self.job.iter().for_each(|job: &Job| job.task.cancel_if(true));
    }

    fn carry_out(&mut self, action: Action) -> Result<()> {
        let Self { desk, settings, viewport, .. } = self;
        match action {
            Action::Do(command) => self.command(command)?,
            Action::Leave(Leaving::Open(Source::Named(path))) if choices_in(&path).len() > 1 => {
                desk.dialog = Some(Dialog::Pick(choices_in(&path)));
            }
            Action::Leave(leaving) if self.document.has_unsaved_work() => desk.dialog = Some(Dialog::Unsaved(leaving)),
            Action::Leave(leaving) | Action::LeaveAnyway(leaving) => self.leave(leaving),
            Action::Choose(purpose) => self.choose(purpose),
            Action::UseFile(purpose, mut path) => {
                if let Some(extension) = purpose.extension().filter(|_| path.extension().is_none()) {
                    path.set_extension(extension);
                }
                match purpose != Purpose::Open && path.exists() {
                    true => desk.dialog = Some(Dialog::Replace(purpose, path)),
                    false => self.waiting.push_front(Action::UseFileAnyway(purpose, path)),
                }
            }
            Action::UseFileAnyway(purpose, path) => self.use_file(purpose, path)?,
            Action::Save(then) => {
                match self.home.clone().filter(|home| home.can_hold(&self.document.universe().header())) {
                    Some(home) => self.use_file(Purpose::Save(then), home.path)?,
                    None => self.choose(Purpose::Save(then)),
                }
            }
            Action::DiscardRescued(path) => {
                Keeper::discard(&path)?;
                desk.dialog = self.keeper.abandoned().map(Dialog::Rescued);
            }
            Action::Show(dialog) => desk.dialog = Some(dialog),
            Action::TogglePanel(panel) => desk.side_panel = (desk.side_panel != Some(panel)).then_some(panel),
            Action::Ask(request) => desk.requests.push(request),
            Action::Copy => self.copy()?,
            Action::Cut => self.copy().and_then(|()| self.command(Command::ClearSelection))?,
            Action::Float(source) => self.float(source.pattern()?)?,
            Action::Transform(transform) => match &desk.floating {
                Some(cells) => desk.floating = Some(transform.apply(cells)),
                None => self.command(Command::TransformSelection(transform))?,
            },
            Action::RandomFill => {
                self.command(Command::FillSelection(Soup::new(Soup::DEFAULT_DENSITY, fresh_seed())))?
            }
            Action::Escape if self.job.is_some() => self.cancel_job(),
            Action::Escape if desk.floating.take().is_some() | desk.message.take().is_some() => {}
            Action::Escape if self.document.progress().is_some() => self.command(Command::Stop)?,
            Action::Escape => self.command(Command::Select(None))?,
            Action::UseTool(tool) => (desk.tool, desk.floating) = (tool, None),
            Action::Zoom(factor) => viewport.navigation.zoom(None, factor),
            Action::Pan(x, y) => {
                let step: f64 = viewport.navigation.camera.middle()[1] / -4.0;
                viewport.navigation.steer().pan([f64::from(x) * step, f64::from(y) * step]);
            }
            Action::Fit => viewport.navigation.fit(viewport.extent(&self.document)),
            Action::ToggleFollow => viewport.navigation.following ^= true,
            Action::ToggleMinimap => settings.minimap ^= true,
            Action::ToggleGraph => settings.graph ^= true,
            Action::ToggleScreensaver => self.screensaver = self.screensaver.is_none().then(Settling::default),
            Action::NextColours => {
                settings.colours = ColourMode::ALL[(settings.colours as usize + 1) % ColourMode::ALL.len()]
            }
            Action::HotSpot if viewport.fly_to_hot_spot(&mut self.document)? => {}
            Action::HotSpot => desk.say("nothing is changing but oscillators of period 2, 3 or 6"),
            Action::Identify => self.job = Some(Job::identify(self.subject()?)),
        }
        Ok(())
    }

    fn command(&mut self, command: Command) -> Result<()> {
        // A long way forward is on show, so an edit is meant for what is seen and not for the far end.
        let is_watched: bool = self.document.progress().is_some_and(|(target, _)| {
            self.commanded.elapsed() > PATIENCE && self.document.reach().is_some_and(|known| target > *known.end())
        });
        if command.is_edit() && is_watched && self.document.has_all_edits() {
            self.document.apply(Command::Stop)?;
        }
        self.commanded = Instant::now();
        self.document.apply(command)
    }

    fn leave(&mut self, leaving: Leaving) {
        let Leaving::Open(source) = leaving else { return self.desk.requests.push(Request::Quit) };
        self.job = Some(Job::open(source, Backend::Gpu(self.engine.clone()), self.document.universe().max_memory()));
    }

    fn choose(&mut self, purpose: Purpose) {
        let Some(window) = self.window.upgrade() else { return self.desk.dialog = Some(Dialog::TypePath(purpose)) };
        let folder: Option<&Path> = self.settings.recent.first().and_then(|path: &PathBuf| path.parent());
        let name: String = self.suggested_name(&purpose);
        self.job = Some(Job::choose(chooser::choose(&window, purpose, folder, &name)));
    }

    fn use_file(&mut self, purpose: Purpose, path: PathBuf) -> Result<()> {
        self.job = Some(match purpose {
            Purpose::Open => return self.carry_out(Action::Leave(Leaving::Open(Source::Named(path)))),
            Purpose::Save(then) => Job::save(&mut self.document, path, then)?,
            Purpose::Export(export) => {
                let scene: Scene = self.viewport.scenes(&self.document, &self.settings).0;
                let extent: Rect = self.viewport.extent(&self.document);
                Job::export(self.document.universe_mut(), export, &path, scene, extent)?
            }
        });
        Ok(())
    }

    /// The header of a piece cut from the board: it has the rule, and lies on the open plane.
    fn piece_header(&self) -> Header {
        Header { grid: Some(Grid::OPEN), notes: Notes::default(), ..self.document.universe().header() }
    }

    fn copy(&mut self) -> Result<()> {
        let mut cells: Bitmap = self.document.copy_selection()?;
        let (header, bounds): (Header, Option<Rect>) = (self.piece_header(), cells.census().bounds);
        let mut text: Vec<u8> = Vec::new();
        formats::write(Format::Rle, Snapshot { header: &header, bounds, cells: &mut cells }, &mut text)?;
        self.desk.copied = Some(String::from_utf8_lossy(&text).into_owned());
        Ok(())
    }

    fn float(&mut self, mut pattern: Pattern) -> Result<()> {
        let extent: Rect = pattern.extent.ok_or_else(|| Error::Input("that pattern has no live cells".to_owned()))?;
        admit_piece(extent.size())?;
        self.desk.floating = Some(pattern.cells.read(extent)?);
        if pattern.header.rule != self.document.universe().rule() {
            let rule = pattern.header.rule;
            pattern.warnings.push(format!("that pattern is for the rule {rule}, and the board keeps its own"));
        }
        self.desk.warn(&pattern.warnings);
        Ok(())
    }

    /// A copy of the selection, or else of the board.
    fn subject(&mut self) -> Result<Universe> {
        if self.document.selection().is_none() {
            return self.document.universe_mut().fork();
        }
        let (cells, like): (Bitmap, &Universe) = (self.document.copy_selection()?, self.document.universe());
        let mut alone: Universe =
            Universe::empty(like.backend(), self.piece_header(), Grid::OPEN, cells.census().bounds, like.max_memory())?;
        alone.write(&cells).map(|()| alone)
    }

    /// When [`Self::work`] next has something to do. With nothing, the window sleeps.
    pub fn next_work(&self) -> Option<Instant> {
        if self.job.is_some() || !self.waiting.is_empty() || self.viewport.navigation.is_flying() {
            return Some(Instant::now() + SLICE / 3);
        }
        self.viewport.pictures.next_work(&self.document, self.viewport.scenes(&self.document, &self.settings))
    }

    /// Works for a moment, and says whether the window has something new to show.
    pub fn work(&mut self) -> bool {
        let result: Result<bool> = self.try_to_work(Instant::now() + SLICE);
        let news: bool = !matches!(result, Ok(false));
        self.desk.report(result.map(drop));
        news
    }

    fn try_to_work(&mut self, deadline: Instant) -> Result<bool> {
        if let Some(job) = self.job.take_if(|job: &mut Job| job.task.serve(self.document.universe_mut(), deadline)) {
            let finished: Result<Finished> = job.task.finish();
            if finished.is_err() && job.kind == Kind::Opening {
                // What was asked for meanwhile was meant for the new board.
                self.waiting.retain(|action: &Action| *action == Action::Leave(Leaving::Quit));
            }
            return self.conclude(finished?).map(|()| true);
        }
        let mut news: bool = false;
        while self.waiting.front().is_some_and(|action: &Action| self.is_ready_for(action)) {
            self.waiting.pop_front().map_or(Ok(()), |action: Action| self.carry_out(action))?;
            news = true;
        }
        if self.is_occupied() {
            return Ok(news);
        }
        let was_settled: bool = self.document.is_settled();
        let sample: Option<u64> = self.screensaver.as_ref().map(|watch| watch.next_sample(self.document.generation()));
        news |= self.viewport.work(&mut self.document, &self.settings, deadline, sample.unwrap_or(u64::MAX))?;
        if sample == Some(self.document.generation()) {
            self.reseed_if_settled()?;
        }
        Ok(news || !was_settled && self.document.is_settled())
    }

    /// Keeps a copy of any unsaved work, and says when that is next due.
    pub fn keep(&mut self) -> Option<Instant> {
        let kept: Result<()> = self.keeper.work(&mut self.document);
        self.desk.report(kept);
        self.keeper.next_work()
    }

    fn conclude(&mut self, finished: Finished) -> Result<()> {
        match finished {
            Finished::Opened(opened) => {
                let Opened { mut document, home, rescued_from, warnings } = *opened;
                document.apply(Command::SetSpeed(self.document.speed()))?;
                if document.universe().area().size().cells() < 1 << 24 && document.census()?.population == 0 {
                    self.desk.tool = Tool::Draw;
                }
                home.iter().for_each(|home: &Home| self.settings.remember(&home.path));
                (self.document, self.home, self.screensaver) = (document, home, None);
                (self.desk.floating, self.desk.message) = (None, None);
                self.desk.warn(&warnings);
                self.viewport.start_afresh();
                self.keeper.forget();
                rescued_from.map_or(Ok(()), |path: PathBuf| self.keeper.adopt(path))?;
            }
            Finished::Saved(home, mark, then) => {
                self.settings.remember(&home.path);
                let loss: Option<String> =
                    home.format.and_then(|format| format.loss(&self.document.universe().header()));
                self.desk.say(loss.clone().unwrap_or_else(|| format!("saved {}", home.path.display())));
                self.home = Some(home);
                if loss.is_none() {
                    self.document.set_saved(Some(mark));
                }
                then.into_iter().for_each(|leaving: Leaving| self.waiting.push_front(Action::Leave(leaving)));
            }
            Finished::Said(text) => self.desk.say(text),
            Finished::Then(action) => self.waiting.extend(action),
        }
        Ok(())
    }

    fn reseed_if_settled(&mut self) -> Result<()> {
        let (generation, population): (u64, u64) = (self.document.generation(), self.document.census()?.population);
        if self.screensaver.as_mut().and_then(|watch: &mut Settling| watch.observe(generation, population)).is_some() {
            let visible: Rect = self.viewport.navigation.visible();
            let board: Rect = self.document.universe().grid().size().map_or(visible, Size::centred);
            self.document.apply(Command::Reseed(board, Soup::new(Soup::DEFAULT_DENSITY, fresh_seed())))?;
            self.screensaver = Some(Settling::default());
        }
        Ok(())
    }

    /// Finishes any save, and ends the other threads, which must not be inside the driver when the
    /// process exits. Unless the user `has_quit`, unsaved work is rescued, and a sentence says where.
    pub fn close(&mut self, has_quit: bool) -> Option<String> {
        if let Some(Job { kind, task }) = self.job.take().filter(|job: &Job| job.kind != Kind::Choosing) {
            task.cancel_if(kind != Kind::Saving);
            while !task.serve(self.document.universe_mut(), Instant::now() + SLICE) {}
            if let Ok(saved @ Finished::Saved(..)) = task.finish() {
                drop(self.conclude(saved));
            }
        }
        for action in std::mem::take(&mut self.waiting) {
            if let Action::Do(command) = action {
                drop(self.document.apply(command));
            }
        }
        let is_at_risk: bool = !has_quit && self.document.has_unsaved_work();
        let sentence: Option<String> = is_at_risk.then(|| self.keeper.rescue(&mut self.document, &self.engine));
        if !is_at_risk {
            self.keeper.forget();
        }
        self.engine.finish_compiling();
        sentence
    }
}
