//! Tiles of 64 × 64 cells with two states, which are stepped in bands of rows by a circuit.

use super::bit_changes::{BitChanges, windows};
#[cfg(target_arch = "x86_64")]
use super::life_avx2::LifeAvx2;
use super::tile::{MIDDLE, Tile, TileRule, row_within};
use crate::circuits::{RowCircuit, add_bits, next_life};
use crate::life::{Binary, PATCH_SIDE, Patch, Rect, Rule};

const BAND_ROWS: usize = 16;

impl Tile for Patch {
    const SIDE: usize = PATCH_SIDE as usize;
    const PLANES: usize = 1;
    const EMPTY: Self = [0; Self::SIDE];

    /// Each row that must be stepped has a bit.
    type Due = u64;
    type Changes = BitChanges;

    fn state(&self, x: u8, y: u8) -> u8 {
        (self[usize::from(y)] >> x & 1) as u8
    }

    fn set_state(&mut self, x: u8, y: u8, state: u8) {
        let row = &mut self[usize::from(y)];
        *row = *row & !(1 << x) | u64::from(state) << x;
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
pub struct BitRule {
    /// The circuits for even and for odd generations. Life has none, because it has faster code of its own.
    circuits: Option<[RowCircuit<BAND_ROWS>; 2]>,
    #[cfg(target_arch = "x86_64")]
    avx2: Option<LifeAvx2>,
}

impl BitRule {
    pub fn new(rule: Binary) -> Self {
        let is_life = rule == Binary::life();
        Self {
            circuits: (!is_life).then(|| rule.tables().map(|table| RowCircuit::new(&table))),
            #[cfg(target_arch = "x86_64")]
            avx2: LifeAvx2::new().filter(|_| is_life),
        }
    }
}

impl TileRule for BitRule {
    type Tile = Patch;

    fn of(rule: Rule) -> Option<Self> {
        let Rule::Binary(rule) = rule else { return None };
        Some(Self::new(rule))
    }

    #[inline(always)]
    fn step(
        &mut self,
        around: [&Patch; 9],
        due: u64,
        inside: Option<Rect>,
        is_odd: bool,
        next: &mut Patch,
    ) -> BitChanges {
        #[cfg(target_arch = "x86_64")]
        if let (Some(life), None) = (self.avx2, inside) {
            return life.step(around, due, next);
        }
        let mut changes = BitChanges::default();
        for top in windows::<BAND_ROWS>(due) {
            let rows = Band::of(around, top);
            let mut stepped = match &mut self.circuits {
                None => rows.next_under_life(),
                Some(circuits) => circuits[usize::from(is_odd)].apply([&rows.west, &rows.centre, &rows.east]),
            };
            let old = &mut next[top..top + BAND_ROWS];
            if let Some(inside) = inside {
                for (y, row) in stepped.iter_mut().enumerate() {
                    *row = old[y] ^ (*row ^ old[y]) & row_within(inside, top + y);
                }
            }
            for y in 0..BAND_ROWS {
                changes.note(top + y, stepped[y] ^ old[y]);
                old[y] = stepped[y];
            }
        }
        changes
    }
}

/// A band of rows, with one more above and below. Its methods use plain loops, which the compiler vectorises.
struct Band {
    west: [u64; BAND_ROWS + 2],
    centre: [u64; BAND_ROWS + 2],
    east: [u64; BAND_ROWS + 2],
}

impl Band {
    #[inline(always)]
    fn of(around: [&Patch; 9], top: usize) -> Self {
        let mut band = Self { west: [0; BAND_ROWS + 2], centre: [0; BAND_ROWS + 2], east: [0; BAND_ROWS + 2] };
        let bottom = top + BAND_ROWS;
        band.load(0, around, if top == 0 { 1 } else { MIDDLE }, (top + Patch::SIDE - 1) % Patch::SIDE);
        for y in 0..BAND_ROWS {
            band.load(y + 1, around, MIDDLE, top + y);
        }
        band.load(BAND_ROWS + 1, around, if bottom == Patch::SIDE { 7 } else { MIDDLE }, bottom % Patch::SIDE);
        band
    }

    #[inline(always)]
    fn load(&mut self, index: usize, around: [&Patch; 9], tile: usize, y: usize) {
        let centre = around[tile][y];
        self.west[index] = centre << 1 | around[tile - 1][y] >> 63;
        self.centre[index] = centre;
        self.east[index] = centre >> 1 | around[tile + 1][y] << 63;
    }

    #[inline(always)]
    fn row(&self, index: usize) -> [u64; 3] {
        [self.west[index], self.centre[index], self.east[index]]
    }

    #[inline(always)]
    fn next_under_life(&self) -> [u64; BAND_ROWS] {
        let sum = |index: usize| add_bits(self.west[index], self.centre[index], self.east[index]);
        let mut next = [0; BAND_ROWS];
        for (y, row) in next.iter_mut().enumerate() {
            *row = next_life(sum(y), self.row(y + 1), sum(y + 2));
        }
        next
    }
}
