//! The plane as tiles, and the account of which parts of them must be stepped.
//!
//! There are two copies of every tile, and each generation is written over the one two before. So a part sleeps for as
//! long as all around it has period 1 or 2. The invariant is that wherever a part is not due in a copy, stepping that
//! copy would give what the other copy already has.

mod stepping;

use std::collections::BTreeMap;

use foldhash::HashMap;

use self::stepping::Leftovers;
use super::seams::{Strip, add_to_strips, images_of};
use super::tile::{Inside, Slot, Tile};
use crate::life::{Grid, Point, Rect, Size};
use crate::platform::large_vec;

#[derive(Clone)]
struct TileRecord {
    corner: Point,
    around: [Slot; 9],
    inside: Inside,
    is_at_seam: bool,
}

/// Some cells of one tile that appear again in the tile at `slot`, beyond a joined edge.
#[derive(Clone)]
struct Image {
    slot: Slot,
    strips: Vec<Strip>,
}

#[derive(Clone)]
pub struct Tiles<T: Tile> {
    copies: [Vec<T>; 2],
    /// The index of the copy that holds the present generation.
    now: usize,
    records: Vec<TileRecord>,
    /// For each copy, the parts of each tile that must be stepped.
    due: [Vec<T::Due>; 2],
    slots: HashMap<Point, Slot>,
    /// For each copy, the tiles that have a part due.
    awake: [Vec<Slot>; 2],
    /// This is empty between generations, and is kept only to save allocating it.
    leftovers: Leftovers<T::Due>,
    /// The area outside which no cell may live.
    walls: Rect,
    /// The grid, if its edges are joined.
    joined: Option<Grid>,
    images: HashMap<Slot, Vec<Image>>,
    /// The number of tiles that were left when the empty ones were last dropped.
    kept: usize,
    /// The box around all the tiles.
    extent: Option<Rect>,
}

impl<T: Tile> Tiles<T> {
    /// The memory that a tile takes, with its share of the lists.
    pub const BYTES: u64 = (2 * (size_of::<T>() + size_of::<T::Due>()) + size_of::<TileRecord>() + 48) as u64;

    pub fn within(walls: Rect) -> Self {
        let nothing = TileRecord { corner: Point::ZERO, around: [0; 9], inside: Inside::default(), is_at_seam: false };
        Self {
            copies: [vec![T::EMPTY], vec![T::EMPTY]],
            now: 0,
            records: vec![nothing],
            due: [vec![T::Due::default()], vec![T::Due::default()]],
            slots: HashMap::default(),
            awake: Default::default(),
            leftovers: Leftovers::default(),
            walls,
            joined: None,
            images: HashMap::default(),
            kept: 0,
            extent: None,
        }
    }

    pub fn on(grid: Grid) -> Self {
        Self { joined: grid.is_joined().then_some(grid), ..Self::within(grid.area()) }
    }

    /// Makes room in an empty plane for about this many tiles.
    pub fn expecting(mut self, count: usize) -> Self {
        self.reserve(count + count / 8 + 2);
        Self { kept: count, ..self }
    }

    /// Makes room for this many tiles in all, so that adding them copies nothing.
    pub fn reserve(&mut self, count: usize) {
        fn enlarge<V>(items: &mut Vec<V>, count: usize) {
            if items.capacity() <= count {
                let mut larger = large_vec((count + 1).max(2 * items.len()));
                larger.append(items);
                *items = larger;
            }
        }
        for copy in 0..2 {
            enlarge(&mut self.copies[copy], count);
            enlarge(&mut self.due[copy], count);
        }
        enlarge(&mut self.records, count);
        self.slots.reserve(count.saturating_sub(self.slots.len()));
    }

    pub fn count(&self) -> u64 {
        self.slots.len() as u64
    }

    pub fn extent(&self) -> Option<Rect> {
        self.extent
    }

    /// Whether the cells will repeat every two generations for ever.
    pub fn is_asleep(&self) -> bool {
        self.awake.iter().all(Vec::is_empty)
    }

    /// Each tile that has or had live cells, with its corner. A tile may have cells beyond the walls.
    pub fn iter(&self) -> impl Iterator<Item = (Point, &T)> {
        self.records.iter().map(|record| record.corner).zip(&self.copies[self.now]).skip(1)
    }

    /// Each tile's corner, and its cells of a generation before.
    pub fn previous(&self) -> impl Iterator<Item = (Point, &T)> {
        self.records.iter().map(|record| record.corner).zip(&self.copies[1 - self.now]).skip(1)
    }

    pub fn tile_at(&self, corner: Point) -> &T {
        &self.copies[self.now][self.slots.get(&corner).copied().unwrap_or(0) as usize]
    }

    pub fn walls(&self) -> Rect {
        self.walls
    }

    /// Replaces the cells of the tile at `corner`, and wakes whatever can feel the change.
    pub fn replace(&mut self, corner: Point, tile: T) {
        let changes = tile.changes_from(self.tile_at(corner));
        if changes != T::Changes::default() {
            let slot = self.slot_at(corner);
            self.copies[self.now][slot as usize] = tile;
            self.wake(slot, changes, 0);
            self.wake(slot, changes, 1);
            self.copy_across_seams(slot);
        }
    }

    /// Forgets which parts sleep, as when the rule has changed.
    pub fn wake_all(&mut self) {
        for slot in 1..self.records.len() {
            for changes in [0, 1].map(|copy| self.copies[copy][slot].changes_from(&T::EMPTY)) {
                self.wake(slot as Slot, changes, 0);
                self.wake(slot as Slot, changes, 1);
            }
        }
    }

    /// Drops the tiles that hold nothing, and puts the rest in reading order, so that a run of slots is a band of tiles.
    pub fn drop_empty_tiles(&mut self) {
        let is_needed = |&slot: &usize| {
            (0..2).any(|copy| self.due[copy][slot] != T::Due::default() || self.copies[copy][slot] != T::EMPTY)
        };
        let mut needed: Vec<usize> = (1..self.records.len()).filter(is_needed).collect();
        needed.sort_by_key(|&slot| self.records[slot].corner);
        let mut kept = Self { now: self.now, joined: self.joined, ..Self::within(self.walls).expecting(needed.len()) };
        for old in needed {
            let slot = kept.slot_at(self.records[old].corner);
            for copy in 0..2 {
                kept.copies[copy][slot as usize] = self.copies[copy][old];
                kept.make_due(slot, self.due[copy][old], copy);
            }
        }
        *self = kept;
    }

    fn wake(&mut self, slot: Slot, changes: T::Changes, copy: usize) {
        T::reach(changes, |direction, due| self.wake_neighbour(slot, direction, due, copy));
    }

    #[inline(always)]
    fn wake_neighbour(&mut self, slot: Slot, direction: usize, due: T::Due, copy: usize) {
        let mut neighbour = self.records[slot as usize].around[direction];
        if neighbour == 0 {
            neighbour = self.add_neighbour(slot, direction);
        }
        self.make_due(neighbour, due, copy);
    }

    #[inline(always)]
    fn make_due(&mut self, slot: Slot, due: T::Due, copy: usize) {
        if slot != 0 && due != T::Due::default() {
            let known = &mut self.due[copy][slot as usize];
            if *known == T::Due::default() {
                self.awake[copy].push(slot);
            }
            *known |= due;
        }
    }

    /// Adds the tile next to `slot` and returns its slot, or 0 if it would lie beyond the walls.
    #[cold]
    fn add_neighbour(&mut self, slot: Slot, direction: usize) -> Slot {
        let corner = Self::beside(self.records[slot as usize].corner, direction);
        if Self::area_at(corner).intersection(self.walls).is_some() { self.slot_at(corner) } else { 0 }
    }

    fn beside(corner: Point, direction: usize) -> Point {
        corner + Point::new(direction as i64 % 3 - 1, direction as i64 / 3 - 1) * T::SIDE as i64
    }

    fn area_at(corner: Point) -> Rect {
        Size::square(T::SIDE as i64).at(corner)
    }

    /// Returns the slot of the tile at `corner`, adding the tile if it is missing.
    fn slot_at(&mut self, corner: Point) -> Slot {
        let new = self.records.len() as Slot;
        let slot = *self.slots.entry(corner).or_insert(new);
        if slot != new {
            return slot;
        }
        let area = Self::area_at(corner);
        let inside = match area.intersection(self.walls) {
            Some(within) if within == area => Inside::WHOLE,
            within => within.map_or_else(Inside::default, |within| Inside::of(within.moved(Point::ZERO - corner))),
        };
        let around =
            std::array::from_fn(|direction| self.slots.get(&Self::beside(corner, direction)).copied().unwrap_or(0));
        let is_at_seam = self.joined.is_some() && !self.walls.encloses(area.grown(1));
        self.records.push(TileRecord { corner, around, inside, is_at_seam });
        for (direction, neighbour) in around.into_iter().enumerate().filter(|&(_, neighbour)| neighbour != 0) {
            self.records[neighbour as usize].around[8 - direction] = slot;
        }
        for copy in 0..2 {
            self.copies[copy].push(T::EMPTY);
            self.due[copy].push(T::Due::default());
        }
        self.extent = area.joined(self.extent);
        slot
    }

    /// Copies a tile's cells to their images beyond the joined edges, in the present generation.
    fn copy_across_seams(&mut self, slot: Slot) {
        let Some(grid) = self.joined.filter(|_| self.records[slot as usize].is_at_seam) else { return };
        let images = self.images.remove(&slot).unwrap_or_else(|| self.find_images(slot, grid));
        let source = self.copies[self.now][slot as usize];
        for image in &images {
            let changes = self.copies[self.now][image.slot as usize].copy_strips(&source, &image.strips);
            if changes != T::Changes::default() {
                self.wake(image.slot, changes, self.now);
            }
        }
        self.images.insert(slot, images);
    }

    fn find_images(&mut self, slot: Slot, grid: Grid) -> Vec<Image> {
        let side = T::SIDE as i64;
        let within = |at: Point| [at.x, at.y].map(|along| along.rem_euclid(side) as u8);
        let mut by_slot: BTreeMap<Slot, Vec<Strip>> = BTreeMap::new();
        for (source, place) in images_of(Self::area_at(self.records[slot as usize].corner), grid) {
            let target = self.slot_at(Point::new(place.x.div_euclid(side), place.y.div_euclid(side)) * side);
            add_to_strips(by_slot.entry(target).or_default(), within(source), within(place));
        }
        by_slot.into_iter().map(|(slot, strips)| Image { slot, strips }).collect()
    }
}
