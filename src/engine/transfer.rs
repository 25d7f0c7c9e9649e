//! Cells entering and leaving the board, a rectangle at a time.

use super::job::{ALL_ACTIVITY, Job, Tile};
use super::layout::divide_up;
use super::packing::{BLOCK_BYTES, BLOCK_CELLS, Block, pack, unpack};
use super::queue::{MEMORY_COST, Pass};
use super::{Band, Board, Kernel, Layout};
use crate::error::Result;
use crate::life::{Bitmap, CellSource, Point, Rect, Soup};
use std::ops::Range;

/// Whole blocks of the board.
struct Blocks {
    columns: Range<i32>,
    rows: Range<i32>,
    /// The same in plane coordinates, cut off at the board's right edge.
    area: Rect,
}

impl Board {
    fn blocks_around(&self, area: Rect) -> Blocks {
        let Rect { x, y, width, height } = area.moved(Point::ZERO - self.area.corner());
        let columns: Range<i32> = (x / BLOCK_CELLS) as i32..divide_up((x + width) as i32, BLOCK_CELLS as i32);
        let left: i64 = i64::from(columns.start) * BLOCK_CELLS;
        let right: i64 = (i64::from(columns.end) * BLOCK_CELLS).min(self.area.width);
        Blocks {
            columns,
            rows: y as i32..(y + height) as i32,
            area: Rect::new(self.area.x + left, area.y, right - left, height),
        }
    }

    /// One bit of every field in some blocks: bit 0 for the state.
    fn download(&self, blocks: &Blocks, bit: u32) -> Result<Bitmap> {
        let (layout, Blocks { columns, rows, area }): (&Layout, &Blocks) = (&self.layout, blocks);
        let row_bytes: u64 = columns.len() as u64 * BLOCK_BYTES;
        // Copying the gaps between rows is cheaper than a command a row, unless they are wide.
        let in_one_piece: bool = layout.row_bytes() <= (2 * row_bytes).max(256);
        let pitch: u64 = if in_one_piece { layout.row_bytes() } else { row_bytes };
        let size: u64 = (rows.len() as u64 - 1) * pitch + row_bytes;
        let copy = |encoder: &mut wgpu::CommandEncoder, staging: &wgpu::Buffer| {
            let (pieces, length): (usize, u64) = if in_one_piece { (1, size) } else { (rows.len(), row_bytes) };
            for (piece, y) in (0..).zip(rows.clone()).take(pieces) {
                encoder.copy_buffer_to_buffer(
                    &self.cells,
                    layout.offset(columns.start, y),
                    staging,
                    piece * pitch,
                    length,
                );
            }
        };
        crate::gpu::Readback::start(&self.engine.gpu, self.engine.gpu.encoder(), size, copy)?.take(|words: &[u32]| {
            let found: &[Block] = bytemuck::cast_slice(words);
            Bitmap::from_words(*area, |at: Point| {
                let index: i64 = (at.y - area.y) * (pitch / BLOCK_BYTES) as i64 + (at.x - area.x) / BLOCK_CELLS;
                unpack(found[index as usize].map(|word: u32| word >> bit))
            })
        })
    }

    pub(super) fn read_bit(&mut self, area: Rect, bit: u32) -> Result<Bitmap> {
        self.settle()?;
        let mut cells: Bitmap = Bitmap::empty(area);
        for chunk in area.intersection(self.area).filter(|_| !self.untouched).into_iter().flat_map(Rect::chunks) {
            let found: Bitmap = self.download(&self.blocks_around(chunk), bit)?;
            if found.area() == area {
                return Ok(found);
            }
            cells.overwrite(&found);
        }
        Ok(cells)
    }

    /// Replaces the cells that the bitmap covers. Any beyond the board are left out.
    pub fn write(&mut self, cells: &Bitmap) -> Result<()> {
        for chunk in cells.area().intersection(self.area).into_iter().flat_map(Rect::chunks) {
            let blocks: Blocks = self.blocks_around(chunk);
            let mut merged: Bitmap = if blocks.area == chunk { Bitmap::empty(chunk) } else { self.read(blocks.area)? };
            merged.overwrite(cells);
            self.begin_change(&blocks)?;
            self.upload(&blocks, &merged);
            // Submitting frees the staging memory of the chunks before.
            self.engine.gpu.submit(self.engine.gpu.encoder())?;
        }
        Ok(())
    }

    fn upload(&self, Blocks { columns, rows, area }: &Blocks, cells: &Bitmap) {
        // Whole rows go in one piece, blanking the ghost blocks between them; the next leap refills those.
        let whole_rows: bool = columns.len() as i32 == self.layout.blocks;
        let rows_a_piece: usize = if whole_rows { rows.len() } else { 1 };
        let mut piece: Vec<Block> = Vec::new();
        for top in rows.clone().step_by(rows_a_piece) {
            piece.clear();
            for y in (area.y + i64::from(top - rows.start)..).take(rows_a_piece) {
                piece.extend(cells.row(y).iter().map(|&word: &u64| pack(word)).chain([[0; 4]; 2]));
            }
            let offset: u64 = self.layout.offset(columns.start, top);
            self.engine.gpu.queue.write_buffer(&self.cells, offset, bytemuck::cast_slice(&piece[..piece.len() - 2]));
        }
    }

    /// Replaces every cell. The work is queued for [`Self::catch_up`].
    pub fn fill(&mut self, soup: Soup) -> Result<()> {
        self.begin_change(&self.blocks_around(self.area))?;
        let [soup_key_0, soup_key_1]: [u32; 2] = soup.keys();
        let (soup_x, soup_y): (i32, i32) = (self.area.x as i32, self.area.y as i32);
        let job: Job = Job { soup_x, soup_y, soup_key_0, soup_key_1, soup_threshold: soup.threshold, ..self.job() };
        let pass: Pass<'_> =
            Pass { kernel: Kernel::Soup, job, counts: None, cost_an_item: 4 * BLOCK_CELLS as u64 * MEMORY_COST };
        self.urgent = self.cut(&pass, |band: &Band| (band.rows.end - band.rows.start) * self.layout.blocks);
        Ok(())
    }

    /// Waits out a shift, abandons an evolve, and wakes the tiles that are about to be written.
    fn begin_change(&mut self, blocks: &Blocks) -> Result<()> {
        self.settle()?;
        self.abandon_leap();
        self.revision += 1;
        self.untouched = false;
        let &Layout { tile_blocks, tile_rows, tiles_across, .. } = &self.layout;
        let across: Range<i32> = blocks.columns.start / tile_blocks..divide_up(blocks.columns.end, tile_blocks);
        let changed: Vec<Tile> = vec![Tile { activity: [ALL_ACTIVITY; 2], stamp: self.stamp }; across.len()];
        for y in blocks.rows.start / tile_rows..divide_up(blocks.rows.end, tile_rows) {
            let offset: u64 = (y * tiles_across + across.start) as u64 * size_of::<Tile>() as u64;
            self.engine.gpu.queue.write_buffer(&self.tiles, offset, bytemuck::cast_slice(&changed));
        }
        Ok(())
    }
}

impl CellSource for Board {
    fn read(&mut self, area: Rect) -> Result<Bitmap> {
        self.read_bit(area, 0)
    }
}
