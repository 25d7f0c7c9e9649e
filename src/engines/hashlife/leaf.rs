//! The smallest nodes, and how four of them are stepped by brute force.

use std::array::from_fn;

use crate::circuits::RowCircuit;
use crate::life::{Binary, Patch};

pub const LEAF_LEVEL: u8 = 5;

/// 32 × 32 cells. Row *y* is lane *y* / 8 of vector *y* % 8, so that the rows above and below a
/// vector's are, but for the first and the last, just the vectors before and after it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(64))]
pub struct Leaf(pub [[u32; 4]; 8]);

/// 64 × 64 cells, laid out in the same way.
type Square = [Lanes; 8];
type Lanes = [u64; 8];

impl Leaf {
    pub fn from_rows(row: impl Fn(usize) -> u32) -> Self {
        Self(from_fn(|vector: usize| from_fn(|lane: usize| row(8 * lane + vector))))
    }

    pub fn rows(&self) -> [u32; 32] {
        from_fn(|y: usize| self.0[y % 8][y / 8])
    }

    pub fn population(&self) -> u64 {
        self.0.as_flattened().iter().map(|row: &u32| u64::from(row.count_ones())).sum()
    }

    pub fn quarters_of(patch: &Patch) -> [Self; 4] {
        from_fn(|quarter: usize| Self::from_rows(|y: usize| (patch[quarter / 2 * 32 + y] >> (quarter % 2 * 32)) as u32))
    }

    pub fn patch_of(quarters: [&Self; 4]) -> Patch {
        let square: Square = joined(quarters);
        from_fn(|y: usize| square[y % 8][y / 8])
    }

    pub fn middle_of(quarters: [&Self; 4]) -> Self {
        middle(&joined(quarters))
    }
}

#[inline(always)]
fn joined(quarters: [&Leaf; 4]) -> Square {
    let mut square: Square = [[0; 8]; 8];
    for (vector, lanes) in square.iter_mut().enumerate() {
        for (lane, row) in lanes.iter_mut().enumerate() {
            let [west, east]: [u32; 2] =
                [quarters[lane / 4 * 2].0[vector][lane % 4], quarters[lane / 4 * 2 + 1].0[vector][lane % 4]];
            *row = u64::from(west) | u64::from(east) << 32;
        }
    }
    square
}

#[inline(always)]
fn middle(square: &Square) -> Leaf {
    Leaf(from_fn(|vector: usize| from_fn(|lane: usize| (square[vector][lane + 2] >> 16) as u32)))
}

/// Steps squares of 64 × 64 with the widest instructions that the processor has.
#[derive(Clone)]
pub struct LeafStepper {
    processor: pulp::Arch,
    /// For even and odd generations. Life has a faster way.
    circuits: Option<[RowCircuit; 2]>,
}

impl LeafStepper {
    pub fn new(rule: Binary) -> Self {
        let circuits = (rule != Binary::life()).then(|| rule.tables().map(|table| RowCircuit::new(&table)));
        Self { processor: pulp::Arch::new(), circuits }
    }

    /// The middle of four leaves, up to 16 generations after one that is even (0) or odd (1).
    pub fn advance(&mut self, quarters: [&Leaf; 4], generations: usize, parity: usize) -> Leaf {
        match &mut self.circuits {
            None => self.processor.dispatch(
                #[inline(always)]
                || {
                    let mut square: Square = joined(quarters);
                    for _ in 0..generations {
                        step_life(&mut square);
                    }
                    middle(&square)
                },
            ),
            Some(circuits) => self.processor.dispatch(
                #[inline(always)]
                || {
                    let mut rows: [u64; 66] = [0; 66];
                    rows[1..65].copy_from_slice(&Leaf::patch_of(quarters));
                    for generation in parity..parity + generations {
                        let next: Patch =
                            circuits[generation % 2].apply(|y: usize| [rows[y] << 1, rows[y], rows[y] >> 1]);
                        rows[1..65].copy_from_slice(&next);
                    }
                    Leaf::from_rows(|y: usize| (rows[17 + y] >> 16) as u32)
                },
            ),
        }
    }
}

/// The outermost cells come out wrong. Plain loops, since those are what the compiler makes vectors of.
#[inline(always)]
fn step_life(square: &mut Square) {
    // The sum of each cell and its two neighbours in the row, with a vector more at each end.
    let (mut ones, mut twos): ([Lanes; 10], [Lanes; 10]) = Default::default();
    for (vector, lanes) in square.iter().enumerate() {
        for (lane, &row) in lanes.iter().enumerate() {
            (ones[vector + 1][lane], twos[vector + 1][lane]) = add(row << 1, row, row >> 1);
        }
    }
    for lane in 0..8 {
        (ones[0][lane], twos[0][lane]) = (ones[8][(lane + 7) % 8], twos[8][(lane + 7) % 8]);
        (ones[9][lane], twos[9][lane]) = (ones[1][(lane + 1) % 8], twos[1][(lane + 1) % 8]);
    }
    for (vector, lanes) in square.iter_mut().enumerate() {
        for (lane, row) in lanes.iter_mut().enumerate() {
            let (west, east): (u64, u64) = (*row << 1, *row >> 1);
            let (odd, carry): (u64, u64) = add(ones[vector][lane], west ^ east, ones[vector + 2][lane]);
            let (two, four): (u64, u64) = add(twos[vector][lane], west & east, twos[vector + 2][lane]);
            *row = (two ^ carry) & !four & (odd | *row);
        }
    }
}

/// The two binary digits of a sum of three bits.
#[inline(always)]
fn add(a: u64, b: u64, c: u64) -> (u64, u64) {
    (a ^ b ^ c, a & b | (a ^ b) & c)
}
