//! The document: commands move the timeline at once, and the board follows.

mod marks;
mod running;

use std::collections::VecDeque;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;
use std::task::Poll;
use std::time::Duration;

pub use self::marks::{EditCounts, Mark};
use super::command::Command;
use super::editing::{self, Draft, Editor};
use super::graph::Graph;
use super::history::{Change, Move, Position, Replay, Replica, Timeline};
use super::pace::Pace;
use super::speed::{Speed, StepScale};
use crate::device::Gpu;
use crate::engines::{Engine, Ticket};
use crate::error::{Error, Result};
use crate::life::{MAX_GENERATION, Rect, Soup, Survey};
use crate::platform::{Instant, time_is_up, try_to_finish};
use crate::simulation::{Focus, Pastes, PlacedPaste, Reader, Timing, Universe, UniverseView};
use crate::words::{bytes, grouped};

/// The host memory that checkpoints and edits may take.
pub const BUDGET: u64 = 256 << 20;

#[derive(Clone, Copy)]
enum Motion {
    Paused,
    /// The pace is set once the board has got to where the run starts.
    Running(Option<Pace>),
}

pub struct Document {
    pub graph: Graph,
    pub timeline: Timeline,
    pub replay: Replay,
    /// An edit waits until the board has got to where it is made, and later commands wait behind it.
    waiting: VecDeque<Command>,
    motion: Motion,
    speed: Speed,
    editor: Editor,
    /// The first waiting command is this paste, if it is one and has begun.
    pasting: Option<PlacedPaste>,
    /// The generations that the board is being taken through.
    journey: Range<u64>,
    /// The time spent computing generations that had not been reached before.
    pub running: Duration,
    saved: Option<Mark>,
    rewordings: usize,
    is_renumbered: bool,
    pub budget: u64,
}

impl Document {
    /// Makes a document. If the board was filled with a `soup`, its start takes no memory to keep.
    pub fn new(universe: Universe, soup: Option<Soup>) -> Result<Self> {
        let mut replay = Replay::new(universe);
        let timeline = Timeline::starting_at(replay.moment(), None);
        replay.start(&timeline, soup, BUDGET);
        try_to_finish(|| replay.work(&timeline, u64::MAX).map(|()| replay.has_arrived()))?;
        Ok(Self {
            graph: Graph::default(),
            timeline,
            replay,
            waiting: VecDeque::new(),
            motion: Motion::Paused,
            speed: Speed::DEFAULT,
            editor: Editor::default(),
            pasting: None,
            journey: 0..0,
            running: Duration::ZERO,
            saved: Some(Mark::default()),
            rewordings: 0,
            is_renumbered: false,
            budget: BUDGET,
        })
    }

    /// Gives the board, for reading and drawing.
    pub fn universe(&self) -> &UniverseView {
        &self.replay.universe
    }

    /// Lends the board to another thread. The document stands still until the reader is dropped.
    pub fn share(&self) -> Reader {
        Reader::of(self.universe())
    }

    pub fn generation(&self) -> u64 {
        self.universe().generation()
    }

    /// Returns a value that differs whenever the picture might.
    pub fn version(&self) -> (u64, u64) {
        (self.generation(), self.replay.changes)
    }

    pub fn selection(&self) -> Option<Rect> {
        self.timeline.position().selection
    }

    pub fn can_undo(&self) -> bool {
        self.timeline.destination(Move::Undo).is_some()
    }

    pub fn can_redo(&self) -> bool {
        self.timeline.destination(Move::Redo).is_some()
    }

    /// The generation that all the moves so far lead to.
    pub fn heading(&self) -> u64 {
        self.timeline.position().moment.generation
    }

    /// The number of times that the notes have been changed.
    pub fn rewordings(&self) -> usize {
        self.rewordings
    }

    /// Whether the number of a generation has ever been set by hand.
    pub fn is_renumbered(&self) -> bool {
        self.is_renumbered
    }

    pub fn speed(&self) -> Speed {
        self.speed
    }

    pub fn is_running(&self) -> bool {
        matches!(self.motion, Motion::Running(_))
    }

    /// Whether the board is what all the commands so far have asked for.
    pub fn is_settled(&self) -> bool {
        self.waiting.is_empty() && self.replay.has_arrived()
    }

    /// Whether the board has had every edit so far, though it may have further to run.
    pub fn has_all_edits(&self) -> bool {
        self.waiting.is_empty() && !self.replay.has_changes_ahead()
    }

    pub fn is_half_painted(&self) -> bool {
        self.replay.is_half_painted()
    }

    /// The generation being gone to, and the share of the way that is done.
    pub fn progress(&self) -> Option<(u64, f64)> {
        let Range { start, end } = self.journey;
        let done = self.generation().saturating_sub(start) as f64 / end.saturating_sub(start).max(1) as f64;
        self.replay.has_route().then_some((end, done))
    }

    /// The generations that can be gone back and forth between, if the board is small enough.
    pub fn reach(&self) -> Option<RangeInclusive<u64>> {
        Some(self.replay.checkpoints.earliest()?..=self.timeline.furthest())
    }

    pub fn history_bytes(&self) -> u64 {
        self.timeline.bytes() + self.replay.checkpoints.bytes()
    }

    /// Plans a second board at a generation of the branch, unless history does not reach that far back.
    pub fn replica_at(&self, generation: u64) -> Option<Replica> {
        Replica::of(self.universe(), &self.timeline, &self.replay.checkpoints, self.timeline.moment_at(generation)?)
    }

    /// Changes the pastes that a settled board makes as it runs. That changes its past, so the run is repeated.
    pub fn set_pastes(&mut self, pastes: &Arc<Pastes>) {
        if self.universe().pastes() == pastes {
            return;
        }
        self.replay.universe.set_pastes(Arc::clone(pastes));
        if self.reach().is_some_and(|reach| *reach.start() == self.timeline.start().generation) {
            // The edits' reverses are dropped, since the cells that they covered may now be different.
            self.timeline.fit(0);
            self.graph = Graph::default();
            self.replay.run_afresh(&self.timeline, self.timeline.position().moment);
            self.journey = self.timeline.start().generation..self.heading();
        }
    }

    /// Keeps a long exposure of the board for someone who looks at `focus`, or ends it if there is none.
    pub fn expose(&mut self, gpu: &Gpu, focus: Option<Focus>) {
        match focus {
            // A replay passes through earlier generations, which must not outdate the exposure.
            Some(_) if self.replay.has_route() && self.replay.universe.is_exposing() => {}
            Some(focus) => self.replay.universe.expose(gpu, focus, Timing::ByClock),
            None => self.replay.universe.stop_exposing(),
        }
    }

    /// Asks for a survey of the board, which the graph also takes.
    pub fn ask_for_survey(&mut self) -> Result<Ticket<Survey>> {
        let survey = self.universe().ask_for_survey()?;
        self.graph.expect(self.generation(), survey.clone());
        Ok(survey)
    }

    /// Takes a command. [`Self::work`] does whatever needs the board's cells.
    pub fn apply(&mut self, command: Command) -> Result<()> {
        if let Command::Place(piece, _) = &command {
            editing::require_on_board(self.universe().grid(), &piece.cells)?;
        }
        if command == Command::Stop || self.waiting.is_empty() && !command.needs_cells() {
            return self.carry_out(command);
        }
        match (self.waiting.iter_mut().skip(1).last(), command) {
            // The first waiting command may be under way, so it is never merged.
            (Some(Command::MoveSelection(total)), Command::MoveSelection(by)) => *total = *total + by,
            (_, command) => self.waiting.push_back(command),
        }
        Ok(())
    }

    fn carry_out(&mut self, command: Command) -> Result<()> {
        let heading = self.heading();
        match command {
            Command::RunOrPause | Command::Step(_) if self.is_running() => self.motion = Motion::Paused,
            Command::RunOrPause => {
                self.go(Move::Run(0))?;
                self.motion = Motion::Running(None);
            }
            Command::Step(generations) => self.go(Move::Run(generations.min(MAX_GENERATION - heading)))?,
            Command::StepBack => self.go(Move::Travel(heading.saturating_sub(1)))?,
            Command::GoTo(generation) if generation < self.timeline.start().generation => {
                let start = grouped(self.timeline.start().generation);
                return Err(Error::Input(format!(
                    "this board's history starts at generation {start}; go to that one or a later"
                )));
            }
            Command::GoTo(generation) => self.go(Move::Travel(generation.min(MAX_GENERATION)))?,
            Command::Reset => self.go(Move::Reset)?,
            Command::Undo => self.go(Move::Undo)?,
            Command::Redo => self.go(Move::Redo)?,
            Command::Stop => self.stop(),
            Command::SetSpeed(speed) => self.set_speed(speed),
            Command::Faster => self.set_speed(self.speed.faster()),
            Command::Slower => self.set_speed(self.speed.slower()),
            Command::ToggleFixedStep => self.set_speed(self.speed.in_other_unit()),
            Command::RaiseLimit(bytes) => {
                self.replay.universe.set_max_memory(bytes);
                self.go(Move::Run(0))?;
                self.motion = Motion::Running(None);
            }
            Command::Select(area) => self.select(area),
            Command::SelectAll => match (self.universe().catch_up()?, self.universe().ask_for_survey()?.get()) {
                (_, Some(survey)) => self.select(survey.summary.bounds),
                (_, None) => self.waiting.push_front(command),
            },
            Command::SetRule(rule) if rule == *self.universe().rule() => {}
            Command::SetRule(rule) => {
                self.editor.end_stroke();
                self.universe().engine().admit(&rule, self.universe().grid())?;
                let old = self.universe().rule();
                // Cells in the states that the new rule lacks come back only by a replay.
                self.record(
                    Change::Rule(rule.clone()),
                    (old.states() <= rule.states()).then_some(Change::Rule(old.clone())),
                    false,
                )?;
            }
            Command::EndStroke => self.editor.end_stroke(),
            Command::SetNotes(notes) => {
                self.rewordings += usize::from(notes != *self.universe().notes());
                self.replay.universe.set_notes(notes);
            }
            Command::MakePaste(ref paste, offset) => {
                let placed = self.pasting.take().unwrap_or_else(|| paste.place_on(self.universe(), offset));
                match placed.paints(self.universe())? {
                    Some(paints) if self.replay.universe.make_room(&paints)? => {
                        self.paint(Draft { paints, ..Draft::default() }, true)?;
                    }
                    _ => {
                        self.pasting = Some(placed);
                        self.waiting.push_front(command);
                    }
                }
            }
            Command::SetGeneration(generation) => {
                self.replay.renumber(generation.min(MAX_GENERATION));
                self.motion = Motion::Paused;
                self.saved = None;
                self.is_renumbered = true;
                self.graph = Graph::default();
                self.timeline = self.timeline.afresh(self.generation());
                self.replay.start(&self.timeline, None, self.budget);
            }
            _ => match self.editor.draft(&command, self.timeline.position(), &self.replay.universe)? {
                // An edit that there is no room for must not enter the history.
                Poll::Ready(draft) if !draft.paints.is_empty() && !self.replay.universe.make_room(&draft.paints)? => {
                    self.editor.held_back = Some(draft);
                    self.waiting.push_front(command);
                }
                Poll::Ready(draft) => {
                    if command.carries_selection() && !matches!(command, Command::TransformSelection(_)) {
                        self.motion = Motion::Paused;
                    }
                    self.paint(draft, !matches!(command, Command::Reseed(..)))?;
                    self.editor.confirm(self.timeline.position());
                }
                Poll::Pending => self.waiting.push_front(command),
            },
        }
        Ok(())
    }

    fn select(&mut self, area: Option<Rect>) {
        self.timeline.select(area.and_then(|area| area.intersection(self.universe().grid().area())));
    }

    fn set_speed(&mut self, speed: Speed) {
        self.speed = speed;
        if let Motion::Running(pace) = &mut self.motion {
            *pace = None;
        }
    }

    fn go(&mut self, step: Move) -> Result<()> {
        self.motion = Motion::Paused;
        self.editor.end_stroke();
        let Some(Position { moment, .. }) = self.timeline.destination(step) else { return Ok(()) };
        if !self.replay.head_for(&self.timeline, moment) {
            return Err(Error::TooLarge(format!(
                "this board was too large to keep in the {} set aside for going back. Edits to the present generation can \
                 still be undone, and opening its file again returns to the start",
                bytes(BUDGET)
            )));
        }
        self.timeline.go(step);
        self.journey = self.generation()..moment.generation;
        Ok(())
    }

    fn stop(&mut self) {
        self.motion = Motion::Paused;
        self.replay.halt();
        self.timeline.settle_at(self.replay.moment());
    }

    fn paint(&mut self, Draft { paints, reverse, continues, selects }: Draft, is_work: bool) -> Result<()> {
        if !paints.is_empty() {
            let stays_saved = !is_work && !self.has_unsaved_edits();
            self.record(Change::Cells(paints), reverse.map(Change::Cells), continues)?;
            if stays_saved {
                self.saved = Some(self.mark());
            }
        }
        self.select(selects.or(self.selection()));
        Ok(())
    }

    /// Logs an edit, and begins to make it.
    fn record(&mut self, change: Change, reverse: Option<Change>, continues: bool) -> Result<()> {
        self.timeline.record(change, reverse, continues);
        self.replay.head_for(&self.timeline, self.timeline.position().moment);
        self.replay.work(&self.timeline, u64::MAX)?;
        self.fit_history();
        Ok(())
    }

    fn fit_history(&mut self) {
        self.replay.checkpoints.thin(self.budget.saturating_sub(self.timeline.bytes()), self.generation());
        // A route may count on the reverses, and a new history must start where the user is.
        if !self.replay.has_route() && !self.timeline.fit(self.budget.saturating_sub(self.replay.checkpoints.bytes())) {
            let was_saved = !self.has_unsaved_work();
            self.timeline = self.timeline.afresh(self.generation());
            self.saved = was_saved.then(|| self.mark());
            self.replay.start(&self.timeline, None, self.budget);
        }
    }

    /// Works until `deadline`, or until running reaches `limit`. Says whether it has done all that is due.
    pub fn work(&mut self, deadline: Instant, limit: u64) -> Result<bool> {
        if self.universe().is_shared() {
            return Ok(self.is_settled());
        }
        if self.is_settled() {
            return self.run(deadline, limit).inspect_err(|error| self.give_up(error));
        }
        loop {
            if !self.replay.has_arrived() {
                self.travel().inspect_err(|error| self.give_up(error))?;
            } else if let Some(command) = self.waiting.pop_front() {
                self.carry_out(command)?;
            }
            if self.is_settled() || time_is_up(deadline) {
                // A checkpoint may come in the middle of a fixed step, whose end is still due.
                return Ok(self.is_settled() && !self.is_in_mid_step());
            }
        }
    }

    /// Stops where the board is. If the board was lost with its device, the timeline is left for the rebuild.
    fn give_up(&mut self, error: &Error) {
        if !matches!(error, Error::Gpu(_)) {
            self.timeline.withdraw_edit_to(self.replay.moment());
            self.stop();
        }
    }

    fn travel(&mut self) -> Result<()> {
        let started = Instant::now();
        let sample =
            self.graph.next_sample(&self.journey, self.generation(), self.step_scale(), self.universe().cells_held());
        self.replay.work(&self.timeline, sample.unwrap_or(u64::MAX))?;
        self.journey.start = self.journey.start.min(self.generation());
        if sample == Some(self.generation()) && !self.is_half_painted() {
            self.ask_for_survey()?;
        }
        self.note_progress(started);
        Ok(())
    }

    fn note_progress(&mut self, started: Instant) {
        if self.generation() >= self.timeline.furthest() {
            self.running += started.elapsed();
        }
        self.timeline.reach(self.replay.moment());
        if self.replay.wants_checkpoint() {
            self.replay.begin_checkpoint(self.budget);
        }
        self.fit_history();
    }

    /// Gets every edit onto the board before the program ends. A journey may take until `deadline`.
    pub fn finish(&mut self, deadline: Instant) -> Result<()> {
        // The exposure needs the GPU, which may be lost, and a board on the CPU does not.
        self.replay.universe.stop_exposing();
        while !self.is_settled() {
            if Instant::now() >= deadline && !self.replay.has_changes_ahead() {
                self.stop();
            }
            // A refused edit must not cost the others.
            if let Err(error) = self.work(Instant::now(), 0)
                && (matches!(error, Error::Gpu(_)) || self.is_half_painted())
            {
                return Err(error);
            }
        }
        Ok(())
    }

    /// Carries the board to another engine, and keeps its history.
    pub fn move_to(&mut self, engine: &Engine) -> Result<()> {
        self.replay.move_to(engine)?;
        self.set_speed(self.speed);
        Ok(())
    }

    /// Whether the cells are ready to be carried to another engine.
    pub fn can_move(&self) -> bool {
        self.has_all_edits() && !self.replay.is_moving()
    }

    fn step_scale(&self) -> StepScale {
        if self.universe().skips_repeats() { StepScale::Doubling } else { StepScale::Leaping }
    }

    /// Starts to rebuild the board on another engine from the history alone, after its device is lost.
    pub fn rebuild_on(&mut self, engine: &Engine, max_memory: u64) -> Result<()> {
        let blank = Universe::empty(engine, self.universe().header(), self.universe().grid(), max_memory)?;
        if !self.replay.head_for_on(blank, &self.timeline, self.timeline.position().moment) {
            return Err(Error::TooLarge("the board was too large to keep a copy of".to_owned()));
        }
        self.motion = Motion::Paused;
        self.editor = Editor::default();
        self.pasting = None;
        Ok(())
    }
}
