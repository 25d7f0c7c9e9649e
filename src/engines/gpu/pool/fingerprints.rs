//! The hashes by which `shaders/cells/changes.wgsl` tells which bins have changed. They are kept for each page, so a
//! page that sleeps costs nothing.

use foldhash::HashMap;

use super::buffer::{Pass, Pool};
use crate::engines::gpu::kernels::{BLOCK_CELLS, Kernel, Look, WatchedPage};
use crate::engines::gpu::submit::{MEMORY_COST, Recording};
use crate::engines::world::{BinArea, Fingerprints};
use crate::error::Result;
use crate::life::Point;

/// The kernel works with bins of at most this level, which is larger than any page and keeps its sums in 32 bits.
const COARSEST_LEVEL: u32 = 20;

impl Fingerprints {
    pub fn new(pool: &Pool, area: BinArea) -> Result<Self> {
        Ok(Self {
            area,
            layout: pool.paging().layout,
            buffer: pool.context.gpu.storage("long exposure", 4)?,
            records: HashMap::default(),
            free: Vec::new(),
            sources: Vec::new(),
            identity: 0,
            table: 0,
            stamp: 0,
        })
    }

    /// Records a look at the pages that have changed. With no `time` it only takes their hashes.
    pub fn refresh(
        &mut self,
        pool: &mut Pool,
        times: &wgpu::Buffer,
        time: Option<f32>,
        recording: &mut Recording,
    ) -> Result<()> {
        if self.identity != pool.identity {
            self.stamp = 0;
        }
        if (self.identity, self.table) != (pool.identity, pool.layout) {
            self.list_pages(pool, times, recording)?;
        }
        let look = Look {
            since: self.stamp,
            level: self.level(),
            bins_across: self.area.across() as i32,
            bins_down: self.area.down() as i32,
            time: time.unwrap_or_default(),
            compares: time.is_some().into(),
        };
        let kernel = Kernel::NoteChanges { strips: self.strips() };
        let rows = self.area.level.side().min(self.layout.size.height);
        let cost_an_item = (BLOCK_CELLS * rows) as u64 * MEMORY_COST * self.layout.planes as u64;
        for &(segment, pages, ref group) in &self.sources {
            let items = pages * self.items_a_page();
            pool.record(
                Pass { kernel: kernel.clone(), parameters: look, segment, extra: Some(group), items, cost_an_item },
                recording,
            );
        }
        self.stamp = pool.close_stamp();
        Ok(())
    }

    /// Gives each page under the bins a record, and lists those pages for the kernel.
    fn list_pages(&mut self, pool: &Pool, times: &wgpu::Buffer, recording: &mut Recording) -> Result<()> {
        let present = pool.table.pages_over(self.area.cells);
        let new_pages = present.iter().filter(|(page, _)| !self.records.contains_key(page)).count();
        self.reserve(new_pages, pool, recording)?;
        let mut records = HashMap::default();
        let mut free = self.free.clone();
        let mut lists: Vec<Vec<WatchedPage>> = vec![Vec::new(); pool.table.segments.len()];
        for (page, place) in present {
            let record = self.records.get(&page).copied().or_else(|| free.pop()).unwrap_or_default();
            records.insert(page, record);
            lists[place.segment].push(self.watched(page, place.slot, record));
        }
        let mut has_lost_pages = false;
        for (&page, &record) in self.records.iter().filter(|(page, _)| !records.contains_key(page)) {
            lists[0].push(self.watched(page, 0, record));
            free.push(record);
            has_lost_pages = true;
        }
        self.sources.clear();
        for (segment, list) in lists.iter().enumerate().filter(|(_, list)| !list.is_empty()) {
            let group = pool.context.extra_group(&[&pool.upload(list, recording)?, &self.buffer, times]);
            self.sources.push((segment, list.len(), group));
        }
        (self.records, self.free, self.identity) = (records, free, pool.identity);
        // A lost page is looked at once, which clears its record, and the list is then made again without it.
        self.table = if has_lost_pages { 0 } else { pool.layout };
        Ok(())
    }

    /// Makes sure that this many records are free.
    fn reserve(&mut self, wanted: usize, pool: &Pool, recording: &mut Recording) -> Result<()> {
        let Some(lacking) = wanted.checked_sub(self.free.len()).filter(|&lacking| lacking > 0) else { return Ok(()) };
        let held = self.records.len() + self.free.len();
        let total = held + lacking.max(held / 2);
        let record_bytes = 4 * self.items_a_page() as u64 * self.strips() as u64;
        let larger = pool.context.gpu.storage("long exposure", total as u64 * record_bytes)?;
        recording.copy(&self.buffer, 0..held as u64 * record_bytes, &larger, 0);
        self.buffer = larger;
        self.free.extend((held as u32..total as u32).rev());
        Ok(())
    }

    fn watched(&self, page: Point, slot: u32, record: u32) -> WatchedPage {
        let corner = self.layout.area_of(page).corner() - self.area.cells.corner();
        // A bin that is larger than the kernel's ends where one of the kernel's does, if it ends in this page at all.
        let side = self.area.level.side();
        let within = |cells: i64| ((cells & (side - 1)) - (side - (1 << self.level()))).max(0) as i32;
        let bin = |cells: i64| (cells >> self.area.level.0) as i32;
        WatchedPage {
            slot,
            record,
            bin_x: bin(corner.x),
            bin_y: bin(corner.y),
            within_x: within(corner.x),
            within_y: within(corner.y),
        }
    }

    fn level(&self) -> u32 {
        self.area.level.0.min(COARSEST_LEVEL)
    }

    /// The number of hashes across a block. One hash takes up to 32 columns.
    fn strips(&self) -> i32 {
        (BLOCK_CELLS >> self.level().min(5)) as i32
    }

    fn items_a_page(&self) -> usize {
        (self.layout.size.width / BLOCK_CELLS * ((self.layout.size.height >> self.level()) + 2)) as usize
    }
}
