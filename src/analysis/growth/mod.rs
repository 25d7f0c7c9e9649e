//! Proves that a pattern on the open plane grows for ever, as a gun, a puffer or a rake does.
//!
//! The pattern is recorded for three spans of generations, and cut into parts. A rigid part moves by the same step in
//! every span. A link lies in a stream or a trail between two rigid parts, and gains one more copy in every span. If
//! the parts give the three recordings, if each span of theirs ends as the next begins, and if they never come near
//! each other in a new way, then every cell of the future has neighbours that were recorded, and so does as recorded.

mod clearance;
mod grower;
mod parts;
mod proof;
mod recording;
mod steady;
#[cfg(test)]
mod tests;

pub use grower::Grower;
#[cfg(test)]
pub use grower::GrowerKind;
pub use proof::ProvedGrowth;
pub use steady::Growth;
