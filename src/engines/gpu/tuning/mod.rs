//! Trying kernels on this adapter, to learn which are right and which are fastest.

pub mod autotune;
mod comparison;
mod record;

pub use comparison::{BoardMaker, Comparison, examine, size_past_a_page};
pub use record::recall;
