//! Steps through generations one by one. Counting each on the GPU costs a round trip, so while
//! the pattern is small a twin on the CPU steps it, and the universe waits.

use super::state::State;
use crate::engines::Engine;
use crate::error::Result;
use crate::life::{Rect, Rule, Summary};
use crate::platform::Watch;
use crate::simulation::Universe;

/// The CPU steps and counts about this many cells in the time of a round trip.
fn most_host_cells(rule: &Rule) -> u64 {
    match rule {
        Rule::Binary(_) => 1 << 21,
        Rule::Range(_) => 1 << 15,
        _ => 1 << 17,
    }
}

pub struct Walker<'a> {
    universe: &'a mut Universe,
    twin: Option<Universe>,
}

impl<'a> Walker<'a> {
    pub fn new(universe: &'a mut Universe) -> Self {
        Self { universe, twin: None }
    }

    fn leader(&self) -> &Universe {
        self.twin.as_ref().unwrap_or(self.universe)
    }

    pub fn generation(&self) -> u64 {
        self.leader().generation()
    }

    pub async fn summary(&self) -> Result<Summary> {
        self.leader().summary().await
    }

    pub async fn state(&self) -> Result<State> {
        let summary = self.summary().await?;
        let cells = self.leader().read(Rect::PLANE).await?.into();
        Ok(State { generation: self.generation(), summary, range: self.universe.rule().range(), cells })
    }

    /// Advances to `target`, at the engine's full speed once the pattern is large.
    pub async fn skip_to(&mut self, target: u64, watch: Watch<'_>) -> Result<()> {
        while self.generation() < target {
            watch.report(0.0).await?;
            let survey = self.leader().survey().await?;
            let margin = 2 * self.universe.rule().range();
            let cells =
                survey.regions.iter().map(|part| part.area.grown(margin).size().cells()).fold(0, u64::saturating_add);
            // The limit is lower for entering the CPU than for leaving it, or a pattern might cross over at every step.
            if cells > most_host_cells(self.universe.rule()) / if self.twin.is_some() { 1 } else { 2 } {
                self.twin = None;
                return self.universe.run_to(target, watch).await;
            }
            let twin = match self.twin.take() {
                Some(twin) => twin,
                None => {
                    let cells = self.universe.read(Rect::PLANE).await?;
                    Universe::holding(cells.into(), &Engine::CPU, self.universe.header(), u64::MAX).await?
                }
            };
            // The pattern may grow too large on the way, so it goes only a little at a time.
            let stop = target.min(twin.generation() + 64);
            self.twin.insert(twin).advance_toward(stop).await?;
        }
        Ok(())
    }
}
