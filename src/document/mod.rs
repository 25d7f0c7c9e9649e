//! The open board: its commands, its pace, and its past. Knows nothing of the window.

mod checkpoints;
mod command;
mod editing;
mod fetch;
mod graph;
mod hot_spots;
mod pace;
mod replay;
mod route;
mod shortcuts;
mod speed;
mod state;
mod timeline;

pub use command::{Command, PasteMode};
pub use editing::{MOST_PATCHES, empty_selection, selected, too_large_a_piece};
pub use hot_spots::{ask_for_changes, hot_spots};
pub use speed::{Gait, Speed};
pub use state::{BUDGET, Document, Mark};

#[cfg(test)]
mod tests;
