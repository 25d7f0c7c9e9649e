//! Generations, rules with markings and rule files, worked out cell by cell.

use std::sync::Arc;

use crate::life::{Binary, Marked, Marking, Rule, RuleFile, Table, decayed, next_marked};

/// A sheet has this many rows, and this many cells in each.
pub const SHEET_SIDE: usize = 32;

/// A square of states to work in, row by row. Only the first 24 columns may be used.
pub type Sheet = [u8; SHEET_SIDE * SHEET_SIDE];

/// In a tree with more entries than this, it takes too long to find the states that ignore their neighbours.
const MOST_SEARCHED: usize = 1 << 16;

#[derive(Clone)]
pub enum CellRule {
    Counting(Arc<Counting>),
    File(Arc<TreeRule>),
}

/// A rule built on a two-state one. Only its table and a cell's own state matter, unless a rare marking is near.
pub struct Counting {
    /// Whether each 3 × 3 block lets its cell live. A block's rows have the western cell in the lowest bit here.
    lives: [bool; Table::BLOCKS],
    /// The next state of each state: first if the table lets the cell die, and then if it lets it live.
    next: [[u8; 2]; 256],
    /// A state counts as alive if masking it with these bits leaves 1.
    live_bits: u8,
    /// A rule with markings, its table, and the first of its states that act on their neighbours.
    marked: Option<(Marked, Table, u8)>,
}

pub struct TreeRule {
    file: Arc<RuleFile>,
    /// The offset on a sheet, from the cell being stepped, of each cell that the tree asks about.
    offsets: Vec<isize>,
    /// The next state of each state for which the neighbours do not matter.
    fixed: [Option<u8>; 256],
}

impl CellRule {
    pub fn of(rule: &Rule) -> Option<Self> {
        Some(match rule {
            Rule::Generations(base, states) => Counting::with(*base, u8::MAX, None, |state, lives| {
                decayed(state.min((states - 1) as u8), lives, *states)
            }),
            Rule::Marked(marked) => {
                let (live_bits, first_rare) =
                    if marked.marking == Marking::Investigator { (u8::MAX, 2) } else { (1, Marking::WALL) };
                let alone = |state: u8, lives: bool| {
                    next_marked(
                        *marked,
                        &Table::from_fn(|_| lives),
                        [0, 0, 0, 0, state.min(first_rare - 1), 0, 0, 0, 0],
                    )
                };
                Counting::with(marked.base, live_bits, Some((*marked, marked.base.tables()[0], first_rare)), alone)
            }
            Rule::File(file) => {
                let offsets =
                    file.tree.questions.iter().map(|at| at.y as isize * SHEET_SIDE as isize + at.x as isize).collect();
                let is_known =
                    |state: usize| state < file.tree.states.into() && file.tree.entries.len() <= MOST_SEARCHED;
                let only_outcome = |state: usize| match file.tree.outcomes(state as u8)[..] {
                    [only] => Some(only),
                    _ => None,
                };
                let fixed = std::array::from_fn(|state| is_known(state).then(|| only_outcome(state)).flatten());
                Self::File(Arc::new(TreeRule { file: file.clone(), offsets, fixed }))
            }
            Rule::Binary(_) | Rule::Range(_) => return None,
        })
    }

    /// Steps each cell that has a bit in `due`, which has a word for each row, and gives `take` its column, its row and
    /// its next state. No due cell may lie at the sheet's edge.
    #[inline(always)]
    pub fn step(&self, sheet: &Sheet, due: &[u32], take: impl FnMut(usize, usize, u8)) {
        // The remainder changes no index, but spares a bounds check.
        let cell = |at: usize, offset: isize| sheet[at.wrapping_add_signed(offset) % sheet.len()];
        match self {
            Self::Counting(rule) => {
                let alive = rows_where(sheet, due, |state| state & rule.live_bits == 1);
                let rare = rule
                    .marked
                    .map(|(.., first)| with_neighbours(&rows_where(sheet, due, |state| state >= first)))
                    .unwrap_or_default();
                for_each_due(
                    due,
                    take,
                    #[inline(always)]
                    |at| {
                        let y = at / SHEET_SIDE % SHEET_SIDE;
                        let x = at % SHEET_SIDE;
                        if rare[y] >> x & 1 == 1
                            && let Some((marked, table, _)) = &rule.marked
                        {
                            let offset =
                                |index: usize| (index as isize / 3 - 1) * SHEET_SIDE as isize + index as isize % 3 - 1;
                            return next_marked(*marked, table, std::array::from_fn(|index| cell(at, offset(index))));
                        }
                        let three = |y: usize| (alive[y % SHEET_SIDE] >> (x - 1) & 7) as usize;
                        rule.next[usize::from(cell(at, 0))]
                            [usize::from(rule.lives[three(y - 1) << 6 | three(y) << 3 | three(y + 1)])]
                    },
                );
            }
            Self::File(rule) => {
                let entries = &rule.file.tree.entries[..];
                let root = rule.file.tree.root();
                let walk = |at: usize| {
                    rule.offsets
                        .iter()
                        .fold(root, |node, &offset| entries[node as usize + usize::from(cell(at, offset))])
                        as u8
                };
                for_each_due(due, take, |at| rule.fixed[usize::from(cell(at, 0))].unwrap_or_else(|| walk(at)));
            }
        }
    }
}

impl Counting {
    fn with(
        base: Binary,
        live_bits: u8,
        marked: Option<(Marked, Table, u8)>,
        next: impl Fn(u8, bool) -> u8,
    ) -> CellRule {
        let [table, _] = base.tables();
        let lives = std::array::from_fn(|block| table.get(block & 0o222 | (block & 0o444) >> 2 | (block & 0o111) << 2));
        let next = std::array::from_fn(|state| [false, true].map(|lives| next(state as u8, lives)));
        CellRule::Counting(Arc::new(Self { lives, next, live_bits, marked }))
    }
}

/// A bit for each cell whose state is `wanted`, in the rows that are due and those beside them.
#[inline(always)]
fn rows_where(sheet: &Sheet, due: &[u32], wanted: impl Fn(u8) -> bool) -> [u32; SHEET_SIDE] {
    let mut rows = [0; SHEET_SIDE];
    let first = due.iter().position(|&row| row != 0).unwrap_or(due.len());
    let last = due.iter().rposition(|&row| row != 0).unwrap_or(0);
    for (row, states) in rows.iter_mut().zip(sheet.as_chunks::<SHEET_SIDE>().0).take(last + 2).skip(first - 1) {
        let mut flags = [0; SHEET_SIDE];
        for x in 0..SHEET_SIDE {
            flags[x] = u8::from(wanted(states[x]));
        }
        // The product gathers the lowest bit of each of eight bytes in its top byte.
        for (part, &eight) in flags.as_chunks::<8>().0.iter().enumerate().take(3) {
            *row |= ((u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u32) << (8 * part);
        }
    }
    rows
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
