//! The algorithm at its plainest, on the CPU. The GPU must agree with it cell for cell.

mod states;

use foldhash::HashMap;

use super::geometry::{Point, Rect, Size};
use super::grid::{Edges, Grid};
use super::rule::{Rule, Table};
use super::storage::{Cells, patches_over};

/// Advances a rectangular matrix of 0s and 1s by one generation, in place.
pub fn step(board: &mut [Vec<u8>], table: &Table, edges: Edges) {
    let size = Size::new(board.first().map_or(0, Vec::len) as i64, board.len() as i64);

    // Evolve: read bit 0 of the neighbours, and put the next state in bit 1.
    for y in 0..size.height {
        // `block` is the 3 × 3 cells around the cell, and slides right by taking in one column at a time.
        let mut block: usize = 0;
        for x in -1..=size.width {
            let state = |y: i64| -> usize { state_at(board, size, edges, Point::new(x, y)).into() };
            block = (block << 1 & 0b110_110_110) | state(y - 1) << 6 | state(y) << 3 | state(y + 1);
            if x >= 1 {
                board[y as usize][x as usize - 1] |= u8::from(table.get(block)) << 1;
            }
        }
    }

    // Shift: the next state becomes the state.
    for cell in board.iter_mut().flatten() {
        *cell >>= 1;
    }
}

#[inline]
fn state_at(board: &[Vec<u8>], size: Size, edges: Edges, at: Point) -> u8 {
    match board.get(at.y as usize).and_then(|row| row.get(at.x as usize)) {
        Some(cell) => cell & 1,
        None if size.width == 0 => 0,
        None => edges.beyond(size, at).map_or(0, |at| board[at.y as usize][at.x as usize] & 1),
    }
}

/// Advances a matrix of states by one generation of any rule, starting from the one numbered `generation`.
pub fn advance(board: &mut Vec<Vec<u8>>, rule: &Rule, edges: Edges, generation: u64) {
    if let Rule::Binary(binary) = rule {
        return step(board, &binary.tables()[(generation % 2) as usize], edges);
    }
    let size = Size::new(board.first().map_or(0, Vec::len) as i64, board.len() as i64);
    let area = size.at(Point::ZERO);
    let around = area.grown(rule.range());
    let state = |at: Point| -> u8 {
        let source = if area.contains(at) { Some(at) } else { edges.beyond(size, at) };
        source.map_or(0, |at| board[at.y as usize][at.x as usize])
    };
    let rows = around.rows().map(|y| around.columns().map(|x| state(Point::new(x, y))).collect());
    *board = inner_next(rows.collect(), rule, generation);
}

/// The next states of the cells whose whole neighbourhood is in the matrix.
fn inner_next(mut matrix: Vec<Vec<u8>>, rule: &Rule, generation: u64) -> Vec<Vec<u8>> {
    match rule {
        Rule::Binary(_) => {
            advance(&mut matrix, rule, Edges::Dead, generation);
            matrix[1..matrix.len() - 1].iter().map(|row| row[1..row.len() - 1].to_vec()).collect()
        }
        Rule::Generations(base, states) => states::generations(&matrix, *base, *states),
        Rule::Marked(marked) => states::marked(&matrix, *marked),
        Rule::Range(rule) => states::range(&matrix, rule, generation % 2 == 1),
        Rule::File(file) => states::tree(&matrix, &file.tree),
    }
}

/// Returns the next generation of cells on any grid, worked out on each small piece of it that can hold life.
pub fn step_cells(cells: &Cells, rule: &Rule, grid: Grid, generation: u64) -> Cells {
    let board = grid.area();
    let mut next = Cells::default();
    for area in within_reach(cells, rule.range(), grid) {
        let around = area.grown(rule.range());
        let mut matrix = cells.matrix(around);
        for at in beyond(board, around) {
            let state = grid.source_of(at).map_or(0, |source| cells.state_at(source));
            matrix[(at.y - around.y) as usize][(at.x - around.x) as usize] = state;
        }
        next.add(&Cells::from_matrix(area.corner(), &inner_next(matrix, rule, generation)));
    }
    next
}

/// Rectangles, at most one in a patch, that hold every cell with a live one in range.
fn within_reach(cells: &Cells, range: i64, grid: Grid) -> impl Iterator<Item = Rect> {
    let board = grid.area();
    let mut areas: HashMap<Point, Rect> = HashMap::default();
    for region in cells.survey().regions {
        let around = region.area.grown(range);
        let across_edges = beyond(board, around).filter_map(|at| grid.source_of(at));
        let reached = across_edges.map(|at| Rect::spanning(at, at).grown(1)).chain([around]);
        for area in reached.filter_map(|area| area.intersection(board)) {
            for (patch, part) in patches_over(area).filter_map(|patch| Some((patch, patch.intersection(area)?))) {
                areas.entry(patch.corner()).and_modify(|known| *known = known.union(part)).or_insert(part);
            }
        }
    }
    areas.into_values()
}

/// The points of `area` that are off the board.
fn beyond(board: Rect, area: Rect) -> impl Iterator<Item = Point> {
    (!board.encloses(area)).then_some(area).into_iter().flat_map(Rect::points).filter(move |&at| !board.contains(at))
}

/// Runs the cells on a board that covers `area`, for `generations` from the generation `start`.
pub fn run_cells(cells: &Cells, area: Rect, rule: &Rule, edges: Edges, start: u64, generations: u64) -> Cells {
    let mut board = cells.matrix(area);
    for generation in start..start + generations {
        advance(&mut board, rule, edges, generation);
    }
    Cells::from_matrix(area.corner(), &board)
}

/// Runs a two-state board that a bitmap covers, for `generations` from the generation `start`.
#[cfg(test)]
pub fn run(cells: &super::Bitmap, rule: &Rule, edges: Edges, start: u64, generations: u64) -> super::Bitmap {
    run_cells(&cells.into(), cells.area(), rule, edges, start, generations).bitmap(cells.area())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::soup::Soup;

    /// A second plain method: count neighbours, mark births 2 and deaths 3, then resolve the marks.
    fn step_by_marking(board: &mut [Vec<u8>], births: &[usize], survivals: &[usize], torus: bool) {
        let size = Size::new(board[0].len() as i64, board.len() as i64);
        let area = size.at(Point::ZERO);
        for at in area.points() {
            let neighbours = Rect::new(at.x - 1, at.y - 1, 3, 3)
                .points()
                .filter(|&p| p != at && (torus || area.contains(p)))
                .map(|p| board[p.y.rem_euclid(size.height) as usize][p.x.rem_euclid(size.width) as usize])
                .filter(|mark| matches!(mark, 1 | 3))
                .count();
            let cell = &mut board[at.y as usize][at.x as usize];
            match *cell {
                0 if births.contains(&neighbours) => *cell = 2,
                1 if !survivals.contains(&neighbours) => *cell = 3,
                _ => {}
            }
        }
        for cell in board.iter_mut().flatten() {
            *cell = u8::from(matches!(*cell, 1 | 2));
        }
    }

    #[test]
    fn agrees_with_marking_births_and_deaths() {
        let rules: [(&str, &[usize], &[usize]); 3] =
            [("B3/S23", &[3], &[2, 3]), ("B2/S", &[2], &[]), ("B3678/S34678", &[3, 6, 7, 8], &[3, 4, 6, 7, 8])];
        for (rule, births, survivals) in rules {
            let table = rule.parse::<Rule>().unwrap().base().unwrap().tables()[0];
            for (seed, Point { x: width, y: height }) in (0..).zip(Rect::new(1, 1, 12, 12).points()) {
                for edges in [Edges::Dead, Edges::TORUS] {
                    let mut board =
                        Soup::new(0.4, seed).cells(Rect::new(0, 0, 12, 12), 1).matrix(Rect::new(0, 0, width, height));
                    let mut marked = board.clone();
                    for _ in 0..6 {
                        step(&mut board, &table, edges);
                        step_by_marking(&mut marked, births, survivals, edges != Edges::Dead);
                        assert_eq!(board, marked, "{rule} on {width} × {height}, {edges:?}");
                    }
                }
            }
        }
    }

    #[test]
    fn stepping_in_pieces_agrees_with_stepping_the_whole_board() {
        for rule in ["B3/S23", "B1/S1", "B2/S34H", "B013/S2", "345/2/4", "R2,C3,S2-5,B2,N3"] {
            for grid in ["P130,70", "T130+9,70", "T2,3", "K130*+1,70", "K67,2*", "C130,70", "C3,70", "S70"] {
                let rule = &rule.parse().unwrap();
                let grid = Grid::split_off(&format!(":{grid}")).unwrap().1.unwrap();
                let area = grid.area();
                let start = Soup::new(0.6, 1).cells(Size::square(6).at(area.corner()), 1).cropped(area);
                if grid.admit(rule).is_ok() {
                    assert_eq!(
                        (0..40).fold(start.clone(), |cells, generation| step_cells(&cells, rule, grid, generation)),
                        run_cells(&start, area, rule, grid.edges, 0, 40),
                        "{rule}{grid}"
                    );
                }
            }
        }
    }
}
