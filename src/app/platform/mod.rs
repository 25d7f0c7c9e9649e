//! Holds all that touches the desktop: the event loop, the window and its surface.

mod ending;
mod launch;
#[cfg(target_os = "macos")]
mod mac_menu;
mod screen;
mod shell;
mod window;

#[cfg(test)]
pub use ending::Ending;
pub use launch::Launch;
pub use shell::open_window;
