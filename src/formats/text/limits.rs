//! How much a file may ask of us. `docs/formats.md` lists the same figures.

use crate::error::{Error, Result};
use crate::life::{MAX_CELLS, MAX_COORDINATE, Rect, Size};
use crate::words::{bytes, grouped};

/// The longest side of a matrix or a picture.
pub const MAX_SIDE: i64 = 16_000_000;
pub const MAX_MACROCELL_NODES: usize = 4_000_000;
pub const MAX_MACROCELL_LEVEL: u32 = 120;
/// Archives inside archives.
pub const MAX_LAYERS: usize = 2;

/// The bytes that the comments may take as RLE's comment lines.
pub const MAX_COMMENTS: usize = 8 << 20;
/// The bytes of a rule file, in which each line counts as some more.
pub const MAX_RULE_FILE: usize = 32 << 20;
/// In bytes. RLE and JSON may be read in pieces, so theirs may be any length.
pub const MAX_LINE: usize = 64 << 20;
/// Bytes of blank lines in a row.
pub const MAX_BLANK: usize = 16 << 20;
/// What a gzip file may hold: more than the largest matrix.
pub const MAX_TEXT: u64 = 512 << 30;
/// What a zip, or an archive inside another, may hold.
pub const MAX_NESTED: u64 = 1 << 30;

/// Refuses a box that is too large for the formats that spell it out.
pub fn check_size(size: Size) -> Result<()> {
    if size.width > MAX_SIDE || size.height > MAX_SIDE || size.cells() > MAX_CELLS {
        let side = grouped(MAX_SIDE);
        let cells = grouped(MAX_CELLS);
        return Err(Error::TooLarge(format!(
            "the matrix is too large: it spans at least {size} cells, and the limit is {side} a side and {cells} in all"
        )));
    }
    Ok(())
}

pub fn check_extent(extent: Rect) -> Result<()> {
    if Rect::PLANE.encloses(extent) { Ok(()) } else { Err(too_far()) }
}

pub fn too_far() -> Error {
    let limit = grouped(MAX_COORDINATE);
    Error::TooLarge(format!("a position or count is too large: the limit is {limit} cells from the origin"))
}

pub fn too_much(what: &str, limit: u64) -> Error {
    Error::TooLarge(format!("{what} exceeds the limit of {}", bytes(limit)))
}
