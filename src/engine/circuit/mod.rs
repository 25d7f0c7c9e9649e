//! Compiles a rule's table to logic gates, which then work on 32 cells at once.

mod code;
mod formula;
mod network;
mod rewire;
mod rows;
pub mod totals;
mod two_input;

pub use code::{Combine, for_two_rows};
pub use rows::RowCircuit;
