//! All that the window holds besides the window itself: it takes actions, and works between frames.

use super::actions::{Action, Dialog, Leaving, Purpose, Request, Tool};
use super::chooser;
use super::crew::Crew;
use super::desk::Desk;
use super::jobs::{Finished, Job, Kind};
use super::keeper::Keeper;
use super::screensaver::Screensaver;
use super::settings::Settings;
use super::source::{Home, Opened, Source, fresh_seed};
use super::viewport::Viewport;
use crate::document::{Command, Document};
use crate::engine::Engine;
use crate::error::Result;
use crate::files::choices_in;
use crate::formats::{Format, Rulebook};
use crate::life::{Rect, Size, Soup};
use crate::simulation::Backend;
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
    /// Those that the command line named.
    pub rule_folders: Vec<PathBuf>,
    home: Option<Home>,
    keeper: Keeper,
    crew: Crew,
    /// Actions that came before the board or the job was ready for them.
    waiting: VecDeque<Action>,
    /// While set, a board that settles is filled with a new soup.
    screensaver: Option<Screensaver>,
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
            rule_folders: Vec::new(),
            home: opened.home,
            keeper,
            crew: Crew::default(),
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

    /// Where to look for a rule that is meant for this board.
    pub fn rulebook(&self) -> Rulebook {
        let rules: Rulebook = Rulebook { known: Some(self.document.universe().rule()), ..self.general_rulebook() };
        self.home.as_ref().map_or(rules.clone(), |home: &Home| rules.beside(&home.path))
    }

    fn general_rulebook(&self) -> Rulebook {
        Rulebook { folders: self.rule_folders.iter().chain(&self.settings.rules).cloned().collect(), known: None }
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
                Format::best_for(self.document.universe().rule(), self.viewport.pictures.summary).extension(),
            ),
        };
        format!("{}{suffix}.{extension}", stem.as_deref().unwrap_or("pattern"))
    }

    /// What is taking long enough to show, and the share of it that is done.
    pub fn progress(&self) -> Option<(String, f64)> {
        let job: Option<&Job> = self.crew.jobs().find(|job: &&Job| job.task.started.elapsed() > PATIENCE);
        let journey = || self.document.progress().filter(|_| self.commanded.elapsed() > PATIENCE);
        job.map(|job: &Job| (job.task.label.clone(), job.task.done())).or_else(|| {
            journey().map(|(target, done)| (format!("Going to generation {}", crate::words::grouped(target)), done))
        })
    }

    /// Whether the board on show is about to be replaced, or must hold still.
    pub fn is_occupied(&self) -> bool {
        self.crew.main_kind().is_some()
    }

    #[cfg(test)]
    pub fn is_saving(&self) -> bool {
        self.crew.main_kind() == Some(Kind::Saving)
    }

    pub fn is_busy(&self) -> bool {
        !self.crew.is_idle() || self.document.progress().is_some()
    }

    /// The limit to offer an open board that has run into its own.
    pub fn higher_limit(&self) -> Option<u64> {
        let (taken, limit): (u64, u64) = (self.viewport.pictures.bytes, self.document.universe().max_memory());
        let higher: u64 = taken.max(limit).saturating_mul(2).min(self.engine.largest_buffer());
        (self.document.universe().grid().size().is_none() && 2 * taken > limit && higher > limit).then_some(higher)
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
        match self.crew.main_kind() {
            // Only a save is worth waiting for.
            Some(kind) if kind != Kind::Saving && action == Action::Leave(Leaving::Quit) => self.crew.cancel(),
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
            && (self.crew.is_idle() || !action.works_aside())
            && (self.document.is_settled() || !action.reads_board())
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
            Action::Copy | Action::Cut => self.start(Job::copy(&self.document, action == Action::Cut)?)?,
            Action::Float(source) => {
                self.start(Job::float(source, self.rulebook(), self.document.universe().rule()))?
            }
            Action::Transform(transform) => match &desk.floating {
                Some(piece) => desk.floating = Some(piece.transformed(transform)),
                None => self.command(Command::TransformSelection(transform))?,
            },
            Action::RandomFill => {
                self.command(Command::FillSelection(Soup::new(Soup::DEFAULT_DENSITY, fresh_seed())))?
            }
            Action::Escape if !self.crew.is_idle() => self.crew.cancel(),
            Action::Escape if desk.floating.take().is_some() | desk.message.take().is_some() => {}
            Action::Escape if self.document.progress().is_some() => self.command(Command::Stop)?,
            Action::Escape => self.command(Command::Select(None))?,
            Action::UseTool(tool) => (desk.tool, desk.floating) = (tool, None),
            Action::UseState(state) => (desk.pen, desk.tool, desk.floating) = (Some(state), Tool::Draw, None),
            Action::NextState(step) => {
                let states: i32 = self.document.universe().rule().states().into();
                let next: i32 =
                    (i32::from(desk.pen(self.document.universe().rule())) + i32::from(step)).rem_euclid(states);
                self.carry_out(Action::UseState(next as u8))?;
            }
            Action::Zoom(factor) => viewport.navigation.zoom(None, factor),
            Action::Pan(x, y) => {
                let step: f64 = viewport.navigation.camera.middle()[1] / -4.0;
                viewport.navigation.steer().pan([f64::from(x) * step, f64::from(y) * step]);
            }
            Action::Fit => viewport.navigation.fit(viewport.extent(&self.document)),
            Action::ToggleFollow => viewport.navigation.following ^= true,
            Action::ToggleMinimap => settings.minimap ^= true,
            Action::ToggleGraph => settings.graph ^= true,
            Action::ToggleScreensaver => self.screensaver = self.screensaver.is_none().then(Screensaver::default),
            Action::NextColours => {
                settings.colours = ColourMode::ALL[(settings.colours as usize + 1) % ColourMode::ALL.len()]
            }
            Action::HotSpot => self.start(Job::hot_spots(self.document.universe().share()))?,
            Action::Identify => self.crew.start(Job::identify(&self.document)),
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
        let rules: Rulebook = if let Source::Text(_) = source { self.rulebook() } else { self.general_rulebook() };
        self.crew.start(Job::open(
            source,
            rules,
            Backend::Gpu(self.engine.clone()),
            self.document.universe().max_memory(),
        ));
    }

    fn choose(&mut self, purpose: Purpose) {
        let Some(window) = self.window.upgrade() else { return self.desk.dialog = Some(Dialog::TypePath(purpose)) };
        let folder: Option<&Path> = self.settings.recent.first().and_then(|path: &PathBuf| path.parent());
        let name: String = self.suggested_name(&purpose);
        self.crew.start(Job::choose(chooser::choose(&window, purpose, folder, &name)));
    }

    fn use_file(&mut self, purpose: Purpose, path: PathBuf) -> Result<()> {
        self.crew.start(match purpose {
            Purpose::Open => return self.carry_out(Action::Leave(Leaving::Open(Source::Named(path)))),
            Purpose::Save(then) => Job::save(&self.document, path, then)?,
            Purpose::Export(export) => {
                let scene: Scene = self.viewport.scenes(&self.document, &self.settings).0;
                let extent: Rect = self.viewport.extent(&self.document);
                Job::export(self.document.universe().share(), export, &path, scene, extent)?
            }
        });
        Ok(())
    }

    /// Starts a brief job, and concludes it now if it is as brief as usual.
    fn start(&mut self, job: Job) -> Result<()> {
        self.crew.start(job);
        self.conclude_a_job().map(drop)
    }

    fn conclude_a_job(&mut self) -> Result<bool> {
        let Some((kind, finished)) = self.crew.take_finished() else { return Ok(false) };
        if finished.is_err() && kind == Kind::Opening {
            // What was asked for meanwhile was meant for the new board.
            self.waiting.retain(|action: &Action| *action == Action::Leave(Leaving::Quit));
        }
        self.conclude(finished?).map(|()| true)
    }

    /// When [`Self::work`] next has something to do. With nothing, the window sleeps.
    pub fn next_work(&self) -> Option<Instant> {
        if !self.crew.is_idle()
            || !self.waiting.is_empty()
            || self.viewport.navigation.is_flying()
            || self.viewport.probe.is_due(&self.document)
        {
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
        if self.conclude_a_job()? {
            return Ok(true);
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
        let sample: u64 = self.screensaver.as_ref().map_or(u64::MAX, |saver| saver.next_sample(&self.document));
        news |= self.viewport.work(&mut self.document, &self.settings, deadline, sample)?;
        if self.screensaver.as_mut().map_or(Ok(false), |saver| saver.has_settled(&mut self.document, sample))? {
            self.screensaver = Some(Screensaver::default());
            let board: Rect =
                self.document.universe().grid().size().map_or(self.viewport.navigation.camera.visible(), Size::centred);
            self.document.apply(Command::Reseed(board, Soup::new(Soup::DEFAULT_DENSITY, fresh_seed())))?;
        }
        Ok(news || !was_settled && self.document.is_settled())
    }

    /// Keeps a copy of any unsaved work, and says when that is next due.
    pub fn keep(&mut self) -> Option<Instant> {
        let kept: Result<()> = self.keeper.work(&self.document);
        self.desk.report(kept);
        self.keeper.next_work()
    }

    fn conclude(&mut self, finished: Finished) -> Result<()> {
        match finished {
            Finished::Opened(opened) => {
                let Opened { mut document, home, rescued_from, warnings, is_empty } = *opened;
                document.apply(Command::SetSpeed(self.document.speed()))?;
                if is_empty {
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
            Finished::Copied(text, clears) => {
                self.desk.copied = Some(text);
                clears.then(|| self.command(Command::ClearSelection)).transpose()?;
            }
            Finished::Floated(piece, warnings) => {
                self.desk.floating = Some(piece);
                self.desk.warn(&warnings);
            }
            Finished::HotSpots(spots) if spots.is_empty() => {
                self.desk.say("nothing is changing but oscillators of period 2, 3 or 6");
            }
            Finished::HotSpots(spots) => self.viewport.visit_one_of(&spots),
            Finished::Said(text) => self.desk.say(text),
            Finished::Then(action) => self.waiting.extend(action),
        }
        Ok(())
    }

    /// Finishes any save, and ends the other threads, which must not be inside the driver when the
    /// process exits. Unless the user `has_quit`, unsaved work is rescued, and a sentence says where.
    pub fn close(&mut self, has_quit: bool) -> Option<String> {
        if let Some(saved) = self.crew.dismiss() {
            drop(self.conclude(saved));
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
