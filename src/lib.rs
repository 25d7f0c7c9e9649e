//! A GPU Game of Life for very large boards.
//!
//! A [`Board`] opens any pattern that Golly does, and runs it on the GPU, on the CPU or with HashLife. It can be read
//! and written in bulk, identified, counted, drawn and saved, and [`search`] runs soups by the million. [`Options`] say
//! how, and by default the engine is chosen for you.
//!
//! ```
//! use lifeshift::{Board, Options, View};
//!
//! let mut board = Board::open("acorn", &Options::new())?;
//! board.advance(5206)?;
//! assert_eq!(board.population()?, 633);
//! for object in board.census()?.objects {
//!     println!("{} × {}", object.count, object.name.unwrap_or(&object.apgcode));
//! }
//! # let folder = tempfile::tempdir()?;
//! # let folder = folder.path();
//! board.save(folder.join("ash.rle"))?;
//! board.save_picture(folder.join("ash.png"), &View::new(1280, 720))?;
//! # Ok::<(), lifeshift::Error>(())
//! ```
//!
//! On the GPU a board is one storage buffer with two bits a cell, updated in place: one dispatch writes each cell's next
//! state to bit 1, and a second shifts it down. [`next_generation`] is that algorithm at its plainest, on the CPU.
//!
//! The default feature, `app`, is the window and the command line. Turn it off for the library alone.

#![deny(unsafe_code)]
#![warn(missing_docs)]
// The core also holds what only the front ends call. A desktop's build finds whatever is really unused.
#![cfg_attr(any(not(feature = "app"), target_family = "wasm"), allow(dead_code, unused_imports))]
// The unit tests use the front ends too. `tests/library.rs` needs none.
#![cfg(any(feature = "app", not(test)))]

// The core is always compiled. Each module uses only those in the groups above its own.
mod words;

mod error;
mod panics;
mod shader;

mod life;
mod platform;

mod circuits;
mod device;
mod formats;

mod library;

mod files;

mod engines;

mod simulation;

mod analysis;
mod showpieces;
mod view;

mod census;
mod export;

mod search;

mod api;

// The rest is the window, the command line and the parts that only they use.
#[cfg(feature = "app")]
mod atlas;
#[cfg(feature = "app")]
mod check;
#[cfg(feature = "app")]
mod document;
#[cfg(all(feature = "app", not(target_family = "wasm")))]
mod interrupt;
#[cfg(feature = "app")]
mod overlay;

#[cfg(feature = "app")]
mod tour;

#[cfg(feature = "app")]
mod app;

#[cfg(all(feature = "app", not(target_family = "wasm")))]
mod bench;

#[cfg(all(feature = "app", not(target_family = "wasm")))]
mod cli;

pub use api::{
    Board, Boundary, Census, Found, GpuBoard, Growth, Identification, LongLived, ObjectCount, Options, Placement,
    SearchReport, View, has_started_driver, next_generation, search,
};
#[cfg(all(feature = "app", not(target_family = "wasm")))]
#[doc(hidden)]
pub use cli::{run_command_line, run_command_line_with};
pub use engines::EngineKind as Engine;
pub use error::{Error, Stop};
pub use life::{Rect, Variation};
