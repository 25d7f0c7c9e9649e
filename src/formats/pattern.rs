//! What readers give and writers take.

use crate::error::{Error, Result};
use crate::life::{CellSource, Edges, Grid, Rect, Rule};
use crate::words::printable;
use std::path::Path;

/// What people wrote about a pattern. Text read from a file is already printable.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes {
    pub name: Option<String>,
    pub author: Option<String>,
    /// One entry a line.
    pub comments: Vec<String>,
}

/// What a file says besides its cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    pub rule: Rule,
    /// `None` if the file names no grid.
    pub grid: Option<Grid>,
    pub generation: u64,
    pub notes: Notes,
}

impl Default for Header {
    fn default() -> Self {
        Self { rule: Rule::life(), grid: None, generation: 0, notes: Notes::default() }
    }
}

/// A pattern as a file gave it, before there is a board.
pub struct Pattern {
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
    /// The format that would write back all that the file holds, if there is one.
    pub rewritable_as: Option<Format>,
    /// What the user should know about how the file was read.
    pub warnings: Vec<String>,
}

/// A board to be written.
pub struct Snapshot<'a> {
    /// Its grid is [`Grid::OPEN`] for the open plane.
    pub header: &'a Header,
    /// The bounding box of the live cells.
    pub bounds: Option<Rect>,
    /// Read once, in chunks, from the top down.
    pub cells: &'a mut dyn CellSource,
}

impl Snapshot<'_> {
    /// What a matrix holds: all of a bounded axis, and the live part of an open one.
    pub(super) fn board(&self) -> Rect {
        self.header.grid.unwrap_or(Grid::OPEN).area_over(self.bounds.unwrap_or(Rect::new(0, 0, 1, 1)))
    }
}

/// The formats that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Extended RLE, which holds everything.
    Rle,
    /// A picture of the bounding box, with the notes.
    Plaintext,
    /// The coordinates of the live cells.
    Life106,
    /// The whole board as a 0/1 matrix.
    Json,
    /// The whole board at one bit a cell, with everything else in its comments.
    Pbm,
}

impl Format {
    /// The format that a file's extension asks for, and whether to gzip it.
    pub fn of_path(path: &Path) -> Result<(Format, bool)> {
        let name: String = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let plain: &str = name.strip_suffix(".gz").unwrap_or(&name);
        let format: Self = match plain.rsplit_once('.').unwrap_or_default().1 {
            "rle" => Self::Rle,
            "cells" => Self::Plaintext,
            "lif" | "life" => Self::Life106,
            "json" => Self::Json,
            "pbm" => Self::Pbm,
            _ => {
                return Err(Error::Usage(format!(
                    "cannot tell which format to write to \"{}\": end the name in .rle, .cells, .lif, .json or .pbm, \
                     with .gz after it to compress",
                    printable(&path.to_string_lossy())
                )));
            }
        };
        Ok((format, plain.len() < name.len()))
    }

    /// A warning if a file in this format would reopen with another rule or grid.
    pub fn loss(self, header: &Header) -> Option<String> {
        let grid: Grid = header.grid.unwrap_or(Grid::OPEN);
        let (name, holds_grid): (&str, bool) = match self {
            Self::Rle | Self::Pbm => return None,
            Self::Plaintext => ("plaintext", grid == Grid::OPEN),
            Self::Life106 => ("Life 1.06", grid == Grid::OPEN),
            Self::Json => ("a JSON matrix", grid.size().is_some() && grid.edges == Edges::Dead),
        };
        let rule: Option<String> = (header.rule != Rule::life()).then(|| format!("the rule {}", header.rule));
        let board: Option<String> = (!holds_grid).then(|| format!("the board ({})", grid.describe()));
        let lost: Vec<String> = rule.into_iter().chain(board).collect();
        (!lost.is_empty()).then(|| format!("{name} cannot hold {}; .rle and .pbm can", lost.join(" or ")))
    }
}
