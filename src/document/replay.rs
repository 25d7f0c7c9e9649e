//! The board as a cache of the timeline: it is at some moment, and works its way to another.

use super::checkpoints::{Checkpoint, Checkpoints};
use super::fetch::Fetch;
use super::shortcuts::Shortcuts;
use super::timeline::{Change, Edit, EditNumber, Moment, Timeline};
use crate::error::Result;
use crate::formats::Header;
use crate::life::{PATCH_BYTES, Rect, Soup};
use crate::simulation::{Backend, Migration, Parts, Universe};
use crate::world::{Paint, keeps_cells};
use std::collections::VecDeque;
use std::iter::Peekable;
use std::sync::Arc;
use std::task::Poll;
use std::time::{Duration, Instant};

/// A checkpoint is taken after this much running, or this many times the cost of the last if more.
const CHECKPOINT_WORK: Duration = Duration::from_millis(400);
const CHECKPOINT_RATIO: u32 = 40;

/// A part of the way from one moment to another.
pub enum Leg {
    Restore(Arc<Checkpoint>),
    Undo(EditNumber),
    Redo(EditNumber),
    RunTo(u64),
}

enum Capture {
    Cells(Fetch),
    /// Of at most so many bytes.
    Tree(u64),
}

pub struct Replay {
    pub universe: Universe,
    /// The last edit that the universe has had.
    edit: EditNumber,
    /// The rest of that edit, and then a checkpoint that is being read. Both come before the route.
    painting: Option<Peekable<Parts>>,
    capture: Option<Capture>,
    /// A change of engine, which comes next.
    moving: Option<Migration>,
    shortcuts: Shortcuts,
    /// The engine to go back to, while HashLife takes one of them.
    own_engine: Option<Backend>,
    route: VecDeque<Leg>,
    /// The work so far on its first leg, if that is a rule that needs a new board.
    migration: Option<Migration>,
    /// Goes up whenever the cells change other than by running.
    pub changes: u64,
    pub checkpoints: Checkpoints,
    /// The running that a replay from the last checkpoint would repeat.
    since_checkpoint: Duration,
    checkpoint_cost: Duration,
}

impl Replay {
    pub fn new(universe: Universe) -> Self {
        Self {
            universe,
            edit: 0,
            painting: None,
            capture: None,
            moving: None,
            shortcuts: Shortcuts::default(),
            own_engine: None,
            route: VecDeque::new(),
            migration: None,
            changes: 0,
            checkpoints: Checkpoints::default(),
            since_checkpoint: Duration::ZERO,
            checkpoint_cost: Duration::ZERO,
        }
    }

    /// Makes the present the start of a timeline. A `soup` that fills the board is free to keep.
    pub fn start(&mut self, timeline: &Timeline, soup: Option<Soup>, budget: u64) {
        (self.edit, self.checkpoints) = (timeline.start().edit, Checkpoints::default());
        self.shortcuts = Shortcuts::default();
        match soup {
            Some(soup) => self.keep(Paint::Fill(self.universe.grid().area(), soup)),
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
        self.route.is_empty() && self.painting.is_none() && self.capture.is_none() && !self.is_moving()
    }

    pub fn is_moving(&self) -> bool {
        self.moving.is_some() || self.own_engine.is_some()
    }

    pub fn has_route(&self) -> bool {
        !self.route.is_empty()
    }

    /// Whether the board is in a state that belongs to no moment.
    pub fn is_half_painted(&self) -> bool {
        self.painting.is_some()
    }

    /// Whether the rest of the way is more than running on.
    pub fn has_changes_ahead(&self) -> bool {
        self.is_half_painted() || self.route.iter().any(|leg: &Leg| !matches!(leg, Leg::RunTo(_)))
    }

    /// Sets out for `target`, unless no checkpoint is early enough. Says whether it has.
    pub fn head_for(&mut self, timeline: &Timeline, target: Moment) -> bool {
        let now: Moment = self.moment();
        let route =
            undoing(timeline, now, target).or_else(|| replaying(timeline, &self.checkpoints, Some(now), target));
        route.map(|route: VecDeque<Leg>| (self.route, self.migration) = (route, None)).is_some()
    }

    /// The same on another universe, whose cells are unknown.
    pub fn head_for_on(&mut self, universe: Universe, timeline: &Timeline, target: Moment) -> bool {
        let route: Option<VecDeque<Leg>> = replaying(timeline, &self.checkpoints, None, target);
        let Some(route) = route else { return false };
        (self.universe, self.route, self.own_engine) = (universe, route, None);
        (self.painting, self.capture, self.moving, self.migration) = (None, None, None, None);
        true
    }

    pub fn halt(&mut self) {
        self.route.clear();
        self.migration = None;
    }

    /// Sets about carrying the board to another engine, from where the route then goes on.
    pub fn move_to(&mut self, backend: &Backend) -> Result<()> {
        (self.moving, self.migration) = (Some(Migration::new(&self.universe, backend, self.universe.rule())?), None);
        Ok(())
    }

    fn work_on_move(&mut self) -> Result<()> {
        let Some(mut migration) = self.moving.take() else { return Ok(()) };
        if migration.work(&self.universe)? {
            migration.new.notes = std::mem::take(&mut self.universe.notes);
            (self.universe, self.changes) = (migration.new, self.changes + 1);
        } else {
            self.moving = Some(migration);
        }
        Ok(())
    }

    /// Goes a short part of the way, and not past the generation `pause`.
    pub fn work(&mut self, timeline: &Timeline, pause: u64) -> Result<()> {
        match self.route.front() {
            _ if self.painting.is_some() => return self.paint_next_part(),
            _ if self.capture.is_some() => return self.work_on_checkpoint(),
            _ if self.moving.is_some() => return self.work_on_move(),
            Some(&Leg::RunTo(generation)) if self.has_shortcut_to(generation) => {
                self.own_engine = Some(self.universe.backend().clone());
                return self.move_to(&Backend::HashLife);
            }
            Some(&Leg::RunTo(generation)) => {
                self.advance_toward(generation.min(pause))?;
                self.route.pop_front_if(|_| self.universe.generation() == generation);
                return Ok(());
            }
            _ if let Some(engine) = self.own_engine.take() => return self.move_to(&engine),
            None => return Ok(()),
            // Work that is queued would keep the old cells in memory beside the new.
            Some(Leg::Restore(_)) if !self.universe.catch_up()? => return Ok(()),
            Some(Leg::Restore(checkpoint)) => self.restore(&Arc::clone(checkpoint))?,
            Some(&Leg::Undo(number)) => {
                let edit: &Edit = timeline.edit(number);
                if !edit.reverse.as_ref().map_or(Ok(true), |reverse: &Change| self.perform(reverse))? {
                    return Ok(());
                }
                self.edit = edit.before.edit;
            }
            Some(&Leg::Redo(number)) => {
                if !self.perform(&timeline.edit(number).change)? {
                    return Ok(());
                }
                self.edit = number;
            }
        }
        self.changes += 1;
        self.route.pop_front();
        Ok(())
    }

    fn has_shortcut_to(&self, generation: u64) -> bool {
        !self.universe.backend().is_hashlife()
            && self.shortcuts.cover(self.universe.generation()..generation)
            && Backend::HashLife.admit(self.universe.rule(), self.universe.grid()).is_ok()
    }

    /// Makes room first, so that a refusal leaves the board as it was. Says whether it need not be asked again.
    fn perform(&mut self, change: &Change) -> Result<bool> {
        match *change {
            Change::Cells(ref paints) => self.painting = Some(self.universe.prepare(paints.clone())?.peekable()),
            Change::Rule(rule) if keeps_cells(self.universe.rule(), rule) => self.universe.set_rule(rule)?,
            Change::Rule(rule) => {
                let new = || Migration::new(&self.universe, self.universe.backend(), rule);
                let mut migration: Migration = self.migration.take().map_or_else(new, Ok)?;
                if !migration.work(&self.universe)? {
                    self.migration = Some(migration);
                    return Ok(false);
                }
                self.universe = migration.new;
            }
        }
        Ok(true)
    }

    fn restore(&mut self, Checkpoint { moment, rule, paint }: &Checkpoint) -> Result<()> {
        let parts: Parts = if matches!(paint, Paint::Tree(_)) && !self.universe.backend().is_hashlife() {
            // It may not fit this engine, and then the board must stay as it is.
            let header: Header = Header { rule: *rule, generation: moment.generation, ..self.universe.header() };
            let mut new: Universe =
                Universe::empty(self.universe.backend(), header, self.universe.grid(), self.universe.max_memory())?;
            let parts: Parts = new.prepare(vec![paint.clone()])?;
            self.universe = new;
            parts
        } else {
            self.universe.reset(*rule, moment.generation)?;
            // Should there be no room, the parts are still owed.
            self.painting = Some(paint.clone().in_parts().peekable());
            self.edit = moment.edit;
            self.universe.prepare(vec![paint.clone()])?
        };
        (self.painting, self.edit, self.since_checkpoint) = (Some(parts.peekable()), moment.edit, Duration::ZERO);
        Ok(())
    }

    /// A part that fails is tried again.
    fn paint_next_part(&mut self) -> Result<()> {
        let (Some(parts), true) = (&mut self.painting, self.universe.catch_up()?) else { return Ok(()) };
        match parts.peek() {
            Some(part) => self.universe.paint(part).map(|()| drop(parts.next()))?,
            None => (self.painting, self.changes) = (None, self.changes + 1),
        }
        Ok(())
    }

    pub fn advance_toward(&mut self, generation: u64) -> Result<()> {
        let (started, first): (Instant, u64) = (Instant::now(), self.universe.generation());
        self.universe.advance_toward(generation)?;
        if self.universe.backend().is_hashlife() {
            self.shortcuts.add(first..self.universe.generation());
        }
        self.since_checkpoint += started.elapsed();
        Ok(())
    }

    #[cfg(test)]
    pub fn ask_for_checkpoint(&mut self) {
        self.since_checkpoint = Duration::from_secs(3600);
    }

    pub fn wants_checkpoint(&self) -> bool {
        self.capture.is_none() && self.since_checkpoint > CHECKPOINT_WORK.max(CHECKPOINT_RATIO * self.checkpoint_cost)
    }

    /// Sets about keeping the present cells, unless they would take more than half of `budget`.
    pub fn begin_checkpoint(&mut self, budget: u64) {
        let fetch: Fetch =
            Fetch::new(vec![Rect::PLANE], budget / 2 / PATCH_BYTES / self.universe.rule().planes() as u64);
        let capture: Capture =
            if self.universe.backend().is_hashlife() { Capture::Tree(budget / 2) } else { Capture::Cells(fetch) };
        (self.capture, self.since_checkpoint, self.checkpoint_cost) = (Some(capture), Duration::ZERO, Duration::ZERO);
    }

    fn work_on_checkpoint(&mut self) -> Result<()> {
        let (Some(capture), started) = (self.capture.take(), Instant::now()) else { return Ok(()) };
        match capture {
            Capture::Tree(most) => self.universe.tree(most).into_iter().for_each(|tree| self.keep(Paint::Tree(tree))),
            Capture::Cells(mut fetch) => match fetch.work(&self.universe)? {
                Poll::Pending => self.capture = Some(Capture::Cells(fetch)),
                Poll::Ready(cells) => cells.into_iter().for_each(|cells| self.keep(Paint::Add(cells))),
            },
        }
        self.checkpoint_cost += started.elapsed();
        Ok(())
    }

    fn keep(&mut self, paint: Paint) {
        self.checkpoints.keep(Checkpoint { moment: self.moment(), rule: self.universe.rule(), paint });
    }
}

/// The way back within one generation, if every edit on it has kept its reverse.
fn undoing(timeline: &Timeline, from: Moment, to: Moment) -> Option<VecDeque<Leg>> {
    let mut route: VecDeque<Leg> = VecDeque::new();
    for at in timeline.back_from(from).take_while(|at: &Moment| at.generation == to.generation) {
        if at.edit <= to.edit {
            return (at == to).then_some(route);
        }
        timeline.edit(at.edit).reverse.as_ref()?;
        route.push_back(Leg::Undo(at.edit));
    }
    None
}

/// The way forward from the last thing on the branch of `to`: a checkpoint, or the board at `from`.
fn replaying(
    timeline: &Timeline,
    checkpoints: &Checkpoints,
    from: Option<Moment>,
    to: Moment,
) -> Option<VecDeque<Leg>> {
    let mut route: VecDeque<Leg> = VecDeque::new();
    for at in timeline.back_from(to) {
        let checkpoint: Option<&Arc<Checkpoint>> = checkpoints.latest(at.edit, at.generation);
        let board: Option<Moment> = from.filter(|from: &Moment| from.edit == at.edit && *from <= at);
        let start: Option<Moment> = board.max(checkpoint.map(|kept| kept.moment));
        if start.unwrap_or(timeline.edit(at.edit).before).generation < at.generation {
            route.push_front(Leg::RunTo(at.generation));
        }
        match checkpoint {
            _ if start.is_none() => route.push_front(Leg::Redo(at.edit)),
            Some(checkpoint) if start != board => {
                return Some([Leg::Restore(Arc::clone(checkpoint))].into_iter().chain(route).collect());
            }
            _ => return Some(route),
        }
    }
    None
}
