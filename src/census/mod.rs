//! Which objects a board holds, and how many of each.

mod chart;
mod finder;
mod separation;
#[cfg(test)]
mod tests;
mod totals;

pub use chart::Chart;
pub use finder::{Finder, Object};
pub use totals::{Census, Entry, admit};
