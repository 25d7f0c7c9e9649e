//! A universe on either engine: setting it up, running it, growing it and verifying it.

mod backend;
mod growth;
mod setup;
mod universe;
mod verify;

pub use backend::Backend;
pub use setup::{EdgeChoice, Options, Start};
pub use universe::{Universe, Watch, Watched};
pub use verify::{Verified, run_verified};

#[cfg(test)]
pub mod tests;
