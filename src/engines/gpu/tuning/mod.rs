//! Trying kernels on this adapter, to learn which are right and which are fastest.

#[cfg(feature = "app")]
pub mod autotune;
mod comparison;
mod record;

#[cfg(feature = "app")]
pub use comparison::size_past_a_page;
pub use comparison::{BoardMaker, Comparison, examine};
pub use record::recall;
