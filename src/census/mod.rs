//! Which objects a board holds, and how many of each.

mod chart;
mod finder;
mod future;
mod separation;
mod tally;

pub use chart::Chart;
pub use finder::{Finder, Object};
pub use tally::{Census, Entry, admit};

#[cfg(test)]
mod tests;
