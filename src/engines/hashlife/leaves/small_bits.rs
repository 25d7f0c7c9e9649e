//! Leaves of 8 × 8 cells, for two-state rules whose circuits are long. A table steps them 2 × 2 cells at a time.

use std::array::from_fn;
use std::sync::Arc;

use super::leaf::{Leaf, LeafRule};
use crate::life::{Quadtree, Rule, Table};

/// A leaf of 8 × 8 cells, with a byte for each row.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(8))]
pub struct SmallLeaf([u8; 8]);

/// Four leaves together, as 16 rows of 16 cells.
type Square = [u16; 16];

impl Leaf for SmallLeaf {
    const LEVEL: u8 = 3;

    #[inline(always)]
    fn from_rows(row: impl Fn(usize, usize) -> u64) -> Self {
        Self(from_fn(|y| row(0, y) as u8))
    }

    fn row(&self, _: usize, y: usize) -> u64 {
        self.0[y].into()
    }

    fn middle_of(quarters: [&Self; 4]) -> Self {
        middle(&joined(quarters))
    }

    fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    fn push_to(&self, tree: &mut Quadtree) {
        tree.push_leaf(self.0);
    }
}

#[inline(always)]
fn joined(quarters: [&SmallLeaf; 4]) -> Square {
    from_fn(|y| u16::from_le_bytes([quarters[y / 8 * 2].0[y % 8], quarters[y / 8 * 2 + 1].0[y % 8]]))
}

#[inline(always)]
fn middle(square: &Square) -> SmallLeaf {
    SmallLeaf::from_rows(|_, y| u64::from(square[y + 4] >> 4))
}

/// Maps 4 × 4 cells, a nibble a row, to the next states of the middle four: the upper two, and then the lower two.
type Lookup = [u8; 1 << 16];

#[derive(Clone)]
pub struct SmallRule {
    /// The lookup tables for even and for odd generations.
    lookups: [Arc<Lookup>; 2],
}

fn lookup_of(table: &Table) -> Arc<Lookup> {
    // A table has the leftmost cell of a row in its highest bit, and a leaf in its lowest.
    let row = |cells: usize, y: usize| ((cells >> (4 * y)) as u8).reverse_bits() as usize >> 5;
    let next = |cells: usize| u8::from(table.get(row(cells, 0) << 6 | row(cells, 1) << 3 | row(cells, 2)));
    let upper: Vec<u8> = (0..1 << 12).map(|cells| next(cells) | next(cells >> 1) << 1).collect();
    Arc::new(from_fn(|cells| upper[cells % upper.len()] | upper[cells >> 4] << 2))
}

impl LeafRule for SmallRule {
    type Leaf = SmallLeaf;

    fn of(rule: Rule) -> Option<Self> {
        let Rule::Binary(rule) = rule else { return None };
        rule.counts().is_none().then(|| Self { lookups: rule.tables().each_ref().map(lookup_of) })
    }

    fn advance(&mut self, quarters: [&SmallLeaf; 4], generations: usize, parity: usize) -> SmallLeaf {
        let mut square = joined(quarters);
        for generation in 0..generations {
            // Only the cells that can still reach the middle are stepped.
            let margin = 5 + generation - generations;
            let lookup = &self.lookups[(parity + generation) % 2];
            let mut next = [0; 16];
            for y in (margin..16 - margin).step_by(2) {
                let rows = square[y - 1..y + 3].iter().rfold(0, |rows, &row| rows << 16 | u64::from(row));
                if rows == 0 {
                    continue;
                }
                for x in (margin..16 - margin).step_by(2) {
                    // The product gathers a nibble of each row in the top 16 bits.
                    let cells = (rows >> (x - 1) & 0x000f_000f_000f_000f).wrapping_mul(0x0001_0010_0100_1000) >> 48;
                    let four = u16::from(lookup[cells as usize]);
                    next[y] |= (four & 3) << x;
                    next[y + 1] |= (four >> 2) << x;
                }
            }
            square = next;
        }
        middle(&square)
    }
}
