//! Runs the window on a desktop, which has threads, a disk and file dialogs.

mod chooser;
mod ending;
mod fonts;
#[cfg(target_os = "macos")]
mod mac_menu;
mod opening;
mod shell;

#[cfg(test)]
pub use chooser::filters;
#[cfg(test)]
pub use ending::Ending;
pub use fonts::offer_system_fonts;
pub use shell::open_window;
