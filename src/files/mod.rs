//! Files on disk: opening a pattern by name, and saving whole or not at all.

mod atomic;
mod open;
mod save;
#[cfg(test)]
mod tests;

pub use atomic::{AtomicFile, are_one_file, behind_links, is_at, unused_path};
pub use open::{choices_in, open, patterns_under};
pub use save::PatternFile;
