//! Holds all the window's state except the window itself, and shares out the time between frames.

use std::path::PathBuf;

use super::export_preview::ExportPreview;
use super::hunting::Hunting;
use super::rule_folders::RuleFolders;
use super::save_flow::RescueOffer;
use super::scheduler::Scheduler;
use super::tab::Tab;
use super::tabs::OtherTabs;
use super::ui_state::UiState;
use crate::app::input::{Action, Dialog, Tool};
use crate::app::jobs::Chooser;
use crate::app::link::Cues;
use crate::app::modes::{AtlasRunner, Mode, Screensaver, TourPlayer};
use crate::app::source::{Opened, Source};
use crate::app::storage::{Autosave, Settings, storable};
use crate::app::viewing::{Viewport, WORK_SLICE, is_huge_and_thin};
use crate::document::{Command, Speed};
use crate::engines::EngineKind;
use crate::engines::gpu::GpuContext;
use crate::error::Result;
use crate::files::INSTALLED_RULES;
use crate::platform::{Instant, Threads, must_yield};
use crate::showpieces::Showpiece;

/// `scripts/web --serve` has the page at this address, which links lead to unless the build was told another.
const LOCAL_SITE: &str = "http://localhost:8080/";

pub struct Workbench {
    pub gpu_context: GpuContext,
    /// This tab is the one on show.
    pub tab: Tab,
    pub other_tabs: OtherTabs,
    pub viewport: Viewport,
    pub atlas: AtlasRunner,
    pub export_preview: ExportPreview,
    pub ui_state: UiState,
    pub settings: Settings,
    /// Without a way to ask for files, paths are typed.
    pub chooser: Option<Chooser>,
    /// Links that are copied lead to the page at this address.
    pub site: String,
    /// The command line pinned this engine. Boards that are opened later start on it too, where they can.
    pub pinned: Option<EngineKind>,
    /// The engines on the CPU may use these threads.
    pub threads: Threads,
    pub rule_folders: RuleFolders,
    /// The last window had these files open.
    pub last_tabs: Vec<PathBuf>,
    pub scheduler: Scheduler,
    pub(super) rescue_offer: RescueOffer,
    pub mode: Mode,
    pub hunting: Hunting,
}

impl Workbench {
    pub fn new(gpu_context: GpuContext, opened: Opened, mut settings: Settings, autosave: Autosave) -> Result<Self> {
        let installed = autosave.folder().join(INSTALLED_RULES);
        let mut rescue_offer = RescueOffer::default();
        let mut ui_state = UiState { dialog: rescue_offer.offer_next(&autosave), ..UiState::default() };
        ui_state.warn(&opened.warnings);
        ui_state.tools.tool = if opened.is_empty { Tool::Draw } else { Tool::Move };
        settings.remember_opened(&opened);
        Ok(Self {
            viewport: Viewport::new(&gpu_context)?,
            last_tabs: settings.tabs.clone(),
            gpu_context,
            rule_folders: RuleFolders { from_command_line: Vec::new(), installed },
            tab: Tab::new(opened, autosave),
            other_tabs: OtherTabs::default(),
            atlas: AtlasRunner::default(),
            export_preview: ExportPreview::default(),
            ui_state,
            settings,
            chooser: None,
            site: option_env!("LIFESHIFT_SITE").filter(|site| !site.is_empty()).unwrap_or(LOCAL_SITE).to_owned(),
            pinned: None,
            threads: Threads::NONE,
            scheduler: Scheduler::default(),
            rescue_offer,
            mode: Mode::Manual,
            hunting: Hunting::default(),
        })
    }

    /// Starts a board that has just been opened. With `runs` it runs, unless it has a tour that does not start itself
    /// or a link that says otherwise.
    pub fn begin(&mut self, runs: bool, speed: Option<Speed>) {
        self.look_at_new_board();
        let cues = self.tab.cues.take().unwrap_or(Cues { is_paused: !runs, ..Cues::default() });
        if let Some(view) = cues.view {
            self.viewport.navigation.take_up(view);
        }
        if self.tab.showpiece.is_some_and(Showpiece::is_lesson) {
            self.ui_state.tools.tool = Tool::Draw;
        }
        let script = self.tab.tour.script();
        if let Some(script) = script {
            self.ui_state.warn(script.remarks.warning().as_slice());
        }
        // A tour decides whether its board runs, unless a link shows some other moment or place.
        let tour_leads = script.is_some() && cues.generation.is_none() && cues.view.is_none();
        let mut actions = Vec::from_iter(cues.engine.map(|kind| Action::UseEngine(Some(kind))));
        if cues.view.is_none() {
            actions.extend(self.tab.tour.opening_actions(tour_leads && !cues.is_paused));
        }
        let run = (!tour_leads && !cues.is_paused).then_some(Command::RunOrPause);
        let commands = [cues.generation.map(Command::GoTo), run, speed.or(cues.speed).map(Command::SetSpeed)];
        actions.extend(commands.into_iter().flatten().map(Action::Do));
        self.scheduler.do_next(actions);
    }

    pub(super) fn look_at_new_board(&mut self) {
        self.viewport.start_afresh(self.tab.camera);
        let opening_bounds =
            self.tab.tour.first_bounds().filter(|_| self.tab.camera.is_none() && self.tab.soup.is_none());
        self.viewport.navigation.keeps_in_view = opening_bounds.is_some();
        if self.tab.tour.player.is_none() && opening_bounds.is_some_and(is_huge_and_thin) {
            self.scheduler.do_next([Action::FindWorkingPart]);
        }
        if let Some(player) = self.tab.tour.player.as_mut().filter(|_| self.tab.was_directed) {
            player.take_camera(&mut self.viewport.navigation);
        }
        self.mode.change_board(self.tab.is_spare());
    }

    /// Gives a board a tab behind the others.
    pub fn add_opened(&mut self, opened: Opened) {
        self.settings.remember_opened(&opened);
        self.other_tabs.add(Tab::new(opened, self.tab.saving.autosave.sibling()));
    }

    pub fn is_busy(&self) -> bool {
        !self.scheduler.jobs.is_idle() || self.tab.document.progress().is_some()
    }

    /// Says when [`Self::work`] next has something to do. With `None`, the window sleeps.
    pub fn next_work(&self) -> Option<Instant> {
        if !self.scheduler.is_idle() || self.other_tabs.unfinished().is_some() {
            return Some(Instant::now() + WORK_SLICE / 3);
        }
        if self.atlas.is_open() {
            return self.atlas.next_work();
        }
        if self.export_preview.is_due() {
            return Some(Instant::now() + WORK_SLICE / 3);
        }
        if self.is_held_for_caption() {
            return None;
        }
        let Tab { document, tour, .. } = &self.tab;
        let tick = tour.player.as_ref().and_then(TourPlayer::next_tick);
        if tick.is_some() && tour.player.as_ref().is_some_and(|player| player.holds(document)) {
            return tick;
        }
        let ambient = if let Mode::Ambient(ambient) = &self.mode { ambient.next_show() } else { None };
        let pictures = self.viewport.next_work(document, &self.settings);
        [pictures, tick, ambient, tour.next_reading(document)].into_iter().flatten().min()
    }

    /// Whether the board and the camera must stay as they are, so that a waypoint is the view at which W was pressed.
    fn is_held_for_caption(&self) -> bool {
        self.ui_state.dialog == Some(Dialog::Waypoint)
            && !self.scheduler.has_waiting()
            && self.tab.document.is_settled()
    }

    /// Works for a moment, and says whether the window has something new to show.
    pub fn work(&mut self) -> bool {
        let result = self.try_to_work(Instant::now() + WORK_SLICE);
        let news = !matches!(result, Ok(false));
        self.ui_state.report(result.map(drop));
        news
    }

    fn try_to_work(&mut self, deadline: Instant) -> Result<bool> {
        if let Some(finished) = self.scheduler.take_finished() {
            self.conclude(finished?)?;
            return Ok(true);
        }
        if let Some(place) = self.other_tabs.unfinished().filter(|_| self.tab.document.is_settled()) {
            self.other_tabs.tabs[place].document.work(Instant::now() + WORK_SLICE / 2, 0)?;
        }
        let warnings = self.gpu_context.take_warnings();
        self.ui_state.warn(&warnings);
        let mut news = !warnings.is_empty();
        self.tab.tour.read(&mut self.tab.document)?;
        while let Some(action) = self.scheduler.next_ready(&self.tab) {
            self.carry_out(action)?;
            news = true;
            if must_yield() {
                break;
            }
        }
        if self.scheduler.is_occupied() || self.is_held_for_caption() {
            return Ok(news);
        }
        if self.export_preview.is_due() && !self.tab.document.is_half_painted() {
            return Ok(self.export_preview.work(&self.gpu_context, &self.tab, &self.viewport, &self.settings) | news);
        }
        // The atlas covers the board, and has the GPU to itself.
        if self.atlas.is_open() && !self.scheduler.has_waiting() {
            let result = self.atlas.work(&self.gpu_context.gpu, self.settings.theme());
            return result.inspect_err(|_| self.ui_state.dialog = None);
        }
        if !self.scheduler.has_waiting() && self.tab.document.is_settled() {
            let actions = self.hunting.work(&mut self.tab, &mut self.ui_state)?;
            news |= actions.is_some();
            self.scheduler.do_later(actions.unwrap_or_default());
        }
        Ok(news | self.run_board(deadline)?)
    }

    /// Runs and draws the board on show under its tour and the mode, and says whether there is something new to show.
    fn run_board(&mut self, deadline: Instant) -> Result<bool> {
        let Self { tab, viewport, ui_state, mode, .. } = self;
        let stage = tab.tour.player.as_ref().map(|player| player.stage().waypoint);
        let limit = tab.tour.work(&mut tab.document, viewport)?;
        let mut news = stage != tab.tour.player.as_ref().map(|player| player.stage().waypoint);
        viewport.is_bare = mode.is_ambient() || ui_state.shows_gallery || viewport.navigation.is_directed;
        if let Mode::Ambient(ambient) = mode {
            let next_showpiece = tab.showpiece.map(|shown| Source::Showpiece(shown.next(), self.gpu_context.gpu.class));
            let next = next_showpiece.map_or(Action::FreshSoup, Action::open);
            let is_tour_over =
                tab.tour.player.as_ref().filter(|_| viewport.navigation.is_directed).map(TourPlayer::is_over);
            let actions =
                ambient.direct(&mut tab.document, viewport, ui_state.take_memory_offer(), is_tour_over, next)?;
            // A hunt opens its own soups, so the show must not open others.
            if !self.hunting.is_on() {
                self.scheduler.do_later(actions);
            }
        }
        let was_settled = tab.document.is_settled();
        let sample = if let Mode::Screensaver(_) = mode { Screensaver::next_sample(&tab.document) } else { u64::MAX };
        let player = &mut tab.tour.player;
        let aim = |camera, bounds| player.as_mut().map_or(camera, |player| player.aim(camera, bounds));
        news |= viewport.work(&mut tab.document, &self.settings, deadline, sample.min(limit), aim)?;
        if let Mode::Screensaver(saver) = mode {
            saver.reseed_if_quiet(&mut tab.document, sample, viewport.navigation.camera.visible())?;
        }
        Ok(news || !was_settled && tab.document.is_settled())
    }

    /// Keeps a copy of any unsaved work, and says when that is next due.
    pub fn autosave(&mut self) -> Option<Instant> {
        if self.ui_state.dialog.is_none() && self.scheduler.is_idle() {
            self.rescue_offer.withdraw();
        }
        let tabs = self.other_tabs.around(&self.tab);
        let files: Vec<PathBuf> = tabs.filter_map(|tab| storable(tab.saving.path()?)).collect();
        if !files.is_empty() {
            self.settings.tabs = files;
        }
        for Tab { saving, document, tour, .. } in self.other_tabs.tabs.iter_mut().chain([&mut self.tab]) {
            self.ui_state.report_lasting(saving.autosave.work(document, tour.place));
        }
        self.other_tabs.around(&self.tab).filter_map(|tab| tab.saving.autosave.next_work()).min()
    }

    /// Finishes any save, and ends the other threads, which must not be inside the driver when the process exits.
    /// Unless the user `has_quit`, unsaved work is rescued, and a sentence says where.
    pub fn close(&mut self, has_quit: bool) -> Option<String> {
        self.export_preview = ExportPreview::default();
        if let Some(saved) = self.scheduler.end_jobs() {
            drop(self.conclude(saved));
        }
        for command in self.scheduler.take_commands() {
            drop(self.tab.document.apply(command));
        }
        let tabs = [&mut self.tab].into_iter().chain(&mut self.other_tabs.tabs);
        let sentences: Vec<String> = tabs.filter_map(|tab| tab.close(has_quit, &self.gpu_context)).collect();
        self.hunting.stop();
        self.rescue_offer.withdraw();
        self.gpu_context.finish_compiling();
        (!sentences.is_empty()).then(|| sentences.join(". "))
    }
}
