//! The adapter and device, with failures turned into errors. This module knows nothing of Life.

mod adapters;
mod allowance;
mod gpu;
mod owned;
mod picture;
mod readback;
mod receipts;

pub use adapters::{Class, adapters, describe, instance, instance_without_opengl, pick_adapter};
pub use allowance::{Allowance, Claim};
pub use gpu::{Gpu, buffer_entry, lost_in_fork};
pub use owned::Owner;
pub use picture::{PICTURE_FORMAT, Picture, cover_pipeline};
pub use readback::{Readback, Staging};
