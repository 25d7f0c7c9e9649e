//! A universe on any engine: setting it up, running it and verifying it.

mod backend;
mod bands;
mod migration;
mod setup;
mod universe;
mod verify;

pub use backend::Backend;
pub use migration::Migration;
pub use setup::{EdgeChoice, Options, Start};
pub use universe::{Parts, Universe, Watch};
pub use verify::{Verified, run_verified};

#[cfg(test)]
pub mod tests;
