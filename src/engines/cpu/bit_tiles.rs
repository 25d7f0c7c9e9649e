//! Tiles of 64 × 64 cells with two states, which are stepped in bands of rows by a circuit.

use super::tile::{MIDDLE, Tile, TileRule, row_within};
use crate::circuits::{RowCircuit, add_bits, next_life};
use crate::life::{Binary, PATCH_SIDE, Patch, Rect, Rule};

const BAND_ROWS: usize = 16;
const BANDS: usize = PATCH_SIDE as usize / BAND_ROWS;

impl Tile for Patch {
    const SIDE: usize = PATCH_SIDE as usize;
    const PLANES: usize = 1;
    const EMPTY: Self = [0; Self::SIDE];

    /// A bit for each band.
    type Due = u8;
    /// For the tiles to the west, for its own column and for the east, the bands that can feel a change. The lowest
    /// bit is for the last band of the tile above.
    type Changes = [u8; 3];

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

    fn changes_from(&self, other: &Self) -> [u8; 3] {
        let mut changes = [0; 3];
        for band in 0..BANDS {
            let differences = std::array::from_fn(|y| self[BAND_ROWS * band + y] ^ other[BAND_ROWS * band + y]);
            note_changes(&mut changes, band, &differences);
        }
        changes
    }

    #[inline(always)]
    fn reach(changes: [u8; 3], mut wake: impl FnMut(usize, u8)) {
        for (column, bands) in changes.into_iter().enumerate().filter(|&(_, bands)| bands != 0) {
            let rows = [(bands & 1) << (BANDS - 1), bands >> 1 & ((1 << BANDS) - 1), bands >> (BANDS + 1)];
            for (row, due) in rows.into_iter().enumerate().filter(|&(_, due)| due != 0) {
                wake(3 * row + column, due);
            }
        }
    }
}

#[inline(always)]
fn note_changes(changes: &mut [u8; 3], band: usize, differences: &[u64; BAND_ROWS]) {
    let anywhere = differences.iter().fold(0, |any, row| any | row);
    for (bands, columns) in changes.iter_mut().zip([1, u64::MAX, 1 << 63]) {
        let touches = |row: u64| u8::from(row & columns != 0);
        *bands |= (touches(differences[0]) | touches(anywhere) << 1 | touches(differences[BAND_ROWS - 1]) << 2) << band;
    }
}

#[derive(Clone)]
pub struct BitRule {
    /// One is for even generations and one for odd. Life has a faster way, and has none.
    circuits: Option<[RowCircuit<BAND_ROWS>; 2]>,
}

impl BitRule {
    pub fn new(rule: Binary) -> Self {
        Self { circuits: (rule != Binary::life()).then(|| rule.tables().map(|table| RowCircuit::new(&table))) }
    }
}

impl TileRule for BitRule {
    type Tile = Patch;

    fn of(rule: Rule) -> Option<Self> {
        let Rule::Binary(rule) = rule else { return None };
        Some(Self::new(rule))
    }

    #[inline(always)]
    fn step(&mut self, around: [&Patch; 9], due: u8, inside: Option<Rect>, is_odd: bool, next: &mut Patch) -> [u8; 3] {
        let mut changes = [0; 3];
        for band in (0..BANDS).filter(|band| due >> band & 1 == 1) {
            let top = BAND_ROWS * band;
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
            let mut differences = [0; BAND_ROWS];
            for y in 0..BAND_ROWS {
                differences[y] = stepped[y] ^ old[y];
                old[y] = stepped[y];
            }
            note_changes(&mut changes, band, &differences);
        }
        changes
    }
}

/// A band with a row more above and below. It uses plain loops, since those are what the compiler makes vectors of.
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
