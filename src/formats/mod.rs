//! The formats of patterns: every one in, and a few out.
//!
//! Bytes pass through `unpack` to `lines`, where `paste` takes off what was put around a pattern.
//! `detect` then picks a reader, which paints on a `canvas` that holds it to the `limits`.

mod apgcode;
mod canvas;
mod detect;
mod heading;
mod json;
mod lif;
mod limits;
mod line;
mod lines;
mod looks;
mod macrocell;
mod matrix;
mod mcell;
mod paste;
mod pattern;
mod pbm;
mod plaintext;
mod preamble;
mod read;
mod rle;
mod rule_file;
mod rulebook;
mod ruling;
mod table;
mod unpack;
mod write;

pub use apgcode::is_apgcode;
pub use pattern::{Format, Header, Notes, Pattern, Snapshot};
pub use read::{read, read_text};
pub use rulebook::{Rulebook, wireworld};
pub use ruling::Reading;
pub use unpack::{EXTENSIONS, has_extension, patterns_in};
pub use write::write;

#[cfg(test)]
pub mod tests;
