//! Advances the tiles by a generation, on one thread or in bands on several.

use fearless_simd::{Level, Simd, dispatch};

use super::{TileRecord, Tiles};
use crate::engines::cpu::tile::{Around, Slot, Tile, TileRule};
use crate::life::Point;
use crate::platform::Threads;

/// Each thread gets this many bands, so that one with little to do can take over from another.
const BANDS_A_THREAD: usize = 3;

/// A run of slots that one thread steps. It alone writes their cells, and their account of what is due.
struct Band<'a, T: Tile> {
    records: &'a [TileRecord],
    old: &'a [T],
    is_odd: bool,
    /// The slot at which the next three start.
    first: usize,
    next: &'a mut [T],
    due_now: &'a mut [T::Due],
    due_next: &'a mut [T::Due],
}

/// What a band leaves to be done once all the bands have been stepped.
#[derive(Clone, Default)]
pub struct Leftovers<Due> {
    /// The neighbours to wake that are missing or in other bands, each as a tile and a direction from it.
    beyond: Vec<(Slot, u8, Due)>,
    at_seams: Vec<Slot>,
}

impl<T: Tile> Tiles<T> {
    /// Advances by one generation, shows `changed` each tile that differs from two generations before, and says how
    /// many tiles it has stepped.
    #[inline(always)]
    pub fn step<S: Simd, R: TileRule<Tile = T>>(
        &mut self,
        simd: S,
        rule: &mut R,
        is_odd: bool,
        mut changed: impl FnMut(Point, &T),
    ) -> usize {
        let (old, next) = split(&mut self.copies, self.now);
        let (due_now, due_next) = split(&mut self.due, self.now);
        let [even, odd] = &mut self.awake;
        let (awake, woken) = if self.now == 0 { (even, odd) } else { (odd, even) };
        let mut band = Band { records: &self.records, old, is_odd, first: 0, next, due_now, due_next };
        for &slot in &*awake {
            if band.step(simd, rule, slot, woken, &mut self.leftovers) {
                changed(self.records[slot as usize].corner, &band.next[slot as usize]);
            }
        }
        self.end_step()
    }

    /// The number of bands that are worth making for the next generation. With 1, threads would gain nothing.
    pub fn bands_for<R: TileRule<Tile = T>>(&self, threads: &Threads) -> usize {
        let awake = self.awake[self.now].len();
        // A band looks through all its slots, so a board that mostly sleeps is better stepped from the list.
        let busy_threads = if 64 * awake < self.records.len() { 1 } else { awake / R::TILES_A_THREAD };
        let threads = threads.count().min(busy_threads);
        if threads > 1 { BANDS_A_THREAD * threads } else { 1 }
    }

    /// Does what [`Self::step`] does, in one band for each of the `rules`.
    pub fn step_in_bands<R: TileRule<Tile = T>>(&mut self, rules: &mut [R], is_odd: bool, threads: &Threads) -> usize {
        let records = &self.records[..];
        let length = records.len().div_ceil(rules.len());
        let (old, new) = split(&mut self.copies, self.now);
        let (due_now, due_next) = split(&mut self.due, self.now);
        let parts = new.chunks_mut(length).zip(due_now.chunks_mut(length)).zip(due_next.chunks_mut(length));
        let bands = parts.zip((0..).step_by(length)).map(|(((next, due_now), due_next), first)| Band {
            records,
            old,
            is_odd,
            first,
            next,
            due_now,
            due_next,
        });
        let step = |(band, rule): (Band<'_, T>, &mut R)| dispatch!(Level::new(), simd => band.step_all(simd, rule));
        for (woken, leftovers) in threads.each(bands.zip(rules), step) {
            self.awake[1 - self.now].extend(woken);
            self.leftovers.beyond.extend(leftovers.beyond);
            self.leftovers.at_seams.extend(leftovers.at_seams);
        }
        self.end_step()
    }

    /// Finishes a generation, and returns the number of tiles that were awake in it.
    #[inline(always)]
    fn end_step(&mut self) -> usize {
        let stepped = self.awake[self.now].len();
        self.awake[self.now].clear();
        self.now = 1 - self.now;
        if !self.leftovers.beyond.is_empty() || !self.leftovers.at_seams.is_empty() {
            self.see_to_leftovers();
        }
        if self.slots.len() > 2 * self.kept + 64 {
            self.drop_empty_tiles();
        }
        stepped
    }

    #[inline(never)]
    fn see_to_leftovers(&mut self) {
        let mut leftovers = std::mem::take(&mut self.leftovers);
        for (slot, direction, due) in leftovers.beyond.drain(..) {
            self.wake_neighbour(slot, direction.into(), due, self.now);
        }
        for slot in leftovers.at_seams.drain(..) {
            self.copy_across_seams(slot);
        }
        self.leftovers = leftovers;
    }
}

impl<T: Tile> Band<'_, T> {
    /// Steps every tile that has a part due. Returns the tiles of the band that this has woken, and the leftovers.
    #[inline(always)]
    fn step_all<S: Simd>(mut self, simd: S, rule: &mut impl TileRule<Tile = T>) -> (Vec<Slot>, Leftovers<T::Due>) {
        let mut woken = Vec::with_capacity(self.next.len());
        let mut leftovers = Leftovers::default();
        for index in 0..self.next.len() {
            if self.due_now[index] != T::Due::default() {
                self.step(simd, rule, (self.first + index) as Slot, &mut woken, &mut leftovers);
            }
        }
        (woken, leftovers)
    }

    /// Steps one tile, wakes what can feel its changes, and says whether there were any.
    #[inline(always)]
    fn step<S: Simd>(
        &mut self,
        simd: S,
        rule: &mut impl TileRule<Tile = T>,
        slot: Slot,
        woken: &mut Vec<Slot>,
        leftovers: &mut Leftovers<T::Due>,
    ) -> bool {
        let record = &self.records[slot as usize];
        let index = slot as usize - self.first;
        let due = std::mem::take(&mut self.due_now[index]);
        // A tile that lies wholly beyond a joined edge holds only copies.
        if record.inside.rows == 0 {
            return false;
        }
        let around = Around { tiles: self.old, slots: &record.around };
        let changes = rule.step(simd, around, due, record.inside, self.is_odd, &mut self.next[index]);
        if changes == T::Changes::default() {
            return false;
        }
        if record.is_at_seam {
            leftovers.at_seams.push(slot);
        }
        T::reach(
            changes,
            #[inline(always)]
            |direction, due| {
                let neighbour = record.around[direction];
                match self.due_next.get_mut((neighbour as usize).wrapping_sub(self.first)) {
                    Some(known) if neighbour != 0 => {
                        if *known == T::Due::default() && due != T::Due::default() {
                            woken.push(neighbour);
                        }
                        *known |= due;
                    }
                    _ => leftovers.beyond.push((slot, direction as u8, due)),
                }
            },
        );
        true
    }
}

/// Borrows the one of a pair at index `first`, and then the other.
#[inline(always)]
fn split<V>([even, odd]: &mut [Vec<V>; 2], first: usize) -> (&mut [V], &mut [V]) {
    if first == 0 { (even, odd) } else { (odd, even) }
}
