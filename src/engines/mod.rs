//! The engines that run cells, behind one trait. `list.rs` is the list of them.

mod auto;
pub mod cpu;
mod engine;
pub mod gpu;
mod hashlife;
mod list;
mod reference;
mod world;

pub use auto::{Auto, Preference};
pub use engine::Engine;
pub use list::{admit_to, next_engine};
pub use world::{
    BinArea, Bins, CHANGE_SPAN, CellBuffer, ChangedBins, Counted, Directory, EngineKind, Fingerprints, Level,
    PageLayout, Paint, SquareCount, Surveys, Ticket, Transfer, World, count_patches,
};

#[cfg(test)]
pub mod tests;
