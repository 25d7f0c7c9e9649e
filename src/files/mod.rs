//! Files on disk: opening a pattern by name, and saving whole or not at all.

mod atomic;
mod json;
mod open;
mod rule_folders;
mod save;
#[cfg(test)]
mod tests;

pub use atomic::{AtomicFile, are_one_file, behind_links, is_at, unused_path};
pub use json::parse_json;
pub use open::{choices_in, open, patterns_under};
pub use rule_folders::{INSTALLED_RULES, rule_folders, saved_rule_folders};
pub use save::PatternFile;
