//! The long exposure: for each small square of the board, the generation at which it was last seen to change.
//!
//! The run pauses for a look every so often, always a multiple of six generations after the last, so that ash of
//! period 1, 2 and 3 never differs. `shutter` says when, `recorder` compares the cells, and `layers` keeps the times.

mod layers;
mod recorder;
mod shutter;
#[cfg(test)]
mod tests;

pub use layers::{Ages, Focus, Layer};
pub use recorder::Exposure;
pub use shutter::Timing;
