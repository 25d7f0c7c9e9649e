//! Two-state rules on the 3 × 3 neighbourhood, held as what they do and where they are drawn.

use std::sync::LazyLock;

use super::isotropic::Isotropic;
use super::table::{Neighbourhood, Table};
use crate::life::geometry::{Point, Rect};

/// A cell and its eight neighbours.
const BLOCK: Rect = Rect::new(-1, -1, 3, 3);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Binary {
    pub(super) table: Table,
    /// Whether the rule was spelled for hexagons. Its table cannot tell, since W60 ignores the same two corners.
    pub(super) hexagonal: bool,
    /// The table for odd generations, if two rules take turns. Neither rule then has B0.
    pub(super) odd: Option<Table>,
}

impl Binary {
    pub fn life() -> Self {
        static LIFE: LazyLock<Binary> = LazyLock::new(|| Binary::counting(&[3], &[2, 3]));
        *LIFE
    }

    /// The rule with these numbers of neighbours for a birth and for a survival.
    pub fn counting(births: &[u32], survivals: &[u32]) -> Self {
        Self::from_counts([births, survivals].map(|counts| counts.iter().fold(0, |bits, count| bits | 1 << count)))
    }

    pub(super) fn new((table, neighbourhood): (Table, Neighbourhood)) -> Self {
        Self { table, hexagonal: neighbourhood == Neighbourhood::Hexagonal, odd: None }
    }

    /// Whether empty space comes alive.
    pub fn has_b0(&self) -> bool {
        self.table.get(0)
    }

    /// The tables for even and for odd generations. Under a B0 rule the board holds the cells that differ from the
    /// background, so in both tables an empty block stays empty.
    pub fn tables(&self) -> [Table; 2] {
        const FULL: usize = Table::BLOCKS - 1;
        let table = &self.table;
        match (table.get(0), table.get(FULL)) {
            (false, _) => [*table, self.odd.unwrap_or(*table)],
            (true, true) => [Table::from_fn(|block| !table.get(FULL - block)); 2],
            (true, false) => {
                [Table::from_fn(|block| !table.get(block)), Table::from_fn(|block| table.get(FULL - block))]
            }
        }
    }

    /// Whether even and odd generations follow different tables.
    pub fn alternates(&self) -> bool {
        self.odd.is_some() || self.table.get(0) && !self.table.get(Table::BLOCKS - 1)
    }

    /// Whether the rule was written as two rules that take turns.
    pub fn is_two_rules(&self) -> bool {
        self.odd.is_some()
    }

    fn is_unchanged_by(&self, change: impl Fn(usize) -> usize + Copy) -> bool {
        std::iter::once(self.table).chain(self.odd).all(|table| table.is_unchanged_by(change))
    }

    /// Whether the rule treats a pattern and its mirror images alike, left to right and top to bottom.
    pub fn is_mirror_symmetric(&self) -> bool {
        self.is_unchanged_by(mirrored)
            && self.is_unchanged_by(|block| block & 0o070 | block >> 6 | (block & 0o007) << 6)
    }

    /// Whether the rule tells left from right.
    pub fn is_handed(&self) -> bool {
        self.hexagonal || !self.is_unchanged_by(mirrored)
    }

    /// The rule's transitions, if it treats every turn and flip of a block alike.
    pub fn isotropic(&self) -> Option<Isotropic> {
        Some(Isotropic::of_table(&self.table)).filter(|&transitions| Self::from(transitions) == *self)
    }

    /// The numbers of neighbours for a birth and for a survival, as bits, if nothing else matters.
    pub fn counts(&self) -> Option<[u16; 2]> {
        Some(self.table.counts()).filter(|&counts| Self::from_counts(counts) == *self)
    }

    pub fn from_counts(counts: [u16; 2]) -> Self {
        let lives = |block: usize| -> bool {
            counts[usize::from(block & Table::CENTRE != 0)] >> (block & !Table::CENTRE).count_ones() & 1 == 1
        };
        Self::new((Table::from_fn(lives), Neighbourhood::Moore))
    }

    /// The offsets of the cell itself and of every neighbour that it can affect or be affected by.
    pub fn contacts(&self) -> Vec<Point> {
        let matters = |offset: Point| !self.is_unchanged_by(|block| block ^ Table::bit(offset));
        BLOCK.points().filter(|&offset| offset == Point::ZERO || matters(offset) || matters(offset * -1)).collect()
    }

    /// The turns and flips of the grid that leave the rule unchanged, each as the two rows of a matrix.
    pub fn symmetries(&self) -> Vec<[Point; 2]> {
        let around: Vec<Point> = BLOCK.points().filter(|at| !self.hexagonal || at.x * at.y >= 0).collect();
        let is_symmetry = |&[x, y]: &[Point; 2]| -> bool {
            let image = |at: Point| -> usize { Table::bit(Point::new(x.dot(at), y.dot(at))) };
            let turned = |block: usize| -> usize {
                around.iter().filter(|&&at| block & Table::bit(at) != 0).fold(0, |bits: usize, &at| bits | image(at))
            };
            let whole: usize = around.iter().map(|&at| Table::bit(at)).sum();
            turned(whole) == whole && self.is_unchanged_by(turned)
        };
        BLOCK.points().flat_map(|x| BLOCK.points().map(move |y| [x, y])).filter(is_symmetry).collect()
    }
}

/// Swaps the left and right of a block.
fn mirrored(block: usize) -> usize {
    block & 0o222 | (block & 0o444) >> 2 | (block & 0o111) << 2
}

impl From<Isotropic> for Binary {
    fn from(transitions: Isotropic) -> Self {
        Self::new((transitions.table(), Neighbourhood::Moore))
    }
}
