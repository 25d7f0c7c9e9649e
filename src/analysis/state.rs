//! One generation's cells in host memory, and whether another generation is a moved copy of it.

use crate::life::{Cells, Edges, Grid, Point, Rect, Size, Summary};
use std::sync::Arc;

pub struct State {
    pub generation: u64,
    pub summary: Summary,
    /// The range of the board's rule.
    pub range: i64,
    pub cells: Arc<Cells>,
}

/// The facts that every moved copy of a pattern shares. Comparing them is cheap, and rules out most repeats.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Outline {
    population: u64,
    size: Option<Size>,
}

impl Outline {
    pub fn of(summary: Summary, grid: Grid) -> Self {
        // A pattern's box spans a torus while it crosses the seam.
        Self { population: summary.population, size: summary.bounds.filter(|_| !is_torus(grid)).map(Rect::size) }
    }
}

impl State {
    /// The shortest move that turns these cells into `later`'s. Only moves that map the grid onto
    /// itself count, since only those are sure to happen again.
    pub fn move_to(&self, later: &Self, grid: Grid) -> Option<Point> {
        if self.cells == later.cells {
            return Some(Point::ZERO);
        }
        if Outline::of(self.summary, grid) != Outline::of(later.summary, grid) {
            return None;
        }
        if is_torus(grid) {
            return self.move_around_torus(later, grid);
        }
        let by = later.summary.bounds?.corner() - self.summary.bounds?.corner();
        let is_free = (by.x == 0 || grid.width.is_none()) && (by.y == 0 || grid.height.is_none());
        (is_free && self.cells.moved(by) == *later.cells).then_some(by)
    }

    /// Finds the move on a torus by trying the first live cell on each later one that light speed can reach.
    fn move_around_torus(&self, later: &Self, grid: Grid) -> Option<Point> {
        let live = self.cells.live();
        let later_live = later.cells.live();
        let anchor = live.live_cells().next()?;
        let reach = (later.generation - self.generation).saturating_mul(self.range as u64);
        let mut moves: Vec<Point> = (later_live.live_cells())
            .map(|cell| shortest_way(grid, cell - anchor))
            .filter(|&by| length(by).0 <= reach)
            .collect();
        moves.sort_by_key(|&by| length(by));
        // In a regular pattern one odd cell refutes most moves, so the cell that refuted the last is checked first.
        let mut witness = anchor;
        moves.into_iter().find(|&by| {
            let is_lost =
                |&cell: &Point| -> bool { later.cells.state_at(grid.wrapped(cell + by)) != self.cells.state_at(cell) };
            let lost = std::iter::once(witness).chain(live.live_cells()).find(is_lost);
            witness = lost.unwrap_or(witness);
            lost.is_none()
        })
    }
}

fn is_torus(grid: Grid) -> bool {
    matches!(grid.edges, Edges::Torus { .. })
}

fn length(by: Point) -> (u64, u64) {
    let [across, down] = [by.x, by.y].map(i64::unsigned_abs);
    (across.max(down), across.min(down))
}

/// The shortest of the moves that are the same as `by` on a torus or tube.
fn shortest_way(grid: Grid, by: Point) -> Point {
    let Edges::Torus { shift } = grid.edges else { return by };
    let width = grid.width.unwrap_or(0);
    let height = grid.height.unwrap_or(0);
    let after = |laps: Point| -> Point {
        by + Point::new(laps.x * width - laps.y * shift.x, laps.y * height - laps.x * shift.y)
    };
    Rect::new(-2, -2, 5, 5).points().map(after).min_by_key(|&way| length(way)).unwrap_or(by)
}
