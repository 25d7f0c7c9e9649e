//! The window: winit events become actions on a workbench, and egui draws the panels around the board.

mod actions;
mod board_view;
mod files;
mod keys;
mod launch;
mod navigation;
mod panels;
mod pictures;
mod rescue;
mod screen;
mod settings;
mod shell;
mod style;
mod task;
mod workbench;

pub use launch::Launch;
pub use pictures::Pictures;
pub use shell::open_window;

#[cfg(test)]
mod tests;
