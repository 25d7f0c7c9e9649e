//! Tiles of 16 × 16 cells with a byte each. Only the cells next to a change are stepped.

use std::ops::BitOrAssign;

use fearless_simd::Simd;

use super::cell_rule::{CellRule, SHEET_SIDE, Sheet, with_neighbours};
use super::seams::Strip;
use super::tile::{Around, Inside, Tile, TileRule};
use crate::life::{MOST_PLANES, Rule, digits_of, live_in, states_from};

const SIDE: usize = 16;

pub type ByteTile = [[u8; SIDE]; SIDE];

/// A set of a tile's cells, as one bit for each.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct CellSet([u16; SIDE]);

impl BitOrAssign for CellSet {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        for (row, theirs) in self.0.iter_mut().zip(other.0) {
            *row |= theirs;
        }
    }
}

impl Tile for ByteTile {
    const SIDE: usize = SIDE;
    const PLANES: usize = MOST_PLANES;
    const EMPTY: Self = [[0; SIDE]; SIDE];

    type Due = CellSet;
    type Changes = CellSet;

    fn copy_strips(&mut self, source: &Self, strips: &[Strip]) -> CellSet {
        let mut changes = CellSet::default();
        for &Strip { from, to, length } in strips {
            let [from_x, from_y, x, y] = [from[0], from[1], to[0], to[1]].map(usize::from);
            for (x, &state) in (x..).zip(&source[from_y][from_x..][..length.into()]) {
                changes.0[y] |= u16::from(std::mem::replace(&mut self[y][x], state) != state) << x;
            }
        }
        changes
    }

    fn row(&self, plane: usize, y: usize) -> u64 {
        digits_of(&self[y], plane)
    }

    fn live_row(&self, y: usize) -> u64 {
        live_in(&self[y])
    }

    fn from_rows(row: impl Fn(usize, usize) -> u64) -> Self {
        std::array::from_fn(|y| states_from(|plane| row(plane, y)))
    }

    fn changes_from(&self, other: &Self) -> CellSet {
        let differences = |y: usize| -> [u8; SIDE] { std::array::from_fn(|x| self[y][x] ^ other[y][x]) };
        CellSet(std::array::from_fn(|y| live_in(&differences(y)) as u16))
    }

    #[inline(always)]
    fn reach(changes: CellSet, mut wake: impl FnMut(usize, CellSet)) {
        // `changed` and `near` have a border of one cell around the tile.
        let mut changed = [0; SIDE + 2];
        for y in 0..SIDE {
            changed[y + 1] = u32::from(changes.0[y]) << 1;
        }
        let near = with_neighbours(&changed);
        let anywhere = near.iter().fold(0, |any, row| any | row);
        for column in 0..3 {
            let part = |row: u32| (u64::from(row) << (SIDE - 1) >> (SIDE * column)) as u16;
            if part(anywhere) == 0 {
                continue;
            }
            wake(3 + column, CellSet(std::array::from_fn(|y| part(near[y + 1]))));
            for (tile, from, to) in [(column, 0, SIDE - 1), (6 + column, SIDE + 1, 0)] {
                if part(near[from]) != 0 {
                    let mut due = CellSet::default();
                    due.0[to] = part(near[from]);
                    wake(tile, due);
                }
            }
        }
    }
}

#[derive(Clone)]
pub struct ByteRule {
    rule: CellRule,
    sheet: Box<Sheet>,
}

impl TileRule for ByteRule {
    type Tile = ByteTile;

    const TILES_A_THREAD: usize = 32;

    fn of(rule: &Rule) -> Option<Self> {
        Some(Self { rule: CellRule::of(rule)?, sheet: Box::new([0; _]) })
    }

    #[inline(always)]
    fn step<S: Simd>(
        &mut self,
        _: S,
        around: Around<'_, ByteTile>,
        due: CellSet,
        inside: Inside,
        _: bool,
        next: &mut ByteTile,
    ) -> CellSet {
        let mut tiles = [&ByteTile::EMPTY; 9];
        for (index, tile) in tiles.iter_mut().enumerate() {
            *tile = around.get(index);
        }
        // Copy the tile onto the sheet, with a border of one cell from its neighbours.
        for (y, row) in self.sheet.chunks_exact_mut(SHEET_SIDE).take(SIDE + 2).enumerate() {
            let tiles = &tiles[y.div_ceil(SIDE) * 3..][..3];
            let from = (y + SIDE - 1) % SIDE;
            row[0] = tiles[0][from][SIDE - 1];
            row[1..=SIDE].copy_from_slice(&tiles[1][from]);
            row[SIDE + 1] = tiles[2][from][0];
        }
        let mut wanted = [0; SIDE + 1];
        for y in 0..SIDE {
            wanted[y + 1] = u32::from(due.0[y] & (inside.columns * (inside.rows >> y & 1)) as u16) << 1;
        }
        let mut changes = CellSet::default();
        self.rule.step(&self.sheet, &wanted, |x, y, state| {
            let x = (x - 1) % SIDE;
            let y = (y - 1) % SIDE;
            changes.0[y] |= u16::from(next[y][x] != state) << x;
            next[y][x] = state;
        });
        changes
    }
}
