//! The board on the GPU: one storage buffer of two-bit cells, and the kernels that work on it.

mod board;
mod census;
mod circuit;
mod context;
mod job;
mod kernel;
mod layout;
mod leap;
mod packing;
mod pyramid;
mod queue;
mod shape;
mod transfer;
mod unroll;

pub use board::Board;
pub use context::{Compiling, Engine};
pub use kernel::{Kernel, LAYOUT_WGSL};
pub use layout::{Band, Layout, Limits};
pub use leap::LEAPS;
pub use pyramid::{BIN, Counted, Level, bins_of};
pub use shape::Shape;

#[cfg(test)]
pub mod tests;
