//! Tiles of 64 × 64 cells with two states, which are stepped four rows at a time.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask64x4, u64x4};

use super::bit_changes::{BitChanges, windows};
use super::seams::Strip;
use super::tile::{Around, Inside, MIDDLE, Tile, TileRule};
use crate::circuits::{Row, RowCircuit, RowRule};
use crate::life::{Binary, PATCH_SIDE, Patch, Rule};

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
        dispatch!(Level::new(), simd => {
            let mut rows = 0;
            let mut columns = u64x4::splat(simd, 0);
            for top in (0..Self::SIDE).step_by(4) {
                let differences = u64x4::from_slice(simd, &self[top..top + 4]) ^ u64x4::from_slice(simd, &other[top..top + 4]);
                rows |= changed_rows(differences) << top;
                columns |= differences;
            }
            BitChanges { rows, columns: in_any_row(columns) }
        })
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

    fn of(rule: &Rule) -> Option<Self> {
        let Rule::Binary(rule) = rule else { return None };
        Some(Self::new(*rule))
    }

    #[inline(always)]
    fn step<S: Simd>(
        &mut self,
        simd: S,
        around: Around<'_, Patch>,
        due: u64,
        inside: Inside,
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
    around: Around<'_, Patch>,
    due: u64,
    inside: Inside,
    next: &mut Patch,
) -> BitChanges {
    let mut columns = u64x4::splat(simd, 0);
    let mut rows = 0;
    let beside = three_from(around, MIDDLE);
    for top in windows::<4>(due) {
        let here = rows_from(simd, beside, top);
        let above = if top == 0 { at_top(simd, around, here) } else { rows_from(simd, beside, top - 1) };
        let below = if top == 60 { at_bottom(simd, around, here) } else { rows_from(simd, beside, top + 1) };
        let old = u64x4::from_slice(simd, &next[top..top + 4]);
        let mut differences = rule.next(simd, [with_sides(above), with_sides(here), with_sides(below)]) ^ old;
        if inside != Inside::WHOLE {
            let rows_inside = mask64x4::from_bitmask(simd, inside.rows >> top & 0b1111);
            differences &= rows_inside.select(u64x4::splat(simd, inside.columns), u64x4::splat(simd, 0));
        }
        (old ^ differences).store_slice(&mut next[top..top + 4]);
        rows |= changed_rows(differences) << top;
        columns |= differences;
    }
    BitChanges { rows, columns: in_any_row(columns) }
}

/// A bit for each of four rows that has a difference.
#[inline(always)]
fn changed_rows<S: Simd>(differences: u64x4<S>) -> u64 {
    differences.simd_eq(0).to_bitmask() ^ 0b1111
}

#[inline(always)]
fn in_any_row<S: Simd>(rows: u64x4<S>) -> u64 {
    rows[0] | rows[1] | rows[2] | rows[3]
}

/// The same four rows of three tiles that lie side by side.
type Across<S> = [u64x4<S>; 3];

#[inline(always)]
fn with_sides<S: Simd>([west, centre, east]: Across<S>) -> Row<u64x4<S>> {
    Row::between(west, centre, east)
}

/// Takes the tile at index `middle`, between the two beside it.
#[inline(always)]
fn three_from(around: Around<'_, Patch>, middle: usize) -> [&Patch; 3] {
    [around.get(middle - 1), around.get(middle), around.get(middle + 1)]
}

#[inline(always)]
fn rows_from<S: Simd>(simd: S, [west, centre, east]: [&Patch; 3], top: usize) -> Across<S> {
    [
        u64x4::from_slice(simd, &west[top..top + 4]),
        u64x4::from_slice(simd, &centre[top..top + 4]),
        u64x4::from_slice(simd, &east[top..top + 4]),
    ]
}

/// Gives the four rows that start just above the `first` four of the middle tile.
#[inline(always)]
fn at_top<S: Simd>(simd: S, around: Around<'_, Patch>, first: Across<S>) -> Across<S> {
    let upper = rows_from(simd, three_from(around, MIDDLE - 3), 60);
    [upper[0].slide::<3>(first[0]), upper[1].slide::<3>(first[1]), upper[2].slide::<3>(first[2])]
}

/// Gives the four rows that end just below the `last` four of the middle tile.
#[inline(always)]
fn at_bottom<S: Simd>(simd: S, around: Around<'_, Patch>, last: Across<S>) -> Across<S> {
    let lower = rows_from(simd, three_from(around, MIDDLE + 3), 0);
    [last[0].slide::<1>(lower[0]), last[1].slide::<1>(lower[1]), last[2].slide::<1>(lower[2])]
}
