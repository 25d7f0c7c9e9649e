//! The isotropic rules under which a pattern that repeats does just the same.

use std::fmt;

use foldhash::HashMap;

use crate::life::{Binary, Isotropic, Point, Rect, Rule, Table};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuleRange {
    /// `least` has the transitions that the pattern needs, and `greatest` all that would not spoil it.
    pub least: Isotropic,
    pub greatest: Isotropic,
}

impl RuleRange {
    /// Finds the range from a cycle's phases. Gives `None` under B0, where they do not tell the transitions used.
    pub fn of(rule: Binary, phases: &[Vec<Point>]) -> Option<Self> {
        let transitions = rule.isotropic().filter(|_| !rule.has_b0())?;
        let mut met = Isotropic::of_block(0).0;
        for cells in phases {
            let mut blocks: HashMap<Point, usize> = HashMap::default();
            for &cell in cells {
                for offset in Rect::new(-1, -1, 3, 3).points() {
                    *blocks.entry(cell - offset).or_default() |= Table::bit(offset);
                }
            }
            met = blocks.into_values().fold(met, |met, block| met | Isotropic::of_block(block).0);
        }
        let unmet = Isotropic::of(|_| true).0 & !met;
        Some(Self { least: Isotropic(transitions.0 & met), greatest: Isotropic(transitions.0 | unmet) })
    }

    pub fn ends(self) -> [Rule; 2] {
        [self.least, self.greatest].map(|transitions| Rule::Binary(transitions.into()))
    }
}

impl fmt::Display for RuleRange {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [least, greatest] = self.ends();
        let free = (self.greatest.0 ^ self.least.0).count_ones();
        write!(out, "It does the same in 2^{free} isotropic rules, from {least} to {greatest}.")
    }
}
