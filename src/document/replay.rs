//! The board as a cache of the timeline: it is at some moment, and works its way to another.

use super::checkpoints::{Checkpoint, Checkpoints};
use super::paint::{Paint, bitmap_bytes};
use super::timeline::{Change, EditNumber, Moment, Timeline};
use crate::error::Result;
use crate::life::{Rect, Soup};
use crate::simulation::Universe;
use std::collections::VecDeque;
use std::sync::Arc;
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

pub struct Replay {
    pub universe: Universe,
    /// The last edit that the universe has had.
    edit: EditNumber,
    route: VecDeque<Leg>,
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
            route: VecDeque::new(),
            changes: 0,
            checkpoints: Checkpoints::default(),
            since_checkpoint: Duration::ZERO,
            checkpoint_cost: Duration::ZERO,
        }
    }

    /// Makes the present the start of a timeline. A `soup` that fills the board is free to keep.
    pub fn start(&mut self, timeline: &Timeline, soup: Option<Soup>, budget: u64) -> Result<()> {
        (self.edit, self.checkpoints) = (timeline.start().edit, Checkpoints::default());
        let Some(soup) = soup else { return self.checkpoint(budget) };
        self.keep(vec![Paint::Soup(self.universe.area(), soup)]);
        Ok(())
    }

    pub fn moment(&self) -> Moment {
        Moment { generation: self.universe.generation(), edit: self.edit }
    }

    pub fn has_arrived(&self) -> bool {
        self.route.is_empty()
    }

    /// Whether the rest of the way is more than running on.
    pub fn has_changes_ahead(&self) -> bool {
        self.route.iter().any(|leg: &Leg| !matches!(leg, Leg::RunTo(_)))
    }

    /// Sets out for `target`, unless no checkpoint is early enough. Says whether it has.
    pub fn head_for(&mut self, timeline: &Timeline, target: Moment) -> bool {
        let now: Moment = self.moment();
        let route =
            undoing(timeline, now, target).or_else(|| replaying(timeline, &self.checkpoints, Some(now), target));
        route.map(|route: VecDeque<Leg>| self.route = route).is_some()
    }

    /// The same on another universe, whose cells are unknown.
    pub fn head_for_on(&mut self, universe: Universe, timeline: &Timeline, target: Moment) -> bool {
        let route: Option<VecDeque<Leg>> = replaying(timeline, &self.checkpoints, None, target);
        route.map(|route: VecDeque<Leg>| (self.universe, self.route) = (universe, route)).is_some()
    }

    pub fn halt(&mut self) {
        self.route.clear();
    }

    /// Goes a short part of the way, and not past the generation `pause`.
    pub fn work(&mut self, timeline: &Timeline, pause: u64) -> Result<()> {
        match self.route.front() {
            None => return Ok(()),
            Some(&Leg::RunTo(generation)) => {
                self.advance_toward(generation.min(pause))?;
                self.route.pop_front_if(|_| self.universe.generation() == generation);
                return Ok(());
            }
            Some(Leg::Restore(checkpoint)) => {
                restore(&mut self.universe, checkpoint)?;
                (self.edit, self.since_checkpoint) = (checkpoint.moment.edit, Duration::ZERO);
            }
            Some(&Leg::Undo(number)) => {
                timeline.edit(number).reverse.iter().try_for_each(|reverse| perform(&mut self.universe, reverse))?;
                self.edit = timeline.edit(number).before.edit;
            }
            Some(&Leg::Redo(number)) => {
                perform(&mut self.universe, &timeline.edit(number).change)?;
                self.edit = number;
            }
        }
        self.changes += 1;
        self.route.pop_front();
        Ok(())
    }

    pub fn advance_toward(&mut self, generation: u64) -> Result<()> {
        let started: Instant = Instant::now();
        self.universe.advance_toward(generation)?;
        self.since_checkpoint += started.elapsed();
        Ok(())
    }

    #[cfg(test)]
    pub fn ask_for_checkpoint(&mut self) {
        self.since_checkpoint = Duration::from_secs(3600);
    }

    pub fn wants_checkpoint(&self) -> bool {
        self.since_checkpoint > CHECKPOINT_WORK.max(CHECKPOINT_RATIO * self.checkpoint_cost)
    }

    /// Keeps the present cells, unless they would take more than half of `budget`.
    pub fn checkpoint(&mut self, budget: u64) -> Result<()> {
        let started: Instant = Instant::now();
        let bounds: Rect = self.universe.census()?.bounds.unwrap_or_default();
        if bitmap_bytes(bounds.size()) <= budget / 2 {
            let paints: Vec<Paint> = Paint::capture(&mut self.universe, bounds)?;
            self.keep(paints);
        }
        (self.since_checkpoint, self.checkpoint_cost) = (Duration::ZERO, started.elapsed());
        Ok(())
    }

    fn keep(&mut self, paints: Vec<Paint>) {
        self.checkpoints.keep(Checkpoint { moment: self.moment(), rule: self.universe.rule(), paints });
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

fn perform(universe: &mut Universe, change: &Change) -> Result<()> {
    match change {
        Change::Cells(paints) => paints.iter().try_for_each(|paint: &Paint| paint.apply(universe)),
        Change::Rule(rule) => universe.set_rule(*rule),
    }
}

fn restore(universe: &mut Universe, checkpoint: &Checkpoint) -> Result<()> {
    let fills_the_board: bool = checkpoint.paints.first().is_some_and(|paint: &Paint| paint.area() == universe.area());
    if !fills_the_board && let Some(bounds) = universe.census()?.bounds {
        Paint::clear(bounds).apply(universe)?;
    }
    checkpoint.paints.iter().try_for_each(|paint: &Paint| paint.apply(universe))?;
    if checkpoint.rule != universe.rule() {
        universe.set_rule(checkpoint.rule)?;
    }
    universe.set_generation(checkpoint.moment.generation)
}
