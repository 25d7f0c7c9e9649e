//! The one buffer of cells, and the ways in which cells and counts enter and leave it.

mod bins;
mod buffer;
mod directory;
mod fingerprints;
mod tally;
pub mod transfer;

pub use buffer::{GhostCopyList, Pass, Pool};
pub use tally::Tallies;
