//! The one interface to the engines.

use std::any::Any;

use super::paint::Paint;
use super::ticket::Ticket;
use crate::error::{Error, Result};
use crate::life::{Areas, Cells, MAX_COORDINATE, Rect, Rule, Survey};
use crate::words::{bytes, grouped};

/// The cells of one grid at one generation. On the GPU no method takes longer than a short slice of work:
/// the rest is queued, takes effect in order, and is done by `catch_up` or `advance_toward`. The
/// other engines slice only their running.
pub trait World: Any + Send {
    fn generation(&self) -> u64;

    /// The memory that its cells take.
    fn bytes(&self) -> u64;

    /// The cells, dead ones included, that it has room for.
    fn cells_held(&self) -> u64;

    /// Limits the memory of a world with an open axis.
    fn set_max_memory(&mut self, bytes: u64);

    /// The rule must be one that [`keeps_cells`].
    fn set_rule(&mut self, rule: Rule) -> Result<()>;

    /// Kills every cell, takes any rule, and renumbers the present generation.
    fn reset(&mut self, rule: Rule, generation: u64) -> Result<()>;

    fn renumber(&mut self, generation: u64);

    /// Makes room for live cells in some areas until the world next advances, or gives
    /// [`Error::TooLarge`] after looking at no more of them than would fit.
    fn reserve(&mut self, areas: Areas<'_>) -> Result<()>;

    /// Leaves out any cells beyond a bounded edge.
    fn paint(&mut self, paint: &Paint) -> Result<()>;

    fn survey(&mut self) -> Result<Ticket<Survey>>;

    fn read(&mut self, areas: &[Rect]) -> Ticket<Cells>;

    /// A second world in the same state, which must not be used until this one has caught up.
    fn fork(&mut self) -> Result<Box<dyn World>>;

    /// Works toward a later generation. A world that can grow no further gives [`Error::CutShort`],
    /// and stays at its last exact generation.
    fn advance_toward(&mut self, target: u64) -> Result<()>;

    /// Does some of what is queued, and says whether all is done and every ticket answered.
    fn catch_up(&mut self) -> Result<bool>;
}

/// Whether a world can go from one rule to another with its cells where and as they are.
pub fn keeps_cells(old: Rule, new: Rule) -> bool {
    (old.planes(), old.range()) == (new.planes(), new.range()) && old.states() <= new.states()
}

pub fn outgrown(generation: u64, limit: u64) -> Error {
    Error::CutShort(format!(
        "at generation {} the pattern has outgrown the {} that the engine and --max-memory allow",
        grouped(generation),
        bytes(limit)
    ))
}

pub fn too_many_cells(limit: u64) -> Error {
    Error::TooLarge(format!(
        "the pattern is too large: its cells need more than the limit of {}, which --max-memory can raise \
         as far as the engine allows",
        bytes(limit)
    ))
}

pub fn end_of_the_plane(generation: u64) -> Error {
    Error::CutShort(format!(
        "at generation {} the pattern has reached the limit of {} cells from the origin",
        grouped(generation),
        grouped(MAX_COORDINATE)
    ))
}
