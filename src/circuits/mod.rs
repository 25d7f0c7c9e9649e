//! Compiles a rule's table to logic gates, which then work on many cells at once, on the GPU or on the CPU.

mod diagram;
mod formula;
mod network;
mod rewire;
mod rows;
mod simd;
mod squares;
pub mod totals;
mod two_input;
mod wgsl;

pub use diagram::TableCircuit;
pub use rows::{Row, RowCircuit, RowRule};
pub use simd::{vector_widths, with_simd};
pub use squares::{NarrowSquare, Square, WideSquare};
pub use wgsl::{Combine, for_two_rows};
