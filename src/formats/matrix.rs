//! What the 0/1 formats share: rows of equal length that make their own board.

use super::Pattern;
use super::canvas::Canvas;
use super::limits::{MAX_SIDE, check_extent, check_size};
use super::preamble::Preamble;
use super::text::Place;
use crate::error::Result;
use crate::life::{Edges, Grid, Point, Rect, Size};
use crate::words::excerpt;

#[derive(Default)]
pub(super) struct Matrix {
    canvas: Canvas,
    /// Of the rows that are complete.
    size: Size,
    column: i64,
}

impl Matrix {
    #[inline]
    pub fn push(&mut self, alive: bool) -> Result<()> {
        self.canvas.put(Point::new(self.column, self.size.height), alive)?;
        self.column += 1;
        if self.column > MAX_SIDE { check_size(Size::new(self.column, self.size.height + 1)) } else { Ok(()) }
    }

    pub fn end_row(&mut self, place: impl FnOnce() -> Place) -> Result<()> {
        let (length, row): (i64, i64) = (std::mem::take(&mut self.column), self.size.height + 1);
        if length == 0 {
            return Err(place().error(format!("row {row} of the matrix is empty")));
        }
        if row > 1 && length != self.size.width {
            let width: i64 = self.size.width;
            return Err(place().error(format!("row {row} has a length of {length}, but row 1 has a length of {width}")));
        }
        self.size = Size::new(length, row);
        check_size(self.size)
    }

    pub fn finish(self, mut preamble: Preamble, end: Place) -> Result<Pattern> {
        if self.size.height == 0 {
            return Err(end.error("the matrix is empty"));
        }
        let area: Rect = make_board(self.size, &mut preamble)?;
        Ok(Pattern { extent: Some(area), is_matrix: true, ..self.canvas.finish(area.corner(), preamble)? })
    }
}

/// Where a matrix lies. It is its own board unless its comments give a grid or a position.
pub(super) fn make_board(size: Size, preamble: &mut Preamble) -> Result<Rect> {
    let area: Rect = preamble.position.map_or(size.centred(), |corner: Point| size.at(corner));
    check_extent(area)?;
    let own: Grid = if preamble.position.is_some() { Grid::OPEN } else { Grid::bounded(size, Edges::Dead)? };
    preamble.header.grid.get_or_insert(own);
    Ok(area)
}

/// Reads 0 or 1 as programs and spreadsheets spell them: `1`, `"1"`, `1.0`, `1.0e+00`, `TRUE`.
pub(super) fn cell(value: &str) -> Option<bool> {
    match value.trim_matches(['"', '\'', ' ']) {
        "0" => Some(false),
        "1" => Some(true),
        word if word.eq_ignore_ascii_case("false") => Some(false),
        word if word.eq_ignore_ascii_case("true") => Some(true),
        // `01` is more likely two cells than one.
        number if !number.contains(['.', ',', 'e', 'E']) => None,
        number => match number.replace(',', ".").parse::<f64>() {
            Ok(0.0) => Some(false),
            Ok(1.0) => Some(true),
            _ => None,
        },
    }
}

pub(super) fn not_a_cell(value: &str) -> String {
    match value.trim() {
        "" => "a cell must be 0 or 1, but this one is empty".to_owned(),
        value => format!("a cell must be 0 or 1, not \"{}\"", excerpt(value)),
    }
}
