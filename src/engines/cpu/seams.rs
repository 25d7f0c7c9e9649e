//! Where the cells at a joined edge appear again, just beyond the other edges.

use std::collections::BTreeSet;

use crate::life::{Grid, Point, Rect};

/// Cells side by side in a row of one tile, and their place in another.
#[derive(Clone, Copy)]
pub struct Strip {
    pub from: [u8; 2],
    pub to: [u8; 2],
    pub length: u8,
}

/// Adds one cell to a list of strips, as part of the last strip if it continues that.
pub fn add_to_strips(strips: &mut Vec<Strip>, from: [u8; 2], to: [u8; 2]) {
    let end = |[x, y]: [u8; 2], length: u8| [x + length, y];
    match strips.last_mut() {
        Some(last) if [from, to] == [last.from, last.to].map(|start| end(start, last.length)) => last.length += 1,
        _ => strips.push(Strip { from, to, length: 1 }),
    }
}

/// Finds each cell of `area` that appears again in the ring around the board, and pairs it with that place.
pub fn images_of(area: Rect, grid: Grid) -> Vec<(Point, Point)> {
    let board = grid.area();
    let ring_near = |area: Rect| area.intersection(board.grown(1)).into_iter().flat_map(move |near| near.around(board));
    // Joins go both ways, so the area's images lie beside the cells that are across an edge from it.
    let across = ring_near(area.grown(1)).flat_map(Rect::points).filter_map(|at| grid.source_of(at));
    let candidates = across.flat_map(|at| ring_near(Rect::spanning(at, at).grown(2))).flat_map(Rect::points);
    let places: BTreeSet<Point> = candidates.collect();
    let images = places.into_iter().filter_map(|place| Some((grid.source_of(place)?, place)));
    images.filter(|&(source, _)| area.contains(source)).collect()
}
