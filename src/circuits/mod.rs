//! Compiles a rule's table to logic gates, which then work on many cells at once, on the GPU or on the CPU.

mod diagram;
mod formula;
mod life;
mod network;
mod rewire;
mod rows;
mod simd;
pub mod totals;
mod two_input;
mod wgsl;

pub use diagram::TableCircuit;
pub use life::{add_bits, next_life};
pub use rows::RowCircuit;
pub use simd::with_simd;
pub use wgsl::{Combine, for_two_rows};
