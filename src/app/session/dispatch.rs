//! Carries out each action, by handing it to the part of the workbench that it concerns.

use super::linking::link_job;
use super::save_flow::{BeforeLeaving, SaveFlow};
use super::tab::Tab;
use super::ui_state::Offer;
use super::workbench::Workbench;
use crate::app::input::{
    Action, Dialog, Export, Gesture, Leaving, Look, Purpose, Request, SidePanel, Tool, TourRequest,
};
use crate::app::jobs::Job;
use crate::app::modes::{Ambient, Mode, ambient};
use crate::app::source::{Source, engine_for_window, fresh_soup, lively_soup, usual_size};
use crate::app::storage::Setting;
use crate::document::Command;
use crate::error::Result;
use crate::files::choices_in;
use crate::showpieces::SHOWPIECES;

/// Neighbour counts can be read from the back of a room when a cell is this many points wide.
const LESSON_POINTS: f32 = 56.0;

impl Workbench {
    /// Carries out an action, or queues it. If the action fails, the error is shown and the board is as it was.
    pub fn act(&mut self, action: Action) {
        let Some(action) = self.scheduler.admit(action, &self.tab) else { return };
        if action.keeps_its_turn() {
            self.ui_state.move_on();
        }
        let result = self.carry_out(action);
        self.ui_state.report(result);
    }

    pub(super) fn carry_out(&mut self, action: Action) -> Result<()> {
        if let Some(choice) = self.tab.engine_after(&action) {
            self.ui_state.message = None;
            self.tab.document.move_to(&engine_for_window(choice, &self.threads, &self.gpu_context)?)?;
            if let Action::Do(_) = action {
                self.scheduler.do_next([action]);
            }
            return Ok(());
        }
        let Self { ui_state, settings, viewport, tab, scheduler, .. } = self;
        let rule = tab.document.universe().rule().clone();
        let has_nothing_to_nudge =
            ui_state.tools.floating.is_none() && tab.document.is_settled() && tab.document.selection().is_none();
        match action {
            Action::SwitchEngine | Action::UseEngine(_) => {}
            Action::Do(command) => self.command(command)?,
            Action::Edit(Gesture::Nudge(x, y)) if has_nothing_to_nudge => viewport.look(Look::Pan(x, y), &tab.document),
            Action::Edit(gesture) => self.make(gesture)?,
            Action::Look(look) => viewport.look(look, &tab.document),
            Action::Set(setting) => {
                if setting == Setting::ToggleCounts && !settings.neighbour_counts {
                    viewport.navigation.come_as_close_as(LESSON_POINTS);
                }
                settings.change(setting);
            }
            Action::OnTour(request) => {
                if matches!(request, TourRequest::AddWaypoint(_)) {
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
                scheduler.do_next(actions);
            }
            Action::ReplayBirth(find) => {
                self.hunting.stop();
                self.start(Job::birth(*find))?;
            }
            Action::FlyTo(area) => viewport.navigation.fly_to(area),
            Action::ToggleGallery => ui_state.shows_gallery ^= true,
            Action::ReopenTabs => {
                scheduler.do_later(self.last_tabs.drain(..).filter(|path| path.is_file()).map(Action::OpenInTab))
            }
            Action::OpenInTab(path) => {
                if !tab.is_spare() {
                    self.carry_out(Action::NewTab)?;
                }
                self.carry_out(Action::open(Source::Named(path)))?;
            }
            Action::Leave(Leaving::Open(ref source)) | Action::Float(ref source)
                if let Some(fragment) = source.link_in_text() =>
            {
                self.carry_out(Action::open(Source::of_link(fragment, self.gpu_context.gpu.class)?))?;
            }
            Action::Leave(Leaving::Open(Source::Named(path))) if choices_in(&path).len() > 1 => {
                ui_state.dialog = Some(Dialog::PickFromZip(choices_in(&path)));
            }
            Action::Leave(leaving) => match SaveFlow::before_leaving(&leaving, &tab.document) {
                BeforeLeaving::Nothing => self.leave(leaving)?,
                BeforeLeaving::AskToSave => self.ask_before(leaving),
                BeforeLeaving::OpenTab => {
                    self.carry_out(Action::NewTab)?;
                    self.leave(leaving)?;
                }
            },
            Action::LeaveAnyway(leaving) => self.leave(leaving)?,
            Action::ChooseFile(purpose) => self.choose(purpose),
            Action::UseFile(purpose, mut path) => {
                if let Some(extension) = purpose.extension().filter(|_| path.extension().is_none()) {
                    path.set_extension(extension);
                }
                // Numbered frames go into a folder, and never replace anything.
                let is_folder = matches!(purpose, Purpose::Export(Export { numbered: true, .. }));
                match purpose.extension().is_some() && !is_folder && path.exists() {
                    true => ui_state.dialog = Some(Dialog::Replace(purpose, path)),
                    false => scheduler.do_next([Action::UseFileAnyway(purpose, path)]),
                }
            }
            Action::UseFileAnyway(purpose, path) => self.use_file(purpose, path)?,
            Action::Save(then) => self.save(then)?,
            Action::DiscardRescued => {
                self.rescue_offer.discard()?;
                ui_state.dialog = self.rescue_offer.offer_next(&tab.saving.autosave);
            }
            Action::Show(dialog) => ui_state.dialog = Some(dialog),
            Action::TogglePanel(panel) => {
                ui_state.side_panel = (ui_state.side_panel != Some(panel)).then_some(panel);
                if ui_state.side_panel == Some(SidePanel::Finds) {
                    self.hunting.read_collection(tab)?;
                }
                let is_counted = tab.browser.as_ref().is_some_and(|browser| browser.version == tab.document.version());
                if ui_state.side_panel == Some(SidePanel::Census) && !is_counted {
                    scheduler.do_later([Action::TakeCensus]);
                }
            }
            Action::TakeCensus => {
                ui_state.side_panel = Some(SidePanel::Census);
                tab.command(Command::Stop)?;
                self.start(Job::census(&self.tab.document, &self.threads))?;
            }
            Action::Visit(visit) => {
                let Some(place) = tab.browser.as_mut().and_then(|browser| browser.visit(visit)) else { return Ok(()) };
                viewport.navigation.fly_to(place.grown(16));
                self.command(Command::Select(Some(place)))?;
            }
            Action::AskWindow(request) => ui_state.requests.push(request),
            Action::Copy | Action::Cut => self.start(Job::copy(&self.tab.document, action == Action::Cut)?)?,
            Action::CopyPost => self.start(Job::copy_post(&self.tab.document, self.tab.tour.place.anchor))?,
            Action::CopyLink => self.start(link_job(self))?,
            Action::Float(source) => {
                let rules = self.rule_folders.for_tab(tab, settings);
                self.start(Job::float(source, rules, rule, self.rule_folders.installed.clone()))?;
            }
            Action::TakeOffer => {
                if let Some(Offer::Actions(_, actions)) = ui_state.message.take().and_then(|message| message.offer) {
                    scheduler.do_next(actions);
                }
            }
            Action::RandomFill => self.command(Command::FillSelection(lively_soup(&rule)))?,
            Action::FreshSoup => {
                let size = if self.mode.is_ambient() { ambient::BOARD } else { usual_size(&self.gpu_context, &rule) };
                let soup = fresh_soup(tab.document.universe(), tab.soup.as_ref(), size);
                self.carry_out(Action::open(soup))?;
            }
            Action::LongStep => self.command(Command::Step(self.settings.step))?,
            Action::NewTab => {
                let place = self.add_tab()?;
                self.show_tab(place);
            }
            Action::ShowTab(place) => self.show_tab(place),
            Action::NextTab(step) => self.show_tab(self.other_tabs.place_after(step)),
            Action::Escape | Action::ToggleAmbient | Action::ToggleQuietAmbient if self.mode.is_ambient() => {
                self.mode = Mode::Manual
            }
            Action::Escape if ui_state.shows_gallery => ui_state.shows_gallery = false,
            Action::Dismiss => ui_state.message = None,
            Action::Escape | Action::CancelWork if !scheduler.jobs.is_idle() => scheduler.jobs.cancel(),
            Action::Escape if ui_state.tools.floating.is_some() || ui_state.message.is_some() => {
                ui_state.tools.floating = None;
                ui_state.message = None;
            }
            Action::Escape if tab.document.progress().is_some() => self.command(Command::Stop)?,
            Action::CancelWork => self.command(Command::Stop)?,
            Action::Escape => self.command(Command::Select(None))?,
            Action::ToggleScreensaver => self.mode.toggle_screensaver(),
            Action::ToggleAmbient => self.start_ambient(false),
            Action::ToggleQuietAmbient => self.start_ambient(true),
            Action::FindWorkingPart => self.start(Job::working_part(self.tab.document.share()))?,
            Action::FlyToHotSpot => self.start(Job::hot_spots(self.tab.document.share()))?,
            Action::CheckAdapter => scheduler.jobs.start(Job::check(self.gpu_context.clone())),
            Action::Identify | Action::CopyApgcode => {
                scheduler.jobs.start(Job::identify(&tab.document, action == Action::CopyApgcode))
            }
        }
        Ok(())
    }

    fn start_ambient(&mut self, is_quiet: bool) {
        let Self { ui_state, tab, scheduler, .. } = self;
        self.mode = Mode::Ambient(Ambient::new(tab.is_spare(), is_quiet));
        ui_state.shows_gallery = false;
        ui_state.tools.floating = None;
        ui_state.message = None;
        let run = Action::Do(Command::RunOrPause);
        if tab.tour.player.is_some() {
            scheduler.do_later([Action::OnTour(TourRequest::Play)]);
        } else if tab.is_opening_soup && tab.is_spare() && !self.hunting.is_on() {
            scheduler.do_later([Action::open(Source::Showpiece(&SHOWPIECES[0], self.gpu_context.gpu.class))]);
        } else if !tab.document.is_running() && !scheduler.will_do(&run) {
            scheduler.do_later([run]);
        }
    }

    pub(super) fn command(&mut self, command: Command) -> Result<()> {
        if let Command::SetRule(rule) = &command {
            for rule in [self.tab.document.universe().rule(), rule] {
                self.settings.remember_rule(rule);
            }
        }
        self.tab.command(command)
    }

    fn make(&mut self, gesture: Gesture) -> Result<()> {
        for command in self.ui_state.tools.make(gesture, &self.tab.document, self.settings.paste_mode)? {
            self.command(command)?;
        }
        if gesture == Gesture::Click {
            self.ui_state.tools.floating = None;
        }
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
        if self.tab.cues.is_some() {
            self.begin(false, None);
        } else {
            self.look_at_new_board();
        }
    }

    fn ask_before(&mut self, leaving: Leaving) {
        // The waiting actions were meant for the next board, which may now never come.
        self.scheduler.drop_waiting();
        self.ui_state.dialog = Some(Dialog::Unsaved(leaving));
    }

    /// Replaces or closes the board on show, whose unsaved work has been given up. Quitting asks about the other tabs.
    fn leave(&mut self, leaving: Leaving) -> Result<()> {
        let has_work = |tab: &Tab| -> bool { tab.document.has_unsaved_work() };
        match leaving {
            Leaving::Open(source) => {
                self.ui_state.opening =
                    if let Source::Showpiece(showpiece, _) = source { Some(showpiece) } else { None };
                let rules = match source {
                    Source::Text(_) => self.rule_folders.for_tab(&self.tab, &self.settings),
                    _ => self.rule_folders.for_files(&self.settings),
                };
                let max_memory = self.tab.document.universe().max_memory();
                let engine = engine_for_window(
                    self.pinned.filter(|kind| kind.runs_any_board()),
                    &self.threads,
                    &self.gpu_context,
                )?;
                self.scheduler.jobs.start(Job::open(source, rules, engine, max_memory));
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

    /// Starts a brief job, and concludes it now if it has been as brief as usual.
    fn start(&mut self, job: Job) -> Result<()> {
        self.scheduler.jobs.start(job);
        let Some(finished) = self.scheduler.take_finished() else { return Ok(()) };
        self.conclude(finished?)
    }
}
