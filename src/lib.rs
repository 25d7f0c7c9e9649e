//! A GPU Game of Life for very large boards.
//!
//! The board is one storage buffer with two bits a cell, updated in place: one dispatch writes each
//! cell's next state to bit 1, and a second shifts it down. [`next_generation`] is that algorithm at
//! its plainest, on the CPU, and [`GpuBoard`] runs it on the GPU.
//!
//! The default feature, `app`, is the window and the command line. Turn it off for the library alone.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

// Each module uses only those declared above it.
mod error;
mod panics;
mod shader;
mod words;

mod life;

mod circuits;
mod device;
mod formats;

#[cfg(feature = "app")]
mod library;

mod files;

mod engines;

mod api;

#[cfg(feature = "app")]
mod simulation;

#[cfg(feature = "app")]
mod analysis;
#[cfg(feature = "app")]
mod interrupt;
#[cfg(feature = "app")]
mod view;

#[cfg(feature = "app")]
mod showpieces;
#[cfg(feature = "app")]
mod tour;

#[cfg(feature = "app")]
mod atlas;
#[cfg(feature = "app")]
mod census;
#[cfg(feature = "app")]
mod check;
#[cfg(feature = "app")]
mod export;

#[cfg(feature = "app")]
mod search;

#[cfg(feature = "app")]
mod document;

#[cfg(feature = "app")]
mod app;

#[cfg(feature = "app")]
mod bench;

#[cfg(feature = "app")]
mod cli;

pub use api::{Boundary, Error, GpuBoard, next_generation};
#[cfg(feature = "app")]
#[doc(hidden)]
pub use cli::run_command_line;
