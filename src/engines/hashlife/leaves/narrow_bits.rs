//! Leaves of 16 × 16 cells, for two-state rules that must be looked up in a table.

use std::array::from_fn;
use std::sync::atomic::AtomicU64;

use fearless_simd::Level;

use super::leaf::{Leaf, LeafRule};
use crate::circuits::{NarrowSquare, RowCircuit};
use crate::life::{Quadtree, Rule};

/// A leaf of 16 × 16 cells, in which row *y* is lane *y* / 4 of vector *y* % 4, as in a [`NarrowSquare`].
#[derive(Clone, Copy, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(32))]
pub struct NarrowLeaf([[u16; 4]; 4]);

impl Leaf for NarrowLeaf {
    type Words = [AtomicU64; 4];

    const LEVEL: u8 = 4;

    #[inline(always)]
    fn from_rows(row: impl Fn(usize, usize) -> u64) -> Self {
        Self(from_fn(|vector| from_fn(|lane| row(0, 4 * lane + vector) as u16)))
    }

    #[inline(always)]
    fn row(&self, _: usize, y: usize) -> u64 {
        self.0[y % 4][y / 4].into()
    }

    fn middle_of(quarters: &[Self; 4]) -> Self {
        middle(&joined(quarters))
    }

    fn push_to(&self, tree: &mut Quadtree) {
        tree.push_square(&from_fn::<u32, 16, _>(|y| self.row(0, y) as u32));
    }
}

#[inline(always)]
fn joined(quarters: &[NarrowLeaf; 4]) -> NarrowSquare {
    let mut square = [[[[0; 2]; 4]; 2]; 4];
    for (vector, halves) in square.iter_mut().enumerate() {
        for (half, lanes) in halves.iter_mut().enumerate() {
            let [west, east] = [quarters[2 * half].0[vector], quarters[2 * half + 1].0[vector]];
            *lanes = [[west[0], east[0]], [west[1], east[1]], [west[2], east[2]], [west[3], east[3]]];
        }
    }
    NarrowSquare(bytemuck::cast(square))
}

#[inline(always)]
fn middle(square: &NarrowSquare) -> NarrowLeaf {
    NarrowLeaf(from_fn(|vector| from_fn(|lane| (square.0[vector][lane + 2] >> 8) as u16)))
}

#[derive(Clone)]
pub struct NarrowRule(RowCircuit);

impl LeafRule for NarrowRule {
    type Leaf = NarrowLeaf;

    fn of(rule: &Rule) -> Option<Self> {
        let Rule::Binary(rule) = rule else { return None };
        rule.counts().is_none().then(|| Self(RowCircuit::new(*rule)))
    }

    fn advance(&mut self, quarters: &[NarrowLeaf; 4], generations: usize, parity: usize) -> NarrowLeaf {
        let mut square = joined(quarters);
        square.advance(&self.0, parity..parity + generations, Level::new());
        middle(&square)
    }
}
