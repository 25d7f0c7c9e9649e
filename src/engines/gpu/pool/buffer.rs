//! The one buffer of cells, kept in step with its page table.

use std::num::NonZeroU64;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use foldhash::HashSet;

use crate::device::{Claim, Owner};
use crate::engines::gpu::context::GpuContext;
use crate::engines::gpu::kernels::{ALL_ACTIVITY, Kernel, OWN_ACTIVITY, Page, PageActivity, Span};
use crate::engines::gpu::paging::{DirtySlots, GhostCopies, PageTable, Paging, Place, Room};
use crate::engines::gpu::submit::{Dispatch, Operation, Parameters, Recording};
use crate::error::{Error, Result};
use crate::life::{Areas, Edges, Point, Rect};

const MOST_WORKGROUPS: u64 = 65_535;
/// A pool that is mostly empty is made smaller, unless it has no more slots than this.
const SMALL_POOL: usize = 256;

/// A segment's side buffers, and the bind group that holds them and the segment's part of the cells.
struct SegmentBuffers {
    pages: wgpu::Buffer,
    activities: wgpu::Buffer,
    awake: wgpu::Buffer,
    group: wgpu::BindGroup,
}

/// One kernel over some items of one segment.
#[derive(Clone)]
pub struct Pass<'a, P> {
    pub kernel: Kernel,
    pub parameters: P,
    pub segment: usize,
    pub extra: Option<&'a wgpu::BindGroup>,
    pub items: usize,
    pub cost_an_item: u64,
}

/// A list of ghost copies on the GPU, with their staging buffer.
pub struct GhostCopyList {
    pub kernel: Kernel,
    pub segment: usize,
    pub items: usize,
    pub group: wgpu::BindGroup,
}

pub struct Pool {
    pub context: GpuContext,
    pub table: PageTable,
    /// The one buffer of two-bit cells.
    pub cells: wgpu::Buffer,
    owner: Owner,
    _claim: Claim,
    segments: Vec<SegmentBuffers>,
    /// The lists of ghost copies, in the order in which they must run.
    pub ghost_copies: Vec<GhostCopyList>,
    pub max_memory: u64,
    /// The stamp that pages get when they change. It goes up whenever the cells are counted.
    stamp: u32,
    /// These three numbers are never reused. `identity` names the pool, `layout` the state of its table, and `revision`
    /// the state of its cells.
    pub identity: u64,
    pub layout: u64,
    pub revision: u64,
}

fn unique() -> u64 {
    static LAST: AtomicU64 = AtomicU64::new(0);
    LAST.fetch_add(1, Ordering::Relaxed) + 1
}

impl Pool {
    pub fn empty(context: &GpuContext, paging: Paging, max_memory: u64) -> Result<Self> {
        let table = PageTable::plan(paging, Vec::new(), context.limits.room(&paging, max_memory));
        let table = table.ok_or_else(|| Error::TooLarge("the adapter has no room for a page".to_owned()))?;
        Self::new(context, table, max_memory)
    }

    /// Makes blank buffers for a table. The caller must still record the table's upload.
    fn new(context: &GpuContext, table: PageTable, max_memory: u64) -> Result<Self> {
        let gpu = &context.gpu;
        let slots = table.capacity as u64;
        let segment_bytes = slots * table.paging.page_bytes();
        let bytes = table.segments.len() as u64 * segment_bytes;
        let claim = context.allowance.claim(bytes).ok_or_else(|| gpu.no_room_for("board", bytes))?;
        let cells = gpu.storage("board", bytes)?;
        let segment = |number: usize| -> Result<SegmentBuffers> {
            let pages = gpu.storage("page table", slots * size_of::<Page>() as u64)?;
            let activities = gpu.storage("page table", slots * size_of::<PageActivity>() as u64)?;
            let awake = gpu.storage("page table", 4 * (2 + 3 * slots))?;
            let part = wgpu::BufferBinding {
                buffer: &cells,
                offset: number as u64 * segment_bytes,
                size: NonZeroU64::new(segment_bytes),
            };
            let [first, second, third] = [&pages, &activities, &awake].map(wgpu::Buffer::as_entire_binding);
            let group = gpu.bind(&context.groups.segment, &[wgpu::BindingResource::Buffer(part), first, second, third]);
            Ok(SegmentBuffers { pages, activities, awake, group })
        };
        let segments = (0..table.segments.len()).map(segment).collect::<Result<_>>()?;
        let [identity, layout, revision] = [unique(); 3];
        Ok(Self {
            context: context.clone(),
            table,
            owner: Owner::of(&cells),
            cells,
            _claim: claim,
            segments,
            ghost_copies: Vec::new(),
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
        self.context.limits.room(self.paging(), self.max_memory)
    }

    pub fn memory_limit(&self) -> u64 {
        self.max_memory.min(self.context.limits.buffer)
    }

    pub fn refusal(&self) -> Error {
        match self.paging().grid.size() {
            Some(size) => self.context.limits.refusal(size, self.paging().kind()),
            None => Error::OverMemoryLimit { limit: self.memory_limit() },
        }
    }

    /// The pages that some areas need and the pool lacks. It looks at no more of them than would fit.
    pub fn missing_from(&self, areas: Areas<'_>) -> Result<Vec<Point>> {
        let most = self.room().pool.saturating_sub(self.table.len());
        let (mut missing, mut last): (HashSet<Point>, Rect) = Default::default();
        let wanted = areas.chain(self.paging().keeps_all_pages().then_some(Rect::PLANE));
        let pages = wanted.map(|area| self.paging().pages_over(area));
        for page in pages.filter(|&pages| std::mem::replace(&mut last, pages) != pages).flat_map(Rect::points) {
            if self.table.place_of(page).is_none() && missing.insert(page) && missing.len() > most {
                return Err(self.refusal());
            }
        }
        Ok(missing.into_iter().collect())
    }

    /// The range of the cell buffer, in bytes, that a page takes.
    pub fn bytes_of(&self, Place { segment, slot }: Place) -> Range<u64> {
        let start = (segment * self.table.capacity + slot as usize) as u64 * self.paging().page_bytes();
        start..start + self.paging().page_bytes()
    }

    pub fn segment_binding(&self, segment: usize) -> wgpu::BufferBinding<'_> {
        let size = NonZeroU64::new(self.table.capacity as u64 * self.paging().page_bytes());
        wgpu::BufferBinding { buffer: &self.cells, offset: self.bytes_of(Place { segment, slot: 0 }).start, size }
    }

    /// Frees some empty pages and adds others, in a new buffer if need be, and says whether they fit.
    /// If they do not, or the adapter has no memory for them, the pool is as it was.
    pub fn change(&mut self, needless: &[Point], missing: &[Point], recording: &mut Recording) -> Result<bool> {
        if needless.is_empty() && missing.is_empty() {
            return Ok(true);
        }
        let wanted = self.table.len() - needless.len() + missing.len();
        let slots = self.table.segments.len() * self.table.capacity;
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
            self.ghost_copies = self.upload_ghost_copies(&table, recording)?;
            self.table = table;
            self.tell_gpu(OWN_ACTIVITY, recording);
            return Ok(true);
        }
        let pages: Vec<Point> = table.pages().map(|(page, _)| page).chain(rest.iter().copied()).collect();
        let Some(table) = PageTable::plan(*self.paging(), pages, self.room()) else { return Ok(false) };
        *self = self.copied_to(table, recording)?;
        Ok(true)
    }

    /// Makes a second pool with the same cells, laid out as `table` says.
    fn copied_to(&self, table: PageTable, recording: &mut Recording) -> Result<Self> {
        let mut copy = Self::new(&self.context, table, self.max_memory)?;
        copy.ghost_copies = copy.upload_ghost_copies(&copy.table, recording)?;
        copy.tell_gpu(ALL_ACTIVITY, recording);
        for (page, place) in copy.table.pages() {
            if let Some(old) = self.table.place_of(page) {
                recording.copy(&self.cells, self.bytes_of(old), &copy.cells, copy.bytes_of(place).start);
            }
        }
        self.keep_for(recording);
        copy.keep_for(recording);
        Ok(copy)
    }

    /// Keeps the cells until all that has ever been recorded has run, even if the pool is dropped first.
    pub fn keep_for(&self, recording: &mut Recording) {
        recording.push(Operation::Keep { _owner: self.owner.clone() });
    }

    pub fn fork(&self, recording: &mut Recording) -> Result<Self> {
        let mut table = self.table.clone();
        table.renew();
        self.copied_to(table, recording)
    }

    /// Records the table's dirty slots. Pages that are new to a slot get `activity`.
    fn tell_gpu(&mut self, activity: u32, recording: &mut Recording) {
        let dirty: Vec<DirtySlots> =
            (0..self.segments.len()).map(|segment| self.table.take_dirty_slots(segment)).collect();
        self.layout = unique();

        for ((dirty, segment), buffers) in dirty.iter().zip(&self.table.segments).zip(&self.segments) {
            for slots in runs(&dirty.rewritten, 64) {
                recording.write(&buffers.pages, slots.start, &segment.records[slots]);
            }
            for slots in runs(&dirty.taken, 1) {
                let fresh = PageActivity { activity: [activity; 2], stamp: self.stamp };
                recording.write(&buffers.activities, slots.start, &vec![fresh; slots.len()]);
            }
        }
        for (segment, dirty) in dirty.iter().enumerate() {
            let start_of = |slot: usize| self.bytes_of(Place { segment, slot: slot as u32 }).start;
            for slots in runs(&dirty.reused, 1) {
                recording.clear(&self.cells, start_of(slots.start)..start_of(slots.end));
            }
        }
    }

    fn upload_ghost_copies(&self, table: &PageTable, recording: &mut Recording) -> Result<Vec<GhostCopyList>> {
        let GhostCopies { exports, imports, staging_rows } = GhostCopies::of(table);
        // A sphere joins rows to columns, so most of its copies are one cell.
        let lanes: i32 = if self.paging().grid.edges == Edges::Sphere { 1 } else { 32 };
        if exports.iter().chain(&imports).all(Vec::is_empty) {
            return Ok(Vec::new());
        }
        let staging = self.context.gpu.storage("staging buffer", 8 * staging_rows.max(1) as u64)?;
        let mut ghost_copies = Vec::new();
        for (kernel, lists) in [(Kernel::StageGhosts { lanes }, exports), (Kernel::Ghosts { lanes }, imports)] {
            for (segment, list) in lists.iter().enumerate().filter(|(_, list)| !list.is_empty()) {
                let group = self.context.extra_group(&[&self.upload(list, recording)?, &staging]);
                ghost_copies.push(GhostCopyList {
                    kernel: kernel.clone(),
                    segment,
                    items: list.len() * lanes as usize,
                    group,
                });
            }
        }
        Ok(ghost_copies)
    }

    /// Makes a buffer, and records the write that fills it with `items`.
    pub fn upload<T: bytemuck::Pod>(&self, items: &[T], recording: &mut Recording) -> Result<wgpu::Buffer> {
        let buffer = self.context.gpu.storage("list for a kernel", size_of_val(items) as u64)?;
        recording.write(&buffer, 0, items);
        Ok(buffer)
    }

    /// Records a pass as dispatches that each fit a submission.
    pub fn record<P: bytemuck::Pod>(&self, pass: Pass<'_, P>, recording: &mut Recording) {
        let mut parameters = Parameters::default();
        parameters[..size_of::<P>()].copy_from_slice(bytemuck::bytes_of(&pass.parameters));
        let per_workgroup = pass.kernel.items_a_workgroup() as u64;
        let affordable = (self.context.budget() / (pass.cost_an_item * per_workgroup)).clamp(1, MOST_WORKGROUPS);
        // A power of two divides evenly among a software driver's threads.
        let most = (per_workgroup << affordable.ilog2()) as usize;
        let rows = self.paging().size.height as i32;
        for first in (0..pass.items).step_by(most) {
            let end = pass.items.min(first + most);
            recording.push(Operation::Dispatch(Dispatch {
                kernel: pass.kernel.clone(),
                kind: self.paging().kind(),
                span: Span { rows, first: first as i32, end: end as i32, stamp: self.stamp },
                parameters,
                segment: self.segments[pass.segment].group.clone(),
                extra: pass.extra.cloned(),
                cost: (end - first) as u64 * pass.cost_an_item,
            }));
        }
    }

    /// Empties the lists of awake pages, which a leap that is never finished leaves behind.
    pub fn clear_awake(&self, recording: &mut Recording) {
        for segment in self.segments.iter() {
            recording.clear(&segment.awake, 0..8);
        }
    }

    pub fn awake_lists(&self) -> impl Iterator<Item = &wgpu::Buffer> {
        self.segments.iter().map(|segment| &segment.awake)
    }

    /// Notes that the cells may have changed.
    pub fn revise(&mut self) {
        self.revision = unique();
    }

    /// Returns the highest stamp of the changes so far. Later changes get a higher one.
    pub fn close_stamp(&mut self) -> u32 {
        self.stamp += 1;
        self.stamp - 1
    }
}

/// Returns ranges that cover some slots. Slots that are at most `gap` apart share a range.
fn runs(slots: &[u32], gap: u32) -> impl Iterator<Item = Range<usize>> + use<> {
    let mut slots = slots.to_vec();
    slots.sort_unstable();
    let runs = slots.chunk_by(|a, b| b - a <= gap).map(|run| run[0] as usize..run[run.len() - 1] as usize + 1);
    runs.collect::<Vec<Range<usize>>>().into_iter()
}
