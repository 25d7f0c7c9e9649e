//! Which engine a universe is on.

use crate::engine::{Board, Engine};
use crate::error::Result;
use crate::hashlife::{self, HashLife};
use crate::life::{Grid, Rule};
use crate::world::{Reference, World};

#[derive(Clone)]
pub enum Backend {
    Gpu(Engine),
    Cpu,
    HashLife,
}

impl Backend {
    pub fn is_hashlife(&self) -> bool {
        matches!(self, Self::HashLife)
    }

    /// Whether the two are the same engine, on whichever device.
    pub fn is_like(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other)
    }

    /// Refuses a rule or a grid that it cannot run.
    pub fn admit(&self, rule: Rule, grid: Grid) -> Result<()> {
        grid.admit(rule).and(if self.is_hashlife() { hashlife::admit(rule, grid).map(drop) } else { Ok(()) })
    }

    pub(super) fn empty_world(&self, grid: Grid, rule: Rule, generation: u64) -> Result<Box<dyn World>> {
        Ok(match self {
            Self::Gpu(engine) => Box::new(Board::new(engine, grid, rule, generation)?),
            Self::Cpu => Box::new(Reference::new(grid, rule, generation)),
            Self::HashLife => Box::new(HashLife::new(grid, rule, generation)?),
        })
    }
}
