//! Splits cells that repeat together into the smallest groups that would do so alone.

use std::collections::BTreeMap;

use foldhash::HashMap;

use crate::life::{Point, Table};

/// After this many choices of which groups to join have been explored, the first option is always taken.
const MOST_CHOICES: usize = 64;

/// Cells in each generation of a cycle, each in reading order.
pub type Phases = Vec<Vec<Point>>;

/// Disjoint sets of numbered members, kept as a union-find forest.
#[derive(Clone)]
struct Groups(Vec<usize>);

impl Groups {
    /// Makes `count` members, each in a set of its own.
    fn apart(count: usize) -> Self {
        Self((0..count).collect())
    }

    fn of(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    fn join(&mut self, one: usize, other: usize) {
        let one = self.of(one);
        let other = self.of(other);
        self.0[one] = other;
    }

    fn count(&self) -> usize {
        self.0.iter().enumerate().filter(|(member, leader)| member == *leader).count()
    }
}

/// A cell that stays dead, though it has live neighbours.
struct Gap<'a> {
    table: &'a Table,
    /// Each live neighbour's number, and its bit in the 3 × 3 block.
    neighbours: Vec<(usize, usize)>,
}

impl Gap<'_> {
    /// Finds a group that would bring the cell to life if left alone, and lists the other groups that touch the cell.
    fn fault(&self, groups: &mut Groups) -> Option<(usize, Vec<usize>)> {
        let mut blocks: BTreeMap<usize, usize> = Default::default();
        for &(cell, bit) in self.neighbours.iter() {
            *blocks.entry(groups.of(cell)).or_default() |= bit;
        }
        let (&needy, _) = blocks.iter().find(|(_, block)| self.table.get(**block))?;
        Some((needy, blocks.into_keys().filter(|&group| group != needy).collect()))
    }
}

/// Splits a cycle into objects. It ends with its first phase moved by `displacement`, and `tables` take turns.
pub fn separate(phases: &Phases, displacement: Point, tables: &[Table; 2], contacts: &[Point]) -> Vec<Phases> {
    let cells: Vec<(usize, Point)> =
        phases.iter().enumerate().flat_map(|(time, cells)| cells.iter().map(move |&at| (time, at))).collect();
    let numbers: HashMap<(usize, Point), usize> = cells.iter().copied().zip(0..).collect();
    let number =
        |time: usize, at: Point| numbers.get(&if time < phases.len() { (time, at) } else { (0, at - displacement) });

    // Cells that touch, at one time or from one generation to the next, are one island.
    let mut groups = Groups::apart(cells.len());
    let mut beside_gaps: Vec<((usize, Point), usize)> = Vec::new();
    for (cell, &(time, at)) in cells.iter().enumerate() {
        for near in contacts.iter().map(|&offset| at + offset) {
            let touching = [number(time, near), number(time + 1, near)];
            for &&other in touching.iter().flatten() {
                groups.join(cell, other);
            }
            if touching == [None, None] {
                beside_gaps.push(((time, near), cell));
            }
        }
    }
    if groups.count() == 1 {
        return vec![phases.clone()];
    }
    beside_gaps.sort_unstable();
    let mut gaps: Vec<Gap<'_>> = Vec::new();
    for around in beside_gaps.chunk_by(|a, b| a.0 == b.0) {
        let ((time, gap), first) = around[0];
        if around.iter().any(|&(_, cell)| groups.of(cell) != groups.of(first)) {
            let neighbours = around.iter().map(|&(_, cell)| (cell, Table::bit(cells[cell].1 - gap))).collect();
            gaps.push(Gap { table: &tables[time % 2], neighbours });
        }
    }
    let mut groups = finest(groups, &gaps, &mut { MOST_CHOICES });

    let mut parts: BTreeMap<usize, Phases> = Default::default();
    for (cell, (time, at)) in cells.into_iter().enumerate() {
        parts.entry(groups.of(cell)).or_insert_with(|| vec![Vec::new(); phases.len()])[time].push(at);
    }
    parts.into_values().collect()
}

/// Joins as few groups as it can until none needs another.
fn finest(mut groups: Groups, gaps: &[Gap<'_>], choices: &mut usize) -> Groups {
    loop {
        let mut open: Option<(usize, Vec<usize>)> = None;
        let mut has_joined = false;
        for gap in gaps {
            match gap.fault(&mut groups) {
                Some((needy, others)) if others.len() == 1 || *choices == 0 => {
                    groups.join(needy, others[0]);
                    has_joined = true;
                }
                fault => open = open.or(fault),
            }
        }
        if has_joined {
            continue;
        }
        let Some((needy, others)) = open else { return groups };
        *choices -= 1;
        let with = |other: usize| -> Groups {
            let mut joined = groups.clone();
            joined.join(needy, other);
            finest(joined, gaps, choices)
        };
        return others.into_iter().map(with).max_by_key(Groups::count).unwrap_or(groups);
    }
}
