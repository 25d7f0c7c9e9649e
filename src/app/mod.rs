//! Runs the window: winit events become actions on a workbench, and egui draws the panels around the board.

mod advice;
mod contents;
mod input;
mod jobs;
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

pub use platform::{Launch, open_window};
pub use source::Input;
pub use viewing::{Pictures, WORK_SLICE};
