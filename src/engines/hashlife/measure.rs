//! Counting the cells of a tree, and finding where they are.

use foldhash::HashMap;

use super::index::Id;
use super::leaf::{LEAF_LEVEL, Leaf};
use super::store::{Node, Store};
use crate::life::{BitPlane, Point, Quadtree, Rect, Region, Size, Summary, Survey, box_of};

/// A survey has regions of this level, unless they would be too many.
const FINEST_REGION: u8 = 8;
const MOST_REGIONS: usize = 4096;
pub const PATCH_LEVEL: u8 = Quadtree::PATCH_LEVEL as u8;
const _: () = assert!(PATCH_LEVEL == LEAF_LEVEL + 1);

/// A node and its top-left cell. It is no larger than the plane needs.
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

    pub fn quarters(self, store: &Store) -> [Self; 4] {
        let (ids, level): ([Id; 4], u8) = (store.quarters(self.node.id), self.node.level - 1);
        let corner = |quarter: usize| self.corner + Point::new(quarter as i64 % 2, quarter as i64 / 2) * (1 << level);
        std::array::from_fn(|quarter: usize| Self { node: Node { id: ids[quarter], level }, corner: corner(quarter) })
    }

    /// Visits each node of a level, or of the root's if that is lower, that has live cells and meets `area`.
    pub fn visit(self, store: &mut Store, level: u8, area: Rect, visit: &mut impl FnMut(&mut Store, Self)) {
        match self.area().intersection(area) {
            None => {}
            _ if self.node.id == 0 => {}
            _ if self.node.level <= level => visit(store, self),
            _ => self.quarters(store).into_iter().for_each(|quarter: Self| quarter.visit(store, level, area, visit)),
        }
    }

    /// The patches that have live cells and meet `area`. It stops counting once past `most`.
    pub fn patches_in(self, store: &Store, area: Rect, most: u64) -> u64 {
        match self.area().intersection(area).filter(|_| self.node.id != 0) {
            None => 0,
            _ if self.node.level <= PATCH_LEVEL => 1,
            _ => self.quarters(store).into_iter().fold(0, |count: u64, quarter: Self| {
                count + most.checked_sub(count).map_or(0, |left: u64| quarter.patches_in(store, area, left))
            }),
        }
    }

    pub fn cells_in(self, store: &mut Store, area: Rect) -> BitPlane {
        let mut cells: BitPlane = BitPlane::default();
        self.visit(store, PATCH_LEVEL, area, &mut |store: &mut Store, patch: Self| {
            cells.add_column(patch.corner, &Leaf::patch_of(store.leaves_of(store.quarters(patch.node.id))));
        });
        if area.encloses(self.area()) { cells } else { cells.cropped(area) }
    }

    pub fn bounds(self, store: &Store) -> Option<Rect> {
        let last: i64 = (1 << self.node.level) - 1;
        let [left, top, right, bottom] =
            [0, 1, 2, 3].map(|side: usize| margin(store, self.node, side, &mut HashMap::default()));
        Some(Rect::spanning(
            self.corner + Point::new(left?, top?),
            self.corner + Point::new(last - right?, last - bottom?),
        ))
    }

    pub fn survey(self, store: &mut Store) -> Survey {
        let Some(bounds) = self.bounds(store) else { return Survey::default() };
        let mut parts: Vec<Self> = vec![self];
        while parts[0].node.level > FINEST_REGION && parts.len() <= MOST_REGIONS {
            parts = parts
                .iter()
                .flat_map(|part: &Self| part.quarters(store))
                .filter(|part: &Self| part.node.id != 0)
                .collect();
        }
        let region = |part: Self| {
            Some(Region { area: part.area().intersection(bounds)?, population: population(store, part.node) })
        };
        let regions: Vec<Region> = parts.into_iter().filter_map(region).collect();
        Survey { regions, summary: Summary { population: population(store, self.node), bounds: Some(bounds) } }
    }
}

/// It stops at `u64::MAX`.
pub fn population(store: &mut Store, Node { id, level }: Node) -> u64 {
    if level == LEAF_LEVEL {
        return store.leaves[id as usize].population();
    }
    if id != 0 && store.branches[id as usize].population == 0 {
        let quarters: [u64; 4] = store.quarters(id).map(|id: Id| population(store, Node { id, level: level - 1 }));
        store.branches[id as usize].population = quarters.into_iter().fold(0, u64::saturating_add);
    }
    store.branches[id as usize].population
}

/// The dead cells between the live ones and a side: the left, the top, the right or the bottom.
fn margin(
    store: &Store,
    node @ Node { id, level }: Node,
    side: usize,
    known: &mut HashMap<Node, Option<i64>>,
) -> Option<i64> {
    if id == 0 {
        return None;
    }
    if level == LEAF_LEVEL {
        let live: Rect = box_of(&store.leaves[id as usize].rows())?;
        return Some([live.x, live.y, (1 << level) - live.right(), (1 << level) - live.bottom()][side]);
    }
    if let Some(&margin) = known.get(&node) {
        return margin;
    }
    const BESIDE: [[usize; 2]; 4] = [[0, 2], [0, 1], [1, 3], [2, 3]];
    let mut within = |half: usize| -> Option<i64> {
        let quarters =
            BESIDE[half % 4].map(|quarter: usize| Node { id: store.quarters(id)[quarter], level: level - 1 });
        quarters.into_iter().filter_map(|quarter: Node| margin(store, quarter, side, known)).min()
    };
    let margin: Option<i64> = within(side).or_else(|| Some(within(side + 2)? + (1 << (level - 1))));
    *known.entry(node).or_insert(margin)
}
