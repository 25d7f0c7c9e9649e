//! What a rule does to every block of 3 × 3 cells.

use crate::life::geometry::Point;

/// A truth table, with one bit for each of the 512 blocks of 3 × 3 cells. A block's index reads it row by row, with
/// the north-west cell as the top bit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Table(pub [u64; 8]);

impl Table {
    pub const BLOCKS: usize = 512;
    pub const CENTRE: usize = 0b000_010_000;

    pub fn from_fn(mut entry: impl FnMut(usize) -> bool) -> Self {
        let mut words: [u64; 8] = [0; 8];
        for block in 0..Self::BLOCKS {
            words[block / 64] |= u64::from(entry(block)) << (block % 64);
        }
        Self(words)
    }

    pub fn zip(&self, other: &Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|word| operation(self.0[word], other.0[word])))
    }

    pub fn get(&self, block: usize) -> bool {
        self.0[block / 64] >> (block % 64) & 1 == 1
    }

    /// The bit of a block for the cell at an offset from its centre, or 0 beyond it.
    pub fn bit(Point { x, y }: Point) -> usize {
        if x.abs().max(y.abs()) > 1 { 0 } else { 1 << (4 - 3 * y - x) }
    }

    /// For a dead cell and for a live one, a bit for each number of neighbours that lets it live. The counts describe
    /// the whole table only if the neighbours' arrangement does not matter.
    pub fn counts(&self) -> [u16; 2] {
        let block = |count: usize| -> usize { ((1 << count) - 1) & 0o17 | ((1 << count) - 1) >> 4 << 5 };
        [0, Self::CENTRE].map(|centre| (0..9).map(|count| u16::from(self.get(block(count) | centre)) << count).sum())
    }

    /// Whether every block gives the same as its image under `change`.
    pub(super) fn is_unchanged_by(&self, change: impl Fn(usize) -> usize) -> bool {
        *self == Self::from_fn(|block| self.get(change(block)))
    }
}

/// Which of the eight surrounding cells count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Neighbourhood {
    Moore,
    VonNeumann,
    Hexagonal,
}

impl Neighbourhood {
    /// The neighbours' bits in a block.
    pub fn mask(self) -> usize {
        match self {
            Self::Moore => 0b111_101_111,
            Self::VonNeumann => 0b010_101_010,
            Self::Hexagonal => 0b110_101_011,
        }
    }

    /// What follows the counts in a rule string.
    pub fn suffix(self) -> &'static str {
        match self {
            Self::Moore => "",
            Self::VonNeumann => "V",
            Self::Hexagonal => "H",
        }
    }

    pub fn suffices_for(self, table: &Table) -> bool {
        table.is_unchanged_by(|block| block & (self.mask() | Table::CENTRE))
    }
}
