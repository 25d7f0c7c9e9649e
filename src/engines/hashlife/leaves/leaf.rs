//! What HashLife needs of its leaves.

use std::sync::atomic::AtomicU64;

use crate::life::{Quadtree, Rule};

pub trait Leaf: bytemuck::Pod + Default + PartialEq + Send + Sync {
    /// As many atomic words as a leaf fills.
    type Words: AsRef<[AtomicU64]> + Default + Send + Sync;

    /// A leaf has 2^LEVEL cells a side, and is smaller than a patch.
    const LEVEL: u8;
    const SIDE: usize = 1 << Self::LEVEL;
    const PLANES: usize = 1;

    /// Builds a leaf from `row(plane, y)`, and ignores any bits beyond the leaf's width.
    fn from_rows(row: impl Fn(usize, usize) -> u64) -> Self;

    /// One binary digit of a row's states, with the leftmost cell in the lowest bit.
    fn row(&self, plane: usize, y: usize) -> u64;

    /// The leaf that lies in the middle of four.
    fn middle_of(quarters: &[Self; 4]) -> Self;

    fn push_to(&self, tree: &mut Quadtree);

    fn live_row(&self, y: usize) -> u64 {
        self.row(0, y)
    }

    fn population(&self) -> u64 {
        (0..Self::SIDE).map(|y| u64::from(self.live_row(y).count_ones())).sum()
    }

    /// The state that most of the leaf's live cells are in.
    fn main_state(&self) -> u8 {
        1
    }
}

pub trait LeafRule: Clone + Send + 'static {
    type Leaf: Leaf;

    /// Prepares a rule for stepping, or returns `None` if these leaves do not suit it.
    fn of(rule: &Rule) -> Option<Self>;

    /// Returns the middle of four leaves after up to half a leaf's side of generations. `parity` is 1 for an odd start.
    fn advance(&mut self, quarters: &[Self::Leaf; 4], generations: usize, parity: usize) -> Self::Leaf;
}
