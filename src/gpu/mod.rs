//! The adapter and device, with failures turned into errors. Knows nothing of Life.

mod adapters;
mod device;
mod readback;
mod receipts;

pub use adapters::{Class, adapters, describe, instance, instance_without_opengl, pick_adapter};
pub use device::{Gpu, buffer_entry};
pub use readback::Readback;
