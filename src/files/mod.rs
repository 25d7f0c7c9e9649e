//! Files on disk: opening a pattern by name, and saving whole or not at all.

mod atomic;
#[cfg(feature = "app")]
mod open;
#[cfg(feature = "app")]
mod save;
#[cfg(all(test, feature = "app"))]
mod tests;

pub use atomic::AtomicFile;
#[cfg(feature = "app")]
pub use atomic::{are_one_file, behind_links, is_at, unused_path};
#[cfg(feature = "app")]
pub use open::{choices_in, open, patterns_under};
#[cfg(feature = "app")]
pub use save::PatternFile;
