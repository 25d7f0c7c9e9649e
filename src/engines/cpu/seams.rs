//! Where the cells at a joined edge appear again, just beyond the other edges.

use std::collections::BTreeSet;

use crate::life::{Grid, Point, Rect};

/// Each cell of `area` that also stands somewhere in the ring around the board, with that place.
pub fn images_of(area: Rect, grid: Grid) -> Vec<(Point, Point)> {
    let board = grid.area();
    let ring_near = |area: Rect| area.intersection(board.grown(1)).into_iter().flat_map(move |near| near.around(board));
    // What lies across an edge from the area has the area across its own edge.
    let across = ring_near(area.grown(1)).flat_map(Rect::points).filter_map(|at| grid.source_of(at));
    let candidates = across.flat_map(|at| ring_near(Rect::spanning(at, at).grown(2))).flat_map(Rect::points);
    let places: BTreeSet<Point> = candidates.collect();
    let images = places.into_iter().filter_map(|place| Some((grid.source_of(place)?, place)));
    images.filter(|&(source, _)| area.contains(source)).collect()
}
