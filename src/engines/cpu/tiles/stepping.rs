//! Advances the tiles by a generation, on one thread or in bands on several.

use fearless_simd::{Level, Simd, dispatch};

use super::{Slot, TileRecord, Tiles};
use crate::engines::cpu::tile::{Tile, TileRule};
use crate::life::Point;
use crate::platform::Threads;

/// Each thread gets this many bands, so that one with little to do can take over from another.
const BANDS_A_THREAD: usize = 3;

/// A run of slots that one thread steps. It alone writes their cells, and their account of what is due.
struct Band<'a, R: TileRule> {
    rule: &'a mut R,
    first: usize,
    next: &'a mut [R::Tile],
    due_now: &'a mut [<R::Tile as Tile>::Due],
    due_next: &'a mut [<R::Tile as Tile>::Due],
}

/// What a band leaves to be done once all the bands have been stepped.
#[derive(Default)]
struct Handover<Due> {
    woken: Vec<Slot>,
    /// The neighbours to wake that are missing or in other bands, each as a tile and a direction from it.
    beyond: Vec<(Slot, u8, Due)>,
    at_seams: Vec<Slot>,
}

impl<T: Tile> Tiles<T> {
    /// Advances by one generation, shows `changed` each tile that differs from two generations before, and says how
    /// many tiles it has stepped.
    pub fn step<R: TileRule<Tile = T>>(
        &mut self,
        rule: &mut R,
        is_odd: bool,
        mut changed: impl FnMut(Point, &T),
    ) -> usize {
        let before = self.now;
        self.now = 1 - before;
        let awake = std::mem::take(&mut self.awake[before]);
        let mut at_seams = Vec::new();
        dispatch!(Level::new(), simd => {
            for &slot in &awake {
                let record = &self.records[slot as usize];
                let due = std::mem::take(&mut self.due[before][slot as usize]);
                let (old, new) = split(&mut self.copies, before);
                let changes = step_tile(simd, rule, record, old, due, is_odd, &mut new[slot as usize]);
                if changes != T::Changes::default() {
                    changed(record.corner, &new[slot as usize]);
                    if record.is_at_seam {
                        at_seams.push(slot);
                    }
                    self.wake(slot, changes, self.now);
                }
            }
        });
        self.end_step(awake, at_seams)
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
        let before = self.now;
        self.now = 1 - before;
        let length = self.records.len().div_ceil(rules.len());
        let (old, new) = split(&mut self.copies, before);
        let (due_now, due_next) = split(&mut self.due, before);
        let parts = new.chunks_mut(length).zip(due_now.chunks_mut(length)).zip(due_next.chunks_mut(length));
        let bands = parts.zip(rules).enumerate().map(|(index, (((next, due_now), due_next), rule))| Band {
            rule,
            first: index * length,
            next,
            due_now,
            due_next,
        });
        let handovers =
            threads.each(bands, |band| dispatch!(Level::new(), simd => band.step(simd, &self.records, old, is_odd)));

        let mut at_seams = Vec::new();
        for handover in handovers {
            self.awake[self.now].extend(handover.woken);
            for (slot, direction, due) in handover.beyond {
                self.wake_neighbour(slot, direction.into(), due, self.now);
            }
            at_seams.extend(handover.at_seams);
        }
        let awake = std::mem::take(&mut self.awake[before]);
        self.end_step(awake, at_seams)
    }

    /// Finishes a generation in which the tiles that were `awake` have been stepped, and returns their number.
    #[inline]
    fn end_step(&mut self, mut awake: Vec<Slot>, at_seams: Vec<Slot>) -> usize {
        for slot in at_seams {
            self.copy_across_seams(slot);
        }
        let stepped = awake.len();
        awake.clear();
        self.awake[1 - self.now] = awake;
        if self.slots.len() > 2 * self.kept + 64 {
            self.drop_empty_tiles();
        }
        stepped
    }
}

impl<R: TileRule> Band<'_, R> {
    #[inline(always)]
    fn step<S: Simd>(
        self,
        simd: S,
        records: &[TileRecord],
        old: &[R::Tile],
        is_odd: bool,
    ) -> Handover<<R::Tile as Tile>::Due> {
        let nothing: <R::Tile as Tile>::Due = Default::default();
        let mut handover = Handover { woken: Vec::with_capacity(self.next.len()), ..Handover::default() };
        for (slot, (due, next)) in (self.first..).zip(self.due_now.iter_mut().zip(self.next)) {
            if *due == nothing {
                continue;
            }
            let record = &records[slot];
            let changes = step_tile(simd, self.rule, record, old, std::mem::take(due), is_odd, next);
            if changes == Default::default() {
                continue;
            }
            if record.is_at_seam {
                handover.at_seams.push(slot as Slot);
            }
            R::Tile::reach(
                changes,
                #[inline(always)]
                |direction, due| {
                    let neighbour = record.around[direction];
                    match self.due_next.get_mut((neighbour as usize).wrapping_sub(self.first)) {
                        Some(known) if neighbour != 0 => {
                            if *known == nothing && due != nothing {
                                handover.woken.push(neighbour);
                            }
                            *known |= due;
                        }
                        _ => handover.beyond.push((slot as Slot, direction as u8, due)),
                    }
                },
            );
        }
        handover
    }
}

/// Borrows the one of a pair at index `first`, and then the other.
#[inline(always)]
fn split<V>([even, odd]: &mut [Vec<V>; 2], first: usize) -> (&mut [V], &mut [V]) {
    if first == 0 { (even, odd) } else { (odd, even) }
}

#[inline(always)]
fn step_tile<S: Simd, R: TileRule>(
    simd: S,
    rule: &mut R,
    record: &TileRecord,
    old: &[R::Tile],
    due: <R::Tile as Tile>::Due,
    is_odd: bool,
    next: &mut R::Tile,
) -> <R::Tile as Tile>::Changes {
    // A tile that lies wholly beyond a joined edge holds only copies.
    if record.inside.is_some_and(|inside| inside.width == 0) {
        return Default::default();
    }
    // This is a plain loop because the compiler does not inline an array's `map` here.
    let mut around = [&old[0]; 9];
    for (tile, &slot) in around.iter_mut().zip(&record.around) {
        *tile = &old[slot as usize];
    }
    rule.step(simd, around, due, record.inside, is_odd, next)
}
