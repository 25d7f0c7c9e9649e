//! Which page is in which slot. This is all on the host, and touches no GPU.
//!
//! A binding cannot hold the whole pool, so that is cut into shelves, and a kernel sees one at a
//! time. Where a page's neighbour is on another shelf or beyond a joined edge, a ghost page on its
//! own shelf stands in.

use super::limits::Room;
use super::paging::Paging;
use super::structs::Page;
use crate::life::{Point, Rect};
use foldhash::HashMap;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub shelf: usize,
    pub slot: u32,
}

#[derive(Clone)]
pub struct Shelf {
    /// The real page in each slot. Counts that are on their way keep the list that they were made with.
    pub pages: Arc<Vec<Option<Point>>>,
    pub records: Vec<Page>,
    /// Real pages and ghosts.
    slots: HashMap<Point, u32>,
    free: BinaryHeap<Reverse<u32>>,
    real: usize,
    news: News,
}

/// What has happened to a shelf's slots since the GPU was last told.
#[derive(Clone, Default)]
pub struct News {
    pub rewritten: Vec<u32>,
    pub taken: Vec<u32>,
    /// Those of the taken that may hold old cells.
    pub reused: Vec<u32>,
}

impl Shelf {
    fn new() -> Self {
        let (pages, records): (Arc<Vec<Option<Point>>>, Vec<Page>) = (Arc::new(vec![None]), vec![Page::default()]);
        Self { pages, records, slots: HashMap::default(), free: BinaryHeap::new(), real: 0, news: News::default() }
    }

    /// Slots from this one on have never been used.
    pub fn len(&self) -> usize {
        self.records.len()
    }

    pub fn real_pages(&self) -> usize {
        self.real
    }

    /// The slot of a real page or a ghost, or else the dead one.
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
        let reused: Option<u32> = self.free.pop().map(|Reverse(slot)| slot);
        let slot: u32 = reused.unwrap_or(self.len() as u32);
        if reused.is_none() {
            self.records.push(Page::default());
            Arc::make_mut(&mut self.pages).push(None);
        }
        self.news.reused.extend(reused);
        self.news.taken.push(slot);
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
            let theirs: u32 = self.slot_of(neighbour);
            if self.is_real(theirs) {
                self.records[theirs as usize].around[8 - direction] = slot;
                self.news.rewritten.push(theirs);
            }
        }
    }

    fn set_record(&mut self, slot: u32, page: Option<Point>, record: Page) {
        self.real = if page.is_some() { self.real + 1 } else { self.real - 1 };
        (Arc::make_mut(&mut self.pages)[slot as usize], self.records[slot as usize]) = (page, record);
        self.news.rewritten.push(slot);
    }
}

#[derive(Clone)]
pub struct PageTable {
    pub paging: Paging,
    pub shelves: Vec<Shelf>,
    /// The slots of each shelf.
    pub capacity: usize,
    places: HashMap<Point, Place>,
}

impl PageTable {
    fn empty(paging: Paging, shelves: usize) -> Self {
        Self { paging, shelves: vec![Shelf::new(); shelves], capacity: 1, places: HashMap::default() }
    }

    /// Lays pages out afresh, as compactly as they go and with space to grow, unless they do not fit.
    pub fn plan(paging: Paging, mut pages: Vec<Point>, room: Room) -> Option<Self> {
        let whole_board: u64 = paging.pages_over(Rect::PLANE).size().cells();
        let growth: f64 = (whole_board as f64 / pages.len().max(1) as f64).min(1.5);
        let most_shelves: usize = room.pool.div_ceil(room.shelf);
        let fewest: usize = ((pages.len() as f64 * growth / room.shelf as f64) as usize + 1).min(most_shelves);
        (fewest..=most_shelves).find_map(|shelves: usize| {
            let mut table: Self = Self::empty(paging, shelves);
            table.deal(&mut pages, 0..shelves);
            let needed: usize = table.shelves.iter().map(Shelf::len).max()?;
            let spare: usize = if growth > 1.0 && !pages.is_empty() { 32 } else { 0 };
            table.capacity = ((needed as f64 * growth) as usize + spare).min(room.shelf).min(room.pool / shelves);
            // With less to spare than this, a growing board would be laid out again at every turn.
            let least: usize = if growth > 1.0 && shelves > 1 { needed + needed / 64 } else { needed };
            (least <= table.capacity).then_some(table)
        })
    }

    /// Halves the pages across their longer side until each shelf has its share.
    fn deal(&mut self, pages: &mut [Point], shelves: std::ops::Range<usize>) {
        let spread: Option<Rect> = Rect::bounding(pages.iter().copied());
        if shelves.len() == 1 {
            pages.sort_unstable_by_key(|page: &Point| (page.y, page.x));
            return pages.iter().for_each(|&page: &Point| self.put(page, shelves.start));
        }
        let is_wide: bool = spread.is_some_and(|spread: Rect| spread.width >= spread.height);
        pages.sort_unstable_by_key(|page: &Point| if is_wide { (page.x, page.y) } else { (page.y, page.x) });
        let middle: usize = shelves.start + shelves.len() / 2;
        let (first, second) = pages.split_at_mut(pages.len() * (shelves.len() / 2) / shelves.len());
        self.deal(first, shelves.start..middle);
        self.deal(second, middle..shelves.end);
    }

    pub fn len(&self) -> usize {
        self.places.len()
    }

    pub fn place_of(&self, page: Point) -> Option<Place> {
        self.places.get(&page).copied()
    }

    pub fn pages(&self) -> impl Iterator<Item = (Point, Place)> {
        self.shelves.iter().enumerate().flat_map(|(shelf, Shelf { pages, .. })| {
            (0..).zip(pages.iter()).filter_map(move |(slot, page)| Some(((*page)?, Place { shelf, slot })))
        })
    }

    /// Those that hold part of `area`, in a time that follows the smaller of the two.
    pub fn pages_over(&self, area: Rect) -> Vec<(Point, Place)> {
        let wanted: Rect = self.paging.pages_over(area);
        if wanted.size().cells() > self.len() as u64 {
            return self.pages().filter(|&(page, _)| wanted.contains(page)).collect();
        }
        wanted.points().filter_map(|page: Point| Some((page, self.place_of(page)?))).collect()
    }

    /// Whether no page of the board is missing.
    pub fn is_whole(&self) -> bool {
        self.len() as u64 == self.paging.pages_over(Rect::PLANE).size().cells()
    }

    /// Gives a missing page a slot, beside its neighbours if it can. Says whether there was room.
    pub fn insert(&mut self, page: Point) -> bool {
        let homes: Vec<usize> = around(page).filter_map(|other: Point| Some(self.place_of(other)?.shelf)).collect();
        let spare = |shelf: usize| -> usize { self.capacity - self.shelves[shelf].slots.len() - 1 };
        let fits = |&shelf: &usize| -> bool {
            let ghosts =
                around(page).filter(|&other: &Point| self.shelves[shelf].slot_of(other) == 0 && self.has_cells(other));
            spare(shelf) > ghosts.count()
        };
        let roomiest: Option<usize> = (0..self.shelves.len()).max_by_key(|&shelf: &usize| spare(shelf));
        let shelf: Option<usize> = homes.iter().copied().chain(roomiest).find(fits);
        let shelf: Option<usize> = shelf.filter(|_| homes.iter().all(|&home: &usize| spare(home) > 0));
        shelf.inspect(|&shelf: &usize| self.put(page, shelf)).is_some()
    }

    /// Whether a page is real, or lies beyond a joined edge and within the ghosts' reach.
    fn has_cells(&self, page: Point) -> bool {
        let meets = |area: Rect| -> bool { self.paging.area_of(page).intersection(area).is_some() };
        self.places.contains_key(&page) || !meets(self.paging.grid.area()) && meets(self.paging.with_ghosts())
    }

    fn put(&mut self, page: Point, shelf: usize) {
        let mut slots: [u32; 9] = [0; 9];
        for (slot, other) in slots.iter_mut().zip(around(page)) {
            if other == page || self.has_cells(other) {
                *slot = self.shelves[shelf].take_slot(other);
            }
            if let Some(Place { shelf: theirs, .. }) = self.place_of(other).filter(|place| place.shelf != shelf) {
                self.shelves[theirs].take_slot(page);
            }
        }
        let area: Rect = self.paging.area_of(page);
        let board: Rect = self.paging.grid.area().intersection(area.grown(area.width.max(area.height))).unwrap_or(area);
        let edges: Rect = board.moved(Point::ZERO - area.corner());
        let [left, top, right, bottom]: [i32; 4] =
            [edges.x, edges.y, edges.right(), edges.bottom()].map(|edge| edge as i32);
        self.shelves[shelf].set_record(
            slots[4],
            Some(page),
            Page { around: slots, is_real: 1, left, top, right, bottom },
        );
        self.places.insert(page, Place { shelf, slot: slots[4] });
    }

    /// Frees a page, its ghosts, and those that only it needed.
    pub fn remove(&mut self, page: Point) {
        let Some(Place { shelf, .. }) = self.places.remove(&page) else { return };
        self.shelves.iter_mut().for_each(|shelf: &mut Shelf| shelf.free_slot(page));
        let shelf: &mut Shelf = &mut self.shelves[shelf];
        for other in around(page) {
            if !around(other).any(|near: Point| shelf.is_real(shelf.slot_of(near))) {
                shelf.free_slot(other);
            }
        }
    }

    /// Makes news of every slot, for buffers that have been told nothing.
    pub fn renew(&mut self) {
        for shelf in &mut self.shelves {
            let all: Vec<u32> = (1..shelf.len() as u32).collect();
            shelf.news = News { rewritten: all.clone(), taken: all, reused: Vec::new() };
        }
    }

    pub fn take_news(&mut self, shelf: usize) -> News {
        std::mem::take(&mut self.shelves[shelf].news)
    }
}

/// A page and its eight neighbours, row by row.
pub fn around(page: Point) -> impl Iterator<Item = Point> {
    (0..9).map(move |index: i64| page + Point::new(index % 3 - 1, index / 3 - 1))
}
