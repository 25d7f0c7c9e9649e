//! What readers give and writers take.

use std::ops::ControlFlow::{Break, Continue};
use std::path::Path;

use super::text::check_size;
use crate::error::{Error, Result};
use crate::life::{CellSource, Cells, Edges, Grid, Picture, Point, Rect, Rule, Size, Summary};
use crate::platform::{pause, until};
use crate::words::printable;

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
    /// In plane coordinates, any outside the file's own grid included.
    pub cells: Box<dyn CellSource + Send>,
    /// Holds every live cell: their bounding box, or the whole of a matrix.
    pub extent: Option<Rect>,
    /// The rows and columns that an RLE spells out, blanks included. For other formats it is the extent's size.
    pub written: Size,
    /// Whether the file itself gave a position.
    pub positioned: bool,
    /// Whether the file names a rule, without which it is taken for Life.
    pub names_rule: bool,
    /// Whether the file is a matrix or a PBM, and so its own board.
    pub is_matrix: bool,
    /// The picture, if the file is one. Unless it is also a matrix, it has no cells of its own.
    pub picture: Option<Picture>,
    /// The format that would write back all that the file holds, if there is one.
    pub rewritable_as: Option<Format>,
    /// What the user should know about how the file was read.
    pub warnings: Vec<String>,
}

/// A board to be written.
pub struct Snapshot<'a> {
    /// The header's grid is [`Grid::OPEN`] for the open plane.
    pub header: &'a Header,
    pub summary: Summary,
    pub cells: &'a mut dyn CellSource,
}

impl Snapshot<'_> {
    /// The next band of cells from the top, once it has been fetched.
    pub async fn next_band(&mut self) -> Result<Option<Cells>> {
        pause().await;
        until(|| self.cells.fetch_band()).await?;
        self.cells.next_band()
    }

    /// Visits every row of `area`, which holds all the cells, as words with the leftmost cell in the lowest bit.
    pub async fn for_each_row(mut self, area: Rect, mut visit: impl FnMut(i64, &[u64]) -> Result<()>) -> Result<()> {
        let mut top = area.y;
        while top < area.bottom() {
            let (bottom, band) = match self.next_band().await? {
                Some(band) => (band.summary().bounds.map_or(top, Rect::bottom), band),
                None => (area.bottom(), Cells::default()),
            };
            for chunk in Rect::new(area.x, top, area.width, bottom - top).chunks() {
                let bitmap = band.bitmap(chunk);
                for y in chunk.rows() {
                    visit(y, bitmap.row(y))?;
                }
            }
            top = bottom;
        }
        Ok(())
    }

    /// Visits every stretch of live cells, row by row, as its first cell, its length and its state.
    pub async fn for_each_run(mut self, mut visit: impl FnMut(Point, i64, u8) -> Result<()>) -> Result<()> {
        while let Some(band) = self.next_band().await? {
            let flow =
                band.try_for_each_run(|start, length, state| visit(start, length, state).map_or_else(Break, Continue));
            if let Break(error) = flow {
                return Err(error);
            }
        }
        Ok(())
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
    /// Golly's quadtree, which holds everything, and is small where a pattern repeats itself.
    Macrocell,
}

impl Format {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Rle => "rle",
            Self::Plaintext => "cells",
            Self::Life106 => "lif",
            Self::Json => "json",
            Self::Pbm => "pbm",
            Self::Macrocell => "mc",
        }
    }

    /// The format that a file's extension asks for, and whether to gzip it.
    pub fn of_path(path: &Path) -> Result<(Format, bool)> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let plain = name.strip_suffix(".gz").unwrap_or(&name);
        let format = match plain.rsplit_once('.').unwrap_or_default().1 {
            "rle" => Self::Rle,
            "cells" => Self::Plaintext,
            "lif" | "life" => Self::Life106,
            "json" => Self::Json,
            "pbm" => Self::Pbm,
            "mc" => Self::Macrocell,
            _ => {
                return Err(Error::Usage(format!(
                    "cannot tell which format to write to \"{}\": end the name in .rle, .mc, .cells, .lif, .json or .pbm, \
                     with .gz after it to compress",
                    printable(&path.to_string_lossy())
                )));
            }
        };
        Ok((format, plain.len() < name.len()))
    }

    /// The box that a format of rows would spell out: all of a bounded axis in a matrix, and else the live part.
    pub fn box_of(self, header: &Header, summary: Summary) -> Rect {
        let live = summary.bounds.unwrap_or(Rect::new(0, 0, 1, 1));
        header.grid.filter(|_| self != Self::Plaintext).unwrap_or(Grid::OPEN).area_over(live)
    }

    /// The quickest and smallest of those that hold everything.
    pub fn best_for(rule: &Rule, summary: Summary) -> Self {
        if summary.is_dense() && Self::Pbm.holds_states_of(rule) { Self::Pbm } else { Self::Rle }
    }

    pub fn holds_states_of(self, rule: &Rule) -> bool {
        rule.states() == 2 || matches!(self, Self::Rle | Self::Macrocell)
    }

    /// Refuses to drop states, or to spell out a box that is vast and nearly empty or too large to be read again.
    pub fn admit(self, header: &Header, summary: Summary) -> Result<()> {
        if !self.holds_states_of(&header.rule) {
            let states = header.rule.states();
            return Err(Error::Input(format!(
                "this format holds two states, and the rule has {states}; use .rle or .mc"
            )));
        }
        let size = self.box_of(header, summary).size();
        let vast: u64 = if header.grid.and_then(Grid::size).is_some() { 1 << 34 } else { 1 << 33 };
        let is_wasteful = size.cells() > vast && summary.population < size.cells() / 1024;
        if matches!(self, Self::Plaintext | Self::Json | Self::Pbm) && (is_wasteful || check_size(size).is_err()) {
            return Err(Error::TooLarge(format!(
                "this format spells out every cell of a box, and {size} is too large for that; use .rle or .mc"
            )));
        }
        Ok(())
    }

    /// A warning if Golly, which reads the format, could not open a file of this board.
    pub fn golly_warning(self, header: &Header, summary: Summary) -> Option<String> {
        const FURTHEST: i64 = 1_000_000_000;
        let is_far = summary.bounds.is_some_and(|bounds| !Size::square(0).centred().grown(FURTHEST).encloses(bounds));
        let grid = header.grid.unwrap_or(Grid::OPEN);
        let is_plain_grid =
            grid == Grid::OPEN || grid.size().is_some() && [Edges::Dead, Edges::TORUS].contains(&grid.edges);
        let cause = match (self, &header.rule) {
            (Self::Rle | Self::Life106, _) if is_far => {
                "its cells are over a billion from the origin; .mc can hold them"
            }
            (Self::Plaintext | Self::Life106 | Self::Json | Self::Pbm, _) => return None,
            (_, Rule::Binary(rule)) if rule.is_two_rules() => "it has no alternating rules",
            (_, Rule::Range(_)) if !is_plain_grid => "it has only planes and plain tori for Larger than Life",
            (Self::Macrocell, Rule::Range(_)) => "it reads Larger than Life only as .rle",
            (Self::Macrocell, rule) if rule.alternates() => "it reads a flashing B0 rule only as .rle",
            (_, Rule::File(file)) if file.is_embedded => {
                return Some(format!(
                    "the rule is saved with the pattern, but Golly needs it as a file {}.rule",
                    file.name
                ));
            }
            _ => return None,
        };
        Some(format!("Golly cannot open this file: {cause}"))
    }

    /// A warning that names all that a file in this format would not give back.
    pub fn loss(self, header: &Header, summary: Summary) -> Option<String> {
        let grid = header.grid.unwrap_or(Grid::OPEN);
        let is_at_origin = summary.bounds.is_none_or(|bounds| bounds.corner() == Point::ZERO);
        let is_own_board = grid.size().is_some() && grid.edges == Edges::Dead;
        let (name, holds_grid, holds_position, holds_notes) = match self {
            Self::Pbm if !self.holds_states_of(&header.rule) => ("a PBM", true, true, true),
            Self::Rle | Self::Pbm | Self::Macrocell => return None,
            Self::Plaintext => ("plaintext", grid == Grid::OPEN, is_at_origin, true),
            Self::Life106 => ("Life 1.06", grid == Grid::OPEN, true, false),
            Self::Json => ("a JSON matrix", is_own_board, grid.size().is_some(), false),
        };
        let parts = [
            (header.rule != Rule::life(), format!("the rule {}", header.rule)),
            (!holds_grid, format!("the board ({})", grid.describe())),
            (!holds_position, "the position".to_owned()),
            (header.generation != 0, "the generation".to_owned()),
            (!holds_notes && header.notes != Notes::default(), "the name and comments".to_owned()),
        ];
        let lost: Vec<String> = parts.into_iter().filter(|(is_lost, _)| *is_lost).map(|(_, part)| part).collect();
        (!lost.is_empty()).then(|| format!("{name} cannot hold {}; .rle can", lost.join(" or ")))
    }
}
