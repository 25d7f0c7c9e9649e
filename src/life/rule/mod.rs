//! Two-state rules on the 3 × 3 neighbourhood, held as what they do, not how they were spelled.

mod hensel;
mod notation;

use crate::error::Error;
use crate::words::excerpt;
use std::fmt;
use std::str::FromStr;

pub use notation::NAMED_RULES;

/// One bit for each of the 512 blocks of 3 × 3 cells. A block's index reads it row by row, with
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

    pub fn get(&self, block: usize) -> bool {
        self.0[block / 64] >> (block % 64) & 1 == 1
    }

    /// Whether every block gives the same as its image under `change`.
    fn is_unchanged_by(&self, change: impl Fn(usize) -> usize) -> bool {
        *self == Self::from_fn(|block: usize| self.get(change(block)))
    }
}

/// Which of the eight surrounding cells count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Neighbourhood {
    Moore,
    VonNeumann,
    Hexagonal,
}

impl Neighbourhood {
    /// The neighbours' bits in a block.
    fn mask(self) -> usize {
        match self {
            Self::Moore => 0b111_101_111,
            Self::VonNeumann => 0b010_101_010,
            Self::Hexagonal => 0b110_101_011,
        }
    }

    fn suffices_for(self, table: &Table) -> bool {
        table.is_unchanged_by(|block: usize| block & (self.mask() | Table::CENTRE))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule(Table);

impl Rule {
    pub fn life() -> Self {
        Self(Table::from_fn(|block: usize| (block & !Table::CENTRE).count_ones() == 3 || block.count_ones() == 3))
    }

    /// What to apply to even and to odd generations. Under a B0 rule the board holds the cells that
    /// differ from the background, so in both tables an empty block stays empty.
    pub fn tables(&self) -> [Table; 2] {
        const FULL: usize = Table::BLOCKS - 1;
        let table: &Table = &self.0;
        match (table.get(0), table.get(FULL)) {
            (false, _) => [*table; 2],
            (true, true) => [Table::from_fn(|block: usize| !table.get(FULL - block)); 2],
            (true, false) => [
                Table::from_fn(|block: usize| !table.get(block)),
                Table::from_fn(|block: usize| table.get(FULL - block)),
            ],
        }
    }

    /// Whether even and odd generations follow different tables.
    pub fn alternates(&self) -> bool {
        self.0.get(0) && !self.0.get(Table::BLOCKS - 1)
    }

    pub fn is_hexagonal(&self) -> bool {
        Neighbourhood::Hexagonal.suffices_for(&self.0) && !Neighbourhood::VonNeumann.suffices_for(&self.0)
    }

    /// Whether the rule treats a pattern and its mirror images alike, left to right and top to bottom.
    pub fn is_mirror_symmetric(&self) -> bool {
        self.0.is_unchanged_by(|block: usize| block & 0o222 | (block & 0o444) >> 2 | (block & 0o111) << 2)
            && self.0.is_unchanged_by(|block: usize| block & 0o070 | block >> 6 | (block & 0o007) << 6)
    }

    /// The rule's well-known name, if it has one.
    pub fn name(&self) -> Option<&'static str> {
        let canonical: String = self.to_string();
        NAMED_RULES.iter().find(|(_, rule)| *rule == canonical).map(|(name, _)| *name)
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        notation::parse(text).map(Self).map_err(|cause: String| Error::Rule { rule: excerpt(text.trim()), cause })
    }
}

/// The one canonical string.
impl fmt::Display for Rule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&notation::canonical(&self.0))
    }
}

#[cfg(test)]
mod tests;
