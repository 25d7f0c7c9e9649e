//! Shows the panels that open beside or below the board.

pub mod about;
pub mod census;
pub mod finds;
pub mod graph;
mod library;
mod previews;
mod thumbnails;

pub use library::Library;
pub use thumbnails::Thumbnails;
