//! The nodes of the tree. Their fields are atomic, so that several threads can work on them at once.

use std::hash::BuildHasher;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU32, AtomicU64};

use super::arena::{Arena, Id};
use super::leaves::Leaf;
use crate::platform::Threads;

/// A square of 2^level cells a side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Node {
    pub id: Id,
    pub level: u8,
}

#[derive(Default)]
#[repr(align(32))]
pub struct Branch {
    quarters: [AtomicU32; 4],
    /// The branch's middle after the step that `stamp` names. A stamp of 0 means that no future is known.
    future: AtomicU32,
    stamp: AtomicU8,
    level: AtomicU8,
    /// Whether some thread is working out the future. This is only a hint to the others to do something else first.
    pub is_busy: AtomicBool,
    main_state: AtomicU8,
    /// The number of live cells, or 0 until the branch has been counted.
    population: AtomicU64,
}

impl Branch {
    /// The north-west, north-east, south-west and south-east quarters.
    #[inline(always)]
    pub fn quarters(&self) -> [Id; 4] {
        let [nw, ne, sw, se] = &self.quarters;
        [nw.load(Relaxed), ne.load(Relaxed), sw.load(Relaxed), se.load(Relaxed)]
    }

    #[inline(always)]
    pub fn level(&self) -> u8 {
        self.level.load(Relaxed)
    }

    #[inline(always)]
    pub fn set_contents(&self, level: u8, quarters: [Id; 4]) {
        self.level.store(level, Relaxed);
        for (place, quarter) in self.quarters.iter().zip(quarters) {
            place.store(quarter, Relaxed);
        }
    }

    /// Returns the stamp of the known future, and that future.
    #[inline(always)]
    pub fn future(&self) -> (u8, Id) {
        (self.stamp.load(Acquire), self.future.load(Relaxed))
    }

    /// Threads that run at once all take the same step, so they can only write the same values.
    #[inline(always)]
    pub fn set_future(&self, stamp: u8, future: Id) {
        self.future.store(future, Relaxed);
        self.stamp.store(stamp, Release);
    }

    /// Returns the number of live cells and the state that most of them are in, once the branch has been counted.
    pub fn count(&self) -> Option<(u64, u8)> {
        Some((self.population.load(Relaxed), self.main_state.load(Relaxed))).filter(|&(population, _)| population > 0)
    }

    pub fn set_count(&self, population: u64, main_state: u8) {
        self.population.store(population, Relaxed);
        self.main_state.store(main_state, Relaxed);
    }
}

/// A leaf as atomic words.
#[derive(Default)]
pub struct StoredLeaf<L: Leaf> {
    words: L::Words,
    _aligned_as: [L; 0],
}

impl<L: Leaf> StoredLeaf<L> {
    #[inline(always)]
    pub fn load(&self) -> L {
        let mut leaf = L::default();
        for (word, stored) in
            bytemuck::cast_slice_mut(std::slice::from_mut(&mut leaf)).iter_mut().zip(self.words.as_ref())
        {
            *word = stored.load(Relaxed);
        }
        leaf
    }

    #[inline(always)]
    pub fn holds(&self, leaf: &L) -> bool {
        words_of(leaf).iter().zip(self.words.as_ref()).fold(0, |any, (word, stored)| any | word ^ stored.load(Relaxed))
            == 0
    }

    #[inline(always)]
    pub fn store(&self, leaf: &L) {
        for (&word, stored) in words_of(leaf).iter().zip(self.words.as_ref()) {
            stored.store(word, Relaxed);
        }
    }
}

#[inline(always)]
fn words_of(leaf: &impl Leaf) -> &[u64] {
    bytemuck::cast_slice(std::slice::from_ref(leaf))
}

#[inline(always)]
fn hash_of(key: impl std::hash::Hash) -> u32 {
    (foldhash::fast::FixedState::default().hash_one(key) >> 32) as u32
}

#[inline(always)]
pub fn hash_of_leaf(leaf: &impl Leaf) -> u32 {
    hash_of(bytemuck::bytes_of(leaf))
}

#[inline(always)]
pub fn hash_of_branch([nw, ne, sw, se]: [Id; 4], level: u8) -> u32 {
    hash_of((nw, ne, sw, se)).wrapping_add(level.into())
}

pub struct Store<L: Leaf> {
    pub leaves: Arena<StoredLeaf<L>>,
    pub branches: Arena<Branch>,
    pub threads: Threads,
}

impl<L: Leaf> Store<L> {
    pub fn new(threads: Threads) -> Self {
        Self { leaves: Arena::new(), branches: Arena::new(), threads }
    }

    #[inline(always)]
    pub fn bytes(&self) -> u64 {
        Self::bytes_of(self.leaves.count(), self.branches.count())
    }

    #[inline(always)]
    pub fn bytes_of(leaves: usize, branches: usize) -> u64 {
        leaves as u64 * Arena::<StoredLeaf<L>>::NODE_BYTES + branches as u64 * Arena::<Branch>::NODE_BYTES
    }

    #[inline(always)]
    pub fn leaf_at(&self, id: Id) -> L {
        self.leaves.get(id).load()
    }

    #[inline(always)]
    pub fn leaves_of(&self, [nw, ne, sw, se]: [Id; 4]) -> [L; 4] {
        [self.leaf_at(nw), self.leaf_at(ne), self.leaf_at(sw), self.leaf_at(se)]
    }

    #[inline(always)]
    pub fn quarters(&self, id: Id) -> [Id; 4] {
        self.branches.get(id).quarters()
    }

    #[inline(always)]
    pub fn quarters_of(&self, [nw, ne, sw, se]: [Id; 4]) -> [[Id; 4]; 4] {
        [self.quarters(nw), self.quarters(ne), self.quarters(sw), self.quarters(se)]
    }

    /// Grows each arena that is full, and says whether one was.
    pub fn grow_if_full(&mut self) -> bool {
        let are_full = [self.leaves.is_full(), self.branches.is_full()];
        if are_full[0] {
            self.leaves.grow(&self.threads);
        }
        if are_full[1] {
            self.branches.grow(&self.threads);
        }
        are_full.contains(&true)
    }

    /// Forgets every known future, as a change of rule requires.
    pub fn forget_futures(&mut self) {
        for branch in self.branches.nodes() {
            branch.set_future(0, 0);
        }
    }
}
