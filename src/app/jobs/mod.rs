//! Runs the work that is too slow for the window's own thread.

mod job;
mod pasting;
mod slots;

pub use job::{Chooser, Finished, Job, JobKind, Saved};
pub use pasting::Pasted;
pub use slots::JobSlots;
