//! How much a file may ask of us. `docs/formats.md` lists the same figures.

use crate::error::{Error, Result};
use crate::life::{MAX_CELLS, MAX_COORDINATE, Rect, Size};
use crate::words::{bytes, grouped};

/// The longest side of a matrix or a picture.
pub const MAX_SIDE: i64 = 16_000_000;
pub const MAX_MACROCELL_NODES: usize = 4_000_000;
pub const MAX_MACROCELL_LEVEL: u32 = 120;
/// Archives may be nested this many deep.
pub const MAX_LAYERS: usize = 2;

/// The bytes that the comments may take as RLE's comment lines.
pub const MAX_COMMENTS: usize = 8 << 20;
/// A rule file may have this many bytes, counting some overhead for each line.
pub const MAX_RULE_FILE: usize = 32 << 20;
/// A line may have this many bytes. RLE and JSON can be read in pieces, so their lines may be any length.
pub const MAX_LINE: usize = 64 << 20;
/// A stretch of blank lines may have this many bytes.
pub const MAX_BLANK: usize = 16 << 20;
/// A gzip file may expand to this many bytes, which is more than the largest matrix needs.
pub const MAX_TEXT: u64 = 512 << 30;
/// A zip, or an archive inside another, may expand to this many bytes.
pub const MAX_NESTED: u64 = 1 << 30;

pub const MAX_PIXELS: u64 = 1 << 28;
/// A PNG or a JPEG may have this many bytes, both as a file and decoded.
pub const MAX_PICTURE_BYTES: u64 = 1 << 30;
/// The longest side of a black-and-white PNG that is read a pixel a cell.
pub const MAX_DRAWING_SIDE: u32 = 1024;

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
