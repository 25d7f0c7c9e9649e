//! A universe on any engine: setting it up, running it and verifying it.

mod bands;
mod migration;
mod setup;
#[cfg(test)]
pub mod tests;
mod universe;
mod verify;

pub use migration::Migration;
pub use setup::{EdgeChoice, Options, Start};
pub use universe::{Parts, Universe, Watch};
pub use verify::{Verified, run_verified};
