//! Makes a second board at an earlier moment, on any thread, while the document's own stays where it is.

use std::sync::Arc;

use super::checkpoints::Checkpoints;
use super::route::{self, Leg};
use super::timeline::{Change, Moment, Timeline};
use crate::engines::Engine;
use crate::error::Result;
use crate::formats::Header;
use crate::life::Grid;
use crate::platform::Watch;
use crate::simulation::{Migration, Pastes, Universe, UniverseView};

/// All that is needed to make a board at an earlier moment.
pub struct Replica {
    engine: Engine,
    header: Header,
    max_memory: u64,
    pastes: Arc<Pastes>,
    steps: Vec<Step>,
}

enum Step {
    Change(Change),
    RunTo(u64),
}

impl Replica {
    pub fn of(like: &UniverseView, timeline: &Timeline, checkpoints: &Checkpoints, moment: Moment) -> Option<Self> {
        let mut header = like.header();
        let mut steps = Vec::new();
        for leg in route::replaying(timeline, checkpoints, None, moment)? {
            steps.push(match leg {
                Leg::Restore(checkpoint) => {
                    header.rule = checkpoint.rule.clone();
                    header.generation = checkpoint.moment.generation;
                    Step::Change(Change::Cells(vec![checkpoint.paint.clone()]))
                }
                Leg::Redo(edit) => Step::Change(timeline.edit(edit).change.clone()),
                Leg::RunTo(generation) => Step::RunTo(generation),
                Leg::Undo(_) => return None,
            });
        }
        let pastes = Arc::clone(like.pastes());
        Some(Self { engine: like.engine().clone(), header, max_memory: like.max_memory(), pastes, steps })
    }

    pub async fn build(self, watch: Watch<'_>) -> Result<Universe> {
        let grid = self.header.grid.unwrap_or(Grid::OPEN);
        let mut universe = Universe::empty(&self.engine, self.header, grid, self.max_memory)?;
        for step in self.steps {
            watch.report(0.0).await?;
            match step {
                Step::RunTo(generation) => {
                    universe.set_pastes(Arc::clone(&self.pastes));
                    universe.run_to(generation, watch.at(0.0)).await?;
                }
                Step::Change(Change::Cells(paints)) => {
                    for paint in paints {
                        universe.write(paint).await?;
                    }
                }
                Step::Change(Change::Rule(rule)) => {
                    let mut migration = Migration::new(&universe, &self.engine, &rule)?;
                    while !migration.work(&universe)? {
                        watch.report(0.0).await?;
                    }
                    universe = migration.new;
                }
            }
        }
        Ok(universe)
    }
}
