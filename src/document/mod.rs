//! The open board: its commands, its pace, and its past. Knows nothing of the window.

mod checkpoints;
mod command;
mod editing;
mod graph;
mod hot_spots;
mod pace;
mod paint;
mod replay;
mod speed;
mod state;
mod timeline;

pub use command::Command;
pub use editing::admit_piece;
pub use hot_spots::hot_spots;
pub use paint::Transform;
pub use speed::Speed;
pub use state::{BUDGET, Document, Mark};

#[cfg(test)]
mod tests;
