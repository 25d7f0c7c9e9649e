//! How a board moves through time: in leaps, with checked kernels, on pages that stay ahead of the pattern.

pub mod leap;
mod page_supply;
mod readiness;
mod repetition;
mod state;

pub use page_supply::PageSupply;
pub use readiness::{Evolver, Readiness, kind_for};
pub use repetition::Repetition;
pub use state::LeapState;
