//! The board as a cache of the timeline: it is at some moment, and works its way to another.

use std::collections::VecDeque;
use std::iter::Peekable;
use std::sync::Arc;
use std::task::Poll;
use std::time::Duration;

use super::checkpoints::{Checkpoint, Checkpoints};
use super::hashlife_spans::HashLifeSpans;
use super::known_engines::KnownEngines;
use super::route::{self, Leg, Route};
use super::timeline::{Change, EditNumber, Moment, Timeline};
use crate::document::fetch::Fetch;
use crate::engines::{Engine, Paint};
use crate::error::{Error, Result};
use crate::formats::Header;
use crate::life::{PATCH_BYTES, Rect, Soup};
use crate::platform::{Instant, blocking};
use crate::simulation::{Migration, Parts, Universe};

/// A checkpoint is taken after this much running, or this many times the cost of the last if more.
const CHECKPOINT_WORK: Duration = Duration::from_millis(400);
const CHECKPOINT_RATIO: u32 = 40;

/// Work that takes several slices, and comes before the route.
enum Chore {
    /// Paints the rest of an edit or a checkpoint.
    Paint(Peekable<Parts>),
    /// Reads the cells for a checkpoint.
    KeepCells(Fetch),
    /// Keeps the tree as a checkpoint, if it takes at most this many bytes.
    KeepTree(u64),
    /// Carries the board to another engine.
    Move(Migration),
    /// Carries the board back from a borrowed engine, unless it does not fit.
    Return(Migration),
    /// Does the route's first leg, a change to a rule that needs a new board, which leads to this edit.
    Convert(Migration, EditNumber),
}

pub struct Replay {
    pub universe: Universe,
    /// The last edit that the universe has had.
    edit: EditNumber,
    chores: VecDeque<Chore>,
    route: Route,
    hashlife_spans: HashLifeSpans,
    engines: KnownEngines,
    /// A counter that goes up whenever the cells change other than by running.
    pub changes: u64,
    pub checkpoints: Checkpoints,
    /// The running time that a replay from the last checkpoint would repeat.
    since_checkpoint: Duration,
    checkpoint_cost: Duration,
}

impl Replay {
    pub fn new(universe: Universe) -> Self {
        Self {
            engines: KnownEngines::starting_on(universe.engine()),
            universe,
            edit: 0,
            chores: VecDeque::new(),
            route: Route::new(),
            hashlife_spans: HashLifeSpans::default(),

            changes: 0,
            checkpoints: Checkpoints::default(),
            since_checkpoint: Duration::ZERO,
            checkpoint_cost: Duration::ZERO,
        }
    }

    /// Makes the present the start of a timeline. A `soup` that fills the board is free to keep.
    pub fn start(&mut self, timeline: &Timeline, soup: Option<Soup>, budget: u64) {
        self.edit = timeline.start().edit;
        self.checkpoints = Checkpoints::default();
        self.hashlife_spans = HashLifeSpans::default();
        match soup {
            Some(soup) => self.keep(Paint::Fill(soup.area_on(self.universe.grid().area()), soup)),
            None => self.begin_checkpoint(budget),
        }
    }

    pub fn renumber(&mut self, generation: u64) {
        self.universe.renumber(generation);
        self.changes += 1;
    }

    pub fn moment(&self) -> Moment {
        Moment { generation: self.universe.generation(), edit: self.edit }
    }

    pub fn has_arrived(&self) -> bool {
        self.route.is_empty() && self.chores.is_empty() && !self.engines.is_borrowing() && !self.universe.is_pasting()
    }

    pub fn is_moving(&self) -> bool {
        self.engines.is_borrowing()
            || self.chores.iter().any(|chore| matches!(chore, Chore::Move(_) | Chore::Return(_)))
    }

    pub fn has_route(&self) -> bool {
        !self.route.is_empty()
    }

    /// Whether the board is in a state that belongs to no moment.
    pub fn is_half_painted(&self) -> bool {
        matches!(self.chores.front(), Some(Chore::Paint(_))) || self.universe.is_pasting()
    }

    /// Whether the rest of the way is more than running on.
    pub fn has_changes_ahead(&self) -> bool {
        self.is_half_painted() || self.route.iter().any(|leg| !matches!(leg, Leg::RunTo(_)))
    }

    /// Plans a route to `target`, and says whether there is one. There is none if no checkpoint is early enough.
    pub fn head_for(&mut self, timeline: &Timeline, target: Moment) -> bool {
        let now = self.moment();
        let replaying = || route::replaying(timeline, &self.checkpoints, Some(now), target);
        let Some(route) = route::undoing(timeline, now, target).or_else(replaying) else { return false };
        self.halt();
        self.route = route;
        true
    }

    /// Plans a route to `target` on a new universe, which starts from a checkpoint, and says whether there is one.
    pub fn head_for_on(&mut self, universe: Universe, timeline: &Timeline, target: Moment) -> bool {
        let Some(route) = route::replaying(timeline, &self.checkpoints, None, target) else { return false };
        self.chores.clear();
        self.universe.stop_exposing();
        self.take_universe(universe);
        self.engines.end_borrowing();
        self.halt();
        self.route = route;
        true
    }

    /// Drops the checkpoints after the start, and plans to run to `target` again.
    pub fn run_afresh(&mut self, timeline: &Timeline, target: Moment) {
        self.checkpoints.forget_after(timeline.start().generation);
        if let Some(route) = route::replaying(timeline, &self.checkpoints, None, target) {
            self.halt();
            self.route = route;
        }
    }

    pub fn halt(&mut self) {
        self.route.clear();
        self.chores.retain(|chore| !matches!(chore, Chore::Convert(..)));
        self.engines.begin_leg();
    }

    /// Starts to carry the board to another engine, where the route then goes on.
    pub fn move_to(&mut self, engine: &Engine) -> Result<()> {
        let migration = Migration::new(&self.universe, engine, self.universe.rule())?;
        self.chores.retain(|chore| !matches!(chore, Chore::Convert(..)));
        self.chores.push_back(Chore::Move(migration));
        Ok(())
    }

    /// Goes a short part of the way, and not past the generation `pause`.
    pub fn work(&mut self, timeline: &Timeline, pause: u64) -> Result<()> {
        if self.universe.is_pasting() {
            return self.universe.work_on_pastes().map(drop);
        }
        if let Some(chore) = self.chores.pop_front() {
            return self.work_on(chore);
        }
        let Some(leg) = self.route.front().cloned() else {
            self.return_to_own_engine();
            return Ok(());
        };
        match self.follow(&leg, timeline, pause) {
            // A run that has never been this far has met a real limit.
            Err(error) if matches!(leg, Leg::RunTo(_)) && self.moment().generation >= timeline.furthest() => Err(error),
            Err(error) if error.is_about_rule() || error.is_lack_of_room() || matches!(error, Error::CutShort(_)) => {
                self.retry_on_another_engine(&leg, error)
            }
            outcome => outcome,
        }
    }

    /// Does a slice of a chore, and puts it back unless it is done. A paint that fails is tried again.
    fn work_on(&mut self, mut chore: Chore) -> Result<()> {
        let started = Instant::now();
        let is_done = match &mut chore {
            Chore::Paint(parts) => self.paint_next(parts),
            Chore::KeepCells(fetch) => self.fetch_checkpoint(fetch),
            Chore::KeepTree(most) => {
                if let Some(tree) = self.universe.tree(*most) {
                    self.keep(Paint::Tree(tree));
                }
                Ok(true)
            }
            Chore::Move(migration) | Chore::Return(migration) | Chore::Convert(migration, _) => {
                migration.work(&self.universe)
            }
        };
        if matches!(chore, Chore::KeepCells(_) | Chore::KeepTree(_)) {
            self.checkpoint_cost += started.elapsed();
        }
        match (chore, &is_done) {
            (chore, Ok(false)) | (chore @ Chore::Paint(_), Err(_)) => self.chores.push_front(chore),
            (Chore::Return(_), Err(error)) if error.is_lack_of_room() => return Ok(()),
            (Chore::Paint(_), Ok(true)) => self.changes += 1,
            (Chore::Move(migration) | Chore::Return(migration), Ok(true)) => self.take_universe(migration.new),
            (Chore::Convert(migration, edit), Ok(true)) => {
                self.take_universe(migration.new);
                self.end_leg_at(edit);
            }
            _ => {}
        }
        is_done.map(drop)
    }

    fn paint_next(&mut self, parts: &mut Peekable<Parts>) -> Result<bool> {
        if !self.universe.catch_up()? {
            return Ok(false);
        }
        let Some(part) = parts.peek() else { return Ok(true) };
        self.universe.paint(part)?;
        parts.next();
        Ok(false)
    }

    fn take_universe(&mut self, mut new: Universe) {
        new.set_notes(self.universe.notes().clone());
        new.set_pastes(Arc::clone(self.universe.pastes()));
        new.take_exposure_from(&mut self.universe);
        self.engines.add(new.engine());
        self.universe = new;
        self.changes += 1;
    }

    fn follow(&mut self, leg: &Leg, timeline: &Timeline, pause: u64) -> Result<()> {
        match *leg {
            Leg::RunTo(generation) => {
                if let Some(engine) = self.shortcut_to(generation) {
                    return self.borrow(&engine);
                }
                let stop = generation.min(pause);
                self.advance_via(stop, stop)?;
                self.route.pop_front_if(|_| self.universe.generation() == generation);
                Ok(())
            }
            Leg::Restore(ref checkpoint) => self.restore(checkpoint),
            Leg::Undo(number) => {
                let edit = timeline.edit(number);
                self.perform(edit.reverse.as_ref().unwrap_or(&Change::Cells(Vec::new())), edit.before.edit)
            }
            Leg::Redo(number) => self.perform(&timeline.edit(number).change, number),
        }
    }

    fn end_leg_at(&mut self, edit: EditNumber) {
        self.edit = edit;
        self.changes += 1;
        self.route.pop_front();
        self.engines.begin_leg();
    }

    /// An engine that has skipped through this stretch of time before, if the present one cannot.
    fn shortcut_to(&mut self, generation: u64) -> Option<Engine> {
        let skips_time = |engine: &Engine| engine.skips_repeats(self.universe.rule(), self.universe.grid());
        if !self.hashlife_spans.cover(self.universe.generation()..generation) || skips_time(self.universe.engine()) {
            return None;
        }
        self.engines.take_untried(skips_time)
    }

    fn borrow(&mut self, engine: &Engine) -> Result<()> {
        self.move_to(engine)?;
        self.engines.borrow_from(self.universe.engine().clone());
        Ok(())
    }

    /// Retries a leg on another engine. Returns the leg's own `error` if no other engine takes the board.
    fn retry_on_another_engine(&mut self, leg: &Leg, error: Error) -> Result<()> {
        let present = self.universe.engine().clone();
        self.engines.take_untried(|engine| engine.is_like(&present));
        while let Some(other) = self.engines.take_untried(|_| true) {
            let outcome = match leg {
                Leg::Restore(checkpoint) => self.restore_on(&other, checkpoint),
                _ => self.borrow(&other),
            };
            if outcome.is_ok() {
                self.engines.borrow_from(present);
                return Ok(());
            }
        }
        Err(error)
    }

    /// Starts to carry the board back from a borrowed engine. It stays if its own engine cannot take it now.
    fn return_to_own_engine(&mut self) {
        let own = self.engines.end_borrowing().filter(|own| !own.is_like(self.universe.engine()));
        if let Some(Ok(migration)) = own.map(|own| Migration::new(&self.universe, &own, self.universe.rule())) {
            self.chores.push_back(Chore::Return(migration));
        }
    }

    /// Starts to make a change. Room is made first, so that a refusal leaves the board as it was.
    fn perform(&mut self, change: &Change, edit: EditNumber) -> Result<()> {
        match change {
            Change::Cells(paints) if !self.universe.make_room(paints)? => return Ok(()),
            Change::Cells(paints) => {
                self.chores.push_front(Chore::Paint(self.universe.parts_of(paints.clone()).peekable()));
            }
            Change::Rule(rule) if self.universe.keeps_cells_under(rule) => self.universe.set_rule(rule)?,
            Change::Rule(rule) => {
                let migration = Migration::new(&self.universe, self.universe.engine(), rule)?;
                self.chores.push_back(Chore::Convert(migration, edit));
                return Ok(());
            }
        }
        self.end_leg_at(edit);
        Ok(())
    }

    fn restore(&mut self, checkpoint: &Checkpoint) -> Result<()> {
        // Work that is queued would keep the old cells in memory beside the new.
        if !self.universe.catch_up()? {
            return Ok(());
        }
        if !checkpoint.engine.is_like(self.universe.engine()) {
            // The checkpoint may not fit this engine, and then the board must stay as it is.
            return self.restore_on(&self.universe.engine().clone(), checkpoint);
        }
        self.universe.reset(&checkpoint.rule, checkpoint.moment.generation)?;
        let prepared = self.universe.prepare_empty(checkpoint.paint.clone());
        // If there is no room just now, the parts must still be painted later.
        self.paint_checkpoint(prepared.unwrap_or_else(|_| checkpoint.paint.clone().in_parts()), checkpoint);
        Ok(())
    }

    fn restore_on(&mut self, engine: &Engine, checkpoint: &Checkpoint) -> Result<()> {
        let header =
            Header { rule: checkpoint.rule.clone(), generation: checkpoint.moment.generation, ..Header::default() };
        let mut new = Universe::empty(engine, header, self.universe.grid(), self.universe.max_memory())?;
        let parts = new.prepare_empty(checkpoint.paint.clone())?;
        self.take_universe(new);
        self.paint_checkpoint(parts, checkpoint);
        Ok(())
    }

    fn paint_checkpoint(&mut self, parts: Parts, checkpoint: &Checkpoint) {
        self.chores.push_front(Chore::Paint(parts.peekable()));
        self.since_checkpoint = Duration::ZERO;
        self.end_leg_at(checkpoint.moment.edit);
    }

    /// Runs toward `generation`, which only a trial of another engine may pass on its way to the `horizon`.
    pub fn advance_via(&mut self, generation: u64, horizon: u64) -> Result<()> {
        let started = Instant::now();
        let first = self.universe.generation();
        blocking(|| self.universe.advance_via(generation, horizon))?;
        if self.universe.skips_repeats() {
            self.hashlife_spans.add(first..self.universe.generation());
        }
        self.since_checkpoint += started.elapsed();
        Ok(())
    }

    #[cfg(test)]
    pub fn ask_for_checkpoint(&mut self) {
        self.since_checkpoint = Duration::from_secs(3600);
    }

    pub fn wants_checkpoint(&self) -> bool {
        self.chores.is_empty() && self.since_checkpoint > CHECKPOINT_WORK.max(CHECKPOINT_RATIO * self.checkpoint_cost)
    }

    /// Starts to keep the present cells as a checkpoint, unless they would take more than half of `budget`.
    pub fn begin_checkpoint(&mut self, budget: u64) {
        let most_patches = budget / 2 / PATCH_BYTES / self.universe.rule().planes() as u64;
        self.chores.push_back(if self.universe.skips_repeats() {
            Chore::KeepTree(budget / 2)
        } else {
            Chore::KeepCells(Fetch::new(vec![Rect::PLANE], most_patches))
        });
        self.since_checkpoint = Duration::ZERO;
        self.checkpoint_cost = Duration::ZERO;
    }

    fn fetch_checkpoint(&mut self, fetch: &mut Fetch) -> Result<bool> {
        let Poll::Ready(cells) = fetch.work(&self.universe)? else { return Ok(false) };
        if let Some(cells) = cells {
            self.keep(Paint::Add(cells));
        }
        Ok(true)
    }

    fn keep(&mut self, paint: Paint) {
        let moment = self.moment();
        let rule = self.universe.rule();
        let engine = self.universe.engine().clone();
        self.checkpoints.keep(Checkpoint { moment, rule: rule.clone(), engine, paint });
    }
}
