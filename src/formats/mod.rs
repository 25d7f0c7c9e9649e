//! Pattern files: every format in, five formats out, and the built-in library.
//!
//! Bytes pass through `gzip`, `encoding` and `text` to `detect`, which picks a format's reader.
//! Readers paint on a `canvas`, which holds them to the `limits`.

mod apgcode;
mod atomic;
mod canvas;
mod detect;
mod digit_rows;
mod encoding;
mod gzip;
mod input;
mod json;
pub mod library;
mod lif;
mod limits;
mod macrocell;
mod markup;
mod matrix;
mod mcell;
mod notes;
mod output;
mod pbm;
mod plaintext;
mod preamble;
mod rle;
mod states;
mod text;

use crate::life::{CellSource, Grid, Rect, Rule};

pub use atomic::AtomicFile;
#[cfg(test)]
use input::read;
pub use input::{open, read_text};
pub use notes::Notes;
pub use output::{Format, PatternFile, Snapshot, write};

/// What a file says besides its cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    /// Life, unless the file names another rule.
    pub rule: Rule,
    /// `None` if the file names no grid.
    pub grid: Option<Grid>,
    /// The generation that the cells are at.
    pub generation: u64,
    /// The name, author and comments.
    pub notes: Notes,
}

impl Default for Header {
    fn default() -> Self {
        Self { rule: Rule::life(), grid: None, generation: 0, notes: Notes::default() }
    }
}

/// A pattern as a file gave it, before there is a board.
pub struct Pattern {
    /// The rule, grid, generation and notes.
    pub header: Header,
    /// The cells in plane coordinates, any outside the file's own grid included. A binary PBM is
    /// a stream, so read each row once, from the top down.
    pub cells: Box<dyn CellSource + Send>,
    /// Holds every live cell: their bounding box, or the whole of a matrix.
    pub extent: Option<Rect>,
    /// Whether the file itself gave a position.
    pub positioned: bool,
    /// Whether the file is a matrix or a PBM, and so its own board.
    pub is_matrix: bool,
    /// What the user should know about how the file was read.
    pub warnings: Vec<String>,
}

#[cfg(test)]
mod tests;
