//! Tiles of 64 × 64 cells with two states, which are stepped four rows at a time.

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::bit_changes::{BitChanges, windows};
use super::seams::Strip;
use super::tile::{MIDDLE, Tile, TileRule, row_within};
use crate::circuits::{Row, RowCircuit, RowRule};
use crate::life::{Binary, PATCH_SIDE, Patch, Rect, Rule};

impl Tile for Patch {
    const SIDE: usize = PATCH_SIDE as usize;
    const PLANES: usize = 1;
    const EMPTY: Self = [0; Self::SIDE];

    /// Each row that must be stepped has a bit.
    type Due = u64;
    type Changes = BitChanges;

    fn copy_strips(&mut self, source: &Self, strips: &[Strip]) -> BitChanges {
        let mut changes = BitChanges::default();
        for &Strip { from: [from_x, from_y], to: [x, y], length } in strips {
            let row = &mut self[usize::from(y)];
            let differences = ((source[usize::from(from_y)] >> from_x ^ *row >> x) & u64::MAX >> (64 - length)) << x;
            *row ^= differences;
            changes.note(y.into(), differences);
        }
        changes
    }

    fn row(&self, _: usize, y: usize) -> u64 {
        self[y]
    }

    fn live_row(&self, y: usize) -> u64 {
        self[y]
    }

    fn from_rows(row: impl Fn(usize, usize) -> u64) -> Self {
        std::array::from_fn(|y| row(0, y))
    }

    fn changes_from(&self, other: &Self) -> BitChanges {
        let mut changes = BitChanges::default();
        for (y, (ours, theirs)) in self.iter().zip(other).enumerate() {
            changes.note(y, ours ^ theirs);
        }
        changes
    }

    #[inline(always)]
    fn reach(changes: BitChanges, wake: impl FnMut(usize, u64)) {
        changes.reach(wake);
    }
}

#[derive(Clone)]
pub struct BitRule(RowCircuit);

impl BitRule {
    pub fn new(rule: Binary) -> Self {
        Self(RowCircuit::new(rule))
    }
}

impl TileRule for BitRule {
    type Tile = Patch;

    const TILES_A_THREAD: usize = 256;

    fn of(rule: Rule) -> Option<Self> {
        let Rule::Binary(rule) = rule else { return None };
        Some(Self::new(rule))
    }

    #[inline(always)]
    fn step<S: Simd>(
        &mut self,
        simd: S,
        around: [&Patch; 9],
        due: u64,
        inside: Option<Rect>,
        is_odd: bool,
        next: &mut Patch,
    ) -> BitChanges {
        let parity = usize::from(is_odd);
        match &self.0 {
            RowCircuit::Life(rules) => step_rows(simd, &rules[parity], around, due, inside, next),
            RowCircuit::Counting(rules) => step_rows(simd, &rules[parity], around, due, inside, next),
            RowCircuit::Lookup(rules) => step_rows(simd, &rules[parity], around, due, inside, next),
        }
    }
}

#[inline(always)]
fn step_rows<S: Simd>(
    simd: S,
    rule: &impl RowRule,
    around: [&Patch; 9],
    due: u64,
    inside: Option<Rect>,
    next: &mut Patch,
) -> BitChanges {
    let mut columns = u64x4::splat(simd, 0);
    let mut rows = 0;
    for top in windows::<4>(due) {
        let here = rows_from(simd, around, MIDDLE, top);
        let above = if top == 0 { at_top(simd, around) } else { rows_from(simd, around, MIDDLE, top - 1) };
        let below = if top == 60 { at_bottom(simd, around) } else { rows_from(simd, around, MIDDLE, top + 1) };
        let old = u64x4::from_slice(simd, &next[top..top + 4]);
        let mut differences = rule.next(simd, [with_sides(above), with_sides(here), with_sides(below)]) ^ old;
        if let Some(inside) = inside {
            differences &= u64x4::from_fn(simd, |row| row_within(inside, top + row));
        }
        (old ^ differences).store_slice(&mut next[top..top + 4]);
        rows |= (differences.simd_eq(0).to_bitmask() ^ 0b1111) << top;
        columns |= differences;
    }
    BitChanges { rows, columns: columns[0] | columns[1] | columns[2] | columns[3] }
}

/// The same four rows of three tiles that lie side by side.
type Across<S> = [u64x4<S>; 3];

#[inline(always)]
fn with_sides<S: Simd>([west, centre, east]: Across<S>) -> Row<u64x4<S>> {
    Row::between(west, centre, east)
}

/// Loads four rows of the tile at index `middle`, and of the two beside it.
#[inline(always)]
fn rows_from<S: Simd>(simd: S, around: [&Patch; 9], middle: usize, top: usize) -> Across<S> {
    [
        u64x4::from_slice(simd, &around[middle - 1][top..top + 4]),
        u64x4::from_slice(simd, &around[middle][top..top + 4]),
        u64x4::from_slice(simd, &around[middle + 1][top..top + 4]),
    ]
}

/// Loads the four rows that start just above the middle tile.
#[inline(always)]
fn at_top<S: Simd>(simd: S, around: [&Patch; 9]) -> Across<S> {
    let [upper, lower] = [rows_from(simd, around, MIDDLE - 3, 60), rows_from(simd, around, MIDDLE, 0)];
    [upper[0].slide::<3>(lower[0]), upper[1].slide::<3>(lower[1]), upper[2].slide::<3>(lower[2])]
}

/// Loads the four rows that end just below the middle tile.
#[inline(always)]
fn at_bottom<S: Simd>(simd: S, around: [&Patch; 9]) -> Across<S> {
    let [upper, lower] = [rows_from(simd, around, MIDDLE, 60), rows_from(simd, around, MIDDLE + 3, 0)];
    [upper[0].slide::<1>(lower[0]), upper[1].slide::<1>(lower[1]), upper[2].slide::<1>(lower[2])]
}
