//! Cells as a tree with shared nodes, as a macrocell file has them. The tree is measured as it is built, and expanded
//! only a band at a time.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::bit_plane::{BitPlane, Patch, box_of};
use super::cells::{Cells, MOST_PLANES, digits_of, live_in};
use super::region::Areas;
use crate::error::{Error, Result};
use crate::life::geometry::{MAX_COORDINATE, Point, Rect};
use crate::words::grouped;

/// A tree can be expanded if its patches cover at most this many cells, which fill the largest buffer, 32 GiB.
pub const MAX_CELLS: u64 = 1 << 37;

/// A row may have this many patches. They are expanded all at once, and take some 300 MiB.
const MOST_IN_A_ROW: u64 = 1 << 19;

/// The first and last live cell across and down. They are `i128` because a tree may be far larger than the plane.
type Spans = [(i128, i128); 2];

/// A square of 2^level cells a side.
struct Node {
    level: u32,
    content: Content,
    /// Where the node's live cells are, counted from its corner.
    live: Option<Spans>,
    /// How many of the node's patches have a live cell.
    patches: u64,
    /// An upper bound on how many of the node's live patches lie in one row.
    in_a_row: u64,
}

enum Content {
    /// Eight rows of eight cells, the leftmost in the lowest bit.
    Rows([u8; 8]),
    /// A square of 16 or 32 rows, with the leftmost cell of each in the lowest bit.
    Square(Box<[u32]>),
    /// The states of two rows of two cells.
    States([u8; 4]),
    /// A larger square of states, row by row.
    Bytes(Box<[u8]>),
    /// The numbers of the north-west, north-east, south-west and south-east quarters; 0 is empty.
    Quarters([u32; 4]),
}

/// A node's number, and its top-left cell.
type Placed = (u32, [i128; 2]);

#[derive(Default)]
pub struct Quadtree {
    nodes: Vec<Node>,
}

impl Quadtree {
    pub const LEAF_LEVEL: u32 = 3;
    pub const PATCH_LEVEL: u32 = 6;
    /// As in Golly, a root's top-left cell is half its side above and to the left of this point.
    pub const CENTRE: Point = Point::new(0, 1);
    /// The most memory that one node takes.
    pub const NODE_BYTES: u64 = (size_of::<Node>() + size_of::<[u32; 32]>()) as u64;

    /// The number of nodes, which is also the number of the root, since that is the last node.
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    fn node(&self, number: u32) -> Option<&Node> {
        self.nodes.get(number.checked_sub(1)? as usize)
    }

    pub fn level_of(&self, number: u32) -> Option<u32> {
        self.node(number).map(|node| node.level)
    }

    pub fn push_leaf(&mut self, rows: [u8; 8]) {
        self.push_cells(Self::LEAF_LEVEL, &rows.map(u32::from), Content::Rows(rows));
    }

    pub fn push_square(&mut self, rows: &[u32]) {
        self.push_cells(rows.len().ilog2(), rows, Content::Square(rows.into()));
    }

    pub fn push_states(&mut self, states: [u8; 4]) {
        let [nw, ne, sw, se] = states.map(|state| state.min(1));
        self.push_cells(1, &[nw | ne << 1, sw | se << 1].map(u32::from), Content::States(states));
    }

    /// Adds a leaf from a square of up to 8 × 8 states, row by row.
    pub fn push_bytes(&mut self, states: &[u8]) {
        let side = states.len().isqrt();
        let rows: Vec<u32> = states.chunks(side).map(|row| live_in(row) as u32).collect();
        self.push_cells(side.ilog2(), &rows, Content::Bytes(states.into()));
    }

    /// Returns the tree with each state changed by `convert`, which must leave 0 and 1 as they are.
    pub fn converted(&self, convert: impl Fn(u8) -> u8) -> Self {
        let mut tree = Self::default();
        for Node { level, content, .. } in &self.nodes {
            match content {
                Content::Rows(rows) => tree.push_leaf(*rows),
                Content::Square(rows) => tree.push_square(rows),
                Content::States(states) => tree.push_states(states.map(&convert)),
                Content::Bytes(states) => tree.push_bytes(&states.iter().copied().map(&convert).collect::<Vec<u8>>()),
                Content::Quarters(quarters) => tree.push_branch(*level, *quarters),
            }
        }
        tree
    }

    /// Adds a leaf. `rows` has a bit for each live cell of its `content`.
    fn push_cells(&mut self, level: u32, rows: &[u32], content: Content) {
        let spans = |live: Rect| [(live.x, live.last().x), (live.y, live.last().y)].map(|(a, b)| (a.into(), b.into()));
        self.nodes.push(Node { level, content, live: box_of(rows).map(spans), patches: 1, in_a_row: 1 });
    }

    pub fn push_branch(&mut self, level: u32, quarters: [u32; 4]) {
        self.nodes.push(Node { level, content: Content::Quarters(quarters), live: None, patches: 1, in_a_row: 1 });
        let join = |a: Spans, b: Spans| [0, 1].map(|axis| (a[axis].0.min(b[axis].0), a[axis].1.max(b[axis].1)));
        let live = self.quarters((self.len() as u32, [0; 2])).filter_map(|part| self.live(part)).reduce(join);
        let parts = quarters.map(|part| self.node(part).filter(|node| node.live.is_some()));
        let patches: u64 = parts.iter().flatten().fold(0, |sum: u64, node| node.patches.saturating_add(sum));
        let [nw, ne, sw, se] = parts.map(|part| part.map_or(0, |node| node.in_a_row));
        if let Some(node) = self.nodes.last_mut() {
            node.live = live;
            if level > Self::PATCH_LEVEL {
                node.patches = patches;
                node.in_a_row = nw.saturating_add(ne).max(sw.saturating_add(se));
            }
        }
    }

    /// The quarters of a node that have a live cell.
    fn quarters(&self, (number, [x, y]): Placed) -> impl Iterator<Item = Placed> {
        let (numbers, half): ([u32; 4], i128) = match self.node(number) {
            Some(&Node { level, content: Content::Quarters(numbers), .. }) => (numbers, 1 << (level - 1)),
            _ => ([0; 4], 0),
        };
        let placed =
            (0..).zip(numbers).map(move |(index, number)| (number, [x + index % 2 * half, y + index / 2 * half]));
        placed.filter(|&quarter| self.live(quarter).is_some())
    }

    fn live(&self, (number, corner): Placed) -> Option<Spans> {
        let live = self.node(number)?.live?;
        Some([0, 1].map(|axis| (live[axis].0 + corner[axis], live[axis].1 + corner[axis])))
    }

    fn root(&self) -> Option<Placed> {
        let half: i128 = 1 << (self.nodes.last()?.level - 1);
        let corner = [Self::CENTRE.x, Self::CENTRE.y].map(|centre| i128::from(centre) - half);
        Some((self.len() as u32, corner)).filter(|&root| self.live(root).is_some())
    }

    /// The box of the live cells, cut off just beyond the plane.
    pub fn extent(&self) -> Option<Rect> {
        let near = |cell: i128| -> i128 { cell.clamp((-1 - MAX_COORDINATE).into(), (1 + MAX_COORDINATE).into()) };
        self.live(self.root()?).map(|live| area_of(live.map(|(first, last)| (near(first), near(last)))))
    }

    pub fn check_expandable(&self) -> Result<()> {
        match self.nodes.last() {
            Some(root) if root.patches > MAX_CELLS >> (2 * Self::PATCH_LEVEL) => Err(too_many_to_expand()),
            Some(root) if root.in_a_row > MOST_IN_A_ROW => Err(Error::TooLarge(format!(
                "the pattern is too large: the live parts of a row span more than the limit of {} cells",
                grouped(MOST_IN_A_ROW << Self::PATCH_LEVEL)
            ))),
            _ => Ok(()),
        }
    }

    pub fn bands(self: &Arc<Self>) -> TreeBands {
        TreeBands { strips: self.root().map(|root| vec![root]).into_iter().collect(), tree: Arc::clone(self) }
    }

    /// The box of the live cells of each patch.
    pub fn outline(&self) -> Areas<'_> {
        let mut waiting: Vec<Placed> = self.root().into_iter().collect();
        Box::new(std::iter::from_fn(move || {
            while let Some(node) = waiting.pop_if(|node| !self.is_patch(*node)) {
                waiting.extend(self.quarters(node));
            }
            self.live(waiting.pop()?).map(area_of)
        }))
    }

    /// Calls `make` on each distinct node that has live cells, from the bottom up, and returns the root's result. A
    /// node of level `lowest` or below, or any leaf, is given as its cells. The result of an empty quarter is 0.
    pub fn fold(&self, lowest: u32, make: &mut dyn FnMut(Part<'_>) -> Result<u32>) -> Result<u32> {
        self.fold_node(self.len() as u32, lowest, &mut vec![None; self.len() + 1], make)
    }

    fn fold_node(
        &self,
        number: u32,
        lowest: u32,
        made: &mut [Option<u32>],
        make: &mut dyn FnMut(Part<'_>) -> Result<u32>,
    ) -> Result<u32> {
        let Some(node) = self.node(number).filter(|node| node.live.is_some()) else { return Ok(0) };
        let result = match (made[number as usize], &node.content) {
            (Some(known), _) => known,
            (None, &Content::Quarters(mut quarters)) if node.level > lowest => {
                for quarter in &mut quarters {
                    *quarter = self.fold_node(*quarter, lowest, made, make)?;
                }
                make(Part::Quarters(node.level, quarters))?
            }
            _ => make(Part::Cells(node.level, &self.planes(number)))?,
        };
        Ok(*made[number as usize].insert(result))
    }

    fn planes(&self, number: u32) -> [Patch; MOST_PLANES] {
        let mut planes: [Patch; MOST_PLANES] = [[0; 64]; MOST_PLANES];
        self.paint((number, [0; 2]), &mut planes);
        planes
    }

    fn is_patch(&self, (number, _): Placed) -> bool {
        self.level_of(number) <= Some(Self::PATCH_LEVEL)
    }

    pub fn is_larger_than_a_patch(&self) -> bool {
        self.root().is_some_and(|root| !self.is_patch(root))
    }

    fn paint(&self, placed: Placed, planes: &mut [Patch; MOST_PLANES]) {
        let (number, [x, y]) = placed;
        match self.node(number).map(|node| &node.content) {
            Some(Content::Rows(rows)) => paint_rows(rows, x, y, &mut planes[0]),
            Some(Content::Square(rows)) => paint_rows(&rows[..], x, y, &mut planes[0]),
            Some(Content::States(states)) => paint_states(states, x, y, planes),
            Some(Content::Bytes(states)) => paint_states(states, x, y, planes),
            _ => {
                for quarter in self.quarters(placed) {
                    self.paint(quarter, planes);
                }
            }
        }
    }
}

/// Joins patches, given by row and column from the centre, up to a root, and returns the root and its level.
pub fn join_patches<E>(
    mut squares: BTreeMap<(i64, i64), u32>,
    mut join: impl FnMut(u32, [u32; 4]) -> std::result::Result<u32, E>,
) -> std::result::Result<(u32, u32), E> {
    let mut level = Quadtree::PATCH_LEVEL;
    loop {
        let is_root = squares.keys().all(|(row, column)| (-1..1).contains(row) && (-1..1).contains(column));
        let mut larger: BTreeMap<(i64, i64), [u32; 4]> = BTreeMap::new();
        for ((row, column), number) in std::mem::take(&mut squares) {
            let row = row + i64::from(is_root);
            let column = column + i64::from(is_root);
            larger.entry((row >> 1, column >> 1)).or_default()[(2 * (row & 1) + (column & 1)) as usize] = number;
        }
        level += 1;
        for (place, quarters) in larger {
            squares.insert(place, join(level, quarters)?);
        }
        if is_root {
            return Ok((squares.into_values().next().unwrap_or(0), level));
        }
    }
}

fn area_of([(left, right), (top, bottom)]: Spans) -> Rect {
    Rect::spanning(Point::new(left as i64, top as i64), Point::new(right as i64, bottom as i64))
}

fn paint_rows(rows: &[impl Copy + Into<u64>], x: i128, y: i128, patch: &mut Patch) {
    for (row, &cells) in patch[y as usize..].iter_mut().zip(rows) {
        *row |= cells.into() << x;
    }
}

fn paint_states(states: &[u8], x: i128, y: i128, planes: &mut [Patch]) {
    let used = states.iter().fold(0, |all, state| all | state);
    for (digit, patch) in planes.iter_mut().enumerate().filter(|(digit, _)| used >> digit & 1 == 1) {
        for (row, cells) in patch[y as usize..].iter_mut().zip(states.chunks(states.len().isqrt())) {
            *row |= digits_of(cells, digit) << x;
        }
    }
}

pub fn too_many_to_expand() -> Error {
    let limit = grouped(MAX_CELLS);
    Error::TooLarge(format!("the pattern is too large: its live parts cover more than the limit of {limit} cells"))
}

pub enum Part<'a> {
    /// A node's level, and its cells in the top-left corner of a patch for each plane.
    Cells(u32, &'a [Patch]),
    /// A node's level, and the results that the fold made of its quarters.
    Quarters(u32, [u32; 4]),
}

pub struct TreeBands {
    tree: Arc<Quadtree>,
    /// The nodes that are still to be expanded, as rows of nodes of one level, with the topmost row last.
    strips: Vec<Vec<Placed>>,
}

impl TreeBands {
    pub fn whole(&self) -> &Arc<Quadtree> {
        &self.tree
    }

    /// Expands the next band of cells from the top. The band is empty once there are no more.
    pub fn expand_next(&mut self) -> Result<Cells> {
        self.tree.check_expandable()?;
        let mut band: [BitPlane; MOST_PLANES] = Default::default();
        while let Some(strip) = self.strips.pop_if(|_| band.iter().map(BitPlane::bytes).sum::<u64>() < 1 << 22) {
            if !self.tree.is_patch(strip[0]) {
                let quarters = strip.iter().flat_map(|&node| self.tree.quarters(node));
                let (upper, lower): (Vec<Placed>, Vec<Placed>) = quarters.partition(|(_, [_, y])| *y == strip[0].1[1]);
                self.strips.extend([lower, upper].into_iter().filter(|half| !half.is_empty()));
                continue;
            }
            for (number, [x, y]) in strip {
                for (plane, patch) in band.iter_mut().zip(&self.tree.planes(number)) {
                    plane.add_column(Point::new(x as i64, y as i64), patch);
                }
            }
        }
        Ok(Cells::from_planes(band))
    }
}
