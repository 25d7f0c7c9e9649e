//! Golly's macrocell (`.mc`): a quadtree with shared nodes. It is measured as it is read, and
//! expanded only a chunk at a time.

use super::Pattern;
use super::limits::{MAX_MACROCELL_LEVEL, MAX_MACROCELL_NODES, MAX_SIDE, too_far, too_large};
use super::line::{Line, after};
use super::lines::Lines;
use super::looks::is_words;
use super::preamble::Preamble;
use super::states::States;
use crate::error::{Error, Result};
use crate::life::{Bitmap, CellSource, MAX_COORDINATE, Point, Rect, Size};
use crate::words::grouped;

const LEAF_LEVEL: u32 = 3;

/// A square of 2^level cells a side.
#[derive(Clone, Copy)]
struct Node {
    level: u32,
    content: Content,
    /// The first and last live cell on each axis, from the node's corner.
    live: Option<[Span; 2]>,
}

type Span = (i128, i128);

#[derive(Clone, Copy)]
enum Content {
    /// Eight rows of eight cells, the leftmost in the lowest bit.
    Rows([u8; 8]),
    /// The numbers of the north-west, north-east, south-west and south-east quarters; 0 is empty.
    Quarters([u32; 4]),
}

impl Node {
    fn leaf(level: u32, rows: [u8; 8]) -> Self {
        let span = |bits: u8| -> Span { (bits.trailing_zeros().into(), bits.ilog2().into()) };
        let columns: u8 = rows.iter().fold(0, |all: u8, row: &u8| all | row);
        let used_rows: u8 = rows.iter().rfold(0, |all: u8, &row: &u8| all << 1 | u8::from(row != 0));
        Self { level, content: Content::Rows(rows), live: (columns != 0).then(|| [span(columns), span(used_rows)]) }
    }

    fn quarter_corner(level: u32, index: usize) -> [i128; 2] {
        [(index as i128 & 1) << (level - 1), (index as i128 >> 1) << (level - 1)]
    }

    /// The live spans when the node's corner is at `corner`.
    fn live_from(&self, corner: [i128; 2]) -> Option<[Span; 2]> {
        let live: [Span; 2] = self.live?;
        Some([0, 1].map(|axis: usize| (live[axis].0 + corner[axis], live[axis].1 + corner[axis])))
    }
}

#[derive(Default)]
struct Tree {
    nodes: Vec<Node>,
}

pub(super) fn read(lines: &mut Lines, mut preamble: Preamble) -> Result<Pattern> {
    let mut tree: Tree = Tree::default();
    lines.next()?;
    while let Some(line) = preamble.next_line(lines, "[M2]")? {
        let row: &str = line.row();
        if let Some(generation) = after(row, "#G ") {
            preamble.set_generation(&line, generation)?;
        } else if after(row, "#FRAME").is_some() {
            return Err(line.error(row, "this is a Golly timeline; save one of its frames as a pattern"));
        } else if row.starts_with(|c: char| c.is_ascii_digit()) {
            tree.nodes.push(tree.branch(&line, row, preamble.states)?);
        } else if row.starts_with('#') || !row.contains('$') && is_words(row) {
            preamble.take_line(&line)?;
        } else if !row.is_empty() {
            tree.nodes.push(leaf(&line, row)?);
        }
        if tree.nodes.len() > MAX_MACROCELL_NODES {
            let limit: String = grouped(MAX_MACROCELL_NODES as u64);
            return Err(Error::TooLarge(format!("the macrocell file exceeds the limit of {limit} nodes")));
        }
    }
    let extent: Option<Rect> = tree.extent()?;
    preamble.position = Some(Point::ZERO);
    preamble.finish(tree, extent)
}

fn leaf(line: &Line, text: &str) -> Result<Node> {
    let mut rows: [u8; 8] = [0; 8];
    let (mut x, mut y): (usize, usize) = (0, 0);
    for (index, c) in text.char_indices() {
        match c {
            '$' => (x, y) = (0, y + 1),
            '.' | '*' if x < 8 && y < 8 => {
                rows[y] |= u8::from(c == '*') << x;
                x += 1;
            }
            '.' | '*' => return Err(line.error(&text[index..], "a leaf node has at most 8 × 8 cells")),
            _ => return Err(line.unexpected(&text[index..], "in a leaf node of ., * and $")),
        }
    }
    Ok(Node::leaf(LEAF_LEVEL, rows))
}

impl Tree {
    fn node(&self, number: u32) -> Option<&Node> {
        self.nodes.get(number.checked_sub(1)? as usize)
    }

    /// Reads `level nw ne sw se`. At level 1, which only multi-state rules use, the four are states.
    fn branch(&self, line: &Line, text: &str, states: States) -> Result<Node> {
        let words: Vec<&str> = text.split_ascii_whitespace().take(6).collect();
        let numbers: Option<Vec<u32>> = words.iter().map(|word: &&str| word.parse().ok()).collect();
        let Some(&[level @ 1..=u32::MAX, nw, ne, sw, se]) = numbers.as_deref() else {
            return Err(line.error(text, "a node is five numbers: its level, from 1, and its four quarters"));
        };
        if level > MAX_MACROCELL_LEVEL {
            return Err(too_large(&format!("a square of 2^{level} cells a side")));
        }
        let quarters: [u32; 4] = [nw, ne, sw, se];
        let mut rows: [u8; 8] = [0; 8];
        let mut live: Option<[Span; 2]> = None;
        for (index, number) in quarters.into_iter().enumerate().filter(|&(_, number): &(usize, u32)| number != 0) {
            let fault = |cause: String| -> Error { line.error(words[index + 1], cause) };
            if level == 1 {
                rows[index / 2] |= u8::from(states.is_alive(number.into()).map_err(fault)?) << (index % 2);
                continue;
            }
            let quarter: &Node = self.node(number).ok_or_else(|| fault(format!("node {number} is not defined yet")))?;
            if quarter.level + 1 != level {
                return Err(fault(format!("node {number} has level {}, not {}", quarter.level, level - 1)));
            }
            live = match (live, quarter.live_from(Node::quarter_corner(level, index))) {
                (Some(a), Some(b)) => {
                    Some([0, 1].map(|axis: usize| (a[axis].0.min(b[axis].0), a[axis].1.max(b[axis].1))))
                }
                (a, b) => a.or(b),
            };
        }
        Ok(if level == 1 { Node::leaf(1, rows) } else { Node { level, content: Content::Quarters(quarters), live } })
    }

    /// The root and its corner, where Golly puts it.
    fn root(&self) -> Option<(&Node, [i128; 2])> {
        let root: &Node = self.nodes.last()?;
        let half: i128 = 1 << (root.level - 1);
        Some((root, [-half, 1 - half]))
    }

    fn extent(&self) -> Result<Option<Rect>> {
        let Some([across, down]) = self.root().and_then(|(root, corner)| root.live_from(corner)) else {
            return Ok(None);
        };
        let (width, height): (i128, i128) = (across.1 - across.0 + 1, down.1 - down.0 + 1);
        if width.max(height) > MAX_SIDE.into() {
            return Err(too_large(&format!("{} × {} cells", grouped(width), grouped(height))));
        }
        if across.0.abs().max(down.0.abs()) > MAX_COORDINATE.into() {
            return Err(too_far());
        }
        Ok(Some(Size::new(width as i64, height as i64).at(Point::new(across.0 as i64, down.0 as i64))))
    }

    fn paint(&self, node: &Node, corner: [i128; 2], bitmap: &mut Bitmap) {
        let area: Rect = bitmap.area();
        let meets = |(first, last): Span, start: i64, end: i64| -> bool { last >= start.into() && first < end.into() };
        let Some([across, down]) = node.live_from(corner) else { return };
        if !meets(across, area.x, area.right()) || !meets(down, area.y, area.bottom()) {
            return;
        }
        match node.content {
            Content::Rows(rows) => {
                for (y, row) in (corner[1] as i64..).zip(rows) {
                    bitmap.put_word(Point::new(corner[0] as i64, y), row.into(), row.into());
                }
            }
            Content::Quarters(quarters) => {
                for (index, number) in quarters.into_iter().enumerate() {
                    if let Some(quarter) = self.node(number) {
                        let [x, y]: [i128; 2] = Node::quarter_corner(node.level, index);
                        self.paint(quarter, [corner[0] + x, corner[1] + y], bitmap);
                    }
                }
            }
        }
    }
}

impl CellSource for Tree {
    fn read(&mut self, area: Rect) -> Result<Bitmap> {
        let mut bitmap: Bitmap = Bitmap::empty(area);
        if let Some((root, corner)) = self.root() {
            self.paint(root, corner, &mut bitmap);
        }
        Ok(bitmap)
    }
}
