//! Recognises growth that never becomes steady. These signs are strong, but they are no proof that the growth will last.

use std::collections::BTreeSet;

use crate::analysis::Species;
use crate::census::{ClusterBook, Plane};
use crate::life::{Point, Rect, box_of, cells_of_patch, patches_over};

/// A soup explodes if it has this many cells, and has twice tripled while its age doubled.
const LEAST_EXPLODED: u64 = 30_000;
/// A free replicator is this far from the soup, and has this much empty space around it.
const LEAST_DISTANCE: i64 = 256;
const CLEARANCE: i64 = 24;
const WIDEST_REPLICATOR: i64 = 48;
/// The foremost copy of a replicator stands alone only now and then, so it is looked for many times.
const LOOKS: u32 = 64;
const BETWEEN_LOOKS: u64 = 12;
/// A replicator must have copied itself after this many generations.
const LONGEST_COPYING: u64 = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unsteady {
    Replicator,
    Explosive,
}

impl Unsteady {
    /// The class as a species, under Catagolue's code for it.
    pub fn species(self) -> Species {
        match self {
            Self::Replicator => Species::growing_unsteadily("zz_REPLICATOR", "Replicator"),
            Self::Explosive => Species::growing_unsteadily("zz_EXPLOSIVE", "Explosion"),
        }
    }
}

/// Whether populations that were sampled at equal intervals show an explosion.
pub fn has_exploded(samples: &[u64]) -> bool {
    let Some(&now) = samples.last().filter(|&&now| now >= LEAST_EXPLODED) else { return false };
    let [half, quarter] = [2, 4].map(|part| samples[samples.len() / part]);
    now >= 3 * half && half >= 3 * quarter
}

/// Whether something far from the soup soon stands alone and would turn into several exact copies of itself. The
/// replicator within a ship or a puffer does not count, since what keeps it in check is beside it.
pub fn has_free_replicator(plane: &Plane, book: &ClusterBook) -> bool {
    let mut plane = plane.clone();
    for _ in 0..LOOKS {
        let boxes = plane.tiles.iter().filter_map(|(corner, patch)| Some(box_of(patch)?.moved(corner)));
        for area in Rect::kept_apart(boxes, CLEARANCE) {
            if area.width.max(area.height) > WIDEST_REPLICATOR || area.x.abs().max(area.y.abs()) < LEAST_DISTANCE {
                continue;
            }
            let patches = patches_over(area).map(Rect::corner);
            let near = patches.flat_map(|corner| cells_of_patch(corner, *plane.tiles.tile_at(corner)));
            let cells: Vec<Point> = near.filter(|&at| area.contains(at)).collect();
            if book.look_up(&cells, BETWEEN_LOOKS as usize).is_none() && copies_itself(cells, book) {
                return true;
            }
        }
        plane.advance(BETWEEN_LOOKS);
    }
    false
}

fn copies_itself(mut cells: Vec<Point>, book: &ClusterBook) -> bool {
    cells.sort_unstable();
    let count = cells.len() as u64;
    let mut plane = Plane::of(cells.iter().copied(), book.tile_rule.clone(), book.generation);
    (0..LONGEST_COPYING / 2).any(|_| {
        plane.advance(2);
        let population = plane.population();
        population > count && population.is_multiple_of(count) && is_made_of(plane.cells(), &cells)
    })
}

/// Whether some cells are nothing but copies of a `shape`, which is in reading order.
fn is_made_of(cells: Vec<Point>, shape: &[Point]) -> bool {
    let mut left: BTreeSet<Point> = cells.into_iter().collect();
    while let Some(&first) = left.first() {
        if !shape.iter().all(|&at| left.remove(&(at - shape[0] + first))) {
            return false;
        }
    }
    true
}
