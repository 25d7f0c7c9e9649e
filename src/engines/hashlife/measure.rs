//! Counting the cells of a tree, and finding where they are.

use foldhash::HashMap;

use super::arena::Id;
use super::leaves::Leaf;
use super::store::{Node, Store};
use crate::engines::world::SquareCount;
use crate::life::{BitPlane, Cells, Patch, Point, Quadtree, Rect, Region, Size, Summary, Survey, box_of, low_bits};

/// A survey has regions of this level, unless they would be too many.
const FINEST_REGION: u8 = 8;
const MOST_REGIONS: usize = 4096;
pub const PATCH_LEVEL: u8 = Quadtree::PATCH_LEVEL as u8;

/// A node and its top-left cell. The node is never larger than the plane needs.
#[derive(Clone, Copy)]
pub struct Placed {
    pub node: Node,
    pub corner: Point,
}

impl Placed {
    pub fn root(node: Node) -> Self {
        Self { node, corner: Quadtree::CENTRE - Point::new(1, 1) * (1 << (node.level - 1)) }
    }

    pub fn area(self) -> Rect {
        Size::square(1 << self.node.level).at(self.corner)
    }

    pub fn quarters<L: Leaf>(self, store: &Store<L>) -> [Self; 4] {
        let ids = store.quarters(self.node.id);
        let level = self.node.level - 1;
        let corner = |quarter: usize| self.corner + Point::new(quarter as i64 % 2, quarter as i64 / 2) * (1 << level);
        std::array::from_fn(|quarter| Self { node: Node { id: ids[quarter], level }, corner: corner(quarter) })
    }

    /// Visits each node of `level` that has live cells and meets `area`, or the root itself if its level is lower.
    pub fn visit<L: Leaf>(self, store: &Store<L>, level: u8, area: Rect, visit: &mut impl FnMut(Self)) {
        match self.area().intersection(area) {
            None => {}
            _ if self.node.id == 0 => {}
            _ if self.node.level <= level => visit(self),
            _ => {
                for quarter in self.quarters(store) {
                    quarter.visit(store, level, area, visit);
                }
            }
        }
    }

    /// Counts the patches that have live cells and meet `area`, and stops once the count is past `most`.
    pub fn patches_in<L: Leaf>(self, store: &Store<L>, area: Rect, most: u64) -> u64 {
        match self.area().intersection(area).filter(|_| self.node.id != 0) {
            None => 0,
            _ if self.node.level <= PATCH_LEVEL => 1,
            _ => self.quarters(store).into_iter().fold(0, |count: u64, quarter: Self| {
                count + most.checked_sub(count).map_or(0, |left| quarter.patches_in(store, area, left))
            }),
        }
    }

    /// Reads the cells in `area`. `planes` is the number of binary digits that the rule's states need.
    pub fn cells_in<L: Leaf>(self, store: &Store<L>, area: Rect, planes: usize) -> Cells {
        const MOST_KEPT: usize = 4096;
        let mut found = vec![BitPlane::default(); planes];
        // A regular pattern has the same patch in many places.
        let mut known: HashMap<Id, Vec<Patch>> = HashMap::default();
        self.visit(store, PATCH_LEVEL, area, &mut |Self { node, corner }| {
            if known.len() > MOST_KEPT {
                known.clear();
            }
            let patches = known.entry(node.id).or_insert_with(|| {
                let mut patches = vec![[0; _]; planes];
                Self { node, corner: Point::ZERO }.paint(store, &mut patches);
                patches
            });
            for (plane, patch) in found.iter_mut().zip(patches) {
                plane.add_column(corner, patch);
            }
        });
        let cells = Cells::from_planes(found);
        if area.encloses(self.area()) { cells } else { cells.cropped(area) }
    }

    /// Adds the node's cells to one patch for each plane. The node's corner is counted from the patch's.
    fn paint<L: Leaf>(self, store: &Store<L>, patches: &mut [Patch]) {
        if self.node.level > L::LEVEL {
            for quarter in self.quarters(store).into_iter().filter(|quarter| quarter.node.id != 0) {
                quarter.paint(store, patches);
            }
            return;
        }
        let leaf = store.leaf_at(self.node.id);
        for (plane, patch) in patches.iter_mut().enumerate() {
            for (y, row) in patch[self.corner.y as usize..][..L::SIDE].iter_mut().enumerate() {
                *row |= leaf.row(plane, y) << self.corner.x;
            }
        }
    }

    /// Visits each square of a level that has live cells and meets `area`.
    pub fn count_squares<L: Leaf>(self, store: &Store<L>, level: u8, area: Rect, visit: &mut dyn FnMut(SquareCount)) {
        self.visit(store, level.max(L::LEVEL), area, &mut |square| {
            let (population, state) = count(store, square.node);
            if square.node.level <= level {
                return visit(SquareCount { area: square.area(), population, state });
            }
            let leaf = store.leaf_at(square.node.id);
            let side = 1 << level;
            for at in Size::square(L::SIDE as i64 / side).at(Point::ZERO).points().map(|at| at * side) {
                let rows = (at.y..at.y + side).map(|y| leaf.live_row(y as usize) >> at.x & low_bits(side));
                let population = rows.map(|row| u64::from(row.count_ones())).sum();
                visit(SquareCount { area: Size::square(side).at(square.corner + at), population, state });
            }
        });
    }

    pub fn bounds<L: Leaf>(self, store: &Store<L>) -> Option<Rect> {
        let last: i64 = (1 << self.node.level) - 1;
        let [left, top, right, bottom] =
            [0, 1, 2, 3].map(|side| margin(store, self.node, side, &mut HashMap::default()));
        Some(Rect::spanning(Point::new(left?, top?), Point::new(last - right?, last - bottom?)).moved(self.corner))
    }

    pub fn survey<L: Leaf>(self, store: &Store<L>) -> Survey {
        let Some(bounds) = self.bounds(store) else { return Survey::default() };
        let mut parts: Vec<Self> = vec![self];
        while parts[0].node.level > FINEST_REGION && parts.len() <= MOST_REGIONS {
            parts = parts.iter().flat_map(|part| part.quarters(store)).filter(|part| part.node.id != 0).collect();
        }
        let region = |part: Self| {
            Some(Region { area: part.area().intersection(bounds)?, population: population(store, part.node) })
        };
        let regions: Vec<Region> = parts.into_iter().filter_map(region).collect();
        Survey { regions, summary: Summary { population: population(store, self.node), bounds: Some(bounds) } }
    }
}

/// Counts a node's live cells, saturating at `u64::MAX`.
pub fn population<L: Leaf>(store: &Store<L>, node: Node) -> u64 {
    count(store, node).0
}

/// A node's population, and roughly the state that most of those cells are in.
fn count<L: Leaf>(store: &Store<L>, Node { id, level }: Node) -> (u64, u8) {
    if id == 0 {
        return (0, 0);
    }
    if level == L::LEVEL {
        let leaf = store.leaf_at(id);
        return (leaf.population(), leaf.main_state());
    }
    let branch = store.branches.get(id);
    if let Some(known) = branch.count() {
        return known;
    }
    let quarters = branch.quarters().map(|id| count(store, Node { id, level: level - 1 }));
    let in_state = |wanted: u8| {
        quarters.iter().filter(|(_, state)| *state == wanted).fold(0, |sum, (cells, _)| cells.saturating_add(sum))
    };
    let population = quarters.iter().fold(0, |sum, (cells, _)| cells.saturating_add(sum));
    let main_state = quarters.iter().map(|&(_, state)| state).max_by_key(|&state| in_state(state)).unwrap_or(0);
    branch.set_count(population, main_state);
    (population, main_state)
}

/// Counts the dead cells between a node's live cells and its left (0), top (1), right (2) or bottom (3) side.
fn margin<L: Leaf>(
    store: &Store<L>,
    node @ Node { id, level }: Node,
    side: usize,
    known: &mut HashMap<Node, Option<i64>>,
) -> Option<i64> {
    if id == 0 {
        return None;
    }
    if level == L::LEVEL {
        let leaf = store.leaf_at(id);
        let rows: Vec<u64> = (0..L::SIDE).map(|y| leaf.live_row(y)).collect();
        let live = box_of(&rows)?;
        return Some([live.x, live.y, (1 << level) - live.right(), (1 << level) - live.bottom()][side]);
    }
    if let Some(&margin) = known.get(&node) {
        return margin;
    }
    const BESIDE: [[usize; 2]; 4] = [[0, 2], [0, 1], [1, 3], [2, 3]];
    let mut within = |half: usize| -> Option<i64> {
        let quarters = BESIDE[half % 4].map(|quarter| Node { id: store.quarters(id)[quarter], level: level - 1 });
        quarters.into_iter().filter_map(|quarter| margin(store, quarter, side, known)).min()
    };
    let margin = within(side).or_else(|| Some(within(side + 2)? + (1 << (level - 1))));
    *known.entry(node).or_insert(margin)
}
