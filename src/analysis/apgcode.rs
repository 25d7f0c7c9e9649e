//! Catagolue's name for an object: its kind, and the shortest spelling of its cells.

use super::Cycle;
use crate::life::{Point, Rect};

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";
/// A phase whose box, with a cell all round, has more cells than this is not spelled.
const MOST_CELLS: u64 = 40_000;

/// The code of an object, from its live cells in each generation of its cycle.
pub fn apgcode(phases: &[Vec<Point>], cycle: Cycle) -> String {
    let (kind, number): (char, u64) = match cycle {
        Cycle { period: 1, displacement: Point::ZERO, .. } => ('s', phases[0].len() as u64),
        Cycle { period, displacement, .. } => (if displacement == Point::ZERO { 'p' } else { 'q' }, period),
    };
    let spellings = phases.iter().flat_map(|cells: &Vec<Point>| (0..8).filter_map(move |map: u8| spelling(cells, map)));
    match spellings.min_by(|a: &String, b: &String| (a.len(), a).cmp(&(b.len(), b))) {
        Some(strips) => format!("x{kind}{number}_{strips}"),
        None => format!("ov_{kind}{number}"),
    }
}

/// Strips five rows high, a digit a column, in one of the eight orientations.
fn spelling(cells: &[Point], map: u8) -> Option<String> {
    let turned = cells.iter().map(|&Point { x, y }| {
        let (x, y): (i64, i64) = (if map & 1 == 0 { x } else { -x }, if map & 2 == 0 { y } else { -y });
        if map & 4 == 0 { Point::new(x, y) } else { Point::new(y, x) }
    });
    let area: Rect = turned
        .clone()
        .map(|at| Rect::spanning(at, at))
        .reduce(Rect::union)
        .filter(|area| area.grown(1).size().cells() <= MOST_CELLS)?;
    let mut strips: Vec<Vec<usize>> = vec![vec![0; area.width as usize]; (area.height as usize).div_ceil(5)];
    turned
        .map(|at: Point| at - area.corner())
        .for_each(|at| strips[at.y as usize / 5][at.x as usize] |= 1 << (at.y % 5));
    Some(strips.iter().map(|columns: &Vec<usize>| strip(columns)).collect::<Vec<String>>().join("z"))
}

fn strip(columns: &[usize]) -> String {
    let (mut text, mut zeros): (String, usize) = (String::new(), 0);
    for &column in columns {
        if column == 0 {
            zeros += 1;
            continue;
        }
        text += &"yz".repeat(zeros.saturating_sub(1) / 39);
        match zeros - zeros.saturating_sub(1) / 39 * 39 {
            few @ 0..4 => text += ["", "0", "w", "x"][few],
            many => text.extend(['y', DIGITS[many - 4].into()]),
        }
        text.push(DIGITS[column].into());
        zeros = 0;
    }
    text
}
