//! Which page is in which slot. This is all on the host, and touches no GPU.
//!
//! A binding cannot hold the whole pool, so the pool is cut into segments, and a kernel sees one at a time. Where a
//! page's neighbour is on another segment or beyond a joined edge, a ghost page on its own segment stands in.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use foldhash::HashMap;

use super::layout::Paging;
use super::limits::Room;
use crate::engines::gpu::kernels::Page;
use crate::life::{Point, Rect};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub segment: usize,
    pub slot: u32,
}

#[derive(Clone, Default)]
pub struct Segment {
    /// The real page in each slot. A count that is under way keeps the list that it started with.
    pub pages: Arc<Vec<Option<Point>>>,
    pub records: Vec<Page>,
    /// The slot of each page on this segment, real or ghost.
    slots: HashMap<Point, u32>,
    free: BinaryHeap<Reverse<u32>>,
    real: usize,
    dirty: DirtySlots,
}

/// What has happened to a segment's slots since the GPU was last told.
#[derive(Clone, Default)]
pub struct DirtySlots {
    pub rewritten: Vec<u32>,
    pub taken: Vec<u32>,
    /// The taken slots that may still hold old cells.
    pub reused: Vec<u32>,
}

impl Segment {
    fn new() -> Self {
        Self { pages: Arc::new(vec![None]), records: vec![Page::default()], ..Self::default() }
    }

    /// The number of slots that have ever been used.
    pub fn len(&self) -> usize {
        self.records.len()
    }

    pub fn real_pages(&self) -> usize {
        self.real
    }

    /// The slot of a real page or a ghost, or the dead slot 0 if the segment has neither.
    pub fn slot_of(&self, page: Point) -> u32 {
        self.slots.get(&page).copied().unwrap_or(0)
    }

    pub fn is_real(&self, slot: u32) -> bool {
        self.records[slot as usize].is_real == 1
    }

    fn take_slot(&mut self, page: Point) -> u32 {
        if let Some(&slot) = self.slots.get(&page) {
            return slot;
        }
        let reused = self.free.pop().map(|Reverse(slot)| slot);
        let slot = reused.unwrap_or(self.len() as u32);
        if reused.is_none() {
            self.records.push(Page::default());
            Arc::make_mut(&mut self.pages).push(None);
        }
        self.dirty.reused.extend(reused);
        self.dirty.taken.push(slot);
        self.slots.insert(page, slot);
        self.link_to(page, slot);
        slot
    }

    fn free_slot(&mut self, page: Point) {
        let Some(slot) = self.slots.remove(&page) else { return };
        if self.is_real(slot) {
            self.set_record(slot, None, Page::default());
        }
        self.free.push(Reverse(slot));
        self.link_to(page, 0);
    }

    /// Tells the real pages around `page` which slot it has.
    fn link_to(&mut self, page: Point, slot: u32) {
        for (direction, neighbour) in around(page).enumerate() {
            let theirs = self.slot_of(neighbour);
            if self.is_real(theirs) {
                self.records[theirs as usize].around[8 - direction] = slot;
                self.dirty.rewritten.push(theirs);
            }
        }
    }

    fn set_record(&mut self, slot: u32, page: Option<Point>, record: Page) {
        self.real = if page.is_some() { self.real + 1 } else { self.real - 1 };
        Arc::make_mut(&mut self.pages)[slot as usize] = page;
        self.records[slot as usize] = record;
        self.dirty.rewritten.push(slot);
    }
}

#[derive(Clone)]
pub struct PageTable {
    pub paging: Paging,
    pub segments: Vec<Segment>,
    /// The number of slots that each segment has.
    pub capacity: usize,
    places: HashMap<Point, Place>,
}

impl PageTable {
    fn empty(paging: Paging, segments: usize) -> Self {
        Self { paging, segments: vec![Segment::new(); segments], capacity: 1, places: HashMap::default() }
    }

    /// Lays pages out afresh, as compactly as they go and with space to grow, unless they do not fit.
    pub fn plan(paging: Paging, mut pages: Vec<Point>, room: Room) -> Option<Self> {
        let whole_board = paging.pages_over(Rect::PLANE).size().cells();
        let growth = (whole_board as f64 / pages.len().max(1) as f64).min(1.5);
        let most_segments = room.pool.div_ceil(room.segment);
        let fewest = ((pages.len() as f64 * growth / room.segment as f64) as usize + 1).min(most_segments);
        (fewest..=most_segments).find_map(|segments| {
            let mut table = Self::empty(paging, segments);
            table.deal(&mut pages, 0..segments);
            let needed = table.segments.iter().map(Segment::len).max()?;
            let spare: usize = if growth > 1.0 && !pages.is_empty() { 32 } else { 0 };
            table.capacity = ((needed as f64 * growth) as usize + spare).min(room.segment).min(room.pool / segments);
            // With less to spare than this, a growing board would be laid out again at every turn.
            let least = if growth > 1.0 && segments > 1 { needed + needed / 64 } else { needed };
            (least <= table.capacity).then_some(table)
        })
    }

    /// Halves the pages across their longer side until each segment has its share.
    fn deal(&mut self, pages: &mut [Point], segments: std::ops::Range<usize>) {
        if segments.len() == 1 {
            pages.sort_unstable();
            for &page in &*pages {
                self.put(page, segments.start);
            }
            return;
        }
        let is_wide = Rect::bounding(pages.iter().copied()).is_some_and(|spread| spread.width >= spread.height);
        pages.sort_unstable_by_key(|page| if is_wide { (page.x, page.y) } else { (page.y, page.x) });
        let middle = segments.start + segments.len() / 2;
        let (first, second) = pages.split_at_mut(pages.len() * (segments.len() / 2) / segments.len());
        self.deal(first, segments.start..middle);
        self.deal(second, middle..segments.end);
    }

    pub fn len(&self) -> usize {
        self.places.len()
    }

    pub fn place_of(&self, page: Point) -> Option<Place> {
        self.places.get(&page).copied()
    }

    pub fn pages(&self) -> impl Iterator<Item = (Point, Place)> {
        self.segments.iter().enumerate().flat_map(|(segment, Segment { pages, .. })| {
            (0..).zip(pages.iter()).filter_map(move |(slot, page)| Some(((*page)?, Place { segment, slot })))
        })
    }

    /// The pages that hold part of `area`. This walks the area or the table, whichever is smaller.
    pub fn pages_over(&self, area: Rect) -> Vec<(Point, Place)> {
        let wanted = self.paging.pages_over(area);
        if wanted.size().cells() > self.len() as u64 {
            return self.pages().filter(|&(page, _)| wanted.contains(page)).collect();
        }
        wanted.points().filter_map(|page| Some((page, self.place_of(page)?))).collect()
    }

    /// Whether no page of the board is missing.
    pub fn is_whole(&self) -> bool {
        self.len() as u64 == self.paging.pages_over(Rect::PLANE).size().cells()
    }

    /// Gives a missing page a slot, beside its neighbours if it can. Says whether there was room.
    pub fn insert(&mut self, page: Point) -> bool {
        let homes: Vec<usize> = around(page).filter_map(|other| Some(self.place_of(other)?.segment)).collect();
        let spare = |segment: usize| -> usize { self.capacity - self.segments[segment].slots.len() - 1 };
        let fits = |&segment: &usize| -> bool {
            let ghosts =
                around(page).filter(|&other| self.segments[segment].slot_of(other) == 0 && self.has_cells(other));
            spare(segment) > ghosts.count()
        };
        let roomiest = (0..self.segments.len()).max_by_key(|&segment| spare(segment));
        let Some(segment) = homes.iter().copied().chain(roomiest).find(fits) else { return false };
        let has_room = homes.iter().all(|&home| spare(home) > 0);
        if has_room {
            self.put(page, segment);
        }
        has_room
    }

    /// Whether a page is real, or lies beyond a joined edge and within the ghosts' reach.
    fn has_cells(&self, page: Point) -> bool {
        let meets = |area: Rect| -> bool { self.paging.area_of(page).intersection(area).is_some() };
        self.places.contains_key(&page) || !meets(self.paging.grid.area()) && meets(self.paging.with_ghosts())
    }

    fn put(&mut self, page: Point, segment: usize) {
        let mut slots: [u32; 9] = [0; 9];
        for (slot, other) in slots.iter_mut().zip(around(page)) {
            if other == page || self.has_cells(other) {
                *slot = self.segments[segment].take_slot(other);
            }
            if let Some(Place { segment: theirs, .. }) = self.place_of(other).filter(|place| place.segment != segment) {
                self.segments[theirs].take_slot(page);
            }
        }
        let area = self.paging.area_of(page);
        let board = self.paging.grid.area().intersection(area.grown(area.width.max(area.height))).unwrap_or(area);
        let edges = board.moved(Point::ZERO - area.corner());
        let [left, top, right, bottom] = [edges.x, edges.y, edges.right(), edges.bottom()].map(|edge| edge as i32);
        let record = Page { around: slots, is_real: 1, left, top, right, bottom };
        self.segments[segment].set_record(slots[4], Some(page), record);
        self.places.insert(page, Place { segment, slot: slots[4] });
    }

    /// Frees a page, its ghosts on other segments, and the ghosts that only this page needed.
    pub fn remove(&mut self, page: Point) {
        let Some(Place { segment, .. }) = self.places.remove(&page) else { return };
        for segment in self.segments.iter_mut() {
            segment.free_slot(page);
        }
        let segment = &mut self.segments[segment];
        for other in around(page) {
            if !around(other).any(|near| segment.is_real(segment.slot_of(near))) {
                segment.free_slot(other);
            }
        }
    }

    /// Marks every slot dirty, so that new buffers on the GPU are told about all of them.
    pub fn renew(&mut self) {
        for segment in &mut self.segments {
            let all: Vec<u32> = (1..segment.len() as u32).collect();
            segment.dirty = DirtySlots { rewritten: all.clone(), taken: all, reused: Vec::new() };
        }
    }

    pub fn take_dirty_slots(&mut self, segment: usize) -> DirtySlots {
        std::mem::take(&mut self.segments[segment].dirty)
    }
}

/// A page and its eight neighbours, row by row.
pub fn around(page: Point) -> impl Iterator<Item = Point> {
    (0..9).map(move |index| page + Point::new(index % 3 - 1, index / 3 - 1))
}
