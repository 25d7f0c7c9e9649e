//! Counts of cells in a grid of squares over part of the plane, kept by `shaders/cells/bins.wgsl` for
//! drawing from a distance.

use super::buffer::{Pass, Pool};
use super::tally::Counted;
use crate::engines::gpu::kernels::{BLOCK_CELLS, Count, Kernel};
use crate::engines::gpu::submit::{MEMORY_COST, Recording};
use crate::error::Result;
use crate::life::{Point, Rect};

/// The size of a bin, as the base-2 logarithm of its side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(pub u32);

impl Level {
    const FINEST: Self = Self(4);
    /// Larger bins than these are about as large as pages, whose counts a survey has already.
    pub const COARSEST_COUNTED: Self = Self(7);

    /// The finest level whose bins are at least `cells` wide.
    pub fn spanning(cells: f64) -> Self {
        Self((cells.log2().ceil() as u32).clamp(Self::FINEST.0, 60))
    }

    pub fn side(self) -> i64 {
        1 << self.0
    }

    /// The bins that hold `area`, where bin (0, 0) starts at the cell `origin`.
    pub fn bins_over(self, area: Rect, origin: Point) -> Rect {
        let bin = |cell: Point| -> Point { Point::new((cell.x - origin.x) >> self.0, (cell.y - origin.y) >> self.0) };
        Rect::spanning(bin(area.corner()), bin(area.last()))
    }

    pub fn cells_of(self, bins: Rect, origin: Point) -> Rect {
        Rect::new(
            origin.x + (bins.x << self.0),
            origin.y + (bins.y << self.0),
            bins.width << self.0,
            bins.height << self.0,
        )
    }
}

/// A bin of states keeps so many bits of the stamp that it was counted after, so that later counts replace it.
const STAMP_BITS: u32 = 18;

pub struct Bins {
    pub level: Level,
    /// The part of the plane that it covers, in bins from the pages' origin.
    pub grid: Rect,
    /// A count for each, row by row.
    pub buffer: wgpu::Buffer,
    counted: Counted,
    /// The number of a segment, how many of its pages lie under the grid, and their list.
    sources: Vec<(usize, usize, wgpu::BindGroup)>,
    /// The state of the pool that the lists were made for, and that the counts are of.
    layout: u64,
    revision: u64,
    stamp: u32,
    /// The bits of the stamp above those, when it was first counted.
    epoch: Option<u32>,
}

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
                pool.context.extra_group(&pool.upload(list, recording)?, Some(&buffer)),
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
