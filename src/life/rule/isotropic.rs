//! Isotropic rules as sets of transitions. A transition is a birth or a survival with one of Hensel's arrangements.

use std::sync::LazyLock;

use super::hensel;
use super::table::Table;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transition {
    pub is_survival: bool,
    pub count: u32,
    /// The letter of the neighbours' arrangement. With no neighbours, or all eight, there is none.
    pub letter: Option<char>,
    /// One 3 × 3 block that is a case of this transition.
    pub example: usize,
}

impl Transition {
    fn of(block: usize) -> Self {
        let count = (block & !Table::CENTRE).count_ones();
        Self { is_survival: block & Table::CENTRE != 0, count, letter: hensel::letter(block), example: block }
    }

    fn key(self) -> (bool, u32, Option<char>) {
        (self.is_survival, self.count, self.letter)
    }
}

/// All 102 transitions, with the births first, by count and then by letter.
pub static TRANSITIONS: LazyLock<Vec<Transition>> = LazyLock::new(|| {
    let mut all: Vec<Transition> = (0..Table::BLOCKS).map(Transition::of).collect();
    all.sort_by_key(|transition| transition.key());
    all.dedup_by_key(|transition| transition.key());
    all
});

/// The index in [`TRANSITIONS`] of each 3 × 3 block's transition.
static PLACES: LazyLock<[usize; Table::BLOCKS]> = LazyLock::new(|| {
    std::array::from_fn(|block| TRANSITIONS.partition_point(|known| known.key() < Transition::of(block).key()))
});

/// A set of transitions, as one bit for each of [`TRANSITIONS`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Isotropic(pub u128);

impl Isotropic {
    /// The one transition that a block is a case of.
    pub fn of_block(block: usize) -> Self {
        Self(1 << PLACES[block])
    }

    pub(super) fn table(self) -> Table {
        Table::from_fn(|block| self.has(Self::of_block(block)))
    }

    pub fn has(self, others: Self) -> bool {
        self.0 & others.0 == others.0
    }

    /// The set of the transitions that are `wanted`.
    pub fn of(wanted: impl Fn(&Transition) -> bool) -> Self {
        Self(TRANSITIONS.iter().rfold(0, |bits, transition| bits << 1 | u128::from(wanted(transition))))
    }

    /// The set of every birth, or every survival, with `count` neighbours.
    pub fn of_count(is_survival: bool, count: u32) -> Self {
        Self::of(|transition| (transition.is_survival, transition.count) == (is_survival, count))
    }

    pub(super) fn of_table(table: &Table) -> Self {
        Self::of(|transition| table.get(transition.example))
    }

    /// Removes `others` if the set has them all, and otherwise adds them.
    pub fn toggled(self, others: Self) -> Self {
        Self(if self.has(others) { self.0 & !others.0 } else { self.0 | others.0 })
    }
}
