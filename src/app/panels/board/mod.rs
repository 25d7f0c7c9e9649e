//! Shows the board itself, and what lies over it.

mod area;
pub mod gallery;
mod notices;
mod overlays;
mod pointer;
mod view;

pub use area::BoardArea;
pub use notices::Notices;
pub use view::BoardView;
