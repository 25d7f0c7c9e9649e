//! Work that is too slow for the window's own thread.

pub mod chooser;
mod job;
mod pasting;
mod slots;

#[cfg(test)]
pub use chooser::filters;
pub use job::{Finished, Job, JobKind};
pub use pasting::Pasted;
pub use slots::JobSlots;
