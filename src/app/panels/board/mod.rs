//! The board's own place in the window, and what lies over it.

pub mod gallery;
pub mod notices;
mod overlays;
mod pointer;
mod view;

pub use view::BoardView;
