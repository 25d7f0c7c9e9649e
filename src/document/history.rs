//! A board's past. Life is deterministic, so a log of what the user did and a few checkpoints give
//! back any moment exactly: restore the checkpoint before it, and replay.

use super::paint::Paint;
use crate::life::Rule;

/// The host memory that checkpoints and edits may take.
pub const BUDGET: u64 = 256 << 20;
/// No one checkpoint may take more, so that there is always room for edits.
pub const LARGEST_CHECKPOINT: u64 = BUDGET / 2;
const MOST_CHECKPOINTS: usize = 64;

/// A point in the past. Moments on one timeline are ordered alike by both fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment {
    /// How many of the events have happened.
    pub events: usize,
    pub generation: u64,
}

pub enum Change {
    Cells(Vec<Paint>),
    Rule(Rule),
    /// A run began here, which makes this a place for undo to stop.
    Run,
}

pub struct Event {
    pub generation: u64,
    pub change: Change,
    /// What undoes the change at once. Without it, undoing takes a replay.
    pub reverse: Option<Change>,
    /// Tells this edit from any other, even one that later takes its place in the log.
    pub serial: u64,
}

pub struct Checkpoint {
    pub moment: Moment,
    pub rule: Rule,
    /// The live cells, to be painted on a blank board.
    pub paints: Vec<Paint>,
}

pub struct History {
    pub events: Vec<Event>,
    /// In order of their moments.
    checkpoints: Vec<Checkpoint>,
    first_generation: u64,
    /// The furthest generation that this timeline has reached.
    pub last_generation: u64,
}

fn bytes_of(paints: &[Paint]) -> u64 {
    paints.iter().map(Paint::bytes).sum()
}

impl Change {
    fn bytes(&self) -> u64 {
        if let Self::Cells(paints) = self { bytes_of(paints) } else { 0 }
    }
}

impl History {
    pub fn starting_at(generation: u64) -> Self {
        Self { events: Vec::new(), checkpoints: Vec::new(), first_generation: generation, last_generation: generation }
    }

    pub fn first_generation(&self) -> u64 {
        self.first_generation
    }

    /// The earliest generation that a replay can reach.
    pub fn earliest(&self) -> Option<u64> {
        self.checkpoints.first().map(|checkpoint: &Checkpoint| checkpoint.moment.generation)
    }

    /// The moment at which `generation` has had all of its events.
    pub fn moment_of(&self, generation: u64) -> Moment {
        Moment { events: self.events.partition_point(|event: &Event| event.generation <= generation), generation }
    }

    pub fn checkpoint_before(&self, moment: Moment) -> Option<&Checkpoint> {
        self.checkpoints.iter().rfind(|checkpoint: &&Checkpoint| checkpoint.moment <= moment)
    }

    /// Forgets the events after `now`, as the timeline is about to take another course.
    pub fn drop_events_after(&mut self, now: Moment) {
        if self.events[now.events..].iter().any(|event: &Event| !matches!(event.change, Change::Run)) {
            self.drop_future(now);
        }
        self.events.truncate(now.events);
        for checkpoint in &mut self.checkpoints {
            checkpoint.moment.events = checkpoint.moment.events.min(now.events);
        }
    }

    fn drop_future(&mut self, now: Moment) {
        self.checkpoints.retain(|checkpoint: &Checkpoint| checkpoint.moment <= now);
        self.last_generation = now.generation;
    }

    /// Adds an event at `now`, in place of whatever came after.
    pub fn record(&mut self, now: Moment, event: Event) {
        self.drop_events_after(now);
        if matches!(event.change, Change::Run) {
            // A run changes nothing, so the checkpoints ahead stay true.
            for checkpoint in self.checkpoints.iter_mut().filter(|checkpoint| checkpoint.moment > now) {
                checkpoint.moment.events += 1;
            }
        } else {
            self.drop_future(now);
        }
        self.events.push(event);
    }

    pub fn keep(&mut self, checkpoint: Checkpoint) {
        if let Err(place) = self.checkpoints.binary_search_by_key(&checkpoint.moment, |known: &Checkpoint| known.moment)
        {
            self.checkpoints.insert(place, checkpoint);
        }
    }

    pub fn bytes(&self) -> u64 {
        let event = |event: &Event| -> u64 {
            size_of::<Event>() as u64 + event.change.bytes() + event.reverse.as_ref().map_or(0, Change::bytes)
        };
        self.events.iter().map(event).sum::<u64>()
            + self.checkpoints.iter().map(|kept: &Checkpoint| bytes_of(&kept.paints)).sum::<u64>()
    }

    /// Gives up what only makes going back quicker, until the rest fits. Says whether it does.
    pub fn fit(&mut self, budget: u64) -> bool {
        while self.checkpoints.len() > MOST_CHECKPOINTS || self.bytes() > budget {
            // The checkpoint missed least leaves the smallest gap for its age.
            let missed = |index: usize| -> f64 {
                let generation = |index: usize| -> u64 {
                    self.checkpoints.get(index).map_or(u64::MAX, |kept| kept.moment.generation)
                };
                (generation(index + 1) - generation(index - 1)) as f64
                    / (1 + self.last_generation.abs_diff(generation(index))) as f64
            };
            if let Some(index) =
                (1..self.checkpoints.len()).min_by(|&a: &usize, &b: &usize| missed(a).total_cmp(&missed(b)))
            {
                self.checkpoints.remove(index);
            } else if let Some(event) =
                self.events.iter_mut().find(|event| event.reverse.as_ref().is_some_and(|change| change.bytes() > 0))
            {
                event.reverse = None;
            } else {
                return false;
            }
        }
        true
    }
}
