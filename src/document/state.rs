//! The document: commands move the timeline at once, and the board follows.

use super::editing::{self, Stroke, on_board};
use super::graph::Graph;
use super::pace::Pace;
use super::paint::Paint;
use super::replay::Replay;
use super::timeline::{Change, EditNumber, Move, Position, Timeline};
use super::{Command, Speed};
use crate::error::{Error, Result};
use crate::life::{Bitmap, CellSource, Census, MAX_GENERATION, Point, Rect, Soup};
use crate::simulation::{Backend, Universe};
use crate::words::{bytes, grouped};
use std::collections::VecDeque;
use std::ops::{Range, RangeInclusive};
use std::time::{Duration, Instant};

/// The host memory that checkpoints and edits may take.
pub const BUDGET: u64 = 256 << 20;
/// A run that took this much computing is work worth saving.
const LONG_RUN: Duration = Duration::from_secs(60);

/// How much work a board has had, to be compared with that of a saved copy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mark {
    pub edits: [EditNumber; 2],
    running: Duration,
}

#[derive(Clone, Copy)]
enum Motion {
    Paused,
    /// The pace is set once the board has got to where the run starts.
    Running(Option<Pace>),
}

pub struct Document {
    pub graph: Graph,
    pub(super) timeline: Timeline,
    pub(super) replay: Replay,
    /// An edit waits until the board has got to where it is made, and later commands wait behind it.
    waiting: VecDeque<Command>,
    motion: Motion,
    speed: Speed,
    stroke: Option<Stroke>,
    /// The generations that the board is being taken through.
    journey: Range<u64>,
    /// The computing spent on generations not reached before.
    pub(super) running: Duration,
    saved: Option<Mark>,
    pub(super) budget: u64,
}

impl Document {
    /// `soup` is what the board was filled with, if it was: that makes its start free to remember.
    pub fn new(universe: Universe, soup: Option<Soup>) -> Result<Self> {
        let mut replay: Replay = Replay::new(universe);
        let timeline: Timeline = Timeline::starting_at(replay.moment(), None);
        replay.start(&timeline, soup, BUDGET)?;
        Ok(Self {
            graph: Graph::default(),
            timeline,
            replay,
            waiting: VecDeque::new(),
            motion: Motion::Paused,
            speed: Speed::DEFAULT,
            stroke: None,
            journey: 0..0,
            running: Duration::ZERO,
            saved: Some(Mark::default()),
            budget: BUDGET,
        })
    }

    pub fn universe(&self) -> &Universe {
        &self.replay.universe
    }

    /// For reading and drawing; changes go through [`Self::apply`].
    pub fn universe_mut(&mut self) -> &mut Universe {
        &mut self.replay.universe
    }

    /// The generation that the board has got to.
    pub fn generation(&self) -> u64 {
        self.universe().generation()
    }

    /// Differs whenever the picture might.
    pub fn version(&self) -> (u64, u64) {
        (self.generation(), self.replay.changes)
    }

    pub fn selection(&self) -> Option<Rect> {
        self.timeline.position().selection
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

    /// The generation being gone to, and the share of the way that is done.
    pub fn progress(&self) -> Option<(u64, f64)> {
        let Range { start, end } = self.journey;
        let done: f64 = self.generation().saturating_sub(start) as f64 / end.saturating_sub(start).max(1) as f64;
        (!self.replay.has_arrived()).then_some((end, done))
    }

    /// The generations that can be gone back and forth between, if the board is small enough.
    pub fn reach(&self) -> Option<RangeInclusive<u64>> {
        Some(self.replay.checkpoints.earliest()?..=self.timeline.furthest())
    }

    pub fn history_bytes(&self) -> u64 {
        self.timeline.bytes() + self.replay.checkpoints.bytes()
    }

    pub fn mark(&self) -> Mark {
        let Position { moment, latest, .. } = self.timeline.position();
        Mark { edits: [moment.edit, latest], running: self.running }
    }

    /// Says how much of the work is in a file; `None` is none of it.
    pub fn set_saved(&mut self, mark: Option<Mark>) {
        self.saved = mark;
    }

    pub fn has_unsaved_edits(&self) -> bool {
        self.saved.is_none_or(|saved: Mark| saved.edits != self.mark().edits)
            || self.waiting.iter().any(Command::is_edit)
    }

    /// Edits, or a run that would take long to repeat.
    pub fn has_unsaved_work(&self) -> bool {
        self.has_unsaved_edits() || self.saved.is_some_and(|saved: Mark| self.running >= saved.running + LONG_RUN)
    }

    /// Counts the board, and notes the result for the graph.
    pub fn census(&mut self) -> Result<Census> {
        let census: Census = self.replay.universe.census()?;
        self.graph.note(self.generation(), census.population);
        Ok(census)
    }

    pub fn copy_selection(&mut self) -> Result<Bitmap> {
        let area: Rect = self.selected()?;
        editing::admit_piece(area.size())?;
        self.replay.universe.read(area)
    }

    fn selected(&self) -> Result<Rect> {
        self.selection().ok_or_else(|| Error::Input("select some cells first".to_owned()))
    }

    /// Takes a command. [`Self::work`] does whatever needs the board's cells.
    pub fn apply(&mut self, command: Command) -> Result<()> {
        if let Command::Place(cells) = &command {
            editing::require_on_board(self.universe().grid(), cells)?;
        }
        if command == Command::Stop || self.waiting.is_empty() && !command.needs_cells() {
            return self.carry_out(command);
        }
        self.waiting.push_back(command);
        Ok(())
    }

    fn carry_out(&mut self, command: Command) -> Result<()> {
        let heading: u64 = self.timeline.position().moment.generation;
        match command {
            Command::RunOrPause | Command::Step(_) if self.is_running() => self.motion = Motion::Paused,
            Command::RunOrPause => {
                self.go(Move::Run(0))?;
                self.motion = Motion::Running(None);
            }
            Command::Step(generations) => self.go(Move::Run(generations.min(MAX_GENERATION - heading)))?,
            Command::StepBack => self.go(Move::Travel(heading.saturating_sub(1)))?,
            Command::GoTo(generation) if generation < self.timeline.start().generation => {
                let start: String = grouped(self.timeline.start().generation);
                return Err(Error::Input(format!("this board's history starts at generation {start}")));
            }
            Command::GoTo(generation) => self.go(Move::Travel(generation.min(MAX_GENERATION)))?,
            Command::Reset => self.go(Move::Reset)?,
            Command::Undo => self.go(Move::Undo)?,
            Command::Redo => self.go(Move::Redo)?,
            Command::Stop => self.stop(),
            Command::SetSpeed(speed) => self.set_speed(speed),
            Command::Faster => self.set_speed(self.speed.faster()),
            Command::Slower => self.set_speed(self.speed.slower()),
            Command::CloseEdges => self.close_edges()?,
            Command::Select(area) => self.select(area),
            Command::SelectAll => self.replay.universe.census().map(|census: Census| self.select(census.bounds))?,
            Command::SetRule(rule) if rule == self.universe().rule() => {}
            Command::SetRule(rule) => {
                self.record(Change::Rule(rule), Some(Change::Rule(self.universe().rule())), false)?
            }
            Command::BeginStroke(cell) => {
                self.stroke = Some(Stroke::begin(&mut self.replay.universe, cell)?);
                self.stroke_to(cell)?;
            }
            Command::StrokeTo(cell) => self.stroke_to(cell)?,
            Command::EndStroke => self.stroke = None,
            Command::ClearSelection => self.paint(vec![Paint::clear(self.selected()?)], false)?,
            Command::FillSelection(soup) => self.paint(vec![Paint::Soup(self.selected()?, soup)], false)?,
            Command::Reseed(area, soup) => self.reseed(area, soup)?,
            Command::TransformSelection(transform) => {
                let area: Rect = self.selected()?;
                let (paints, area): (Vec<Paint>, Rect) =
                    editing::transformed(&mut self.replay.universe, area, transform)?;
                self.paint(paints, false).map(|()| self.select(Some(area)))?;
            }
            Command::Place(cells) => {
                let paints: Vec<Paint> = editing::placed(&mut self.replay.universe, &cells)?;
                self.paint(paints, false).map(|()| self.select(Some(cells.area())))?;
            }
        }
        Ok(())
    }

    fn select(&mut self, area: Option<Rect>) {
        self.timeline.select(area.and_then(|area: Rect| on_board(self.universe().grid(), area)));
    }

    fn set_speed(&mut self, speed: Speed) {
        self.speed = speed;
        if let Motion::Running(pace) = &mut self.motion {
            *pace = None;
        }
    }

    fn go(&mut self, step: Move) -> Result<()> {
        (self.motion, self.stroke) = (Motion::Paused, None);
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

    fn stroke_to(&mut self, cell: Point) -> Result<()> {
        let Some(mut stroke) = self.stroke.take() else { return Ok(()) };
        let paints: Vec<Paint> = stroke.extend(&mut self.replay.universe, cell)?;
        if !paints.is_empty() {
            self.paint(paints, std::mem::replace(&mut stroke.has_painted, true))?;
        }
        self.stroke = Some(stroke);
        Ok(())
    }

    fn reseed(&mut self, area: Rect, soup: Soup) -> Result<()> {
        let Some(area) = on_board(self.universe().grid(), area) else { return Ok(()) };
        let was_saved: bool = !self.has_unsaved_edits();
        self.paint(vec![Paint::Soup(area, soup)], false)?;
        self.saved = if was_saved { Some(self.mark()) } else { self.saved };
        Ok(())
    }

    fn paint(&mut self, paints: Vec<Paint>, continues: bool) -> Result<()> {
        let reverse: Option<Vec<Paint>> = editing::prepare(&mut self.replay.universe, &paints)?;
        self.record(Change::Cells(paints), reverse.map(Change::Cells), continues)
    }

    /// Logs an edit, and makes it.
    fn record(&mut self, change: Change, reverse: Option<Change>, continues: bool) -> Result<()> {
        self.stroke = None;
        self.timeline.record(change, reverse, continues);
        self.replay.head_for(&self.timeline, self.timeline.position().moment);
        self.replay.work(&self.timeline, u64::MAX)?;
        self.fit_history()
    }

    fn fit_history(&mut self) -> Result<()> {
        self.replay.checkpoints.thin(self.budget.saturating_sub(self.timeline.bytes()), self.generation());
        // A route may count on the reverses, and a new history must start where the user is.
        if self.replay.has_arrived() && !self.timeline.fit(self.budget.saturating_sub(self.replay.checkpoints.bytes()))
        {
            return self.restart_history();
        }
        Ok(())
    }

    fn restart_history(&mut self) -> Result<()> {
        let was_saved: bool = !self.has_unsaved_work();
        self.timeline = self.timeline.afresh();
        self.saved = was_saved.then(|| self.mark());
        self.replay.start(&self.timeline, None, self.budget)
    }

    fn close_edges(&mut self) -> Result<()> {
        if self.universe().grid().size().is_none() {
            let moved: Point = self.replay.universe.close_edges()?;
            self.select(self.selection().map(|area: Rect| area.moved(moved)));
            self.replay.changes += 1;
            // The past happened on another grid.
            self.restart_history()?;
            self.motion = Motion::Running(None);
        }
        Ok(())
    }

    /// When there will next be work to do.
    pub fn next_work(&self) -> Option<Instant> {
        match self.motion {
            _ if !self.is_settled() => Some(Instant::now()),
            Motion::Running(pace) if self.stroke.is_none() => {
                Some(pace.map_or_else(Instant::now, |pace: Pace| pace.next(self.speed, self.generation())))
            }
            _ => None,
        }
    }

    /// Works until `deadline`, or until running reaches `limit`. Says whether it has done all that is due.
    pub fn work(&mut self, deadline: Instant, limit: u64) -> Result<bool> {
        if self.is_settled() {
            return self.run(deadline, limit).inspect_err(|error: &Error| self.give_up(error));
        }
        loop {
            if !self.replay.has_arrived() {
                self.travel().inspect_err(|error: &Error| self.give_up(error))?;
            } else if let Some(command) = self.waiting.pop_front() {
                self.carry_out(command)?;
            }
            if self.is_settled() || Instant::now() >= deadline {
                return Ok(self.is_settled());
            }
        }
    }

    /// Stops where the board is, unless that was lost with its device: then only the timeline is true.
    fn give_up(&mut self, error: &Error) {
        if !matches!(error, Error::Gpu(_)) {
            self.stop();
        }
    }

    fn travel(&mut self) -> Result<()> {
        let started: Instant = Instant::now();
        let sample: Option<u64> = self.graph.next_sample(&self.journey, self.generation());
        self.replay.work(&self.timeline, sample.unwrap_or(u64::MAX))?;
        self.journey.start = self.journey.start.min(self.generation());
        if sample == Some(self.generation()) {
            self.census()?;
        }
        self.note_progress(started)
    }

    fn run(&mut self, deadline: Instant, limit: u64) -> Result<bool> {
        let generation: u64 = self.generation();
        let (Motion::Running(pace), None) = (&mut self.motion, &self.stroke) else { return Ok(true) };
        let due: u64 = pace.get_or_insert(Pace::starting_at(generation)).due(self.speed, generation).min(limit);
        while self.generation() < due {
            let started: Instant = Instant::now();
            self.replay.advance_toward(due)?;
            self.timeline.settle_at(self.replay.moment());
            self.note_progress(started)?;
            if Instant::now() >= deadline {
                break;
            }
        }
        Ok(self.generation() >= due)
    }

    fn note_progress(&mut self, started: Instant) -> Result<()> {
        if self.generation() >= self.timeline.furthest() {
            self.running += started.elapsed();
        }
        self.timeline.reach(self.replay.moment());
        if self.replay.wants_checkpoint() {
            self.replay.checkpoint(self.budget)?;
            self.fit_history()?;
        }
        Ok(())
    }

    /// Gets every edit onto the board before the program ends. A journey may take until `deadline`.
    pub fn finish(&mut self, deadline: Instant) -> Result<()> {
        while !self.is_settled() {
            if Instant::now() >= deadline && !self.replay.has_changes_ahead() {
                self.stop();
            }
            // A refused edit must not cost the others.
            if let Err(error @ Error::Gpu(_)) = self.work(Instant::now(), 0) {
                return Err(error);
            }
        }
        Ok(())
    }

    /// Sets out to rebuild the board on another engine from the history alone, as its device is lost.
    pub fn rebuild_on(&mut self, backend: &Backend) -> Result<()> {
        let blank: Universe =
            Universe::empty(backend, self.universe().header(), self.universe().grid(), None, u64::MAX)?;
        if !self.replay.head_for_on(blank, &self.timeline, self.timeline.position().moment) {
            return Err(Error::TooLarge("the board was too large to keep a copy of".to_owned()));
        }
        self.motion = Motion::Paused;
        Ok(())
    }
}
