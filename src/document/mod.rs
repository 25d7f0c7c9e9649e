//! The open board: its commands, its pace, and its past. Knows nothing of the window.

mod command;
mod editing;
mod history;
mod hot_spots;
mod paint;
mod running;
mod speed;
mod state;

pub use command::Command;
pub use history::BUDGET;
pub use hot_spots::hot_spots;
pub use paint::Transform;
pub use speed::Speed;
pub use state::Document;

#[cfg(test)]
mod tests;
