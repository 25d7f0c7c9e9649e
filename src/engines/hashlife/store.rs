//! The nodes, each kept once, and the collection of those that are no longer needed.

use std::hash::BuildHasher;

use super::index::{Id, Index};
use super::leaves::Leaf;

/// A square of 2^level cells a side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Node {
    pub id: Id,
    pub level: u8,
}

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Branch {
    /// The north-west, north-east, south-west and south-east quarters.
    pub quarters: [Id; 4],
    /// The branch's middle after the step that `stamp` names. A stamp of 0 means that no future is known.
    pub future: Id,
    pub stamp: u8,
    level: u8,
    /// The state that most of the branch's live cells are in, once it has been counted.
    pub main_state: u8,
    /// The number of live cells, or 0 until the branch has been counted.
    pub population: u64,
}

pub struct Store<L> {
    pub leaves: Vec<L>,
    pub branches: Vec<Branch>,
    leaf_index: Index,
    branch_index: Index,
}

#[inline(always)]
fn hash_of(key: impl std::hash::Hash) -> u32 {
    (foldhash::fast::FixedState::default().hash_one(key) >> 32) as u32
}

#[inline(always)]
fn hash_of_leaf(leaf: &impl Leaf) -> u32 {
    hash_of(leaf.as_bytes())
}

#[inline(always)]
fn hash_of_branch([nw, ne, sw, se]: [Id; 4], level: u8) -> u32 {
    hash_of((nw, ne, sw, se)).wrapping_add(level.into())
}

impl<L: Leaf> Store<L> {
    pub fn new() -> Self {
        let [leaf_index, branch_index] = [0; 2].map(Index::for_nodes);
        Self { leaves: vec![L::default()], branches: vec![Branch::default()], leaf_index, branch_index }
    }

    pub fn bytes(&self) -> u64 {
        bytes_of::<L>(self.leaves.len(), self.branches.len())
    }

    pub fn leaf(&mut self, leaf: &L) -> Id {
        if *leaf == L::default() {
            return 0;
        }
        let new = self.leaves.len() as Id;
        let id = self.leaf_index.find_or_add(hash_of_leaf(leaf), |id| self.leaves[id as usize] == *leaf, new);
        if id == new {
            self.leaves.push(*leaf);
        }
        id
    }

    #[inline]
    pub fn join(&mut self, level: u8, quarters: [Id; 4]) -> Id {
        self.join_each(level, [quarters])[0]
    }

    /// Finds or adds several branches. Waiting for memory takes nearly all the time, so all the loads start first.
    #[inline(always)]
    pub fn join_each<const N: usize>(&mut self, level: u8, squares: [[Id; 4]; N]) -> [Id; N] {
        let mut hashes: [u32; N] = [0; N];
        let mut ids: [Id; N] = [0; N];
        let mut levels: [u8; N] = [0; N];
        for at in 0..N {
            hashes[at] = hash_of_branch(squares[at], level);
            ids[at] = self.branch_index.guess(hashes[at]);
            levels[at] = self.branches[ids[at] as usize].level;
        }
        for (at, quarters) in squares.into_iter().enumerate() {
            if levels[at] == level && self.quarters(ids[at]) == quarters {
                continue;
            }
            ids[at] = if quarters == [0; 4] { 0 } else { self.find_or_add(hashes[at], level, quarters) };
        }
        ids
    }

    #[inline(always)]
    fn find_or_add(&mut self, hash: u32, level: u8, quarters: [Id; 4]) -> Id {
        let new = self.branches.len() as Id;
        let is_it =
            |id: Id| (self.branches[id as usize].quarters, self.branches[id as usize].level) == (quarters, level);
        let id = self.branch_index.find_or_add(hash, is_it, new);
        if id == new {
            self.branches.push(Branch { quarters, level, ..Branch::default() });
        }
        id
    }

    pub fn quarters(&self, id: Id) -> [Id; 4] {
        self.branches[id as usize].quarters
    }

    pub fn leaves_of(&self, quarters: [Id; 4]) -> [&L; 4] {
        quarters.map(|leaf| &self.leaves[leaf as usize])
    }

    /// For each square of four nodes of `level`, returns the node of that level that lies in its middle.
    #[inline(always)]
    pub fn middles<const N: usize>(&mut self, level: u8, squares: [[Id; 4]; N]) -> [Id; N] {
        if level == L::LEVEL {
            return squares
                .map(|leaves| if leaves == [0; 4] { 0 } else { self.leaf(&L::middle_of(self.leaves_of(leaves))) });
        }
        let inner = |[nw, ne, sw, se]: [Id; 4]| {
            [self.quarters(nw)[3], self.quarters(ne)[2], self.quarters(sw)[1], self.quarters(se)[0]]
        };
        self.join_each(level, squares.map(inner))
    }

    /// Drops the nodes that `root` does not need, so as to leave at most `most` bytes in use. It keeps the futures of
    /// all the kept nodes if those fit, or else the futures of the `held` nodes, or else no futures.
    pub fn collect(&mut self, root: &mut Node, held: &mut Vec<Id>, most: u64) {
        let mut marks = Marks::default();
        for attempt in 0..3 {
            if attempt == 2 {
                held.clear();
            }
            marks = Marks {
                places: [vec![0; self.leaves.len()], vec![0; self.branches.len()]],
                counts: [1; 2],
                follows_futures: attempt == 0,
            };
            for &id in held.iter() {
                let Branch { future, level, .. } = self.branches[id as usize];
                marks.mark(self, Node { id, level });
                marks.mark(self, Node { id: future, level: level.saturating_sub(1) });
            }
            marks.mark(self, *root);
            if bytes_of::<L>(marks.counts[0], marks.counts[1]) <= most {
                break;
            }
        }
        self.compact(&mut marks.places);
        for id in held.iter_mut().chain([&mut root.id]) {
            *id = marks.places[1][*id as usize];
        }
    }

    /// Moves the marked nodes down, and turns the marks into their new places.
    fn compact(&mut self, places: &mut [Vec<Id>; 2]) {
        for marks in places.iter_mut() {
            for (mark, place) in marks.iter_mut().filter(|mark| **mark != 0).zip(1..) {
                *mark = place;
            }
        }
        let [mut leaves, mut branches] =
            [0, 1].map(|arena| places[arena].iter().enumerate().map(|(old, &new)| old == 0 || new != 0));
        self.leaves.retain(|_| leaves.next() == Some(true));
        self.branches.retain(|_| branches.next() == Some(true));
        [self.leaf_index, self.branch_index] = [0; 2].map(Index::for_nodes);
        self.leaves.shrink_to_fit();
        self.branches.shrink_to_fit();
        [self.leaf_index, self.branch_index] = [self.leaves.len(), self.branches.len()].map(Index::for_nodes);
        for (id, leaf) in (0..).zip(&self.leaves).skip(1) {
            self.leaf_index.add(hash_of_leaf(leaf), id);
        }
        for (id, branch) in (0..).zip(&mut self.branches).skip(1) {
            let below: &[Id] = &places[usize::from(branch.level > L::LEVEL + 1)];
            branch.quarters = branch.quarters.map(|quarter| below[quarter as usize]);
            (branch.future, branch.stamp) = match below[branch.future as usize] {
                0 if branch.future != 0 => (0, 0),
                future => (future, branch.stamp),
            };
            self.branch_index.add(hash_of_branch(branch.quarters, branch.level), id);
        }
    }

    /// Forgets every known future, as a change of rule requires.
    pub fn forget_futures(&mut self) {
        for branch in self.branches.iter_mut() {
            branch.future = 0;
            branch.stamp = 0;
        }
    }
}

fn bytes_of<L>(leaves: usize, branches: usize) -> u64 {
    (leaves * size_of::<L>() + branches * size_of::<Branch>()) as u64 + (leaves + branches) as u64 * Index::NODE_BYTES
}

/// The nodes that a collection keeps. Each pair has the leaves first, and then the branches.
#[derive(Default)]
struct Marks {
    places: [Vec<Id>; 2],
    counts: [usize; 2],
    follows_futures: bool,
}

impl Marks {
    fn mark<L: Leaf>(&mut self, store: &Store<L>, Node { id, level }: Node) {
        let arena = usize::from(level > L::LEVEL);
        if id == 0 || std::mem::replace(&mut self.places[arena][id as usize], 1) == 1 {
            return;
        }
        self.counts[arena] += 1;
        if level > L::LEVEL {
            let Branch { quarters, future, .. } = store.branches[id as usize];
            let below = quarters.into_iter().chain(self.follows_futures.then_some(future));
            for id in below {
                self.mark(store, Node { id, level: level - 1 });
            }
        }
    }
}
