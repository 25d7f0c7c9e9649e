//! A GPU Game of Life for very large boards.
//!
//! The board is one storage buffer with two bits a cell, updated in place: one dispatch writes each
//! cell's next state to bit 1, and a second shifts it down. [`next_generation`] is that algorithm at
//! its plainest, on the CPU, and [`GpuBoard`] runs it on the GPU.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

// Each module uses only those declared above it.
mod error;
mod interrupt;
mod panics;
mod words;

mod life;

mod formats;
mod gpu;
mod world;

mod library;

mod files;

mod engine;

mod hashlife;

mod simulation;

mod analysis;
mod view;

mod atlas;
mod census;
mod export;

mod document;

mod app;

mod api;
mod bench;

mod cli;

pub use api::{Boundary, GpuBoard, next_generation};
#[doc(hidden)]
pub use cli::run_command_line;
pub use error::Error;
