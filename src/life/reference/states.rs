//! The reference for the rules with more states or more range. Each function takes a matrix of states,
//! and gives the next states of the cells whose whole neighbourhood is in it.

use crate::life::geometry::Point;
use crate::life::rule::{Binary, Marked, Marking, RangeRule, Table, Tree};

type Matrix = Vec<Vec<u8>>;

/// The states of 3 × 3 cells, row by row.
type Block = [u8; 9];

fn by_blocks(matrix: &[Vec<u8>], next: impl Fn(Block) -> u8) -> Matrix {
    let block = |rows: &[Vec<u8>], x: usize| -> Block { std::array::from_fn(|index| rows[index / 3][x + index % 3]) };
    matrix.windows(3).map(|rows| (0..rows[0].len() - 2).map(|x: usize| next(block(rows, x))).collect()).collect()
}

fn verdict(table: &Table, block: Block, is_alive: impl Fn(u8) -> bool) -> bool {
    table.get(block.into_iter().fold(0, |index: usize, state: u8| index << 1 | usize::from(is_alive(state))))
}

fn decayed(state: u8, lives: bool, states: u16) -> u8 {
    match state {
        0 | 1 if lives => 1,
        0 => 0,
        _ => ((u16::from(state) + 1) % states) as u8,
    }
}

pub fn generations(matrix: &[Vec<u8>], base: Binary, states: u16) -> Matrix {
    let [table, _]: [Table; 2] = base.tables();
    by_blocks(matrix, |block: Block| decayed(block[4], verdict(&table, block, |state: u8| state == 1), states))
}

pub fn tree(matrix: &[Vec<u8>], tree: &Tree) -> Matrix {
    by_blocks(matrix, |block: Block| tree.next_state(|Point { x, y }: Point| block[(4 + 3 * y + x) as usize]))
}

pub fn range(matrix: &[Vec<u8>], rule: &RangeRule, is_odd: bool) -> Matrix {
    let (range, width): (usize, usize) = (rule.range as usize, matrix[0].len() - 2 * rule.range as usize);
    // For each row, how many of its first so many cells are alive.
    let running_sums = |row: &Vec<u8>| -> Vec<i32> {
        let sums = row.iter().scan(0, |sum: &mut i32, &state: &u8| {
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
                .map(|x: i64| &sums[(y as i64 + run.row) as usize][(rule.range + x) as usize..]);
            totals
                .iter_mut()
                .zip(starts.iter().zip(ends))
                .for_each(|(total, (start, end))| *total += run.weight * (end - start));
        }
        let cells = matrix[y][range..].iter().zip(totals);
        cells.map(|(&state, total)| decayed(state, rule.lives(state == 1, total, is_odd), rule.states)).collect()
    };
    (range..matrix.len() - range).map(next_row).collect()
}

/// A set of states, as a bit for each.
#[derive(Clone, Copy)]
struct Near(u32);

impl Near {
    fn has(self, states: &[u8]) -> bool {
        states.iter().any(|state: &u8| self.0 >> state & 1 == 1)
    }

    /// Those that History and Super take to be alive, lowest first.
    fn alive(self) -> Vec<u8> {
        (1..32).step_by(2).filter(|&state: &u8| self.has(&[state])).collect()
    }
}

pub fn marked(matrix: &[Vec<u8>], Marked { base, marking, near }: Marked) -> Matrix {
    let [table, _]: [Table; 2] = base.tables();
    by_blocks(matrix, |block: Block| {
        let neighbours = (0..9).filter(|index: &usize| near.mask() >> (8 - index) & 1 == 1);
        let near: Near = Near(neighbours.fold(0, |set: u32, index: usize| set | 1 << block[index]));
        match marking {
            Marking::History | Marking::Super => {
                with_history(block[4], verdict(&table, block, |state| state % 2 == 1), near)
            }
            Marking::Investigator => investigated(block, &table, near),
        }
    })
}

/// Super, of which History is the first seven states.
fn with_history(state: u8, lives: bool, near: Near) -> u8 {
    let is_walled: bool = near.has(&[Marking::WALL]);
    match state {
        Marking::WALL => state,
        7 | 8 | 13.. if is_walled => 0,
        _ if state % 2 == 1 && lives && !is_walled => state,
        5 => 4,
        1 | 3 | 7 | 9 | 11 => state + 1,
        _ if state % 2 == 1 => 0,
        4 | 8 if lives => state - 1,
        _ if lives => heir_of(&near.alive()),
        14 => 0,
        16 if near.has(&[14]) || !near.alive().is_empty() => 14,
        18 if near.has(&[22]) => 22,
        20 if near.has(&[18]) => 18,
        22 if near.has(&[20]) => 20,
        24 if near.has(&[14, 18]) || !near.alive().is_empty() => 18,
        _ => state,
    }
}

fn heir_of(parents: &[u8]) -> u8 {
    match *parents {
        [heir @ 9..=25] | [3, heir @ 13..=25] | [7, heir @ (9 | 11)] => heir,
        [_, ..] if parents.iter().all(|&state: &u8| state == 7 || state >= 13) => 13,
        _ => 1,
    }
}

fn investigated(block: Block, table: &Table, near: Near) -> u8 {
    let alive_to_this: [u8; 2] = if block[4] == 0 { [17, 19] } else { [18, 20] };
    let is_alive =
        |state: u8| -> bool { [1, 2, 4, 6, 8, 10, 12, 15, 16].contains(&state) || alive_to_this.contains(&state) };
    match block[4] {
        1 if near.has(&[2, 3, 6, 7, 14, 16]) => 0,
        0 if near.has(&[8, 9, 12, 13, 14]) => 1,
        0 if near.has(&[15, 16]) && !near.has(&[1]) => 0,
        0 | 1 => verdict(table, block, is_alive).into(),
        state @ (6 | 10 | 12 | 19) => state + 1,
        state @ (7 | 11 | 13 | 20) => state - 1,
        state => state,
    }
}
