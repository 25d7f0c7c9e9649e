//! How generations are numbered.

use crate::error::{Error, Result};

/// The highest number that a generation may have.
pub const MAX_GENERATION: u64 = 1 << 63;

/// Adds `generations` to a generation's number, and refuses a sum past the limit.
pub fn generation_after(generation: u64, generations: u64) -> Result<u64> {
    let later = generation.checked_add(generations).filter(|&later| later <= MAX_GENERATION);
    later.ok_or_else(|| Error::TooLarge("generations are numbered up to the limit of 2^63".to_owned()))
}
