//! Making trees, and changing their cells. A root is always around the origin.

use std::convert::Infallible;

use foldhash::HashMap;

use super::index::Id;
use super::leaf::{LEAF_LEVEL, Leaf};
use super::measure::{PATCH_LEVEL, Placed};
use super::store::{Node, Store};
use crate::error::Result;
use crate::life::{BitPlane, Part, Patch, Point, Quadtree, Rect, join_patches};

/// Of a root.
pub const LOWEST_LEVEL: u8 = PATCH_LEVEL + 1;
pub const EMPTY: Node = Node { id: 0, level: LOWEST_LEVEL };

/// With empty space all round, to at least a level.
pub fn padded(store: &mut Store, mut root: Node, level: u8) -> Node {
    while root.level < level {
        let quarters: [Id; 4] = store.quarters(root.id);
        let inward = |corner: usize| {
            store.join(root.level, std::array::from_fn(|at: usize| if at == 3 - corner { quarters[corner] } else { 0 }))
        };
        let larger: [Id; 4] = std::array::from_fn(inward);
        root = Node { id: store.join(root.level + 1, larger), level: root.level + 1 };
    }
    root
}

/// With as little as can be.
pub fn trimmed(store: &mut Store, mut root: Node) -> Node {
    let has_rim = |store: &Store, root: Node| -> bool {
        let mut quarters = store.quarters(root.id).into_iter().enumerate();
        quarters.any(|(corner, id)| (0..4).any(|at: usize| at != 3 - corner && store.quarters(id)[at] != 0))
    };
    while root.level > LOWEST_LEVEL && !has_rim(store, root) {
        root = Node { id: store.middles(root.level - 1, [store.quarters(root.id)])[0], level: root.level - 1 };
    }
    root
}

fn patch(store: &mut Store, cells: &Patch) -> Id {
    let leaves: [Id; 4] = Leaf::quarters_of(cells).map(|leaf: Leaf| store.leaf(&leaf));
    store.join(PATCH_LEVEL, leaves)
}

pub fn tree_of(store: &mut Store, cells: &BitPlane) -> Node {
    let moved: BitPlane = cells.moved(Point::ZERO - Quadtree::CENTRE);
    let squares = moved.patches().map(|(at, cells)| ((at.y >> PATCH_LEVEL, at.x >> PATCH_LEVEL), patch(store, cells)));
    let Ok((id, level)) =
        join_patches::<Infallible>(squares.collect(), |level, quarters| Ok(store.join(level as u8, quarters)));
    Node { id, level: level as u8 }
}

pub fn import(store: &mut Store, tree: &Quadtree) -> Result<Node> {
    let id: Id = tree.fold(&mut |part: Part<'_>| match part {
        Part::Patch(planes) => Ok(patch(store, &planes[0])),
        Part::Quarters(level, quarters) => Ok(store.join(level as u8, quarters)),
    })?;
    Ok(tree.level_of(tree.len() as u32).map_or(EMPTY, |level: u32| trimmed(store, Node { id, level: level as u8 })))
}

/// Unless it has more than `most` nodes.
pub fn export(store: &Store, root: Node, most: usize) -> Option<Quadtree> {
    fn number(
        store: &Store,
        node: Node,
        tree: &mut Quadtree,
        known: &mut HashMap<Node, u32>,
        most: usize,
    ) -> Option<u32> {
        if let Some(&number) = known.get(&node).or((node.id == 0).then_some(&0)) {
            return Some(number);
        }
        if node.level == LEAF_LEVEL {
            tree.push_square(store.leaves[node.id as usize].rows());
        } else {
            let mut quarters: [u32; 4] = store.quarters(node.id);
            for id in &mut quarters {
                *id = number(store, Node { id: *id, level: node.level - 1 }, tree, known, most)?;
            }
            tree.push_branch(node.level.into(), quarters);
        }
        (tree.len() <= most).then(|| *known.entry(node).or_insert(tree.len() as u32))
    }
    let mut tree: Quadtree = Quadtree::default();
    number(store, root, &mut tree, &mut HashMap::default(), most).map(|_| tree)
}

/// Brings the cells of `other` to life, or kills them.
pub fn overlay(store: &mut Store, root: Node, other: Node, is_alive: bool) -> Node {
    type Known = HashMap<(Node, Id), Id>;
    fn combine(
        store: &mut Store,
        ours @ Node { id, level }: Node,
        theirs: Id,
        is_alive: bool,
        known: &mut Known,
    ) -> Id {
        if let Some(&done) = known.get(&(ours, theirs)) {
            return done;
        }
        let done: Id = match (id, theirs) {
            (0, _) if is_alive => return theirs,
            (0, _) | (_, 0) => return id,
            _ if level == LEAF_LEVEL => {
                let [under, over]: [[u32; 32]; 2] = [id, theirs].map(|leaf: Id| store.leaves[leaf as usize].rows());
                store.leaf(&Leaf::from_rows(|y: usize| if is_alive { under[y] | over[y] } else { under[y] & !over[y] }))
            }
            _ => {
                let [under, over]: [[Id; 4]; 2] = [id, theirs].map(|branch: Id| store.quarters(branch));
                let quarters = std::array::from_fn(|at| {
                    combine(store, Node { id: under[at], level: level - 1 }, over[at], is_alive, known)
                });
                store.join(level, quarters)
            }
        };
        *known.entry((ours, theirs)).or_insert(done)
    }
    let [ours, theirs]: [Node; 2] = [root, other].map(|node: Node| padded(store, node, root.level.max(other.level)));
    let id: Id = combine(store, ours, theirs.id, is_alive, &mut Known::default());
    trimmed(store, Node { id, ..ours })
}

/// A rectangle of live cells, as far as it lies within a root of some level.
pub fn solid(store: &mut Store, area: Rect, level: u8) -> Node {
    /// All along an edge the parts are alike, so each is made once.
    fn part(store: &mut Store, square: Placed, area: Rect, known: &mut HashMap<(u8, [Point; 2]), Id>) -> Id {
        let Some(within) =
            area.intersection(square.area()).map(|within: Rect| within.moved(Point::ZERO - square.corner))
        else {
            return 0;
        };
        let key: (u8, [Point; 2]) = (square.node.level, [within.corner(), within.last()]);
        if let Some(&done) = known.get(&key) {
            return done;
        }
        let done: Id = if square.node.level == LEAF_LEVEL {
            let columns: u32 = (crate::life::low_bits(within.width) << within.x) as u32;
            store.leaf(&Leaf::from_rows(|y: usize| if within.rows().contains(&(y as i64)) { columns } else { 0 }))
        } else {
            let quarters: [Id; 4] = square.quarters(store).map(|quarter: Placed| part(store, quarter, area, known));
            store.join(square.node.level, quarters)
        };
        *known.entry(key).or_insert(done)
    }
    Node { id: part(store, Placed::root(Node { id: 0, level }), area, &mut HashMap::default()), level }
}
