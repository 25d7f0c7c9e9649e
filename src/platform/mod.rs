//! What the core takes from the computer: waiting, threads, the clock, and the places to keep things in.
//!
//! A long job is an `async fn` that pauses between short slices of work. Its caller chooses how to run it: with
//! [`Block::block`] on a thread that may wait, or with [`spawn`] beside other work.

pub mod disk;
mod folders;
pub mod jobs;
mod memory;
mod process;
mod threads;
pub mod turns;
mod wait;
mod watch;

pub use web_time::{Instant, SystemTime};

pub use disk::disk;
pub use folders::{cache_folder, data_folder, settings_path};
pub use jobs::{Spawned, spawn};
pub use memory::large_vec;
pub use process::Process;
pub use threads::Threads;
pub use turns::{hold_up, is_held_up, must_yield, time_is_up};
pub use wait::{Block, blocking, if_ready, may_block, pause, rest, try_to_finish, until};
pub use watch::Watch;
