//! Compiles a rule's table to logic gates, which then work on 32 cells at once.

mod code;
mod formula;
mod network;
mod rewire;
mod two_input;

pub use code::{RuleCode, for_two_rows};
