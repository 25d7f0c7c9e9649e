//! Pattern files: every format in, a few out, and the built-in library.
//!
//! Bytes pass through `unpack` to `lines`, where `paste` takes off what was put around a pattern.
//! `detect` then picks a reader, which paints on a `canvas` that holds it to the `limits`.

mod apgcode;
mod atomic;
mod canvas;
mod detect;
mod input;
mod json;
pub mod library;
mod lif;
mod limits;
mod line;
mod lines;
mod looks;
mod macrocell;
mod matrix;
mod mcell;
mod output;
mod paste;
mod pattern;
mod pbm;
mod plaintext;
mod preamble;
mod read;
mod rle;
mod states;
mod table;
mod unpack;

pub use atomic::{AtomicFile, are_one_file};
pub use input::{choices_in, open};
pub use output::{PatternFile, write};
pub use pattern::{Format, Header, Notes, Pattern, Snapshot};
pub use read::read_text;

#[cfg(test)]
mod tests;
