//! Which objects a board holds, and how many of each.

mod ash;
mod chart;
mod clusters;
mod finder;
mod patch_map;
mod plane;
mod separation;
#[cfg(test)]
mod tests;
mod totals;
mod windows;

pub use ash::Ash;
pub use chart::Chart;
pub use clusters::{ClusterBook, Member};
pub use finder::Finder;
pub use plane::Plane;
pub use totals::{Census, SpeciesCount, admit};
