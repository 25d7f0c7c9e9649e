//! Making trees, and changing their cells. A root is always around the origin.

use std::collections::BTreeMap;
use std::convert::Infallible;

use foldhash::HashMap;

use super::arena::Id;
use super::leaves::Leaf;
use super::measure::{PATCH_LEVEL, Placed};
use super::store::{Node, Store};
use crate::engines::cpu::row_within;
use crate::error::Result;
use crate::life::{Cells, Part, Patch, Point, Quadtree, Rect, join_patches, low_bits};

/// No root has a lower level.
pub const LOWEST_LEVEL: u8 = PATCH_LEVEL + 1;
pub const EMPTY: Node = Node { id: 0, level: LOWEST_LEVEL };

/// Puts empty space all round a root, until the root has at least `level`.
pub fn padded<L: Leaf>(store: &mut Store<L>, mut root: Node, level: u8) -> Node {
    while root.level < level {
        let quarters = store.quarters(root.id);
        let inward = |corner: usize| {
            store.join(root.level, std::array::from_fn(|at| if at == 3 - corner { quarters[corner] } else { 0 }))
        };
        let larger: [Id; 4] = std::array::from_fn(inward);
        root = Node { id: store.join(root.level + 1, larger), level: root.level + 1 };
    }
    root
}

/// Removes as much of the empty space around a root as possible.
pub fn trimmed<L: Leaf>(store: &mut Store<L>, mut root: Node) -> Node {
    let has_rim = |store: &Store<L>, root: Node| -> bool {
        let mut quarters = store.quarters(root.id).into_iter().enumerate();
        quarters.any(|(corner, id)| (0..4).any(|at| at != 3 - corner && store.quarters(id)[at] != 0))
    };
    while root.level > LOWEST_LEVEL && !has_rim(store, root) {
        root = Node { id: store.middle(root.level - 1, store.quarters(root.id)), level: root.level - 1 };
    }
    root
}

/// Builds the node for the square at column `x` and row `y` of a patch, which is given as its planes.
fn square<L: Leaf>(store: &mut Store<L>, planes: &[Patch], level: u8, x: usize, y: usize) -> Id {
    if level == L::LEVEL {
        return store.leaf(&L::from_rows(|plane, row| planes.get(plane).map_or(0, |patch| patch[y + row] >> x)));
    }
    let half = 1 << (level - 1);
    let columns = low_bits(2 * half as i64) << x;
    if planes.iter().flat_map(|patch| &patch[y..y + 2 * half]).all(|row| row & columns == 0) {
        return 0;
    }
    let quarters = std::array::from_fn(|at| square(store, planes, level - 1, x + at % 2 * half, y + at / 2 * half));
    store.join(level, quarters)
}

pub fn tree_of<L: Leaf>(store: &mut Store<L>, cells: &Cells) -> Node {
    let moved = cells.moved(Point::ZERO - Quadtree::CENTRE);
    let mut squares = BTreeMap::new();
    for (at, _) in moved.live().patches() {
        let node = square(store, &moved.patches_at(at), PATCH_LEVEL, 0, 0);
        squares.insert((at.y >> PATCH_LEVEL, at.x >> PATCH_LEVEL), node);
    }
    let Ok((id, level)) = join_patches::<Infallible>(squares, |level, quarters| Ok(store.join(level as u8, quarters)));
    Node { id, level: level as u8 }
}

pub fn from_quadtree<L: Leaf>(store: &mut Store<L>, tree: &Quadtree) -> Result<Node> {
    let id: Id = tree.fold(L::LEVEL.into(), &mut |part| match part {
        Part::Cells(level, planes) => Ok(square(store, planes, level as u8, 0, 0)),
        Part::Quarters(level, quarters) => Ok(store.join(level as u8, quarters)),
    })?;
    Ok(tree.level_of(tree.len() as u32).map_or(EMPTY, |level| trimmed(store, Node { id, level: level as u8 })))
}

/// Converts a tree to a `Quadtree`, or returns `None` if it has more than `most` nodes.
pub fn to_quadtree<L: Leaf>(store: &Store<L>, root: Node, most: usize) -> Option<Quadtree> {
    fn number<L: Leaf>(
        store: &Store<L>,
        node: Node,
        tree: &mut Quadtree,
        known: &mut HashMap<Node, u32>,
        most: usize,
    ) -> Option<u32> {
        if let Some(&number) = known.get(&node).or((node.id == 0).then_some(&0)) {
            return Some(number);
        }
        if node.level == L::LEVEL {
            store.leaf_at(node.id).push_to(tree);
        } else {
            let mut quarters = store.quarters(node.id);
            for id in &mut quarters {
                *id = number(store, Node { id: *id, level: node.level - 1 }, tree, known, most)?;
            }
            tree.push_branch(node.level.into(), quarters);
        }
        (tree.len() <= most).then(|| *known.entry(node).or_insert(tree.len() as u32))
    }
    let mut tree = Quadtree::default();
    number(store, root, &mut tree, &mut HashMap::default(), most).map(|_| tree)
}

/// What becomes of the cells under the live cells of another tree.
#[derive(Clone, Copy, PartialEq)]
pub enum Overlay {
    Replace,
    Kill,
    /// A cell is left alive only if its state differs between the two trees.
    Difference,
}

impl Overlay {
    fn of_leaves<L: Leaf>(self, under: &L, over: &L) -> L {
        L::from_rows(|plane, y| match self {
            Self::Replace => under.row(plane, y) & !over.live_row(y) | over.row(plane, y),
            Self::Kill => under.row(plane, y) & !over.live_row(y),
            Self::Difference if plane > 0 => 0,
            Self::Difference => (0..L::PLANES).fold(0, |any, plane| any | under.row(plane, y) ^ over.row(plane, y)),
        })
    }

    fn of_nodes<L: Leaf>(self, store: &mut Store<L>, under: Node, over: Id, known: &mut HashMap<(Node, Id), Id>) -> Id {
        match (under.id, over) {
            (0, _) if self != Self::Kill => return over,
            (0, _) | (_, 0) => return under.id,
            _ if under.id == over => return if self == Self::Replace { over } else { 0 },
            _ => {}
        }
        if let Some(&done) = known.get(&(under, over)) {
            return done;
        }
        let done = if under.level == L::LEVEL {
            store.leaf(&self.of_leaves(&store.leaf_at(under.id), &store.leaf_at(over)))
        } else {
            let [ours, theirs] = [under.id, over].map(|branch| store.quarters(branch));
            let level = under.level - 1;
            let quarters =
                std::array::from_fn(|at| self.of_nodes(store, Node { id: ours[at], level }, theirs[at], known));
            store.join(under.level, quarters)
        };
        known.insert((under, over), done);
        done
    }

    pub fn of_roots<L: Leaf>(self, store: &mut Store<L>, under: Node, over: Node) -> Node {
        let level = under.level.max(over.level);
        let [under, over] = [under, over].map(|root| padded(store, root, level));
        let id = self.of_nodes(store, under, over.id, &mut HashMap::default());
        trimmed(store, Node { id, level })
    }
}

/// Builds a root of `level` in which the cells of `area` are alive, as far as they fit.
pub fn solid<L: Leaf>(store: &mut Store<L>, area: Rect, level: u8) -> Node {
    /// Builds one square of the tree. The squares along an edge of the area are alike, so each is made once.
    fn part<L: Leaf>(
        store: &mut Store<L>,
        square: Placed,
        area: Rect,
        known: &mut HashMap<(u8, [Point; 2]), Id>,
    ) -> Id {
        let Some(within) = area.intersection(square.area()).map(|within| within.moved(Point::ZERO - square.corner))
        else {
            return 0;
        };
        let key = (square.node.level, [within.corner(), within.last()]);
        if let Some(&done) = known.get(&key) {
            return done;
        }
        let done = if square.node.level == L::LEVEL {
            store.leaf(&L::from_rows(|plane, y| if plane == 0 { row_within(within, y) } else { 0 }))
        } else {
            let quarters = square.quarters(store).map(|quarter| part(store, quarter, area, known));
            store.join(square.node.level, quarters)
        };
        *known.entry(key).or_insert(done)
    }
    Node { id: part(store, Placed::root(Node { id: 0, level }), area, &mut HashMap::default()), level }
}
