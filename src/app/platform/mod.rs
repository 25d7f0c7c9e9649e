//! Holds the window, its surface and its event loop. All that differs between a desktop and a browser is in here.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod launch;
mod screen;
mod window;

#[cfg(not(target_family = "wasm"))]
pub use desktop::*;
pub use launch::Launch;
