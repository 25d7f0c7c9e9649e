//! Leaves with a byte for each cell, for the rules with more than two states and for rule files.

use std::array::from_fn;
use std::sync::atomic::AtomicU64;

use super::leaf::{Leaf, LeafRule};
use crate::engines::cpu::{CellRule, SHEET_SIDE, Sheet, with_neighbours};
use crate::life::{MOST_PLANES, Quadtree, Rule, commonest_state, digits_of, live_in, low_bits, states_from};

const LEVEL: u8 = 3;
const SIDE: usize = 1 << LEVEL;

#[derive(Clone, Copy, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct ByteLeaf([[u8; SIDE]; SIDE]);

impl Leaf for ByteLeaf {
    type Words = [AtomicU64; 8];

    const LEVEL: u8 = LEVEL;
    const PLANES: usize = MOST_PLANES;

    fn from_rows(row: impl Fn(usize, usize) -> u64) -> Self {
        Self(from_fn(|y| states_from(|plane| row(plane, y) & low_bits(SIDE as i64))))
    }

    fn row(&self, plane: usize, y: usize) -> u64 {
        digits_of(&self.0[y], plane)
    }

    fn middle_of(quarters: &[Self; 4]) -> Self {
        let cell = |x: usize, y: usize| quarters[y / SIDE * 2 + x / SIDE].0[y % SIDE][x % SIDE];
        Self(from_fn(|y| from_fn(|x| cell(x + SIDE / 2, y + SIDE / 2))))
    }

    fn push_to(&self, tree: &mut Quadtree) {
        tree.push_bytes(self.0.as_flattened());
    }

    fn live_row(&self, y: usize) -> u64 {
        live_in(&self.0[y])
    }

    fn main_state(&self) -> u8 {
        commonest_state(self.0.as_flattened().iter().map(|&state| (state, 1)))
    }
}

#[derive(Clone)]
pub struct ByteLeafRule {
    rule: CellRule,
    /// The generation that is being read, and the one that is being written.
    sheets: [Box<Sheet>; 2],
}

impl LeafRule for ByteLeafRule {
    type Leaf = ByteLeaf;

    fn of(rule: &Rule) -> Option<Self> {
        Some(Self { rule: CellRule::of(rule)?, sheets: from_fn(|_| Box::new([0; _])) })
    }

    fn advance(&mut self, quarters: &[ByteLeaf; 4], generations: usize, _: usize) -> ByteLeaf {
        // At first any live cell may change. After that, only a cell next to a change can.
        let mut changed = [0; 2 * SIDE];
        for (y, row) in self.sheets[0].chunks_exact_mut(SHEET_SIDE).take(2 * SIDE).enumerate() {
            row[..SIDE].copy_from_slice(&quarters[y / SIDE * 2].0[y % SIDE]);
            row[SIDE..2 * SIDE].copy_from_slice(&quarters[y / SIDE * 2 + 1].0[y % SIDE]);
            changed[y] = live_in(&row[..2 * SIDE]) as u32;
        }
        for generation in 0..generations {
            // Only the cells that can still reach the middle are stepped.
            let margin = SIDE / 2 + 1 + generation - generations;
            let columns = (low_bits(2 * (SIDE - margin) as i64) << margin) as u32;
            let mut due = with_neighbours(&std::mem::take(&mut changed)).map(|row| row & columns);
            due[..margin].fill(0);
            let [now, next] = &mut self.sheets;
            next[..2 * SIDE * SHEET_SIDE].copy_from_slice(&now[..2 * SIDE * SHEET_SIDE]);
            self.rule.step(now, &due[..2 * SIDE - margin], |x, y, state| {
                let cell = &mut next[(y * SHEET_SIDE + x) % size_of::<Sheet>()];
                changed[y % (2 * SIDE)] |= u32::from(*cell != state) << x;
                *cell = state;
            });
            self.sheets.swap(0, 1);
        }
        ByteLeaf(from_fn(|y| from_fn(|x| self.sheets[0][(y + SIDE / 2) * SHEET_SIDE + x + SIDE / 2])))
    }
}
