//! Larger than Life: rules that add up the live cells of a wide neighbourhood.

use std::ops::{Range, RangeInclusive};

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct RangeRule {
    pub range: i64,
    /// The number of states, of which those above 1 decay as in Generations.
    pub states: u16,
    /// The neighbourhood, row by row. The cell itself is counted if a run holds it.
    pub runs: Vec<Run>,
    /// The totals at which a dead cell is born, and at which a live one survives.
    pub(super) lists: [Vec<RangeInclusive<i32>>; 2],
    /// The total when every cell is alive.
    pub(super) full: i32,
    pub is_hexagonal: bool,
    pub(super) canonical: String,
}

/// Neighbours side by side, each of which adds `weight` to the total if it is alive.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Run {
    pub row: i64,
    pub columns: Range<i64>,
    pub weight: i32,
}

impl Run {
    pub fn total(&self) -> i32 {
        self.weight * (self.columns.end - self.columns.start) as i32
    }
}

impl RangeRule {
    /// The range from the lowest total that a neighbourhood can have to the highest.
    pub fn totals(&self) -> RangeInclusive<i32> {
        let totals = self.runs.iter().map(Run::total);
        totals.clone().filter(|&total| total < 0).sum()..=totals.filter(|&total| total > 0).sum()
    }

    /// What a live cell adds to its own total.
    pub fn own_weight(&self) -> i32 {
        self.runs.iter().find(|run| run.row == 0 && run.columns.contains(&0)).map_or(0, |run| run.weight)
    }

    /// Whether the rule's string lists this total for a survival or a birth, with no allowance for B0.
    pub(super) fn is_listed(&self, is_alive: bool, total: i32) -> bool {
        self.lists[usize::from(is_alive)].iter().any(|listed| listed.contains(&total))
    }

    pub(super) fn alternates(&self) -> bool {
        self.is_listed(false, 0) && !self.is_listed(true, self.full)
    }

    /// The totals for which [`Self::lives`] holds.
    pub fn living_totals(&self, is_alive: bool, is_odd: bool) -> Vec<RangeInclusive<i32>> {
        let ends = self.lists.iter().flatten().flat_map(|listed| [*listed.start(), listed.end() + 1]);
        let mut changes: Vec<i32> = ends
            .flat_map(|end| [end, self.full + 1 - end])
            .chain([*self.totals().start(), self.totals().end() + 1])
            .collect();
        changes.sort_unstable();
        changes.dedup();
        let mut totals: Vec<RangeInclusive<i32>> = Vec::new();
        for pair in changes.windows(2).filter(|pair| self.lives(is_alive, pair[0], is_odd)) {
            let first = totals.pop_if(|last| last.end() + 1 == pair[0]).map_or(pair[0], |last| *last.start());
            totals.push(first..=pair[1] - 1);
        }
        totals
    }

    /// Whether a cell lives next. Under B0 the board holds the cells that differ from the background.
    pub fn lives(&self, is_alive: bool, total: i32, is_odd: bool) -> bool {
        match (self.is_listed(false, 0), self.alternates()) {
            (false, _) => self.is_listed(is_alive, total),
            (true, false) => !self.is_listed(!is_alive, self.full - total),
            (true, true) if is_odd => self.is_listed(!is_alive, self.full - total),
            (true, true) => !self.is_listed(is_alive, total),
        }
    }
}
