//! When a board has settled: from some generation on, its population repeats for ever.
//!
//! `lull` only says when that is worth a look. `outlook` proves it from the cells, `flight` follows the ships for it,
//! and `settler` runs all three beside a board.

mod flight;
mod lull;
mod outlook;
mod rhythm;
mod settler;
#[cfg(test)]
mod tests;

pub use lull::{INTERVAL, Lull};
pub use outlook::{Effort, Outlook};
pub use settler::Settler;
