//! Counts of cells in a grid of squares over part of the plane, kept by `shaders/cells/bins.wgsl` for
//! drawing from a distance.

use super::buffer::{Pass, Pool};
use crate::engines::gpu::kernels::{BLOCK_CELLS, Count, Kernel};
use crate::engines::gpu::submit::{MEMORY_COST, Recording};
use crate::engines::world::{Bins, Counted, Level};
use crate::error::Result;
use crate::life::Rect;

/// A bin of states keeps this many bits of the stamp that it was counted after, so that later counts replace it.
const STAMP_BITS: u32 = 18;

impl Bins {
    pub fn new(pool: &Pool, counted: Counted, level: Level, grid: Rect, recording: &mut Recording) -> Result<Self> {
        let buffer = pool.context.gpu.storage("zoomed-out picture", 4 * grid.size().cells())?;
        let area = level.cells_of(grid, pool.paging().origin);
        let record_words = 3 + 2 * items_a_page(pool, level);
        let mut lists: Vec<Vec<i32>> = vec![Vec::new(); pool.table.segments.len()];
        for (page, place) in pool.table.pages_over(area) {
            let corner = pool.paging().area_of(page).corner() - area.corner();
            let list = &mut lists[place.segment];
            list.extend([place.slot as i32, corner.x as i32, corner.y as i32]);
            list.resize(list.len().next_multiple_of(record_words), 0);
        }
        let mut sources: Vec<(usize, usize, wgpu::BindGroup)> = Vec::new();
        for (segment, list) in lists.iter().enumerate().filter(|(_, list)| !list.is_empty()) {
            sources.push((
                segment,
                list.len() / record_words,
                pool.context.extra_group(&[&pool.upload(list, recording)?, &buffer]),
            ));
        }
        Ok(Self { level, grid, buffer, counted, sources, layout: pool.layout, revision: 0, stamp: 0, epoch: None })
    }

    pub fn suits(&self, pool: &Pool, level: Level, grid: Rect) -> bool {
        let has_wrapped =
            self.counted == Counted::States && self.epoch.is_some_and(|epoch| epoch != self.stamp >> STAMP_BITS);
        !has_wrapped && self.layout == pool.layout && self.level == level && self.grid.encloses(grid)
    }

    /// Records the counting of what has changed. `revision` is that of the bits that are counted.
    pub fn refresh(&mut self, pool: &mut Pool, revision: u64, recording: &mut Recording) {
        if std::mem::replace(&mut self.revision, revision) == revision {
            return;
        }
        let count = Count {
            // Looking ahead leaves no stamps.
            since: if self.counted == Counted::Changing { 0 } else { self.stamp },
            counted: self.counted as u32,
            level: self.level.0,
            bins_across: self.grid.width as i32,
            bins_down: self.grid.height as i32,
        };
        let cost_an_item = (BLOCK_CELLS * self.level.side()) as u64 * MEMORY_COST;
        for &(segment, pages, ref group) in &self.sources {
            let items = pages * items_a_page(pool, self.level);
            pool.record(
                Pass { kernel: Kernel::CountBins, parameters: count, segment, extra: Some(group), items, cost_an_item },
                recording,
            );
        }
        self.stamp = pool.close_stamp();
        self.epoch.get_or_insert(self.stamp >> STAMP_BITS);
    }
}

fn items_a_page(pool: &Pool, level: Level) -> usize {
    pool.paging().blocks() as usize * ((pool.paging().size.height >> level.0) as usize + 2)
}
