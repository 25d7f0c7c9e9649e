//! From a board to a file: which format, and what it cannot hold.

use super::gzip::Deflated;
use super::{AtomicFile, Header, json, lif, pbm, plaintext, rle};
use crate::error::{Error, Result};
use crate::life::{CellSource, Edges, Grid, Rect, Rule};
use crate::words::printable;
use std::io::{BufWriter, Write};
use std::path::Path;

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
        let grid: Grid = self.header.grid.unwrap_or(Grid::OPEN);
        let live: Rect = self.bounds.unwrap_or(Rect::new(0, 0, 1, 1));
        let whole = |length: i64| -> (i64, i64) { (-(length / 2), length) };
        let (x, width): (i64, i64) = grid.width.map_or((live.x, live.width), whole);
        let (y, height): (i64, i64) = grid.height.map_or((live.y, live.height), whole);
        Rect::new(x, y, width, height)
    }
}

/// Writes a board to `out`, which needs no buffer of its own.
pub fn write(format: Format, snapshot: Snapshot, out: &mut dyn Write) -> Result<()> {
    let mut out: BufWriter<&mut dyn Write> = BufWriter::with_capacity(1 << 16, out);
    match format {
        Format::Rle => rle::write(snapshot, &mut out),
        Format::Plaintext => plaintext::write(snapshot, &mut out),
        Format::Life106 => lif::write(snapshot, &mut out),
        Format::Json => json::write(snapshot, &mut out),
        Format::Pbm => pbm::write(snapshot, &mut out),
    }?;
    Ok(out.flush()?)
}

/// A pattern file that is ready to be saved, whole or not at all.
pub struct PatternFile {
    file: AtomicFile,
    name: String,
    format: Format,
    gzip: bool,
}

impl PatternFile {
    /// Fails now, not after a long run, if the extension is unknown or the file cannot be written.
    pub fn create(path: &Path) -> Result<Self> {
        let (format, gzip): (Format, bool) = Format::of_path(path)?;
        Ok(Self { file: AtomicFile::create(path)?, name: printable(&path.to_string_lossy()), format, gzip })
    }

    /// The format that the extension asked for.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Writes the board and puts the file in its place.
    pub fn save(mut self, snapshot: Snapshot) -> Result<()> {
        self.write(snapshot).map_err(|error: Error| error.in_file(&self.name))?;
        self.file.commit()
    }

    fn write(&mut self, snapshot: Snapshot) -> Result<()> {
        if !self.gzip {
            return write(self.format, snapshot, &mut self.file);
        }
        write(self.format, snapshot, &mut Deflated::new(&mut self.file, self.format != Format::Pbm))
    }
}
