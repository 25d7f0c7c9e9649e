//! Which engine a universe is on.

use super::gpu::{Board, GpuContext};
use super::hashlife::{self, HashLife};
use super::reference::Reference;
use super::world::World;
use crate::error::Result;
use crate::life::{Grid, Rule};

#[derive(Clone)]
pub enum Engine {
    Gpu(GpuContext),
    Cpu,
    HashLife,
}

impl Engine {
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

    pub fn empty_world(&self, grid: Grid, rule: Rule, generation: u64) -> Result<Box<dyn World>> {
        Ok(match self {
            Self::Gpu(context) => Box::new(Board::new(context, grid, rule, generation)?),
            Self::Cpu => Box::new(Reference::new(grid, rule, generation)),
            Self::HashLife => Box::new(HashLife::new(grid, rule, generation)?),
        })
    }
}
