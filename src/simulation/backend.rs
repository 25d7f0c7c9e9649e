//! Which engine a universe is on.

use crate::engine::{Board, Engine};
use crate::error::Result;
use crate::life::{Grid, Rule};
use crate::world::{Reference, World};

#[derive(Clone)]
pub enum Backend {
    Gpu(Engine),
    Cpu,
}

impl Backend {
    pub(super) fn empty_world(&self, grid: Grid, rule: Rule, generation: u64) -> Result<Box<dyn World>> {
        Ok(match self {
            Self::Gpu(engine) => Box::new(Board::new(engine, grid, rule, generation)?),
            Self::Cpu => Box::new(Reference::new(grid, rule, generation)),
        })
    }
}
