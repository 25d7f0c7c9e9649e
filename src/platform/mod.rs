//! What the core takes from the computer: waiting, threads, the clock, and the places to keep things in.
//!
//! A long job is an `async fn` that pauses between short slices of work. Its caller chooses how to run it: with
//! [`Block::block`] on a thread that may wait, or by polling it from an event loop.

mod folders;
mod memory;
mod process;
mod threads;
mod wait;
mod watch;

pub use std::time::Instant;

pub use folders::{cache_folder, data_folder, settings_path};
pub use memory::large_vec;
pub use process::Process;
pub use threads::Threads;
pub use wait::{Block, blocking, if_ready, may_block, pause, rest, until};
pub use watch::Watch;
