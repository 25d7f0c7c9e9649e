//! Finds nodes by their contents, and adds those that are new.

use super::arena::{Claim, Id};
use super::leaves::Leaf;
use super::store::{Branch, Store, hash_of_branch, hash_of_leaf};

/// One thread's way to add nodes. Its methods return `None` once an arena is full, and the store must then grow.
pub struct Writer<'a, L: Leaf> {
    pub store: &'a Store<L>,
    leaves: Claim,
    branches: Claim,
}

impl<'a, L: Leaf> Writer<'a, L> {
    /// A writer that `is_alone` must be the store's only one.
    pub fn new(store: &'a Store<L>, is_alone: bool) -> Self {
        Self { store, leaves: Claim::new(is_alone), branches: Claim::new(is_alone) }
    }

    pub fn leaf(&mut self, leaf: &L) -> Option<Id> {
        if *leaf == L::default() {
            return Some(0);
        }
        let hash = hash_of_leaf(leaf);
        self.store.leaves.find_or_add(hash, &mut self.leaves, |known| known.holds(leaf), |blank| blank.store(leaf))
    }

    #[inline]
    pub fn join(&mut self, level: u8, quarters: [Id; 4]) -> Option<Id> {
        self.join_each(level, [quarters]).map(|[id]| id)
    }

    /// Finds or adds several branches. Waiting for memory takes nearly all the time, so all the loads start first.
    #[inline(always)]
    pub fn join_each<const N: usize>(&mut self, level: u8, squares: [[Id; 4]; N]) -> Option<[Id; N]> {
        let branches = &self.store.branches;
        let mut hashes: [u32; N] = [0; N];
        let mut ids: [Id; N] = [0; N];
        let mut levels: [u8; N] = [0; N];
        for at in 0..N {
            hashes[at] = hash_of_branch(squares[at], level);
            ids[at] = branches.guess(hashes[at]);
            levels[at] = branches.get(ids[at]).level();
        }
        for (at, quarters) in squares.into_iter().enumerate() {
            if levels[at] == level && branches.get(ids[at]).quarters() == quarters {
                continue;
            }
            let is_it = |known: &Branch| known.quarters() == quarters && known.level() == level;
            let write = |blank: &Branch| blank.set_contents(level, quarters);
            ids[at] = if quarters == [0; 4] {
                0
            } else {
                branches.find_or_add(hashes[at], &mut self.branches, is_it, write)?
            };
        }
        Some(ids)
    }

    /// For each square of four nodes of `level`, returns the node of that level that lies in its middle.
    #[inline(always)]
    pub fn middles<const N: usize>(&mut self, level: u8, squares: [[Id; 4]; N]) -> Option<[Id; N]> {
        let store = self.store;
        if level == L::LEVEL {
            let mut ids: [Id; N] = [0; N];
            for (id, leaves) in ids.iter_mut().zip(squares).filter(|(_, leaves)| *leaves != [0; 4]) {
                *id = self.leaf(&L::middle_of(&store.leaves_of(leaves)))?;
            }
            return Some(ids);
        }
        let inner = |[nw, ne, sw, se]: [Id; 4]| {
            [store.quarters(nw)[3], store.quarters(ne)[2], store.quarters(sw)[1], store.quarters(se)[0]]
        };
        self.join_each(level, squares.map(inner))
    }
}

impl<L: Leaf> Store<L> {
    pub fn leaf(&mut self, leaf: &L) -> Id {
        self.with_room(|writer| writer.leaf(leaf))
    }

    pub fn join(&mut self, level: u8, quarters: [Id; 4]) -> Id {
        self.with_room(|writer| writer.join(level, quarters))
    }

    /// Returns the node of `level` that lies in the middle of four.
    pub fn middle(&mut self, level: u8, square: [Id; 4]) -> Id {
        self.with_room(|writer| writer.middles(level, [square]))[0]
    }

    fn with_room<T>(&mut self, add: impl Fn(&mut Writer<'_, L>) -> Option<T>) -> T {
        loop {
            if let Some(added) = add(&mut Writer::new(self, true)) {
                return added;
            }
            self.grow_if_full();
        }
    }
}
