//! The one buffer of cells, kept in step with its page table.

use super::context::Engine;
use super::ghosts::Splices;
use super::kernel::Kernel;
use super::limits::Room;
use super::paging::Paging;
use super::recording::{Dispatch, Operation, Parameters, Recording};
use super::structs::{ALL_ACTIVITY, OWN_ACTIVITY, Page, Span, Splice, Trace};
use super::table::{News, PageTable, Place};
use crate::error::{Error, Result};
use crate::gpu::Claim;
use crate::life::{Areas, Edges, Point, Rect};
use crate::world::too_many_cells;
use foldhash::HashSet;
use std::num::NonZeroU64;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

const MOST_WORKGROUPS: u64 = 65_535;
/// A pool that is mostly empty is made smaller, unless it has no more slots than this.
const SMALL_POOL: usize = 256;

/// A shelf's side buffers, and its group with them and its part of the cells.
struct ShelfBuffers {
    pages: wgpu::Buffer,
    traces: wgpu::Buffer,
    awake: wgpu::Buffer,
    group: wgpu::BindGroup,
}

/// One kernel over some items of one shelf.
pub struct Pass<'a, P> {
    pub kernel: Kernel,
    pub parameters: P,
    pub shelf: usize,
    pub extra: Option<&'a wgpu::BindGroup>,
    pub items: usize,
    pub cost_an_item: u64,
}

/// A list of splices on the GPU, with the rim.
pub struct SpliceList {
    pub kernel: Kernel,
    pub shelf: usize,
    pub items: usize,
    pub group: wgpu::BindGroup,
}

pub struct Pool {
    pub engine: Engine,
    pub table: PageTable,
    /// The one buffer of two-bit cells.
    pub cells: wgpu::Buffer,
    _claim: Claim,
    shelves: Vec<ShelfBuffers>,
    /// In the order in which they must run.
    pub splices: Vec<SpliceList>,
    pub max_memory: u64,
    /// Changed pages get this stamp. It goes up whenever someone counts.
    stamp: u32,
    /// No two pools have the same `identity`, nor two states of any table the same `layout`, nor of
    /// any cells the same `revision`.
    pub identity: u64,
    pub layout: u64,
    pub revision: u64,
}

fn unique() -> u64 {
    static LAST: AtomicU64 = AtomicU64::new(0);
    LAST.fetch_add(1, Ordering::Relaxed) + 1
}

impl Pool {
    pub fn empty(engine: &Engine, paging: Paging, max_memory: u64) -> Result<Self> {
        let table: Option<PageTable> = PageTable::plan(paging, Vec::new(), engine.limits.room(&paging, max_memory));
        Self::new(
            engine,
            table.ok_or_else(|| Error::TooLarge("the adapter has no room for a page".to_owned()))?,
            max_memory,
        )
    }

    /// Blank buffers for a table, of which the GPU has yet to be told.
    fn new(engine: &Engine, table: PageTable, max_memory: u64) -> Result<Self> {
        let (gpu, slots) = (&engine.gpu, table.capacity as u64);
        let shelf_bytes: u64 = slots * table.paging.page_bytes();
        let bytes: u64 = table.shelves.len() as u64 * shelf_bytes;
        let claim: Claim = engine.allowance.claim(bytes).ok_or_else(|| gpu.no_room_for("board", bytes))?;
        let cells: wgpu::Buffer = gpu.storage("board", bytes)?;
        let shelf = |number: usize| -> Result<ShelfBuffers> {
            let pages: wgpu::Buffer = gpu.storage("page table", slots * size_of::<Page>() as u64)?;
            let traces: wgpu::Buffer = gpu.storage("page table", slots * size_of::<Trace>() as u64)?;
            let awake: wgpu::Buffer = gpu.storage("page table", 4 * (2 + 3 * slots))?;
            let part = wgpu::BufferBinding {
                buffer: &cells,
                offset: number as u64 * shelf_bytes,
                size: NonZeroU64::new(shelf_bytes),
            };
            let [first, second, third] = [&pages, &traces, &awake].map(wgpu::Buffer::as_entire_binding);
            let group: wgpu::BindGroup =
                gpu.bind(&engine.groups.shelf, &[wgpu::BindingResource::Buffer(part), first, second, third]);
            Ok(ShelfBuffers { pages, traces, awake, group })
        };
        let shelves: Vec<ShelfBuffers> = (0..table.shelves.len()).map(shelf).collect::<Result<_>>()?;
        let [identity, layout, revision]: [u64; 3] = [unique(); 3];
        Ok(Self {
            engine: engine.clone(),
            table,
            cells,
            _claim: claim,
            shelves,
            splices: Vec::new(),
            max_memory,
            stamp: 1,
            identity,
            layout,
            revision,
        })
    }

    pub fn paging(&self) -> &Paging {
        &self.table.paging
    }

    pub fn room(&self) -> Room {
        self.engine.limits.room(self.paging(), self.max_memory)
    }

    pub fn memory_limit(&self) -> u64 {
        self.max_memory.min(self.engine.limits.buffer)
    }

    pub fn refusal(&self) -> Error {
        match self.paging().grid.size() {
            Some(size) => self.engine.limits.refusal(size, self.paging().kind()),
            None => too_many_cells(self.memory_limit()),
        }
    }

    /// The pages that some areas need and the pool lacks. It looks at no more of them than would fit.
    pub fn missing_from(&self, areas: Areas<'_>) -> Result<Vec<Point>> {
        let most: usize = self.room().pool.saturating_sub(self.table.len());
        let (mut missing, mut last): (HashSet<Point>, Rect) = Default::default();
        let wanted = areas.chain(self.paging().keeps_all_pages().then_some(Rect::PLANE));
        let pages = wanted.map(|area: Rect| self.paging().pages_over(area));
        for page in pages.filter(|&pages: &Rect| std::mem::replace(&mut last, pages) != pages).flat_map(Rect::points) {
            if self.table.place_of(page).is_none() && missing.insert(page) && missing.len() > most {
                return Err(self.refusal());
            }
        }
        Ok(missing.into_iter().collect())
    }

    /// The bytes of the cells that a page takes.
    pub fn bytes_of(&self, Place { shelf, slot }: Place) -> Range<u64> {
        let start: u64 = (shelf * self.table.capacity + slot as usize) as u64 * self.paging().page_bytes();
        start..start + self.paging().page_bytes()
    }

    pub fn shelf_binding(&self, shelf: usize) -> wgpu::BufferBinding<'_> {
        let size: Option<NonZeroU64> = NonZeroU64::new(self.table.capacity as u64 * self.paging().page_bytes());
        wgpu::BufferBinding { buffer: &self.cells, offset: self.bytes_of(Place { shelf, slot: 0 }).start, size }
    }

    /// Frees some empty pages and adds others, in a new buffer if need be, and says whether they fit.
    /// If they do not, or the adapter has no memory for them, the pool is as it was.
    pub fn change(&mut self, needless: &[Point], missing: &[Point], recording: &mut Recording) -> Result<bool> {
        if needless.is_empty() && missing.is_empty() {
            return Ok(true);
        }
        let (wanted, slots): (usize, usize) =
            (self.table.len() - needless.len() + missing.len(), self.table.shelves.len() * self.table.capacity);
        if wanted >= self.room().pool {
            return Ok(false);
        }
        let mut table = self.table.clone();
        for &page in needless {
            table.remove(page);
        }
        let suits = wanted < slots && (slots <= SMALL_POOL || slots <= 4 * wanted);
        let mut rest = missing;
        while suits
            && let Some((&page, later)) = rest.split_first()
            && table.insert(page)
        {
            rest = later;
        }
        if suits && rest.is_empty() {
            self.splices = self.upload_splices(&table, recording)?;
            self.table = table;
            self.tell_gpu(OWN_ACTIVITY, recording);
            return Ok(true);
        }
        let pages: Vec<Point> = table.pages().map(|(page, _)| page).chain(rest.iter().copied()).collect();
        let Some(table) = PageTable::plan(*self.paging(), pages, self.room()) else { return Ok(false) };
        *self = self.copied_to(table, recording)?;
        Ok(true)
    }

    /// A second pool with the same cells, laid out as `table` says.
    fn copied_to(&self, table: PageTable, recording: &mut Recording) -> Result<Self> {
        let mut copy: Self = Self::new(&self.engine, table, self.max_memory)?;
        copy.splices = copy.upload_splices(&copy.table, recording)?;
        copy.tell_gpu(ALL_ACTIVITY, recording);
        for (page, place) in copy.table.pages() {
            if let Some(old) = self.table.place_of(page) {
                recording.copy(&self.cells, self.bytes_of(old), &copy.cells, copy.bytes_of(place).start);
            }
        }
        Ok(copy)
    }

    pub fn fork(&self, recording: &mut Recording) -> Result<Self> {
        let mut table: PageTable = self.table.clone();
        table.renew();
        self.copied_to(table, recording)
    }

    /// Records the table's news. Pages that are new to a slot get `activity`.
    fn tell_gpu(&mut self, activity: u32, recording: &mut Recording) {
        let news: Vec<News> = (0..self.shelves.len()).map(|shelf: usize| self.table.take_news(shelf)).collect();
        self.layout = unique();

        for ((news, shelf), buffers) in news.iter().zip(&self.table.shelves).zip(&self.shelves) {
            for slots in runs(&news.rewritten, 64) {
                recording.write(&buffers.pages, slots.start, &shelf.records[slots]);
            }
            for slots in runs(&news.taken, 1) {
                let traces: Vec<Trace> = vec![Trace { activity: [activity; 2], stamp: self.stamp }; slots.len()];
                recording.write(&buffers.traces, slots.start, &traces);
            }
        }
        for (shelf, slots) in
            news.iter().enumerate().flat_map(|(shelf, news)| runs(&news.reused, 1).map(move |run| (shelf, run)))
        {
            let [start, end] =
                [slots.start, slots.end].map(|slot| self.bytes_of(Place { shelf, slot: slot as u32 }).start);
            recording.clear(&self.cells, start..end);
        }
    }

    fn upload_splices(&self, table: &PageTable, recording: &mut Recording) -> Result<Vec<SpliceList>> {
        let Splices { exports, imports, rim_rows } = Splices::of(table);
        // A sphere joins rows to columns, so most of its splices are one cell.
        let lanes: i32 = if self.paging().grid.edges == Edges::Sphere { 1 } else { 32 };
        let passes = [(Kernel::GatherRim { lanes }, exports), (Kernel::Ghosts { lanes }, imports)];
        let lists: Vec<(Kernel, usize, Vec<Splice>)> = (passes.into_iter())
            .flat_map(|(kernel, lists)| lists.into_iter().enumerate().map(move |(shelf, list)| (kernel, shelf, list)))
            .filter(|(_, _, list)| !list.is_empty())
            .collect();
        let mut splices = Vec::new();
        if !lists.is_empty() {
            let rim: wgpu::Buffer = self.engine.gpu.storage("rim", 8 * rim_rows.max(1) as u64)?;
            for (kernel, shelf, list) in lists {
                let group: wgpu::BindGroup = self.engine.extra_group(&self.upload(&list, recording)?, Some(&rim));
                splices.push(SpliceList { kernel, shelf, items: list.len() * lanes as usize, group });
            }
        }
        Ok(splices)
    }

    /// A new buffer that will hold `items`.
    pub fn upload<T: bytemuck::Pod>(&self, items: &[T], recording: &mut Recording) -> Result<wgpu::Buffer> {
        let buffer: wgpu::Buffer = self.engine.gpu.storage("list for a kernel", size_of_val(items) as u64)?;
        recording.write(&buffer, 0, items);
        Ok(buffer)
    }

    /// Records a pass as dispatches that each fit a submission.
    pub fn record<P: bytemuck::Pod>(&self, pass: Pass<'_, P>, recording: &mut Recording) {
        let mut parameters: Parameters = Parameters::default();
        parameters[..size_of::<P>()].copy_from_slice(bytemuck::bytes_of(&pass.parameters));
        let per_workgroup: u64 = pass.kernel.items_a_workgroup() as u64;
        let affordable: u64 = (self.engine.budget() / (pass.cost_an_item * per_workgroup)).clamp(1, MOST_WORKGROUPS);
        // A power of two divides evenly among a software driver's threads.
        let most: usize = (per_workgroup << affordable.ilog2()) as usize;
        for first in (0..pass.items).step_by(most) {
            let end: usize = pass.items.min(first + most);
            recording.push(Operation::Dispatch(Dispatch {
                kernel: pass.kernel,
                kind: self.paging().kind(),
                span: Span {
                    rows: self.paging().size.height as i32,
                    first: first as i32,
                    end: end as i32,
                    stamp: self.stamp,
                },
                parameters,
                shelf: self.shelves[pass.shelf].group.clone(),
                extra: pass.extra.cloned(),
                cost: (end - first) as u64 * pass.cost_an_item,
            }));
        }
    }

    /// Empties the lists of awake pages, which a leap that is never finished leaves behind.
    pub fn clear_awake(&self, recording: &mut Recording) {
        self.shelves.iter().for_each(|shelf: &ShelfBuffers| recording.clear(&shelf.awake, 0..8));
    }

    #[cfg(test)]
    pub fn awake_lists(&self) -> impl Iterator<Item = &wgpu::Buffer> {
        self.shelves.iter().map(|shelf| &shelf.awake)
    }

    /// Notes that the cells may have changed.
    pub fn revise(&mut self) {
        self.revision = unique();
    }

    /// Returns the stamp that every change so far has at most; later changes get a higher one.
    pub fn close_stamp(&mut self) -> u32 {
        self.stamp += 1;
        self.stamp - 1
    }
}

/// Ranges that cover some slots, joining those that are at most `gap` apart.
fn runs(slots: &[u32], gap: u32) -> impl Iterator<Item = Range<usize>> + use<> {
    let mut slots: Vec<u32> = slots.to_vec();
    slots.sort_unstable();
    let runs =
        slots.chunk_by(|a: &u32, b: &u32| b - a <= gap).map(|run| run[0] as usize..run[run.len() - 1] as usize + 1);
    runs.collect::<Vec<Range<usize>>>().into_iter()
}
