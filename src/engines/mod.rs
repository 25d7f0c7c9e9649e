//! The engines that run cells, behind one trait. `list.rs` is the list of them.

#[cfg(feature = "app")]
mod auto;
#[cfg(feature = "app")]
pub mod cpu;
#[cfg(feature = "app")]
mod engine;
pub mod gpu;
#[cfg(feature = "app")]
mod hashlife;
#[cfg(feature = "app")]
mod list;
mod reference;
mod world;

#[cfg(feature = "app")]
pub use auto::{Auto, Preference};
#[cfg(feature = "app")]
pub use engine::Engine;
#[cfg(feature = "app")]
pub use list::admit_to;
#[cfg(feature = "app")]
pub use world::EngineKind;
#[cfg(feature = "app")]
pub use world::{CHANGE_SPAN, SquareCount};
#[cfg(feature = "app")]
pub use world::{Paint, Surveys, Ticket};
pub use world::{World, add_cells, all_cells, wait_for};

#[cfg(all(test, feature = "app"))]
mod tests;
