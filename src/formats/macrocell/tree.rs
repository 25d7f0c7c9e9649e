//! The tree of a file. It is measured as it is read, and expanded only a band at a time.

use crate::error::Result;
use crate::formats::limits::{MAX_CELLS, too_far, too_many};
use crate::life::{Areas, BitPlane, CellSource, Cells, MAX_COORDINATE, MOST_PLANES, Patch, Point, Rect};

pub(super) const LEAF_LEVEL: u32 = 3;
pub(super) const PATCH_LEVEL: u32 = 6;

/// The first and last live cell across and down. A tree may be far larger than the plane.
type Spans = [(i128, i128); 2];

/// A square of 2^level cells a side.
struct Node {
    level: u32,
    content: Content,
    /// From the node's corner.
    live: Option<Spans>,
    /// How many of its squares of [`PATCH_LEVEL`] have a live cell.
    patches: u64,
}

enum Content {
    /// Eight rows of eight cells, the leftmost in the lowest bit.
    Rows([u8; 8]),
    /// Two rows of two cells.
    States([u8; 4]),
    /// The numbers of the north-west, north-east, south-west and south-east quarters; 0 is empty.
    Quarters([u32; 4]),
}

/// A node's number, and its top-left cell.
type Placed = (u32, [i128; 2]);

#[derive(Default)]
pub(super) struct Tree {
    nodes: Vec<Node>,
}

impl Tree {
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    fn node(&self, number: u32) -> Option<&Node> {
        self.nodes.get(number.checked_sub(1)? as usize)
    }

    pub fn level_of(&self, number: u32) -> Option<u32> {
        self.node(number).map(|node: &Node| node.level)
    }

    pub fn push_leaf(&mut self, rows: [u8; 8]) {
        self.push_cells(LEAF_LEVEL, rows, Content::Rows(rows));
    }

    pub fn push_states(&mut self, states: [u8; 4]) {
        let [nw, ne, sw, se]: [u8; 4] = states.map(|state: u8| state.min(1));
        self.push_cells(1, [nw | ne << 1, sw | se << 1, 0, 0, 0, 0, 0, 0], Content::States(states));
    }

    /// With only the lowest binary digit of each state.
    pub fn flattened(self) -> Self {
        let mut flat: Self = Self::default();
        for Node { level, content, .. } in self.nodes {
            match content {
                Content::Rows(rows) => flat.push_leaf(rows),
                Content::States(states) => flat.push_states(states.map(|state: u8| state % 2)),
                Content::Quarters(quarters) => flat.push_branch(level, quarters),
            }
        }
        flat
    }

    /// `rows` say which of the content's cells live.
    fn push_cells(&mut self, level: u32, rows: [u8; 8], content: Content) {
        let span = |bits: u8| -> (i128, i128) { (bits.trailing_zeros().into(), bits.ilog2().into()) };
        let columns: u8 = rows.iter().fold(0, |all: u8, row: &u8| all | row);
        let used_rows: u8 = rows.iter().rfold(0, |all: u8, &row: &u8| all << 1 | u8::from(row != 0));
        let live: Option<Spans> = (columns != 0).then(|| [span(columns), span(used_rows)]);
        self.nodes.push(Node { level, content, live, patches: 1 });
    }

    pub fn push_branch(&mut self, level: u32, quarters: [u32; 4]) {
        self.nodes.push(Node { level, content: Content::Quarters(quarters), live: None, patches: 1 });
        let parts: Vec<Placed> = self.quarters((self.len() as u32, [0; 2])).collect();
        let join = |a: Spans, b: Spans| [0, 1].map(|axis: usize| (a[axis].0.min(b[axis].0), a[axis].1.max(b[axis].1)));
        let live: Option<Spans> = parts.iter().filter_map(|&part: &Placed| self.live(part)).reduce(join);
        let patches: u64 =
            parts.iter().filter_map(|part| self.node(part.0)).fold(0, |sum, node| node.patches.saturating_add(sum));
        if let Some(node) = self.nodes.last_mut() {
            (node.live, node.patches) = (live, if level > PATCH_LEVEL { patches } else { 1 });
        }
    }

    /// Those that have a live cell.
    fn quarters(&self, (number, [x, y]): Placed) -> impl Iterator<Item = Placed> {
        let (numbers, half): ([u32; 4], i128) = match self.node(number) {
            Some(&Node { level, content: Content::Quarters(numbers), .. }) => (numbers, 1 << (level - 1)),
            _ => ([0; 4], 0),
        };
        let placed = (0..)
            .zip(numbers)
            .map(move |(index, number): (i128, u32)| (number, [x + index % 2 * half, y + index / 2 * half]));
        placed.filter(|&quarter: &Placed| self.live(quarter).is_some())
    }

    fn live(&self, (number, corner): Placed) -> Option<Spans> {
        let live: Spans = self.node(number)?.live?;
        Some([0, 1].map(|axis: usize| (live[axis].0 + corner[axis], live[axis].1 + corner[axis])))
    }

    /// Where Golly puts it.
    fn root(&self) -> Option<Placed> {
        let half: i128 = 1 << (self.nodes.last()?.level - 1);
        Some((self.len() as u32, [-half, 1 - half])).filter(|&root: &Placed| self.live(root).is_some())
    }

    /// The box of the live cells, if they are within the limits.
    pub fn extent(&self) -> Result<Option<Rect>> {
        let Some(live) = self.root().and_then(|root: Placed| self.live(root)) else { return Ok(None) };
        if self.nodes.last().is_some_and(|root: &Node| root.patches > MAX_CELLS >> (2 * PATCH_LEVEL)) {
            return Err(too_many());
        }
        if live.iter().any(|(first, last)| first.abs().max(last.abs()) > MAX_COORDINATE.into()) {
            return Err(too_far());
        }
        Ok(Some(area_of(live)))
    }

    pub fn into_bands(self) -> Bands {
        Bands { strips: self.root().map(|root: Placed| vec![root]).into_iter().collect(), tree: self }
    }

    fn is_patch(&self, (number, _): Placed) -> bool {
        self.level_of(number) <= Some(PATCH_LEVEL)
    }

    fn paint(&self, placed: Placed, planes: &mut [Patch; MOST_PLANES]) {
        let (number, [x, y]): Placed = placed;
        match self.node(number).map(|node: &Node| &node.content) {
            Some(Content::Rows(rows)) => {
                planes[0][y as usize..].iter_mut().zip(rows).for_each(|(row, &cells)| *row |= u64::from(cells) << x);
            }
            Some(Content::States(states)) => {
                for (digit, patch) in planes.iter_mut().enumerate() {
                    for (row, pair) in patch[y as usize..].iter_mut().zip(states.chunks(2)) {
                        *row |= u64::from(pair[0] >> digit & 1 | (pair[1] >> digit & 1) << 1) << x;
                    }
                }
            }
            _ => self.quarters(placed).for_each(|quarter: Placed| self.paint(quarter, planes)),
        }
    }
}

fn area_of([(left, right), (top, bottom)]: Spans) -> Rect {
    Rect::spanning(Point::new(left as i64, top as i64), Point::new(right as i64, bottom as i64))
}

pub(super) struct Bands {
    tree: Tree,
    /// What is left, as rows of nodes of one level, with the topmost last.
    strips: Vec<Vec<Placed>>,
}

impl CellSource for Bands {
    fn next_band(&mut self) -> Result<Option<Cells>> {
        let mut band: [BitPlane; MOST_PLANES] = Default::default();
        while let Some(strip) = self.strips.pop_if(|_| band.iter().map(BitPlane::bytes).sum::<u64>() < 1 << 22) {
            if !self.tree.is_patch(strip[0]) {
                let quarters = strip.iter().flat_map(|&node: &Placed| self.tree.quarters(node));
                let (upper, lower): (Vec<Placed>, Vec<Placed>) = quarters.partition(|(_, [_, y])| *y == strip[0].1[1]);
                self.strips.extend([lower, upper].into_iter().filter(|half: &Vec<Placed>| !half.is_empty()));
                continue;
            }
            for (number, [x, y]) in strip {
                let mut planes: [Patch; MOST_PLANES] = [[0; 64]; MOST_PLANES];
                self.tree.paint((number, [0; 2]), &mut planes);
                band.iter_mut()
                    .zip(&planes)
                    .for_each(|(plane, patch)| plane.add_column(Point::new(x as i64, y as i64), patch));
            }
        }
        Cells::from_planes(band).next_band()
    }

    fn outline(&self) -> Areas<'_> {
        let mut waiting: Vec<Placed> = self.strips.concat();
        Box::new(std::iter::from_fn(move || {
            while let Some(node) = waiting.pop_if(|node: &mut Placed| !self.tree.is_patch(*node)) {
                waiting.extend(self.tree.quarters(node));
            }
            self.tree.live(waiting.pop()?).map(area_of)
        }))
    }
}
