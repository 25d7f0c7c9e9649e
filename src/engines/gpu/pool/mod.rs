//! The one buffer of cells, and the ways in which cells and counts enter and leave it.

#[cfg(feature = "app")]
mod bins;
mod buffer;
#[cfg(feature = "app")]
mod directory;
mod tally;
pub mod transfer;

#[cfg(feature = "app")]
pub use bins::{Bins, Level};
pub use buffer::{GhostCopyList, Pass, Pool};
#[cfg(feature = "app")]
pub use directory::Directory;
pub use tally::{Counted, Tallies};
