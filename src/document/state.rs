//! The document, and the keeping of its history.

use super::Speed;
use super::editing::Stroke;
use super::history::{BUDGET, Change, Checkpoint, Event, History, LARGEST_CHECKPOINT, Moment};
use super::paint::{Paint, bitmap_bytes};
use super::running::Goal;
use crate::error::Result;
use crate::life::{Census, Point, Rect, Soup};
use crate::simulation::Universe;
use std::path::PathBuf;
use std::time::{Duration, Instant};

const MOST_SAMPLES: usize = 4096;

pub struct Document {
    /// Others may read and draw it; changes go through [`super::Command`].
    pub universe: Universe,
    /// The file that it was opened from or last saved to.
    pub path: Option<PathBuf>,
    /// While set, going to a generation samples the population along the way.
    pub graphing: bool,
    pub(super) selection: Option<Rect>,
    pub(super) speed: Speed,
    pub(super) goal: Goal,
    pub(super) stroke: Option<Stroke>,
    pub(super) history: History,
    /// How many of the history's events have happened.
    pub(super) events: usize,
    pub(super) budget: u64,
    /// Time spent running since the last checkpoint, which is what a replay from there would take.
    pub(super) unsaved_work: Duration,
    pub(super) checkpoint_cost: Duration,
    pub(super) outgrown: bool,
    pub(super) changes: u64,
    serial: u64,
    /// The serial of the last edit before the history's start, and of the last one saved.
    forgotten_edit: u64,
    pub(super) saved_edit: u64,
    /// Generation and population, in order.
    samples: Vec<[f64; 2]>,
}

impl Document {
    /// `soup` is what the board was filled with, if it was: that makes its start free to remember.
    pub fn new(universe: Universe, soup: Option<Soup>) -> Result<Self> {
        let mut document: Self = Self {
            history: History::starting_at(universe.generation()),
            universe,
            path: None,
            graphing: false,
            selection: None,
            speed: Speed::DEFAULT,
            goal: Goal::Rest,
            stroke: None,
            events: 0,
            budget: BUDGET,
            unsaved_work: Duration::ZERO,
            checkpoint_cost: Duration::ZERO,
            outgrown: false,
            changes: 0,
            serial: 0,
            forgotten_edit: 0,
            saved_edit: 0,
            samples: Vec::new(),
        };
        match soup {
            Some(soup) => document.keep(vec![Paint::Soup(document.universe.area(), soup)]),
            None => document.checkpoint()?,
        }
        Ok(document)
    }

    pub fn generation(&self) -> u64 {
        self.universe.generation()
    }

    pub fn selection(&self) -> Option<Rect> {
        self.selection
    }

    pub fn speed(&self) -> Speed {
        self.speed
    }

    /// Differs whenever the picture might.
    pub fn version(&self) -> (u64, u64) {
        (self.generation(), self.changes)
    }

    /// The open board can grow no further, and waits at its last exact generation.
    pub fn is_outgrown(&self) -> bool {
        self.outgrown
    }

    /// The generations that can be gone back and forth between, if the board is small enough.
    pub fn timeline(&self) -> Option<std::ops::RangeInclusive<u64>> {
        Some(self.history.earliest()?..=self.history.last_generation)
    }

    pub fn history_bytes(&self) -> u64 {
        self.history.bytes()
    }

    pub fn has_unsaved_edits(&self) -> bool {
        self.last_edit() != self.saved_edit
    }

    pub fn mark_saved(&mut self, path: PathBuf) {
        (self.path, self.saved_edit) = (Some(path), self.last_edit());
    }

    pub(super) fn last_edit(&self) -> u64 {
        let edit: Option<&Event> =
            self.history.events[..self.events].iter().rfind(|event| !matches!(event.change, Change::Run));
        edit.map_or(self.forgotten_edit, |event: &Event| event.serial)
    }

    /// The population at each generation that has been counted, up to the present.
    pub fn samples(&self) -> &[[f64; 2]] {
        &self.samples
    }

    /// Counts the board, and notes the result for the graph.
    pub fn census(&mut self) -> Result<Census> {
        let (census, generation): (Census, f64) = (self.universe.census()?, self.generation() as f64);
        self.samples.truncate(self.samples.partition_point(|sample: &[f64; 2]| sample[0] < generation));
        if self.samples.len() == MOST_SAMPLES {
            // Thinning by generation, not by place in the list, keeps the early part of the curve.
            let gap: f64 = 2.0 * (generation - self.samples[0][0]) / MOST_SAMPLES as f64;
            self.samples.dedup_by(|later: &mut [f64; 2], earlier: &mut [f64; 2]| later[0] - earlier[0] < gap);
        }
        self.samples.push([generation, census.population as f64]);
        Ok(census)
    }

    pub(super) fn now(&self) -> Moment {
        Moment { events: self.events, generation: self.generation() }
    }

    pub(super) fn perform(&mut self, change: &Change) -> Result<()> {
        self.changes += 1;
        perform(&mut self.universe, change)
    }

    /// Logs a change that has been made.
    pub(super) fn record(&mut self, change: Change, reverse: Option<Change>) -> Result<()> {
        self.serial += 1;
        self.history.record(self.now(), Event { generation: self.generation(), change, reverse, serial: self.serial });
        self.events += 1;
        if self.history.fit(self.budget) { Ok(()) } else { self.restart_history() }
    }

    fn restart_history(&mut self) -> Result<()> {
        self.forgotten_edit = self.last_edit();
        (self.history, self.events, self.stroke) = (History::starting_at(self.generation()), 0, None);
        self.checkpoint()
    }

    /// Keeps the present cells, unless they are too many.
    pub(super) fn checkpoint(&mut self) -> Result<()> {
        let started: Instant = Instant::now();
        match self.universe.census()?.bounds {
            None => self.keep(Vec::new()),
            Some(bounds) if bitmap_bytes(bounds.size()) <= LARGEST_CHECKPOINT.min(self.budget / 2) => {
                let paints: Vec<Paint> = Paint::capture(&mut self.universe, bounds)?;
                self.keep(paints);
            }
            Some(_) => {}
        }
        (self.unsaved_work, self.checkpoint_cost) = (Duration::ZERO, started.elapsed());
        Ok(())
    }

    fn keep(&mut self, paints: Vec<Paint>) {
        self.history.keep(Checkpoint { moment: self.now(), rule: self.universe.rule(), paints });
        self.history.fit(self.budget);
    }

    pub(super) fn close_edges(&mut self) -> Result<()> {
        if self.universe.grid().size().is_none() {
            let moved: Point = self.universe.close_edges()?;
            self.selection = self.selection.and_then(|area: Rect| self.on_board(area.moved(moved)));
            (self.outgrown, self.changes) = (false, self.changes + 1);
            // The past happened on another grid.
            self.restart_history()?;
            self.run();
        }
        Ok(())
    }
}

pub(super) fn perform(universe: &mut Universe, change: &Change) -> Result<()> {
    match change {
        Change::Cells(paints) => paints.iter().try_for_each(|paint: &Paint| paint.apply(universe)),
        Change::Rule(rule) => universe.set_rule(*rule),
        Change::Run => Ok(()),
    }
}
