//! How much a file may ask of us. `docs/formats.md` lists the same figures.

use crate::error::{Error, Result};
pub(super) use crate::life::{MAX_CELLS, too_many_to_expand as too_many};
use crate::life::{MAX_COORDINATE, Rect, Size};
use crate::words::{bytes, grouped};

/// Of a matrix or a picture.
pub(super) const MAX_SIDE: i64 = 16_000_000;
pub(super) const MAX_MACROCELL_NODES: usize = 4_000_000;
pub(super) const MAX_MACROCELL_LEVEL: u32 = 120;
/// Archives inside archives.
pub(super) const MAX_LAYERS: usize = 2;

/// In bytes, as RLE's comment lines.
pub(super) const MAX_COMMENTS: usize = 8 << 20;
/// In bytes, of which each line counts as some more.
pub(super) const MAX_RULE_FILE: usize = 32 << 20;
/// In bytes. RLE and JSON may be read in pieces, so theirs may be any length.
pub(super) const MAX_LINE: usize = 64 << 20;
/// Bytes of blank lines in a row.
pub(super) const MAX_BLANK: usize = 16 << 20;
/// What a gzip file may hold: more than the largest matrix.
pub(super) const MAX_TEXT: u64 = 512 << 30;
/// What a zip, or an archive inside another, may hold.
pub(super) const MAX_NESTED: u64 = 1 << 30;

/// For the formats that spell out a whole box.
pub(super) fn check_size(size: Size) -> Result<()> {
    if size.width > MAX_SIDE || size.height > MAX_SIDE || size.cells() > MAX_CELLS {
        let (side, cells): (String, String) = (grouped(MAX_SIDE), grouped(MAX_CELLS));
        return Err(Error::TooLarge(format!(
            "the matrix is too large: it spans at least {size} cells, and the limit is {side} a side and {cells} in all"
        )));
    }
    Ok(())
}

pub(super) fn check_extent(extent: Rect) -> Result<()> {
    if Rect::PLANE.encloses(extent) { Ok(()) } else { Err(too_far()) }
}

pub(super) fn too_far() -> Error {
    let limit: String = grouped(MAX_COORDINATE);
    Error::TooLarge(format!("a position or count is too large: the limit is {limit} cells from the origin"))
}

pub(super) fn too_much(what: &str, limit: u64) -> Error {
    Error::TooLarge(format!("{what} exceeds the limit of {}", bytes(limit)))
}
