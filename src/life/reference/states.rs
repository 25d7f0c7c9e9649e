//! The reference for the rules with more states or more range. Each public function takes a matrix of states, and gives
//! the next states of the cells whose whole neighbourhood is in it. No engine may use this code, since it checks them.

use crate::life::geometry::Point;
use crate::life::rule::{Binary, Marked, Marking, RangeRule, Table, Tree};

type Matrix = Vec<Vec<u8>>;

fn by_blocks(matrix: &[Vec<u8>], next: impl Fn([u8; 9]) -> u8) -> Matrix {
    let block = |rows: &[Vec<u8>], x: usize| -> [u8; 9] { std::array::from_fn(|index| rows[index / 3][x + index % 3]) };
    matrix.windows(3).map(|rows| (0..rows[0].len() - 2).map(|x| next(block(rows, x))).collect()).collect()
}

/// Whether a table lets the middle cell of a 3 × 3 block live, given which states count as alive.
fn lives(table: &Table, block: [u8; 9], is_alive: impl Fn(u8) -> bool) -> bool {
    table.get(block.into_iter().fold(0, |index, state| 2 * index + usize::from(is_alive(state))))
}

/// Returns the next state where cells decay. A cell that does not survive counts up through the states, back to 0.
fn aged(state: u8, lives: bool, states: u16) -> u8 {
    match (state, lives) {
        (0, false) => 0,
        (0 | 1, true) => 1,
        _ if u16::from(state) == states - 1 => 0,
        _ => state + 1,
    }
}

pub fn generations(matrix: &[Vec<u8>], base: Binary, states: u16) -> Matrix {
    let [table, _] = base.tables();
    by_blocks(matrix, |block| aged(block[4], lives(&table, block, |state| state == 1), states))
}

pub fn tree(matrix: &[Vec<u8>], tree: &Tree) -> Matrix {
    by_blocks(matrix, |block| tree.next_state(|Point { x, y }| block[(4 + 3 * y + x) as usize]))
}

pub fn range(matrix: &[Vec<u8>], rule: &RangeRule, is_odd: bool) -> Matrix {
    let range = rule.range as usize;
    let width = matrix[0].len() - 2 * rule.range as usize;
    // Entry x of a row's running sums counts the live cells to the left of column x.
    let running_sums = |row: &Vec<u8>| -> Vec<i32> {
        let sums = row.iter().scan(0, |sum, &state| {
            *sum += i32::from(state == 1);
            Some(*sum)
        });
        std::iter::once(0).chain(sums).collect()
    };
    let sums: Vec<Vec<i32>> = matrix.iter().map(running_sums).collect();
    let next_row = |y: usize| -> Vec<u8> {
        let mut totals: Vec<i32> = vec![0; width];
        for run in &rule.runs {
            let [starts, ends] = [run.columns.start, run.columns.end]
                .map(|x| &sums[(y as i64 + run.row) as usize][(rule.range + x) as usize..]);
            for (total, (start, end)) in totals.iter_mut().zip(starts.iter().zip(ends)) {
                *total += run.weight * (end - start);
            }
        }
        let cells = matrix[y][range..].iter().zip(totals);
        cells.map(|(&state, total)| aged(state, rule.lives(state == 1, total, is_odd), rule.states)).collect()
    };
    (range..matrix.len() - range).map(next_row).collect()
}

pub fn marked(matrix: &[Vec<u8>], rule: Marked) -> Matrix {
    let [table, _] = rule.base.tables();
    let is_near = [8, 7, 6, 5, 4, 3, 2, 1, 0].map(|bit| (rule.near.mask() >> bit & 1) as u8);
    by_blocks(matrix, |block| {
        // `near` has 0, which affects nothing, for the cell itself and for any cell outside the neighbourhood.
        let near = std::array::from_fn(|index| block[index] * is_near[index]);
        match rule.marking {
            Marking::History | Marking::Super => next_super(block[4], lives(&table, block, is_odd), near),
            Marking::Investigator => next_investigator(&table, block, near),
        }
    })
}

fn is_odd(state: u8) -> bool {
    state % 2 == 1
}

/// Returns the next state under Super, or History, which is its first seven states. Odd states live, and 6 is a wall.
fn next_super(state: u8, lives: bool, near: [u8; 9]) -> u8 {
    let has = |wanted: u8| near.into_iter().any(|found| found == wanted);
    match state {
        1 | 3 | 5 | 9 | 11 if lives && !has(6) => state,
        1 | 9 | 11 => state + 1,
        3 | 5 => 4,
        4 if lives => 3,
        6 => 6,
        7 | 8 | 13.. if has(6) => 0,
        7 | 8 if lives => 7,
        7 | 8 => 8,
        13.. if is_odd(state) && lives => state,
        13.. if is_odd(state) => 0,
        _ if lives => newborn(near),
        14 => 0,
        16 if has(14) || near.into_iter().any(is_odd) => 14,
        18 if has(22) => 22,
        20 if has(18) => 18,
        22 if has(20) => 20,
        24 if has(14) || has(18) || near.into_iter().any(is_odd) => 18,
        _ => state,
    }
}

/// Returns the state that a cell is born in under Super, which it inherits if its live neighbours agree.
fn newborn(near: [u8; 9]) -> u8 {
    let parents = || near.into_iter().filter(|&state| is_odd(state));
    let highest = parents().max().unwrap_or(1);
    let has_no_rival_but = |other: u8| parents().all(|parent| parent == highest || parent == other);
    match highest {
        9 | 11 if has_no_rival_but(7) => highest,
        13.. if has_no_rival_but(3) => highest,
        7.. if parents().all(|parent| parent == 7 || parent >= 13) => 13,
        _ => 1,
    }
}

/// Returns the next state under Investigator, where states 0 and 1 follow the table unless a neighbour overrules it.
fn next_investigator(table: &Table, block: [u8; 9], near: [u8; 9]) -> u8 {
    let is_on = |state: u8| matches!(state, 1 | 2 | 4 | 6 | 8 | 10 | 12 | 15 | 16);
    let has_killer = || near.iter().any(|state| matches!(state, 2 | 3 | 6 | 7 | 14 | 16));
    let has_parent = || near.iter().any(|state| matches!(state, 8 | 9 | 12 | 13 | 14));
    let may_be_born = || near.contains(&1) || !near.iter().any(|state| matches!(state, 15 | 16));
    match block[4] {
        0 => u8::from(has_parent() || may_be_born() && lives(table, block, |s| is_on(s) || s == 17 || s == 19)),
        1 => u8::from(!has_killer() && lives(table, block, |s| is_on(s) || s == 18 || s == 20)),
        state @ (6 | 7 | 10..=13) => state ^ 1,
        19 => 20,
        20 => 19,
        state => state,
    }
}
