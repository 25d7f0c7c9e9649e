//! All that the window holds besides the window itself: it takes actions, and works between frames.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Weak;
use std::time::Instant;

use internment::Intern;
use winit::window::Window;

use super::export::export_job;
use super::hunting::Hunting;
use super::paste::take_paste;
use super::tab::{PATIENCE, Tab};
use super::tabs::OtherTabs;
use super::ui_state::{Offer, UiState};
use crate::app::contents::Written;
use crate::app::input::{
    Action, Dialog, Export, Gesture, Leaving, Look, Purpose, Request, Setting, SidePanel, Tool, TourRequest,
};
use crate::app::jobs::{Finished, Job, JobKind, JobSlots, chooser};
use crate::app::modes::{Ambient, AtlasRunner, Screensaver, TourPlayer, ambient};
use crate::app::plot::save_graph;
use crate::app::source::{Opened, Source, engine_for_window, fresh_soup, lively_soup, usual_size};
use crate::app::storage::{Abandoned, Autosave, INSTALLED_RULES, Settings};
use crate::app::viewing::{Viewport, WORK_SLICE};
use crate::document::{Command, Speed};
use crate::engines::EngineKind;
use crate::engines::gpu::GpuContext;
use crate::error::Result;
use crate::files::choices_in;
use crate::formats::Rulebook;
use crate::showpieces::SHOWPIECES;
use crate::words::excerpt;

/// The points a cell at which the neighbour counts can be read from the back of a room.
const LESSON_POINTS: f32 = 56.0;

pub struct Workbench {
    pub gpu_context: GpuContext,
    /// The board on show.
    pub tab: Tab,
    pub other_tabs: OtherTabs,
    pub viewport: Viewport,
    pub atlas: AtlasRunner,
    pub ui_state: UiState,
    pub settings: Settings,
    /// The parent of file dialogs. Without one, paths are typed.
    pub window: Weak<Window>,
    /// The engine that the command line pinned. Boards that are opened later start on it too, where they can.
    pub pinned: Option<EngineKind>,
    /// The folders of rule files that the command line named.
    pub rule_folders: Vec<PathBuf>,
    /// The files that the last window had open.
    pub last_tabs: Vec<PathBuf>,
    jobs: JobSlots,
    /// The copy of an earlier window's work that the user is being asked about, or that is being opened.
    offered: Option<Abandoned>,
    /// Actions that came before the board or the job was ready for them.
    waiting: VecDeque<Action>,
    /// While set, a board that goes quiet is filled with a new soup.
    pub screensaver: Option<Screensaver>,
    pub ambient: Option<Ambient>,
    pub hunting: Hunting,
}

impl Workbench {
    pub fn new(gpu_context: GpuContext, opened: Opened, mut settings: Settings, autosave: Autosave) -> Result<Self> {
        let offered = autosave.abandoned();
        let mut ui_state =
            UiState { dialog: offered.as_ref().map(|copy| Dialog::Rescued(copy.path.clone())), ..UiState::default() };
        ui_state.warn(&opened.warnings);
        ui_state.tools.tool = if opened.is_empty { Tool::Draw } else { Tool::Move };
        if let Some(home) = &opened.home {
            settings.remember(&home.path);
        }
        Ok(Self {
            viewport: Viewport::new(&gpu_context)?,
            last_tabs: settings.tabs.clone(),
            gpu_context,
            tab: Tab::new(opened, autosave),
            other_tabs: OtherTabs::default(),
            atlas: AtlasRunner::default(),
            ui_state,
            settings,
            window: Weak::new(),
            pinned: None,
            rule_folders: Vec::new(),
            jobs: JobSlots::default(),
            offered,
            waiting: VecDeque::new(),
            screensaver: None,
            ambient: None,
            hunting: Hunting::default(),
        })
    }

    /// Sets a board that has just been opened going. A tour decides for itself whether it runs.
    pub fn begin(&mut self, runs: bool, speed: Option<Speed>) {
        self.look_at_new_board();
        let mut actions = self.tab.tour.opening_actions(runs);
        match self.tab.tour.script() {
            Some(script) => self.ui_state.warn(script.remarks.warning().as_slice()),
            None => actions.extend(runs.then_some(Action::Do(Command::RunOrPause))),
        }
        actions.extend(speed.map(|speed| Action::Do(Command::SetSpeed(speed))));
        self.do_next(actions);
    }

    /// Puts actions before those that are waiting.
    fn do_next(&mut self, actions: Vec<Action>) {
        for action in actions.into_iter().rev() {
            self.waiting.push_front(action);
        }
    }

    /// Gives a board a tab behind the others.
    pub fn add_opened(&mut self, opened: Opened) {
        if let Some(home) = &opened.home {
            self.settings.remember(&home.path);
        }
        self.other_tabs.add(Tab::new(opened, self.tab.autosave.sibling()));
    }

    /// Where to look for a rule that is meant for this board.
    pub fn rulebook(&self) -> Rulebook {
        self.tab.rulebook(self.general_rulebook())
    }

    /// Where to look for the rule of a file that is opened.
    pub fn general_rulebook(&self) -> Rulebook {
        Rulebook { folders: [self.rule_folders.clone(), self.lasting_rulebook().folders].concat(), known: None }
    }

    /// Where any later window will look, whatever its command line says.
    fn lasting_rulebook(&self) -> Rulebook {
        let installed = Some(self.installed_rules()).filter(|folder| folder.is_dir());
        Rulebook { folders: self.settings.rule_folders().chain(installed).collect(), known: None }
    }

    fn installed_rules(&self) -> PathBuf {
        self.tab.autosave.folder().join(INSTALLED_RULES)
    }

    /// What is taking long enough to show, and the share of it that is done.
    pub fn progress(&self) -> Option<(String, f64)> {
        let job = self.jobs.jobs().find(|job| job.task.started.elapsed() > PATIENCE);
        job.map(|job| (job.task.label.clone(), job.task.done())).or_else(|| self.tab.journey())
    }

    /// Whether the board on show is about to be replaced, or must hold still.
    pub fn is_occupied(&self) -> bool {
        self.jobs.main_kind().is_some()
    }

    #[cfg(test)]
    pub fn is_saving(&self) -> bool {
        self.jobs.main_kind() == Some(JobKind::Saving)
    }

    #[cfg(test)]
    pub fn has_finished_job(&self) -> bool {
        self.jobs.has_finished_job()
    }

    pub fn is_busy(&self) -> bool {
        !self.jobs.is_idle() || self.tab.document.progress().is_some()
    }

    /// Carries out an action, or has it wait its turn. If it fails, the error is shown and the board
    /// is as it was. Says whether it has not failed.
    pub fn act(&mut self, action: Action) -> bool {
        match self.jobs.main_kind() {
            // Only a save is worth waiting for.
            Some(kind) if kind != JobKind::Saving && action == Action::Leave(Leaving::Quit) => self.jobs.cancel(),
            Some(JobKind::Choosing) if action.keeps_its_turn() => return false,
            _ => {}
        }
        if action.keeps_its_turn() && !(self.waiting.is_empty() && self.is_ready_for(&action)) {
            self.waiting.push_back(action);
            return true;
        }
        if action.keeps_its_turn() {
            self.ui_state.move_on();
        }
        let result = self.carry_out(action);
        let succeeded = result.is_ok();
        self.ui_state.report(result);
        succeeded
    }

    fn is_ready_for(&self, action: &Action) -> bool {
        !self.is_occupied() && (self.jobs.is_idle() || !action.works_aside()) && self.tab.is_ready_for(action)
    }

    fn carry_out(&mut self, action: Action) -> Result<()> {
        if let Some(choice) = self.tab.engine_after(&action) {
            self.ui_state.message = None;
            self.tab.document.move_to(&engine_for_window(choice, &self.gpu_context)?)?;
            if let Action::Do(_) = action {
                self.waiting.push_front(action);
            }
            return Ok(());
        }
        let Self { ui_state, settings, viewport, tab, .. } = self;
        match action {
            Action::SwitchEngine | Action::UseEngine(_) => {}
            Action::Do(command) => self.command(command)?,
            Action::Hand(Gesture::Nudge(x, y))
                if ui_state.tools.floating.is_none()
                    && tab.document.is_settled()
                    && tab.document.selection().is_none() =>
            {
                viewport.look(Look::Pan(x, y), &tab.document);
            }
            Action::Hand(gesture) => self.make(gesture)?,
            Action::Look(look) => viewport.look(look, &tab.document),
            Action::Set(setting) => {
                if setting == Setting::ToggleCounts && !settings.neighbour_counts {
                    viewport.navigation.come_as_close_as(LESSON_POINTS);
                }
                settings.change(setting);
            }
            Action::OnTour(request) => {
                if request == TourRequest::AddWaypoint {
                    ui_state.say("added a waypoint. Move on and add another, or play the tour from its menu");
                }
                for command in tab.tour.take(request, &mut tab.document, viewport)? {
                    tab.document.apply(command)?;
                }
            }
            Action::ToggleHunt if self.hunting.is_on() => self.hunting.stop(),
            Action::ToggleHunt => {
                self.hunting.start(tab)?;
                ui_state.side_panel = Some(SidePanel::Finds);
            }
            Action::ShowFind(find) => {
                self.hunting.stop();
                let mut actions = Action::way_to(&find, find.generation, find.place);
                actions.push(Action::Do(Command::Select(Some(find.place))));
                self.do_next(actions);
            }
            Action::ReplayBirth(find) => {
                self.hunting.stop();
                self.start(Job::birth(*find))?;
            }
            Action::FlyTo(area) => viewport.navigation.fly_to(area),
            Action::ToggleGallery => ui_state.shows_gallery ^= true,
            Action::ReopenTabs => {
                self.waiting.extend(self.last_tabs.drain(..).filter(|path| path.is_file()).map(Action::OpenInTab))
            }
            Action::OpenInTab(path) => {
                if !tab.is_spare() {
                    self.carry_out(Action::NewTab)?;
                }
                self.carry_out(Action::Leave(Leaving::Open(Source::Named(path))))?;
            }
            Action::Leave(Leaving::Open(Source::Named(path))) if choices_in(&path).len() > 1 => {
                ui_state.dialog = Some(Dialog::Pick(choices_in(&path)));
            }
            // Each tab that was rescued gets one again.
            Action::Leave(leaving @ Leaving::Open(Source::Rescued(_))) if tab.document.has_unsaved_work() => {
                self.carry_out(Action::NewTab).and_then(|()| self.leave(leaving))?;
            }
            Action::Leave(leaving) if tab.document.has_unsaved_work() => self.ask_before(leaving),
            Action::Leave(leaving) | Action::LeaveAnyway(leaving) => self.leave(leaving)?,
            Action::Choose(purpose) => self.choose(purpose),
            Action::UseFile(purpose, mut path) => {
                if let Some(extension) = purpose.extension().filter(|_| path.extension().is_none()) {
                    path.set_extension(extension);
                }
                match purpose.extension().is_some() && path.exists() {
                    true => ui_state.dialog = Some(Dialog::Replace(purpose, path)),
                    false => self.waiting.push_front(Action::UseFileAnyway(purpose, path)),
                }
            }
            Action::UseFileAnyway(purpose, path) => self.use_file(purpose, path)?,
            Action::Save(then) => match tab.own_file()? {
                Some(path) => self.use_file(Purpose::Save(then), path)?,
                None => self.choose(Purpose::Save(then)),
            },
            Action::DiscardRescued => {
                self.offered.take().map_or(Ok(()), Abandoned::discard)?;
                self.offer_abandoned();
            }
            Action::Show(dialog) => ui_state.dialog = Some(dialog),
            Action::TogglePanel(panel) => {
                ui_state.side_panel = (ui_state.side_panel != Some(panel)).then_some(panel);
                if ui_state.side_panel == Some(SidePanel::Finds) {
                    self.hunting.read_collection(tab)?;
                }
                let is_counted = tab.browser.as_ref().is_some_and(|browser| browser.version == tab.document.version());
                self.waiting
                    .extend((ui_state.side_panel == Some(SidePanel::Census) && !is_counted).then_some(Action::Count));
            }
            Action::Count => {
                ui_state.side_panel = Some(SidePanel::Census);
                self.command(Command::Stop).and_then(|()| self.start(Job::census(&self.tab.document)))?;
            }
            Action::Visit(visit) => {
                let Some(place) = tab.browser.as_mut().and_then(|browser| browser.visit(visit)) else { return Ok(()) };
                viewport.navigation.fly_to(place.grown(16));
                self.command(Command::Select(Some(place)))?;
            }
            Action::Ask(request) => ui_state.requests.push(request),
            Action::Copy | Action::Cut => self.start(Job::copy(&self.tab.document, action == Action::Cut)?)?,
            Action::CopyPost => self.start(Job::copy_post(&self.tab.document, self.tab.tour.place.anchor))?,
            Action::Float(source) => {
                self.start(Job::float(
                    source,
                    self.rulebook(),
                    self.tab.document.universe().rule(),
                    self.installed_rules(),
                ))?;
            }
            Action::TakeOffer => {
                if let Some(Offer::Actions(_, actions)) = ui_state.message.take().and_then(|message| message.offer) {
                    self.do_next(actions);
                }
            }
            Action::RandomFill => {
                self.command(Command::FillSelection(lively_soup(self.tab.document.universe().rule())))?
            }
            Action::FreshSoup => {
                let usual = usual_size(&self.gpu_context, tab.document.universe().rule());
                let size = if self.ambient.is_some() { ambient::BOARD } else { usual };
                let soup = fresh_soup(tab.document.universe(), tab.soup.as_ref(), size);
                self.carry_out(Action::Leave(Leaving::Open(soup)))?;
            }
            Action::LongStep => self.command(Command::Step(self.settings.step))?,
            Action::NewTab => self.add_tab().map(|place| self.show_tab(place))?,
            Action::ShowTab(place) => self.show_tab(place),
            Action::NextTab(step) => self.show_tab(self.other_tabs.place_after(step)),
            Action::Escape | Action::ToggleAmbient if self.ambient.is_some() => self.ambient = None,
            Action::Escape if ui_state.shows_gallery => ui_state.shows_gallery = false,
            Action::Dismiss => ui_state.message = None,
            Action::Escape | Action::CancelWork if !self.jobs.is_idle() => self.jobs.cancel(),
            Action::Escape if ui_state.tools.floating.is_some() || ui_state.message.is_some() => {
                ui_state.tools.floating = None;
                ui_state.message = None;
            }
            Action::Escape if tab.document.progress().is_some() => self.command(Command::Stop)?,
            Action::CancelWork => self.command(Command::Stop)?,
            Action::Escape => self.command(Command::Select(None))?,
            Action::ToggleScreensaver => self.screensaver = self.screensaver.is_none().then(Screensaver::default),
            Action::ToggleAmbient => {
                self.ambient = Some(Ambient::new(tab.is_spare()));
                ui_state.shows_gallery = false;
                ui_state.tools.floating = None;
                ui_state.message = None;
                self.screensaver = None;
                if tab.tour.player.is_some() {
                    self.waiting.push_back(Action::OnTour(TourRequest::Play));
                } else if tab.is_opening_soup && tab.is_spare() && !self.hunting.is_on() {
                    self.waiting.push_back(Action::Leave(Leaving::Open(Source::Showpiece(
                        &SHOWPIECES[0],
                        self.gpu_context.gpu.class,
                    ))));
                } else if !tab.document.is_running() && !self.waiting.contains(&Action::Do(Command::RunOrPause)) {
                    self.waiting.push_back(Action::Do(Command::RunOrPause));
                }
            }
            Action::HotSpot => self.start(Job::hot_spots(self.tab.document.share()))?,
            Action::CheckAdapter => self.jobs.start(Job::check(self.gpu_context.clone())),
            Action::Identify | Action::CopyApgcode => {
                self.jobs.start(Job::identify(&tab.document, action == Action::CopyApgcode))
            }
        }
        Ok(())
    }

    fn command(&mut self, command: Command) -> Result<()> {
        if let Command::SetRule(rule) = command {
            for rule in [self.tab.document.universe().rule(), rule] {
                self.settings.remember_rule(rule);
            }
        }
        self.tab.command(command)
    }

    fn make(&mut self, gesture: Gesture) -> Result<()> {
        let commands = self.ui_state.tools.make(gesture, &self.tab.document, self.settings.paste_mode)?;
        for command in commands {
            self.command(command)?;
        }
        self.ui_state.tools.floating.take_if(|_| gesture == Gesture::Click);
        if matches!(gesture, Gesture::MoveCursor(..) | Gesture::Extend(..)) {
            self.viewport.navigation.reveal(self.ui_state.tools.cursor);
        }
        Ok(())
    }

    fn add_tab(&mut self) -> Result<usize> {
        let blank = self.tab.blank_sibling()?;
        self.ui_state.tools.tool = Tool::Draw;
        Ok(self.other_tabs.add(blank))
    }

    fn show_tab(&mut self, place: usize) {
        self.tab.camera = Some(self.viewport.navigation.camera);
        self.tab.was_directed = self.viewport.navigation.is_directed;
        self.other_tabs.show(&mut self.tab, place);
        self.look_at_new_board();
    }

    fn look_at_new_board(&mut self) {
        self.viewport.start_afresh(self.tab.camera);
        let has_cells = self.tab.tour.has_first_cells();
        self.viewport.navigation.keeps_in_view = self.tab.camera.is_none() && self.tab.soup.is_none() && has_cells;
        if let Some(player) = self.tab.tour.player.as_mut().filter(|_| self.tab.was_directed) {
            player.take_camera(&mut self.viewport.navigation);
        }
        self.screensaver = None;
        if let Some(ambient) = &mut self.ambient {
            ambient.start_afresh(self.tab.is_spare());
        }
    }

    fn ask_before(&mut self, leaving: Leaving) {
        // What was asked for since was meant for the next board.
        self.waiting.clear();
        self.ui_state.dialog = Some(Dialog::Unsaved(leaving));
    }

    /// Any unsaved work on show has been given up.
    fn leave(&mut self, leaving: Leaving) -> Result<()> {
        let has_work = |tab: &Tab| -> bool { tab.document.has_unsaved_work() };
        match leaving {
            Leaving::Open(source) => {
                let rules = if let Source::Text(_) = source { self.rulebook() } else { self.general_rulebook() };
                let max_memory = self.tab.document.universe().max_memory();
                let engine = engine_for_window(self.pinned.filter(|kind| !kind.keeps_tree()), &self.gpu_context)?;
                self.jobs.start(Job::open(source, rules, engine, max_memory));
            }
            Leaving::CloseTab => {
                if self.other_tabs.tabs.is_empty() {
                    self.add_tab()?;
                }
                self.other_tabs.close(&mut self.tab);
                self.look_at_new_board();
            }
            Leaving::Quit if self.other_tabs.tabs.iter().any(has_work) => {
                if has_work(&self.tab) {
                    self.leave(Leaving::CloseTab)?;
                }
                let next = self.other_tabs.around(&self.tab).position(has_work);
                self.show_tab(next.unwrap_or(self.other_tabs.place));
                self.ask_before(Leaving::Quit);
            }
            Leaving::Quit => self.ui_state.requests.push(Request::Quit),
        }
        Ok(())
    }

    fn choose(&mut self, purpose: Purpose) {
        let Some(window) = self.window.upgrade() else { return self.ui_state.dialog = Some(Dialog::TypePath(purpose)) };
        let folder = self.settings.recent.first().and_then(|path| path.parent());
        let name = self.tab.suggested_name(&purpose, self.viewport.pictures.survey.summary);
        self.jobs.start(Job::choose(chooser::choose(&window, purpose, folder, &name)));
    }

    fn use_file(&mut self, purpose: Purpose, path: PathBuf) -> Result<()> {
        // A tour counts from the start, so that is the generation to film it from.
        if let Purpose::Export(Export { tour: true, .. }) = purpose {
            let Tab { tour, document, .. } = &mut self.tab;
            tour.script_edits(document)?;
            if document.generation() != tour.place.anchor.earliest || !document.is_settled() {
                document.apply(Command::GoTo(tour.place.anchor.earliest))?;
                self.waiting.push_front(Action::UseFileAnyway(purpose, path));
                return Ok(());
            }
        }
        self.jobs.start(match purpose {
            Purpose::Open => return self.carry_out(Action::Leave(Leaving::Open(Source::Named(path)))),
            Purpose::Graph(_) => {
                save_graph(&self.tab.document.graph, self.settings.theme(), &self.gpu_context.gpu, &path)?;
                self.ui_state.say(&format!("saved {}", path.display()));
                return Ok(());
            }
            Purpose::Folder => return self.settings.add_folder(&path),
            Purpose::Save(then) => {
                Job::save(&self.tab.document, self.tab.tour.place, self.lasting_rulebook(), path, then)?
            }
            Purpose::Export(export) => {
                export_job(export, &path, &self.tab, &self.viewport, &self.settings, &self.gpu_context)?
            }
        });
        Ok(())
    }

    /// Starts a brief job, and concludes it now if it is as brief as usual.
    fn start(&mut self, job: Job) -> Result<()> {
        self.jobs.start(job);
        self.conclude_a_job().map(drop)
    }

    fn conclude_a_job(&mut self) -> Result<bool> {
        let Some((kind, finished)) = self.jobs.take_finished() else { return Ok(false) };
        if finished.is_err() && kind == JobKind::Opening {
            // What was asked for meanwhile was meant for the new board.
            self.waiting.retain(|action| *action == Action::Leave(Leaving::Quit));
        }
        self.conclude(finished?).map(|()| true)
    }

    /// When [`Self::work`] next has something to do. With nothing, the window sleeps.
    pub fn next_work(&self) -> Option<Instant> {
        if !self.jobs.is_idle() || !self.waiting.is_empty() {
            return Some(Instant::now() + WORK_SLICE / 3);
        }
        if self.atlas.is_open() {
            return self.atlas.next_work();
        }
        let Tab { document, tour, .. } = &self.tab;
        let tick = tour.player.as_ref().and_then(TourPlayer::next_tick);
        if tick.is_some() && tour.player.as_ref().is_some_and(|player| player.holds(document)) {
            return tick;
        }
        let ambient = self.ambient.as_ref().and_then(Ambient::next_show);
        [self.viewport.next_work(document, &self.settings), tick, ambient, tour.next_reading(document)]
            .into_iter()
            .flatten()
            .min()
    }

    /// Works for a moment, and says whether the window has something new to show.
    pub fn work(&mut self) -> bool {
        let result = self.try_to_work(Instant::now() + WORK_SLICE);
        let news = !matches!(result, Ok(false));
        self.ui_state.report(result.map(drop));
        news
    }

    fn try_to_work(&mut self, deadline: Instant) -> Result<bool> {
        if self.conclude_a_job()? {
            return Ok(true);
        }
        let warnings = self.gpu_context.take_warnings();
        self.ui_state.warn(&warnings);
        let mut news = !warnings.is_empty();
        self.tab.tour.read(&mut self.tab.document)?;
        while self.waiting.front().is_some_and(|action| self.is_ready_for(action)) {
            self.waiting.pop_front().map_or(Ok(()), |action| self.carry_out(action))?;
            news = true;
        }
        if self.is_occupied() {
            return Ok(news);
        }
        // The atlas covers the board, and has the GPU to itself.
        if self.atlas.is_open() && self.waiting.is_empty() {
            return self
                .atlas
                .work(&self.gpu_context.gpu, self.settings.theme())
                .inspect_err(|_| self.ui_state.dialog = None);
        }
        if self.waiting.is_empty() && self.tab.document.is_settled() {
            let actions = self.hunting.work(&mut self.tab, &mut self.ui_state).inspect_err(|_| self.hunting.stop())?;
            news |= actions.is_some();
            self.waiting.extend(actions.unwrap_or_default());
        }
        let Self { tab, viewport, ui_state, .. } = self;
        let stage = tab.tour.player.as_ref().map(|player| player.stage().waypoint);
        let limit = tab.tour.work(&mut tab.document, viewport)?;
        news |= stage != tab.tour.player.as_ref().map(|player| player.stage().waypoint);
        viewport.is_bare = self.ambient.is_some() || ui_state.shows_gallery || viewport.navigation.is_directed;
        if let Some(ambient) = &mut self.ambient {
            let next = match tab.showpiece {
                Some(showpiece) => {
                    Action::Leave(Leaving::Open(Source::Showpiece(showpiece.next(), self.gpu_context.gpu.class)))
                }
                None => Action::FreshSoup,
            };
            let is_tour_over =
                tab.tour.player.as_ref().filter(|_| viewport.navigation.is_directed).map(TourPlayer::is_over);
            let actions = ambient.direct(&mut tab.document, viewport, ui_state, is_tour_over, next)?;
            // A hunt brings its own soups.
            self.waiting.extend(actions.into_iter().filter(|_| !self.hunting.is_on()));
        }
        let was_settled = tab.document.is_settled();
        let sample = if self.screensaver.is_some() { Screensaver::next_sample(&tab.document) } else { u64::MAX };
        news |= viewport.work(&mut tab.document, &self.settings, deadline, sample.min(limit))?;
        if let Some(saver) = &mut self.screensaver {
            saver.reseed_if_quiet(&mut tab.document, sample, viewport.navigation.camera.visible())?;
        }
        Ok(news || !was_settled && tab.document.is_settled())
    }

    /// Keeps a copy of any unsaved work, and says when that is next due.
    pub fn keep(&mut self) -> Option<Instant> {
        if self.ui_state.dialog.is_none() && self.jobs.is_idle() && self.waiting.is_empty() {
            self.offered = None;
        }
        let homes =
            self.other_tabs.around(&self.tab).filter_map(|tab| std::path::absolute(&tab.home.as_ref()?.path).ok());
        let files: Vec<PathBuf> = homes.filter(|path| path.to_str().is_some()).collect();
        if !files.is_empty() {
            self.settings.tabs = files;
        }
        let next_work = |Tab { autosave, document, tour, .. }: &mut Tab| -> Option<Instant> {
            self.ui_state.report_lasting(autosave.work(document, tour.place));
            autosave.next_work()
        };
        self.other_tabs.tabs.iter_mut().chain([&mut self.tab]).filter_map(next_work).min()
    }

    fn take_opened(&mut self, mut opened: Opened) -> Result<()> {
        // One soup after another keeps the user's speed.
        if opened.soup.is_some() && self.tab.tour.player.is_none() {
            opened.document.apply(Command::SetSpeed(self.tab.document.speed()))?;
        }
        self.ui_state.shows_gallery = false;
        if opened.is_empty {
            self.ui_state.tools.tool = Tool::Draw;
        }
        if let Some(home) = &opened.home {
            self.settings.remember(&home.path);
        }
        if opened.soup.is_some() {
            self.settings.remember_rule(opened.document.universe().rule());
        }
        self.ui_state.tools.floating = None;
        self.ui_state.message.take_if(|_| !self.hunting.is_on());
        self.ui_state.warn(&opened.warnings);
        let rescued_from = opened.rescued_from.take();
        self.tab.replace(opened, self.viewport.navigation.camera);
        self.begin(self.tab.tour.player.is_some(), None);
        let Some(path) = rescued_from else { return Ok(()) };
        self.tab.autosave.adopt(&path)?;
        self.offer_abandoned();
        Ok(())
    }

    fn offer_abandoned(&mut self) {
        self.offered = self.tab.autosave.abandoned();
        self.ui_state.dialog = self.offered.as_ref().map(|copy| Dialog::Rescued(copy.path.clone()));
    }

    fn conclude(&mut self, finished: Finished) -> Result<()> {
        match finished {
            Finished::Opened(opened) => self.take_opened(*opened)?,
            Finished::Saved(home, mark, Written { loss, golly_warning }, then) => {
                self.settings.remember(&home.path);
                let said: Vec<String> =
                    std::iter::once(self.tab.take_home(home, mark, loss)).chain(golly_warning).collect();
                self.ui_state.warn(&said);
                if let Some(leaving) = then {
                    self.waiting.push_front(Action::Leave(leaving));
                }
            }
            Finished::Copied(text, clears) => {
                self.ui_state.copied = Some(text);
                if clears {
                    self.command(Command::ClearSelection)?;
                }
            }
            Finished::Named(code) => {
                self.ui_state.say(&format!("copied {}", excerpt(&code)));
                self.ui_state.copied = Some(code);
            }
            Finished::Pasted(pasted) => {
                let actions = take_paste(*pasted, &self.tab, &mut self.ui_state)?;
                self.do_next(actions);
            }
            Finished::HotSpots(spots) if spots.is_empty() => {
                self.ui_state.say("nothing is changing but oscillators of period 2, 3 or 6; press O for a fresh soup");
            }
            Finished::HotSpots(spots) => self.viewport.visit_one_of(&spots),
            Finished::Counted(browser) => self.tab.browser = Some(browser),
            Finished::Checked(report) => self.ui_state.dialog = Some(Dialog::Checked(Box::new(report))),
            Finished::Said(text) => self.ui_state.say(&text),
            Finished::Then(actions) => self.waiting.extend(actions),
            Finished::Identified(findings) => {
                self.ui_state.say(&findings.sentences().join(" "));
                if let Some((range, species)) = findings.rule_range.zip(findings.species) {
                    self.ui_state.offer(
                        "Show it in those rules",
                        vec![Action::Show(Dialog::Across(range, Intern::new(species.cells)))],
                    );
                }
            }
        }
        Ok(())
    }

    /// Finishes any save, and ends the other threads, which must not be inside the driver when the
    /// process exits. Unless the user `has_quit`, unsaved work is rescued, and a sentence says where.
    pub fn close(&mut self, has_quit: bool) -> Option<String> {
        self.waiting.retain(|_| self.jobs.main_kind() != Some(JobKind::Opening));
        if let Some(saved) = self.jobs.dismiss() {
            drop(self.conclude(saved));
        }
        for action in self.waiting.drain(..).take_while(|action| !action.shows_another_board()) {
            if let Action::Do(command) = action {
                drop(self.tab.document.apply(command));
            }
        }
        let tabs = [&mut self.tab].into_iter().chain(&mut self.other_tabs.tabs);
        let sentences: Vec<String> = tabs.filter_map(|tab| tab.close(has_quit, &self.gpu_context)).collect();
        self.hunting.stop();
        self.offered = None;
        self.gpu_context.finish_compiling();
        (!sentences.is_empty()).then(|| sentences.join(". "))
    }
}
