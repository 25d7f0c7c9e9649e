//! Moving through time: running at a speed, and going to a moment, earlier or later.

use super::history::{BUDGET, Change, Checkpoint, Event, Moment};
use super::paint::Paint;
use super::state::perform;
use super::{Document, Speed};
use crate::engine::LEAPS;
use crate::error::{Error, Result};
use crate::life::MAX_GENERATION;
use crate::simulation::{Backend, Universe};
use crate::words::{bytes, grouped};
use std::time::{Duration, Instant};

/// A board that cannot keep up with its speed forgets any backlog beyond this.
const LONGEST_BACKLOG: f64 = 0.25;
/// How many times the graph samples the way to a generation.
const SAMPLES_ON_THE_WAY: u64 = 300;
/// A checkpoint is taken after this much running, or this many times the cost of the last if more.
const CHECKPOINT_WORK: Duration = Duration::from_millis(400);
const CHECKPOINT_RATIO: u32 = 40;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    Rest,
    /// At the time `since`, generation `base` and `fraction` of another were due.
    Run {
        since: Instant,
        base: u64,
        fraction: f64,
    },
    Reach {
        from: u64,
        target: Moment,
    },
}

impl Document {
    pub fn is_running(&self) -> bool {
        matches!(self.goal, Goal::Run { .. })
    }

    /// The generation being gone to, and the share of the way that is done.
    pub fn progress(&self) -> Option<(u64, f64)> {
        let Goal::Reach { from, target } = self.goal else { return None };
        Some((target.generation, (self.generation() - from) as f64 / (target.generation - from).max(1) as f64))
    }

    pub(super) fn heading_for(&self) -> Moment {
        if let Goal::Reach { target, .. } = self.goal { target } else { self.now() }
    }

    pub(super) fn stop(&mut self) {
        self.goal = Goal::Rest;
    }

    pub(super) fn run(&mut self) {
        self.mark_run();
        self.goal = Goal::Run { since: Instant::now(), base: self.generation(), fraction: 0.0 };
    }

    pub(super) fn step(&mut self, generations: u64) {
        let generation: u64 = self.heading_for().generation.saturating_add(generations).min(MAX_GENERATION);
        self.mark_run();
        self.goal = Goal::Reach { from: self.generation(), target: Moment { events: self.events, generation } };
    }

    /// Running on from the past leaves the old future behind, and gives undo a place to stop.
    fn mark_run(&mut self) {
        self.stroke = None;
        self.history.drop_events_after(self.now());
        let marked: u64 =
            self.history.events.last().map_or(self.history.first_generation(), |event: &Event| event.generation);
        if marked < self.generation() {
            self.history.record(
                self.now(),
                Event { generation: self.generation(), change: Change::Run, reverse: None, serial: 0 },
            );
            self.events += 1;
        }
    }

    pub(super) fn set_speed(&mut self, speed: Speed) {
        self.speed = speed;
        if self.is_running() {
            self.goal = Goal::Run { since: Instant::now(), base: self.generation(), fraction: 0.0 };
        }
    }

    pub(super) fn go_to(&mut self, generation: u64) -> Result<()> {
        if generation < self.history.first_generation() {
            return Err(Error::Input(format!(
                "this board's history starts at generation {}",
                grouped(self.history.first_generation())
            )));
        }
        if generation > self.history.last_generation && self.events == self.history.events.len() {
            self.mark_run();
        }
        let mut target: Moment = self.history.moment_of(generation.min(MAX_GENERATION));
        // Edits that were undone stay undone, unless the way leads past them.
        if generation <= self.generation() {
            target.events = target.events.min(self.events);
        }
        self.seek(target)
    }

    /// Goes back to the latest event's generation or, if already there, to before that event.
    pub(super) fn undo(&mut self) -> Result<()> {
        let from: Moment = self.heading_for();
        let past: &[Event] = &self.history.events[..from.events];
        let index: Option<usize> = past
            .iter()
            .rposition(|event: &Event| event.generation < from.generation || !matches!(event.change, Change::Run));
        let Some(index) = index else {
            return self.seek(Moment { events: 0, generation: self.history.first_generation() });
        };
        let Event { generation, reverse, .. } = &past[index];
        if *generation < from.generation {
            return self.seek(Moment { events: index + 1, generation: *generation });
        }
        match reverse {
            Some(reverse) if from == self.now() => {
                perform(&mut self.universe, reverse)?;
                (self.events, self.changes, self.goal, self.stroke) = (index, self.changes + 1, Goal::Rest, None);
                Ok(())
            }
            _ => self.seek(Moment { events: index, generation: *generation }),
        }
    }

    pub(super) fn redo(&mut self) -> Result<()> {
        let from: Moment = self.heading_for();
        let mut future = self.history.events.iter().enumerate().skip(from.events);
        let next: Option<(usize, &Event)> =
            future.find(|(_, event)| event.generation > from.generation || !matches!(event.change, Change::Run));
        self.seek(match next {
            Some((index, event)) => Moment {
                events: index + usize::from(event.generation == from.generation),
                generation: event.generation,
            },
            None => self.history.moment_of(self.history.last_generation.max(from.generation)),
        })
    }

    fn seek(&mut self, target: Moment) -> Result<()> {
        let now: Moment = self.now();
        let checkpoint: Option<&Checkpoint> = self.history.checkpoint_before(target);
        if target < now && checkpoint.is_none() {
            return Err(Error::TooLarge(format!(
                "this board was too large to keep in the {} set aside for going back. Edits to the present generation can \
                 still be undone, and opening its file again returns to the start",
                bytes(BUDGET)
            )));
        }
        if let Some(checkpoint) =
            checkpoint.filter(|kept: &&Checkpoint| target < now || kept.moment.generation > now.generation)
        {
            restore(&mut self.universe, checkpoint)?;
            (self.events, self.changes, self.unsaved_work) =
                (checkpoint.moment.events, self.changes + 1, Duration::ZERO);
            self.outgrown = false;
        }
        (self.goal, self.stroke) = (Goal::Reach { from: self.generation(), target }, None);
        Ok(())
    }

    /// Rebuilds the present moment on another engine, from the history alone: for when the device
    /// that held the board is lost.
    pub fn rebuild_on(&mut self, backend: &Backend) -> Result<()> {
        let target: Moment = self.now();
        let lost = || -> Error { Error::TooLarge("the board was too large to keep a copy of".to_owned()) };
        let checkpoint: &Checkpoint = self.history.checkpoint_before(target).ok_or_else(lost)?;
        self.universe = Universe::empty(backend, self.universe.header(), self.universe.grid(), None, u64::MAX)?;
        restore(&mut self.universe, checkpoint)?;
        (self.events, self.stroke) = (checkpoint.moment.events, None);
        self.goal = Goal::Reach { from: self.generation(), target };
        while self.work_a_little(None)? {}
        Ok(())
    }

    /// The generation that the speed asks for by now, if running.
    fn due(&mut self) -> Option<u64> {
        let generation: u64 = self.generation();
        let Goal::Run { since, base, fraction } = &mut self.goal else { return None };
        let Speed::PerSecond(rate) = self.speed else { return Some(MAX_GENERATION) };
        let now: Instant = Instant::now();
        let owed: f64 = *fraction + (now - *since).as_secs_f64() * rate as f64 - (generation - *base) as f64;
        (*since, *base, *fraction) = (now, generation, owed.min(1.0 + LONGEST_BACKLOG * rate as f64));
        let leap: u64 = leap_for(rate);
        Some(generation.saturating_add(*fraction as u64 / leap * leap).min(MAX_GENERATION))
    }

    /// When there will next be work to do.
    pub fn next_work(&self) -> Option<Instant> {
        match (self.goal, self.speed) {
            _ if self.stroke.is_some() => None,
            (Goal::Rest, _) => None,
            (Goal::Run { since, base, fraction }, Speed::PerSecond(rate)) => {
                let wanted: f64 = (self.generation() - base + leap_for(rate)) as f64 - fraction;
                Some(since + Duration::from_secs_f64(wanted.max(0.0) / rate as f64))
            }
            _ => Some(Instant::now()),
        }
    }

    /// Works toward the goal until `deadline`, or until running reaches `limit`. Says whether it has
    /// done all that is due. Any failure pauses the board.
    pub fn work(&mut self, deadline: Instant, limit: u64) -> Result<bool> {
        let started: Instant = Instant::now();
        let due: Option<u64> = self.due().map(|due: u64| due.min(limit));
        let mut work = || -> Result<bool> {
            while self.stroke.is_none() && self.work_a_little(due)? {
                self.history.last_generation = self.history.last_generation.max(self.generation());
                if Instant::now() >= deadline {
                    return Ok(due.is_some_and(|due: u64| self.generation() >= due));
                }
            }
            Ok(true)
        };
        let done: Result<bool> = work();
        if let Err(error) = &done {
            (self.goal, self.outgrown) = (Goal::Rest, matches!(error, Error::CutShort(_)));
            return done;
        }
        self.unsaved_work += started.elapsed();
        if self.unsaved_work > CHECKPOINT_WORK.max(CHECKPOINT_RATIO * self.checkpoint_cost) && self.stroke.is_none() {
            self.checkpoint()?;
        }
        done
    }

    /// Returns false if there was nothing to do.
    fn work_a_little(&mut self, due: Option<u64>) -> Result<bool> {
        let generation: u64 = self.generation();
        let Goal::Reach { from, target } = self.goal else {
            let Some(due) = due.filter(|&due: &u64| due > generation) else { return Ok(false) };
            return self.universe.advance_toward(due).map(|()| true);
        };
        let next: Option<&Event> = self.history.events[..target.events].get(self.events);
        let stop: u64 = next.map_or(target.generation, |event: &Event| event.generation);
        if stop > generation && self.graphing {
            let stride: u64 = ((target.generation - from) / SAMPLES_ON_THE_WAY).max(1);
            let stride: u64 = if stride > 6 { stride.next_multiple_of(LEAPS[0] as u64) } else { stride };
            let sample: u64 = stop.min(generation + stride - (generation - from) % stride);
            self.universe.advance_toward(sample)?;
            if self.generation() == sample {
                self.census()?;
            }
        } else if stop > generation {
            self.universe.advance_toward(stop)?;
        } else if let Some(event) = next {
            perform(&mut self.universe, &event.change)?;
            (self.events, self.changes) = (self.events + 1, self.changes + 1);
        } else {
            self.goal = Goal::Rest;
            return Ok(false);
        }
        Ok(true)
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

/// The longest leap that still gives smooth motion. Equal leaps let settled tiles sleep.
fn leap_for(rate: u64) -> u64 {
    LEAPS.into_iter().map(|leap: i32| leap as u64).find(|leap: &u64| leap * 40 <= rate).unwrap_or(1)
}
