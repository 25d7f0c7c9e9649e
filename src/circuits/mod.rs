//! Compiles a rule's table to logic gates, which then work on many cells at once, on the GPU or on the CPU.

mod diagram;
mod formula;
#[cfg(feature = "app")]
mod life;
mod network;
mod rewire;
#[cfg(feature = "app")]
mod rows;
#[cfg(feature = "app")]
mod simd;
pub mod totals;
mod two_input;
mod wgsl;

pub use diagram::TableCircuit;
#[cfg(feature = "app")]
pub use life::{add_bits, next_life};
#[cfg(feature = "app")]
pub use rows::RowCircuit;
#[cfg(feature = "app")]
pub use simd::with_simd;
pub use wgsl::{Combine, for_two_rows};
