//! Code that the 0/1 formats share. A matrix is its own board.

use crate::error::{Error, Result};
use crate::formats::canvas::Canvas;
use crate::formats::pattern::Pattern;
use crate::formats::preamble::Preamble;
use crate::formats::text::{check_extent, check_size};
use crate::life::{Edges, Grid, Rect, Size};
use crate::words::excerpt;

/// Returns the pattern whose matrix covers `area` of the canvas.
pub fn finish_matrix(canvas: Canvas, area: Rect, mut preamble: Preamble) -> Result<Pattern> {
    if area.size().cells() == 0 {
        return Err(Error::Input("the matrix is empty".to_owned()));
    }
    let board = make_board(area.size(), &mut preamble)?;
    Ok(Pattern { extent: Some(board), is_matrix: true, ..canvas.finish(board.corner() - area.corner(), preamble)? })
}

/// Returns where a matrix lies, and makes it its own board unless its comments give a grid or a position.
pub fn make_board(size: Size, preamble: &mut Preamble) -> Result<Rect> {
    let area = preamble.position.map_or(size.centred(), |corner| size.at(corner));
    check_size(size)?;
    check_extent(area)?;
    let own = if preamble.position.is_some() { Grid::OPEN } else { Grid::bounded(size, Edges::Dead)? };
    preamble.header.grid.get_or_insert(own);
    Ok(area)
}

/// Reads 0 or 1 as programs and spreadsheets spell them: `1`, `"1"`, `1.0`, `1.0e+00`, `TRUE`.
#[inline]
pub fn cell(value: &str) -> Option<bool> {
    if let [digit @ (b'0' | b'1')] = value.as_bytes() {
        return Some(*digit == b'1');
    }
    match value.trim_matches(['"', '\'', ' ']).to_ascii_lowercase().replace(',', ".").as_str() {
        "0" | "false" => Some(false),
        "1" | "true" => Some(true),
        // `01` is more likely two cells than one.
        number if !number.contains(['.', 'e']) => None,
        number => number.parse::<f64>().ok().filter(|value| [0.0, 1.0].contains(value)).map(|value| value == 1.0),
    }
}

pub fn not_a_cell(value: &str) -> String {
    match value.trim() {
        "" => "a cell must be 0 or 1, but this one is empty".to_owned(),
        value => format!("a cell must be 0 or 1, not \"{}\"", excerpt(value)),
    }
}
