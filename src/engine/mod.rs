//! The board on the GPU: one storage buffer of two-bit cells, kept as a pool of pages, and the
//! kernels that work on it. `docs/architecture.md` has a glossary.

pub mod audition;
mod background;
mod bins;
mod board;
mod cache;
mod circuit;
mod comparison;
mod context;
mod directory;
mod frontier;
mod ghosts;
mod horizon;
mod kernel;
mod leap;
mod limits;
mod packing;
mod paging;
mod pool;
mod readiness;
mod verdicts;

mod recording;
mod rule_code;
mod runner;
mod shape;
mod stepper;
mod structs;
mod table;
mod tally;
mod taps;
mod transfer;
mod unroll;

pub use bins::{Bins, Level};
pub use board::Board;
pub use circuit::RowCircuit;
pub use comparison::{Comparison, size_past_a_page};
pub use context::{Compiling, Engine};
pub use directory::Directory;
pub use kernel::{Kernel, LAYOUT_WGSL};
pub use limits::Limits;
pub use paging::Paging;
pub use shape::{LEAPS, PageKind, Shape};
pub use tally::Counted;
pub use unroll::unroll;

#[cfg(test)]
pub mod tests;
