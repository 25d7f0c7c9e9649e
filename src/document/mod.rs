//! The open board: its commands, its pace, and its past. Knows nothing of the window.

mod command;
mod editing;
mod fetch;
mod graph;
mod history;
mod hot_spots;
mod pace;
mod speed;
mod state;
#[cfg(test)]
mod tests;

pub use command::{Command, PasteMode};
pub use editing::{MOST_PATCHES, selected, too_large_a_piece};
pub use graph::Graph;
pub use history::{Change, EditNumber, Replica};
pub use hot_spots::hot_spots;
pub use speed::Speed;
pub use state::{BUDGET, Document, EditCounts, Mark};
