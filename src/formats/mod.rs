//! The formats of patterns: every one in, and a few out.
//!
//! Bytes pass through `unpack` to `lines`, where `paste` takes off what was put around a pattern.
//! `detect` then picks a reader, which paints on a `canvas` that holds it to the `limits`.

#[cfg(feature = "app")]
mod canvas;
#[cfg(feature = "app")]
mod detect;
#[cfg(feature = "app")]
mod heading;
#[cfg(feature = "app")]
mod pattern;
#[cfg(feature = "app")]
mod pattern_rule;
#[cfg(feature = "app")]
mod patterns;
#[cfg(feature = "app")]
mod preamble;
#[cfg(feature = "app")]
mod read;
mod rules;
#[cfg(all(test, feature = "app"))]
pub mod tests;
mod text;
#[cfg(feature = "app")]
mod write;

#[cfg(feature = "app")]
pub use pattern::{Format, Header, Notes, Pattern, Snapshot};
#[cfg(feature = "app")]
pub use pattern_rule::Reading;
#[cfg(feature = "app")]
pub use patterns::{catagolue_path, is_apgcode};
#[cfg(feature = "app")]
pub use preamble::Preamble;
#[cfg(feature = "app")]
pub use read::{read, read_text};
#[cfg(feature = "app")]
pub use rules::golly_folders;
#[cfg(feature = "app")]
pub use rules::rule_file_in;
pub use rules::{Rulebook, wireworld};
#[cfg(feature = "app")]
pub use text::{EXTENSIONS, has_extension, offset_in, patterns_in};
#[cfg(feature = "app")]
pub use write::write;
