//! Where the cells at a joined edge appear again, just beyond the other edges.

use std::collections::BTreeSet;

use crate::life::{Grid, Point, Rect};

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
