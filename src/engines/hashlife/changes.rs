//! Finds where two trees differ. Equal squares are one node, so only the parts that have changed are visited.

use super::arena::Id;
use super::leaves::Leaf;
use super::measure::Placed;
use super::store::Store;
use crate::engines::world::ChangedBins;
use crate::life::Patch;

/// Marks the bins in which a square differs from the node `earlier`. The bins must be aligned with the nodes.
pub fn mark_differences<L: Leaf>(
    store: &Store<L>,
    square: Placed,
    earlier: Id,
    planes: usize,
    found: &mut ChangedBins,
) {
    if square.node.id == earlier || square.area().intersection(found.area.cells).is_none() {
        return;
    }
    if u32::from(square.node.level) <= found.area.level.0 {
        found.mark(square.corner);
    } else if square.node.level == L::LEVEL {
        let [now, before] = [square.node.id, earlier].map(|id| store.leaf_at(id));
        let mut rows: Patch = [0; _];
        for (y, row) in rows[..L::SIDE].iter_mut().enumerate() {
            *row = (0..planes).fold(0, |changes, plane| changes | (now.row(plane, y) ^ before.row(plane, y)));
        }
        found.mark_rows(square.corner, &rows[..L::SIDE]);
    } else {
        for (quarter, earlier) in square.quarters(store).into_iter().zip(store.quarters(earlier)) {
            mark_differences(store, quarter, earlier, planes, found);
        }
    }
}
