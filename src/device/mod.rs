//! The adapter and device, with failures turned into errors. Knows nothing of Life.

mod adapters;
mod allowance;
mod gpu;
#[cfg(feature = "app")]
mod picture;
mod readback;
mod receipts;

#[cfg(feature = "app")]
pub use adapters::instance_without_opengl;
pub use adapters::{Class, instance, pick_adapter};
#[cfg(feature = "app")]
pub use adapters::{adapters, describe};
pub use allowance::{Allowance, Claim};
pub use gpu::{Gpu, buffer_entry};
#[cfg(feature = "app")]
pub use picture::{PICTURE_FORMAT, Picture, cover_pipeline};
pub use readback::{Readback, Staging};
