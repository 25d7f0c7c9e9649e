//! A universe on any engine: setting it up, running it and verifying it.
//!
//! Three types say who may do what. A `UniverseView` only asks, and never waits. A `Reader` is a view that may also
//! wait for answers. A `Universe` is a reader that may also change the cells.

mod bands;
mod exposure;
mod migration;
mod pastes;
mod reader;
mod setup;
#[cfg(test)]
pub mod tests;
mod universe;
mod verify;
mod view;

pub use bands::save_with;
pub use exposure::{Ages, Focus, Layer, Timing};
pub use migration::Migration;
pub use pastes::{Blend, Paste, Pastes, PlacedPaste, Times};
pub use reader::Reader;
pub use setup::{DEFAULT_MAX_MEMORY, EdgeChoice, Setup, Start};
pub use universe::{Parts, Universe};
pub use verify::{Verified, run_verified};
pub use view::UniverseView;
