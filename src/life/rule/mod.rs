//! Two-state rules on the 3 × 3 neighbourhood, held as what they do and where they are drawn.

mod hensel;
mod notation;
mod table;

use crate::error::Error;
use crate::words::excerpt;
use std::fmt;
use std::str::FromStr;
use table::Neighbourhood;

pub use notation::NAMED_RULES;
pub use table::Table;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    table: Table,
    /// Whether it was spelled for hexagons. A table cannot tell: W60 ignores the same two corners.
    hexagonal: bool,
}

impl Rule {
    pub fn life() -> Self {
        let lives = |block: usize| -> bool { (block & !Table::CENTRE).count_ones() == 3 || block.count_ones() == 3 };
        Self { table: Table::from_fn(lives), hexagonal: false }
    }

    /// What to apply to even and to odd generations. Under a B0 rule the board holds the cells that
    /// differ from the background, so in both tables an empty block stays empty.
    pub fn tables(&self) -> [Table; 2] {
        const FULL: usize = Table::BLOCKS - 1;
        let table: &Table = &self.table;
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
        self.table.get(0) && !self.table.get(Table::BLOCKS - 1)
    }

    pub fn is_hexagonal(&self) -> bool {
        self.hexagonal
    }

    /// Whether the rule treats a pattern and its mirror images alike, left to right and top to bottom.
    pub fn is_mirror_symmetric(&self) -> bool {
        self.table.is_unchanged_by(|block: usize| block & 0o222 | (block & 0o444) >> 2 | (block & 0o111) << 2)
            && self.table.is_unchanged_by(|block: usize| block & 0o070 | block >> 6 | (block & 0o007) << 6)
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
        let (table, neighbourhood): (Table, Neighbourhood) =
            notation::parse(text).map_err(|cause: String| Error::Rule { rule: excerpt(text.trim()), cause })?;
        Ok(Self { table, hexagonal: neighbourhood == Neighbourhood::Hexagonal })
    }
}

/// The one canonical string.
impl fmt::Display for Rule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&notation::canonical(&self.table, self.hexagonal))
    }
}

#[cfg(test)]
mod tests;
