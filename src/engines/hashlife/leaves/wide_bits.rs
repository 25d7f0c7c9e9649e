//! Leaves of 32 × 32 cells, for two-state rules that only count. Their circuits are so short that vectors of rows are
//! stepped faster than smaller nodes could be looked up.

use std::array::from_fn;
use std::sync::atomic::AtomicU64;

use fearless_simd::Level;

use super::leaf::{Leaf, LeafRule};
use crate::circuits::{RowCircuit, WideSquare};
use crate::life::{Quadtree, Rule};

/// A leaf of 32 × 32 cells, in which row *y* is lane *y* / 8 of vector *y* % 8, as in a [`WideSquare`].
#[derive(Clone, Copy, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct WideLeaf([[u32; 4]; 8]);

impl Leaf for WideLeaf {
    type Words = [AtomicU64; 16];

    const LEVEL: u8 = 5;

    #[inline(always)]
    fn from_rows(row: impl Fn(usize, usize) -> u64) -> Self {
        Self(from_fn(|vector| from_fn(|lane| row(0, 8 * lane + vector) as u32)))
    }

    #[inline(always)]
    fn row(&self, _: usize, y: usize) -> u64 {
        self.0[y % 8][y / 8].into()
    }

    fn middle_of(quarters: &[Self; 4]) -> Self {
        middle(&joined(quarters))
    }

    fn push_to(&self, tree: &mut Quadtree) {
        tree.push_square(&from_fn::<u32, 32, _>(|y| self.row(0, y) as u32));
    }
}

#[inline(always)]
fn joined(quarters: &[WideLeaf; 4]) -> WideSquare {
    let mut square = [[[[0; 2]; 4]; 2]; 8];
    for (vector, halves) in square.iter_mut().enumerate() {
        for (half, lanes) in halves.iter_mut().enumerate() {
            let [west, east] = [quarters[2 * half].0[vector], quarters[2 * half + 1].0[vector]];
            *lanes = [[west[0], east[0]], [west[1], east[1]], [west[2], east[2]], [west[3], east[3]]];
        }
    }
    WideSquare(bytemuck::cast(square))
}

#[inline(always)]
fn middle(square: &WideSquare) -> WideLeaf {
    WideLeaf(from_fn(|vector| from_fn(|lane| (square.0[vector][lane + 2] >> 16) as u32)))
}

#[derive(Clone)]
pub struct WideRule(RowCircuit);

impl LeafRule for WideRule {
    type Leaf = WideLeaf;

    fn of(rule: &Rule) -> Option<Self> {
        let Rule::Binary(rule) = rule else { return None };
        rule.counts().map(|_| Self(RowCircuit::new(*rule)))
    }

    fn advance(&mut self, quarters: &[WideLeaf; 4], generations: usize, parity: usize) -> WideLeaf {
        let mut square = joined(quarters);
        square.advance(&self.0, parity..parity + generations, Level::new());
        middle(&square)
    }
}
