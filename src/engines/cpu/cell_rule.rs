//! Rules of range 1 with any number of states, worked out cell by cell.

use internment::Intern;

use crate::life::{Marked, Rule, RuleFile, Table, decayed, next_marked, verdict};

/// The cells in a row of a sheet, and its rows.
pub const SHEET_SIDE: usize = 32;

/// Room to work in: a square of states, row by row.
pub type Sheet = [u8; SHEET_SIDE * SHEET_SIDE];

#[derive(Clone)]
pub enum CellRule {
    Generations(Table, u16),
    Marked(Table, Marked),
    /// With how far along a sheet each cell lies that its tree asks for.
    File(Intern<RuleFile>, Vec<isize>),
}

impl CellRule {
    pub fn of(rule: Rule) -> Option<Self> {
        match rule {
            Rule::Generations(base, states) => Some(Self::Generations(base.tables()[0], states)),
            Rule::Marked(marked) => Some(Self::Marked(marked.base.tables()[0], marked)),
            Rule::File(file) => {
                let offsets = file.tree.questions.iter().map(|at| at.y as isize * SHEET_SIDE as isize + at.x as isize);
                Some(Self::File(file, offsets.collect()))
            }
            Rule::Binary(_) | Rule::Range(_) => None,
        }
    }

    /// Gives `take` the column, the row and the next state of each cell that has a bit in `due`, a word for each row.
    /// No such cell lies at the sheet's edge.
    #[inline(always)]
    pub fn step(&self, sheet: &Sheet, due: &[u32], take: impl FnMut(usize, usize, u8)) {
        // The remainder changes nothing, but spares a check of the bounds.
        let cell = |at: usize, offset: isize| sheet[at.wrapping_add_signed(offset) % sheet.len()];
        let block = |at: usize| -> [u8; 9] {
            std::array::from_fn(|index| {
                cell(at, (index as isize / 3 - 1) * SHEET_SIDE as isize + index as isize % 3 - 1)
            })
        };
        match self {
            Self::Generations(table, states) => for_each_due(due, take, |at| {
                decayed(cell(at, 0), verdict(table, block(at), |state| state == 1), *states)
            }),
            Self::Marked(table, marked) => for_each_due(due, take, |at| next_marked(*marked, table, block(at))),
            Self::File(file, offsets) => {
                let entries = &file.tree.entries[..];
                let root = file.tree.root();
                for_each_due(due, take, |at| {
                    offsets.iter().fold(root, |node, &offset| entries[node as usize + usize::from(cell(at, offset))])
                        as u8
                });
            }
        }
    }
}

#[inline(always)]
fn for_each_due(due: &[u32], mut take: impl FnMut(usize, usize, u8), next: impl Fn(usize) -> u8) {
    for (y, &row) in due.iter().enumerate() {
        let mut rest = row;
        while rest != 0 {
            let x = rest.trailing_zeros() as usize;
            take(x, y, next(y * SHEET_SIDE + x));
            rest &= rest - 1;
        }
    }
}

/// The cells that are in or next to some cells, as a word for each row.
#[inline(always)]
pub fn with_neighbours<const ROWS: usize>(cells: &[u32; ROWS]) -> [u32; ROWS] {
    let mut near = [0; ROWS];
    near[0] = cells[0] | cells[1];
    near[ROWS - 1] = cells[ROWS - 2] | cells[ROWS - 1];
    for y in 1..ROWS - 1 {
        near[y] = cells[y - 1] | cells[y] | cells[y + 1];
    }
    near.map(|row| row << 1 | row | row >> 1)
}
