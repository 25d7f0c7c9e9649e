//! The library's public face, on which the command line is built. Every `pub` item here is a promise.

mod analysis;
mod bits;
mod board;
mod matrix;
mod options;
mod output;
mod placement;
mod search;

pub use analysis::{Census, Growth, Identification, ObjectCount};
pub use board::{Board, GpuBoard};
pub use matrix::next_generation;
pub use options::{Boundary, Listener, Options, Recipe, has_started_driver};
pub use output::{Output, View};
pub use placement::Placement;
pub use search::{Found, LongLived, SearchReport, search};
