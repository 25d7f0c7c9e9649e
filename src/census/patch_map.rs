//! Cells as patches in a hash table, from which clusters can be taken.

use foldhash::HashMap;

use crate::life::{Patch, Point};

#[derive(Clone, Default)]
pub struct PatchMap {
    places: HashMap<Point, usize>,
    patches: Vec<(Point, Patch)>,
}

impl PatchMap {
    pub fn of<'a>(patches: impl Iterator<Item = (Point, &'a Patch)>) -> Self {
        let mut map = Self::default();
        map.places.reserve(patches.size_hint().0);
        map.patches.reserve(patches.size_hint().0);
        for (corner, patch) in patches.filter(|(_, patch)| **patch != [0; 64]) {
            map.places.insert(corner, map.patches.len());
            map.patches.push((corner, *patch));
        }
        map
    }

    /// Brings the cells of a patch to life.
    #[inline(always)]
    pub fn add(&mut self, corner: Point, patch: &Patch) {
        for (row, new) in self.patch_mut(corner).iter_mut().zip(patch) {
            *row |= new;
        }
    }

    pub fn insert(&mut self, at: Point) {
        self.patch_mut(corner_of(at))[(at.y & 63) as usize] |= 1 << (at.x & 63);
    }

    #[inline(always)]
    fn patch_mut(&mut self, corner: Point) -> &mut Patch {
        let place = *self.places.entry(corner).or_insert(self.patches.len());
        if place == self.patches.len() {
            self.patches.push((corner, [0; 64]));
        }
        &mut self.patches[place].1
    }

    /// Each patch with its corner, in the order in which they were added.
    pub fn patches(&self) -> impl ExactSizeIterator<Item = (Point, &Patch)> {
        self.patches.iter().map(|(corner, patch)| (*corner, patch))
    }

    #[inline]
    pub fn patch_at(&self, corner: Point) -> Option<&Patch> {
        self.places.get(&corner).map(|&place| &self.patches[place].1)
    }

    /// The 64-cell row of a patch that holds the cell `at`.
    fn word_at(&self, at: Point) -> u64 {
        self.patch_at(corner_of(at)).map_or(0, |patch| patch[(at.y & 63) as usize])
    }

    pub fn contains(&self, at: Point) -> bool {
        self.word_at(at) >> (at.x & 63) & 1 == 1
    }

    /// Removes the cluster that holds `seed`, and gives those of its cells that are `live`. Two cells are in one cluster
    /// if they share a neighbour.
    pub fn take_cluster(&mut self, seed: Point, live: &Self) -> Vec<Point> {
        let widened = |cells: u64| cells << 2 | cells << 1 | cells | cells >> 1 | cells >> 2;
        let mut cluster = Vec::new();
        let mut waiting: Vec<(Point, u64)> = vec![(Point::new(seed.x & !63, seed.y), 1 << (seed.x & 63))];
        while let Some((start, reached)) = waiting.pop() {
            let Some(&place) = self.places.get(&corner_of(start)) else { continue };
            let row = &mut self.patches[place].1[(start.y & 63) as usize];
            let mut found = *row & reached;
            if found == 0 {
                continue;
            }
            while widened(found) & *row != found {
                found = widened(found) & *row;
            }
            *row &= !found;
            let mut alive = found & live.word_at(start);
            while alive != 0 {
                cluster.push(start + Point::new(alive.trailing_zeros().into(), 0));
                alive &= alive - 1;
            }
            for (x, near) in [(-64, found << 62 | found << 63), (0, widened(found)), (64, found >> 62 | found >> 63)] {
                if near != 0 {
                    waiting.extend((-2..=2).map(|y| (start + Point::new(x, y), near)));
                }
            }
        }
        cluster
    }
}

fn corner_of(at: Point) -> Point {
    Point::new(at.x & !63, at.y & !63)
}
