//! Compiles a rule's table to logic gates, which then work on 32 cells at once.

mod formula;
mod network;
mod rewire;
mod rows;
pub mod totals;
mod two_input;
mod wgsl;

pub use rows::RowCircuit;
pub use wgsl::{Combine, for_two_rows};
