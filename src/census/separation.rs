//! Splits cells that repeat together into the smallest groups that would do so alone.

use std::collections::BTreeMap;

use crate::life::{Point, Rect, Table};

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
        let mut blocks = [(usize::MAX, 0); 9];
        for &(cell, bit) in &self.neighbours {
            let group = groups.of(cell);
            if let Some(block) = blocks.iter_mut().find(|(known, _)| *known == group || *known == usize::MAX) {
                *block = (group, block.1 | bit);
            }
        }
        let (needy, _) = blocks.into_iter().filter(|&(_, block)| block != 0 && self.table.get(block)).min()?;
        let mut others: Vec<usize> =
            blocks.iter().filter(|&&(group, block)| block != 0 && group != needy).map(|block| block.0).collect();
        others.sort_unstable();
        Some((needy, others))
    }
}

/// A cycle on a dense grid with a margin, on which a cell's neighbours are at fixed offsets from it.
struct Layout {
    /// The places of the cells in each phase, and then those of the first phase again, where the cycle ends.
    places: Vec<Vec<usize>>,
    /// The offset of each contact, and its bit in a 3 × 3 block.
    contacts: Vec<(isize, usize)>,
    size: usize,
}

/// Stands on a grid where there is no cell.
const NOTHING: u32 = u32::MAX;

impl Layout {
    fn of(phases: &Phases, displacement: Point, contacts: &[Point]) -> Self {
        let again: Vec<Point> = phases[0].iter().map(|&at| at + displacement).collect();
        let area = Rect::bounding(phases.iter().flatten().chain(&again).copied()).unwrap_or_default().grown(2);
        let offset_of = |by: Point| (by.y * area.width + by.x) as isize;
        let places_of = |cells: &Vec<Point>| cells.iter().map(|&at| offset_of(at - area.corner()) as usize).collect();
        Self {
            places: phases.iter().chain([&again]).map(places_of).collect(),
            contacts: contacts.iter().map(|&by| (offset_of(by), Table::bit(by))).collect(),
            size: area.size().cells() as usize,
        }
    }

    /// Shows `visit` each time in the cycle, with grids that have the numbers of its cells and of the next ones.
    fn walk(&self, mut visit: impl FnMut(usize, &[u32], &[u32])) {
        let [mut now, mut next] = [vec![NOTHING; self.size], vec![NOTHING; self.size]];
        let number = |grid: &mut [u32], places: &[usize], first: u32| {
            for (&place, number) in places.iter().zip(first..) {
                grid[place] = number;
            }
        };
        number(&mut now, &self.places[0], 0);
        let mut numbered = 0;
        for (time, pair) in self.places.windows(2).enumerate() {
            numbered += pair[0].len() as u32;
            number(&mut next, &pair[1], if time + 2 == self.places.len() { 0 } else { numbered });
            visit(time, &now, &next);
            for &place in &pair[0] {
                now[place] = NOTHING;
            }
            std::mem::swap(&mut now, &mut next);
        }
    }

    /// Groups the cells that touch, at one time or from one generation to the next.
    fn islands(&self) -> Groups {
        let mut groups = Groups::apart(self.places[1..].iter().map(Vec::len).sum());
        self.walk(|time, now, next| {
            for &place in &self.places[time] {
                for &(offset, _) in &self.contacts {
                    let near = place.wrapping_add_signed(offset);
                    // Two cells of one generation need to be joined only from one side.
                    if offset < 0 && now[near] != NOTHING {
                        groups.join(now[place] as usize, now[near] as usize);
                    }
                    if next[near] != NOTHING {
                        groups.join(now[place] as usize, next[near] as usize);
                    }
                }
            }
        });
        groups
    }

    /// Lists the gaps that have neighbours in more than one group, by time and then in reading order.
    fn shared_gaps<'a>(&self, groups: &mut Groups, tables: &'a [Table; 2]) -> Vec<Gap<'a>> {
        let mut gaps = Vec::new();
        let mut group_beside = vec![NOTHING; self.size];
        self.walk(|time, now, next| {
            let mut shared: Vec<usize> = Vec::new();
            group_beside.fill(NOTHING);
            for &place in &self.places[time] {
                let group = groups.of(now[place] as usize) as u32;
                for &(offset, _) in &self.contacts {
                    let near = place.wrapping_add_signed(offset);
                    let other = std::mem::replace(&mut group_beside[near], group);
                    if other != NOTHING && other != group && now[near] == NOTHING && next[near] == NOTHING {
                        shared.push(near);
                    }
                }
            }
            shared.sort_unstable();
            shared.dedup();
            for gap in shared {
                let cells = self.contacts.iter().map(|&(offset, bit)| (now[gap.wrapping_add_signed(offset)], bit));
                let neighbours = cells.filter(|&(cell, _)| cell != NOTHING).map(|(cell, bit)| (cell as usize, bit));
                gaps.push(Gap { table: &tables[time % 2], neighbours: neighbours.collect() });
            }
        });
        gaps
    }
}

/// Splits a cycle into objects. It ends with its first phase moved by `displacement`, and `tables` take turns.
pub fn separate(phases: &Phases, displacement: Point, tables: &[Table; 2], contacts: &[Point]) -> Vec<Phases> {
    let layout = Layout::of(phases, displacement, contacts);
    let mut groups = layout.islands();
    if groups.count() == 1 {
        return vec![phases.clone()];
    }
    let gaps = layout.shared_gaps(&mut groups, tables);
    let mut groups = finest(groups, &gaps, &mut { MOST_CHOICES });

    let mut parts: BTreeMap<usize, Phases> = Default::default();
    let cells = phases.iter().enumerate().flat_map(|(time, cells)| cells.iter().map(move |&at| (time, at)));
    for (cell, (time, at)) in cells.enumerate() {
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
