//! The formats of patterns: every one in, and a few out.
//!
//! Bytes pass through `unpack` to `lines`, where `paste` takes off what was put around a pattern.
//! `detect` then picks a reader, which paints on a `canvas` that holds it to the `limits`.

mod canvas;
mod detect;
mod heading;
mod pattern;
mod pattern_rule;
mod patterns;
mod preamble;
mod read;
mod rules;
#[cfg(test)]
pub mod tests;
mod text;
mod write;

pub use pattern::{Format, Header, Notes, Pattern, Snapshot};
pub use pattern_rule::Reading;
pub use patterns::{PICTURE_EXTENSIONS, catagolue_path, is_apgcode};
pub use preamble::Preamble;
pub use read::{read, read_text};
pub use rules::{Rulebook, golly_folders, rule_file_in, wireworld};
pub use text::{EXTENSIONS, has_extension, offset_in, patterns_in};
pub use write::write;
