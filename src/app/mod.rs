//! The window: winit events become actions on a workbench, and egui draws the panels around the board.

mod actions;
mod ambient;
mod availability;
mod board_view;
mod chooser;
mod crew;
mod desk;
mod ending;
mod gallery;
mod hand;
mod input;
mod jobs;
mod keeper;
mod keys;
mod launch;
mod lens;
#[cfg(target_os = "macos")]
mod mac_menu;
mod navigation;
mod overlays;
mod panels;
mod pictures;
mod pointer;
mod probe;
mod rescue;
mod rival;
mod screen;
mod screensaver;
mod settings;
mod shell;
mod source;
mod style;
mod tab;
mod tabs;
mod task;
mod tour;
mod viewport;
mod window;
mod workbench;

pub use launch::Launch;
pub use pictures::Pictures;
pub use settings::saved_rule_folder;
pub use shell::open_window;

#[cfg(test)]
mod tests;
