//! The population of a settled board, at any generation.

use std::collections::BTreeMap;

use crate::engines::cpu::{Conditions, Sandbox};
use crate::error::Result;
use crate::life::Cells;
use crate::platform::Watch;

/// A population as a sum of cycles, whose common period may be far too long to list.
pub struct Rhythm {
    /// The generation at which every cycle starts.
    start: u64,
    /// The cycles, keyed by their lengths.
    cycles: BTreeMap<usize, Vec<u64>>,
}

impl Rhythm {
    pub fn starting_at(start: u64) -> Self {
        Self { start, cycles: BTreeMap::new() }
    }

    /// Counts one period of cells that repeat as a whole.
    pub async fn counted(cells: &Cells, conditions: &Conditions, period: u64, watch: Watch<'_>) -> Result<Self> {
        let mut sandbox = Sandbox::new(cells, conditions)?;
        let mut populations = Vec::new();
        for _ in 0..period {
            watch.report(0.0).await?;
            populations.push(sandbox.population());
            sandbox.step(None)?;
        }
        let mut rhythm = Self::starting_at(conditions.generation);
        rhythm.add(&populations);
        Ok(rhythm)
    }

    /// Runs a sandbox to the rhythm's start, and returns the generation after the last whose population misfits.
    pub async fn end_of_misfits(&self, mut sandbox: Sandbox, watch: Watch<'_>) -> Result<Option<u64>> {
        let first = sandbox.generation();
        let mut end = None;
        for generation in first..self.start {
            watch.report((generation - first) as f64 / (self.start - first) as f64).await?;
            if sandbox.population() != self.population_at(generation) {
                end = Some(generation + 1);
            }
            sandbox.step(None)?;
        }
        Ok(end)
    }

    /// The generation from which the rhythm is proved to hold.
    pub fn start(&self) -> u64 {
        self.start
    }

    pub fn add(&mut self, cycle: &[u64]) {
        let sums = self.cycles.entry(cycle.len()).or_insert_with(|| vec![0; cycle.len()]);
        for (sum, population) in sums.iter_mut().zip(cycle) {
            *sum += population;
        }
    }

    /// Returns the population at a generation. Before the start, the cycles are extended backward.
    pub fn population_at(&self, generation: u64) -> u64 {
        let elapsed = i128::from(generation) - i128::from(self.start);
        self.cycles.values().map(|cycle| cycle[elapsed.rem_euclid(cycle.len() as i128) as usize]).sum()
    }
}
