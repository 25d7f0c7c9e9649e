//! Runs the window: winit events become actions on a workbench, and egui draws the panels around the board.

mod advice;
mod board_input;
mod contents;
mod destination;
mod input;
mod jobs;
mod link;
mod modes;
mod panels;
mod platform;
mod plot;
mod session;
mod source;
mod storage;
mod style;
mod task;
#[cfg(test)]
mod tests;
mod viewing;

pub use board_input::Input;
pub use link::Link;
pub use platform::*;
pub use viewing::{Pictures, WORK_SLICE};
