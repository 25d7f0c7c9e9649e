//! Leaves of 32 × 32 cells, for two-state rules that only count. Their circuits are so short that vectors of rows are
//! stepped faster than smaller nodes could be looked up.

use std::array::from_fn;

use super::leaf::{Leaf, LeafRule};
use crate::circuits::{RowCircuit, add_bits, next_life, with_simd};
use crate::life::{Binary, Quadtree, Rule};

/// A leaf of 32 × 32 cells. Row *y* is lane *y* / 8 of vector *y* % 8, so the rows above and below a vector's rows are
/// simply the vectors before and after it, except at the first and last vector.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(64))]
pub struct WideLeaf([[u32; 4]; 8]);

/// Four leaves together, as 64 rows of 64 cells, in which row *y* is lane *y* / 8 of vector *y* % 8.
type Square = [Lanes; 8];
type Lanes = [u64; 8];

impl Leaf for WideLeaf {
    const LEVEL: u8 = 5;

    #[inline(always)]
    fn from_rows(row: impl Fn(usize, usize) -> u64) -> Self {
        Self(from_fn(|vector| from_fn(|lane| row(0, 8 * lane + vector) as u32)))
    }

    #[inline(always)]
    fn row(&self, _: usize, y: usize) -> u64 {
        self.0[y % 8][y / 8].into()
    }

    fn middle_of(quarters: [&Self; 4]) -> Self {
        middle(&joined(quarters))
    }

    fn as_bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.0)
    }

    fn push_to(&self, tree: &mut Quadtree) {
        tree.push_square(from_fn(|y| self.row(0, y) as u32));
    }
}

#[inline(always)]
fn joined(quarters: [&WideLeaf; 4]) -> Square {
    let mut square = [[0; 8]; 8];
    for (vector, lanes) in square.iter_mut().enumerate() {
        for (lane, row) in lanes.iter_mut().enumerate() {
            let west = quarters[lane / 4 * 2].0[vector][lane % 4];
            let east = quarters[lane / 4 * 2 + 1].0[vector][lane % 4];
            *row = u64::from(west) | u64::from(east) << 32;
        }
    }
    square
}

#[inline(always)]
fn middle(square: &Square) -> WideLeaf {
    WideLeaf(from_fn(|vector| from_fn(|lane| (square[vector][lane + 2] >> 16) as u32)))
}

/// Steps squares of 64 × 64 with the widest instructions that the processor has.
#[derive(Clone)]
pub struct WideRule {
    /// The circuits for even and for odd generations. Life has none, because it has faster code of its own.
    circuits: Option<[RowCircuit<64>; 2]>,
}

impl LeafRule for WideRule {
    type Leaf = WideLeaf;

    fn of(rule: Rule) -> Option<Self> {
        let Rule::Binary(rule) = rule else { return None };
        rule.counts()?;
        let circuits = (rule != Binary::life()).then(|| rule.tables().map(|table| RowCircuit::new(&table)));
        Some(Self { circuits })
    }

    fn advance(&mut self, quarters: [&WideLeaf; 4], generations: usize, parity: usize) -> WideLeaf {
        match &mut self.circuits {
            None => with_simd(
                #[inline(always)]
                || {
                    let mut square = joined(quarters);
                    for _ in 0..generations {
                        step_life(&mut square);
                    }
                    middle(&square)
                },
            ),
            Some(circuits) => with_simd(
                #[inline(always)]
                || {
                    let square = joined(quarters);
                    let mut rows = [0; 66];
                    for y in 0..64 {
                        rows[y + 1] = square[y % 8][y / 8];
                    }
                    for generation in parity..parity + generations {
                        let mut west = rows;
                        let mut east = rows;
                        for y in 0..rows.len() {
                            west[y] <<= 1;
                            east[y] >>= 1;
                        }
                        let next = circuits[generation % 2].apply([&west, &rows, &east]);
                        rows[1..65].copy_from_slice(&next);
                    }
                    WideLeaf::from_rows(|_, y| rows[17 + y] >> 16)
                },
            ),
        }
    }
}

/// Steps a square under Life, leaving its outermost cells wrong. The loops are plain, so the compiler vectorises them.
#[inline(always)]
fn step_life(square: &mut Square) {
    // `ones` and `twos` hold the sum of each cell and its two neighbours in the row, with a vector more at each end.
    let mut ones: [Lanes; 10] = Default::default();
    let mut twos: [Lanes; 10] = Default::default();
    for (vector, lanes) in square.iter().enumerate() {
        for (lane, &row) in lanes.iter().enumerate() {
            (ones[vector + 1][lane], twos[vector + 1][lane]) = add_bits(row << 1, row, row >> 1);
        }
    }
    for lane in 0..8 {
        ones[0][lane] = ones[8][(lane + 7) % 8];
        twos[0][lane] = twos[8][(lane + 7) % 8];
        ones[9][lane] = ones[1][(lane + 1) % 8];
        twos[9][lane] = twos[1][(lane + 1) % 8];
    }
    for (vector, lanes) in square.iter_mut().enumerate() {
        for (lane, row) in lanes.iter_mut().enumerate() {
            let above = (ones[vector][lane], twos[vector][lane]);
            let below = (ones[vector + 2][lane], twos[vector + 2][lane]);
            *row = next_life(above, [*row << 1, *row, *row >> 1], below);
        }
    }
}
