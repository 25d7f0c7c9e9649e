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
pub use list::admit_to;
pub use world::{CHANGE_SPAN, EngineKind, Paint, SquareCount, Surveys, Ticket, World, add_cells, all_cells, wait_for};

#[cfg(test)]
mod tests;
