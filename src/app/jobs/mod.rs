//! Runs the work that is too slow for the window's own thread.

pub mod chooser;
mod job;
mod pasting;
mod slots;

pub use job::{Finished, Job, JobKind, Saved};
pub use pasting::Pasted;
pub use slots::JobSlots;
