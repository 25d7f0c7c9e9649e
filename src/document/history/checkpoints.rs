//! Boards kept along the way, so that going back replays little.

use std::sync::Arc;

use super::timeline::{EditNumber, Moment};
use crate::engines::{Engine, Paint};
use crate::life::Rule;

const MOST_CHECKPOINTS: usize = 64;

pub struct Checkpoint {
    pub moment: Moment,
    pub rule: Rule,
    /// The engine that the checkpoint was taken from, and so is sure to fit.
    pub engine: Engine,
    /// The live cells, to be painted on a blank board.
    pub paint: Paint,
}

#[derive(Default)]
pub struct Checkpoints {
    /// The checkpoints, in the order of their moments.
    kept: Vec<Arc<Checkpoint>>,
    bytes: u64,
}

impl Checkpoints {
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// The earliest generation that a replay can reach.
    pub fn earliest(&self) -> Option<u64> {
        self.kept.first().map(|checkpoint| checkpoint.moment.generation)
    }

    /// Finds the latest checkpoint that has `edit` as its last edit and is not past `generation`.
    pub fn latest(&self, edit: EditNumber, generation: u64) -> Option<&Arc<Checkpoint>> {
        self.kept.iter().rfind(|kept| kept.moment.edit == edit && kept.moment.generation <= generation)
    }

    pub fn keep(&mut self, checkpoint: Checkpoint) {
        if let Err(place) = self.kept.binary_search_by_key(&checkpoint.moment, |kept| kept.moment) {
            self.bytes += checkpoint.paint.bytes();
            self.kept.insert(place, Arc::new(checkpoint));
        }
    }

    pub fn forget_after(&mut self, generation: u64) {
        self.kept.retain(|kept| kept.moment.generation <= generation);
        self.bytes = self.kept.iter().map(|kept| kept.paint.bytes()).sum();
    }

    /// Drops checkpoints until the rest fit, starting with those that are crowded or far from `now`. The first stays.
    pub fn thin(&mut self, budget: u64, now: u64) {
        while self.kept.len() > MOST_CHECKPOINTS || self.bytes > budget {
            let generation = |index: usize| self.kept.get(index).map_or(u64::MAX, |kept| kept.moment.generation);
            let missed = |index: usize| -> f64 {
                (generation(index + 1) - generation(index - 1)) as f64 / (1.0 + now.abs_diff(generation(index)) as f64)
            };
            let Some(index) = (1..self.kept.len()).min_by(|&a, &b| missed(a).total_cmp(&missed(b))) else { return };
            self.bytes -= self.kept.remove(index).paint.bytes();
        }
    }
}
