//! The reference for the rules with more states or more range. Each function takes a matrix of states,
//! and gives the next states of the cells whose whole neighbourhood is in it.

use crate::life::geometry::Point;
use crate::life::rule::{Binary, Marked, RangeRule, Tree, decayed, next_marked, verdict};

type Matrix = Vec<Vec<u8>>;

fn by_blocks(matrix: &[Vec<u8>], next: impl Fn([u8; 9]) -> u8) -> Matrix {
    let block = |rows: &[Vec<u8>], x: usize| -> [u8; 9] { std::array::from_fn(|index| rows[index / 3][x + index % 3]) };
    matrix.windows(3).map(|rows| (0..rows[0].len() - 2).map(|x| next(block(rows, x))).collect()).collect()
}

pub fn generations(matrix: &[Vec<u8>], base: Binary, states: u16) -> Matrix {
    let [table, _] = base.tables();
    by_blocks(matrix, |block| decayed(block[4], verdict(&table, block, |state| state == 1), states))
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
        cells.map(|(&state, total)| decayed(state, rule.lives(state == 1, total, is_odd), rule.states)).collect()
    };
    (range..matrix.len() - range).map(next_row).collect()
}

pub fn marked(matrix: &[Vec<u8>], rule: Marked) -> Matrix {
    let [table, _] = rule.base.tables();
    by_blocks(matrix, |block| next_marked(rule, &table, block))
}
