//! GPU work is first recorded as plain data, and then run in short submissions.

mod recording;
mod runner;

pub use recording::{BLOCK_COST, Dispatch, MEMORY_COST, Operation, PIECE_BYTES, Parameters, Recording};
pub use runner::{Batch, Runner};
