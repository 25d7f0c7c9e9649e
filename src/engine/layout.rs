//! Where a board's rows, tiles and bands lie in its buffer: a pure function of size and limits.

use super::Shape;
use super::packing::{BLOCK_BYTES, BLOCK_CELLS};
use crate::error::{Error, Result};
use crate::life::Size;
use crate::words::{bytes, grouped};
use std::ops::Range;

/// Rows of ghost cells above and below the board: the longest leap. Each side has one ghost block.
pub const GHOST_ROWS: i32 = 24;

/// A row of tiles, with its halo, must fit in WebGPU's default binding of 128 MiB.
pub const MAX_WIDTH: i64 = 1 << 20;
pub const MAX_HEIGHT: i64 = 16_000_000;

/// No lower tiles: a halo and a pyramid bin of 64 cells must each reach into one neighbour at most.
const MIN_TILE_ROWS: i32 = 64;

/// In bytes.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub buffer: u64,
    pub binding: u64,
    pub alignment: u64,
}

impl Limits {
    pub fn of(limits: &wgpu::Limits) -> Self {
        // Shaders index words with `i32`, and the pyramid's base, a 16th of the board, is bound whole.
        let binding: u64 = limits.max_storage_buffer_binding_size.min(1 << 31);
        let alignment: u64 = u64::from(limits.min_storage_buffer_offset_alignment).max(BLOCK_BYTES);
        Self { buffer: limits.max_buffer_size.min(16 * binding), binding, alignment }
    }

    /// The side of the largest square board.
    pub fn largest_square(self) -> i64 {
        let roughly: i64 = (4 * self.buffer).isqrt() as i64;
        (1..=roughly).rev().find(|&side: &i64| Layout::bytes_for(Size::square(side)) <= self.buffer).unwrap_or(0)
    }

    /// Refuses a board that cannot be laid out, naming one that can.
    pub fn admit(self, size: Size) -> Result<()> {
        let cause: String = if size.width > MAX_WIDTH {
            format!("the largest width is {}", grouped(MAX_WIDTH))
        } else if size.height > MAX_HEIGHT {
            format!("the largest height is {}", grouped(MAX_HEIGHT))
        } else if Layout::bytes_for(size) > self.buffer {
            format!("it needs {} and the adapter's limit is {}", bytes(Layout::bytes_for(size)), bytes(self.buffer))
        } else {
            return Ok(());
        };
        let largest: Size = Size::square(self.largest_square());
        Err(Error::TooLarge(format!("a {size} board is too large: {cause}. The largest square that fits is {largest}")))
    }
}

/// Whole rows of tiles that one binding holds, together with the halo above and below them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Band {
    pub rows: Range<i32>,
    /// The part of the buffer that is bound. It overlaps the neighbouring bands.
    pub bytes: Range<u64>,
    /// The index, in blocks from the start of the binding, that the board's top-left block would have.
    pub origin: i32,
}

#[derive(Clone, Debug)]
pub struct Layout {
    pub size: Size,
    /// Blocks of board cells in a row.
    pub blocks: i32,
    pub tile_blocks: i32,
    pub tile_rows: i32,
    pub tiles_across: i32,
    pub tiles_down: i32,
    pub bands: Vec<Band>,
}

impl Layout {
    /// The size of the board buffer, ghost border included.
    pub fn bytes_for(size: Size) -> u64 {
        let blocks: u64 = (size.width as u64).div_ceil(BLOCK_CELLS as u64) + 2;
        (blocks * BLOCK_BYTES).saturating_mul(size.height as u64 + 2 * GHOST_ROWS as u64)
    }

    pub(super) fn plan(size: Size, shape: Shape, limits: Limits) -> Result<Self> {
        limits.admit(size)?;
        let height: i32 = size.height as i32;
        let blocks: i32 = divide_up(size.width as i32, BLOCK_CELLS as i32);
        let tiles_across: i32 = divide_up(blocks, shape.tile_blocks());
        let tile_rows: i32 = match shape {
            // A strip is one lane's work, so a small board is cut finer to keep the lanes busy.
            Shape::Strips { rows, .. } => divide_up(height, divide_up(16, tiles_across)).clamp(MIN_TILE_ROWS, rows),
            Shape::Slabs { .. } => shape.tile_rows(),
        };
        let tiles_down: i32 = divide_up(height, tile_rows);
        let mut layout: Self = Self {
            size,
            blocks,
            tile_blocks: shape.tile_blocks(),
            tile_rows,
            tiles_across,
            tiles_down,
            bands: Vec::new(),
        };

        let bound_rows: i64 = (limits.binding.saturating_sub(limits.alignment) / layout.row_bytes()) as i64;
        let band_rows: i64 = (bound_rows - 2 * i64::from(GHOST_ROWS)) / i64::from(tile_rows) * i64::from(tile_rows);
        if band_rows <= 0 {
            return Err(Error::TooLarge(format!(
                "a {size} board is too wide for a binding of {}",
                bytes(limits.binding)
            )));
        }
        for top in (0..height).step_by(band_rows as usize) {
            let bottom: i32 = (i64::from(top) + band_rows).min(size.height) as i32;
            let start: u64 = layout.offset(-1, top - GHOST_ROWS) / limits.alignment * limits.alignment;
            let origin: i32 = ((layout.offset(0, 0) as i64 - start as i64) / BLOCK_BYTES as i64) as i32;
            layout.bands.push(Band { rows: top..bottom, bytes: start..layout.offset(-1, bottom + GHOST_ROWS), origin });
        }
        Ok(layout)
    }

    pub(super) fn row_bytes(&self) -> u64 {
        (self.blocks as u64 + 2) * BLOCK_BYTES
    }

    /// The byte at which block `x` of row `y` starts.
    pub(super) fn offset(&self, x: i32, y: i32) -> u64 {
        (y + GHOST_ROWS) as u64 * self.row_bytes() + (x + 1) as u64 * BLOCK_BYTES
    }

    pub(super) fn tiles(&self) -> i32 {
        self.tiles_across * self.tiles_down
    }

    pub(super) fn tile_rows_in(&self, band: &Band) -> i32 {
        divide_up(band.rows.end - band.rows.start, self.tile_rows)
    }
}

pub(super) fn divide_up(count: i32, each: i32) -> i32 {
    (count + each - 1) / each
}

#[cfg(test)]
mod tests {
    use super::*;

    const LAVAPIPE: Limits = Limits { buffer: (1 << 31) - 1, binding: 1 << 27, alignment: 256 };

    #[test]
    fn bands_cover_every_row_once_within_the_limits() {
        for (width, height) in [(1, 1), (90_000, 90_000), (16, MAX_HEIGHT), (MAX_WIDTH, 8000), (65_536, 65_536)] {
            for shape in Shape::ALL {
                let layout = Layout::plan(Size::new(width, height), shape, LAVAPIPE).unwrap();
                let mut next_row = 0;
                for band in &layout.bands {
                    assert_eq!((band.rows.start, band.rows.start % layout.tile_rows), (next_row, 0));
                    assert!(band.bytes.start % 256 == 0 && band.bytes.end - band.bytes.start <= LAVAPIPE.binding);
                    next_row = band.rows.end;
                }
                assert_eq!(i64::from(next_row), height);
                assert_eq!(layout.bands.last().unwrap().bytes.end, Layout::bytes_for(layout.size));
            }
        }
    }

    #[test]
    fn a_refusal_names_the_largest_square() {
        let side = LAVAPIPE.largest_square();
        assert!(LAVAPIPE.admit(Size::square(side)).is_ok());
        let message = LAVAPIPE.admit(Size::square(side + 1)).unwrap_err().to_string();
        assert!(message.ends_with(&Size::square(side).to_string()), "{message}");
    }
}
