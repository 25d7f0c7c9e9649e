//! The engines that run cells, behind one trait. `engine.rs` is the list of them.

mod engine;
pub mod gpu;
pub mod hashlife;
mod reference;
mod world;

pub use engine::Engine;
pub use world::{Paint, Surveys, Ticket, World, keeps_cells};
