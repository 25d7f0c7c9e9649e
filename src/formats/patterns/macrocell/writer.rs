//! Writes each distinct node once, after its quarters.

use std::collections::BTreeMap;
use std::io::Write;

use foldhash::HashMap;

use crate::error::{Error, Result};
use crate::formats::pattern::Snapshot;
use crate::formats::text::MAX_MACROCELL_NODES;
use crate::formats::{heading, preamble};
use crate::life::{Cells, Part, Patch, Point, Quadtree, Rect, Rule, join_patches};
use crate::words::grouped;

const LEAF_LEVEL: u32 = Quadtree::LEAF_LEVEL;
const PATCH_LEVEL: u32 = Quadtree::PATCH_LEVEL;

pub async fn write(mut snapshot: Snapshot<'_>, out: &mut dyn Write) -> Result<()> {
    let header = snapshot.header;
    writeln!(out, "[M2] (lifeshift)\n#R {}\n#G {}", heading::rule_with_grid(header), header.generation)?;
    heading::write_notes(&header.notes, ["#N", "#O", "#C"], out)?;
    heading::write_rule_file(header, preamble::RULE_FILE_MARK, out)?;
    let leaf_level = if matches!(header.rule, Rule::File(_)) || header.rule.states() > 2 { 1 } else { LEAF_LEVEL };
    let mut nodes = Nodes { out, leaf_level, known: HashMap::default() };
    if let Some(tree) = snapshot.cells.tree() {
        let write = &mut |part: Part<'_>| match part {
            Part::Cells(level, planes) => nodes.square(planes, level, 0, 0),
            Part::Quarters(level, quarters) => nodes.number(level, quarters),
        };
        return tree.fold(LEAF_LEVEL, write).map(drop);
    }
    // The squares of one level that have live cells, by row and column.
    let mut squares: BTreeMap<(i64, i64), u32> = BTreeMap::new();
    let mut waiting = Cells::default();
    let mut is_last = false;
    while !is_last {
        let band = snapshot.next_band().await?;
        is_last = band.is_none();
        waiting.add(&band.unwrap_or_default().moved(Point::ZERO - Quadtree::CENTRE));
        let done = waiting.summary().bounds.filter(|_| !is_last).map_or(i64::MAX, Rect::bottom);
        let whole = waiting.take_above(done);
        for (corner, _) in whole.live().patches() {
            let number = nodes.square(&whole.patches_at(corner), PATCH_LEVEL, 0, 0)?;
            squares.insert((corner.y >> PATCH_LEVEL, corner.x >> PATCH_LEVEL), number);
        }
    }
    join_patches(squares, |level, quarters| nodes.number(level, quarters)).map(drop)
}

struct Nodes<'a> {
    out: &'a mut dyn Write,
    /// With more than two states, or under a rule file, a leaf is 2 × 2 cells.
    leaf_level: u32,
    known: HashMap<(u32, [u32; 4]), u32>,
}

impl Nodes<'_> {
    /// The number of the square of a patch that starts at column `x` and row `y`.
    fn square(&mut self, planes: &[Patch], level: u32, x: usize, y: usize) -> Result<u32> {
        let mut content: [u32; 4] = [0; 4];
        for (index, part) in content.iter_mut().enumerate() {
            let half: usize = 1 << (level - 1);
            *part = match level {
                1 => planes
                    .iter()
                    .rfold(0, |state: u32, patch| state << 1 | (patch[y + index / 2] >> (x + index % 2) & 1) as u32),
                _ if level == self.leaf_level => {
                    let row = |offset: usize| u32::from((planes[0][y + 2 * index + offset] >> x) as u8);
                    row(0) | row(1) << 8
                }
                _ => self.square(planes, level - 1, x + index % 2 * half, y + index / 2 * half)?,
            };
        }
        self.number(level, content)
    }

    /// The content is four quarters or, in a leaf, four states or four pairs of rows.
    fn number(&mut self, level: u32, content: [u32; 4]) -> Result<u32> {
        if let Some(&number) = self.known.get(&(level, content)).or((content == [0; 4]).then_some(&0)) {
            return Ok(number);
        }
        if self.known.len() == MAX_MACROCELL_NODES {
            let limit = grouped(MAX_MACROCELL_NODES as u64);
            return Err(Error::TooLarge(format!(
                "as macrocell the pattern exceeds the limit of {limit} nodes; use .rle or .pbm"
            )));
        }
        if level == LEAF_LEVEL && level == self.leaf_level {
            let row =
                |cells: u8| (0..8 - cells.leading_zeros()).map(move |x| if cells >> x & 1 == 1 { '*' } else { '.' });
            let rows = content.into_iter().flat_map(|pair| [pair as u8, (pair >> 8) as u8]);
            let text: String = rows.flat_map(|cells| row(cells).chain(['$'])).collect();
            writeln!(self.out, "{}$", text.trim_end_matches('$'))?;
        } else {
            let [nw, ne, sw, se] = content;
            writeln!(self.out, "{level} {nw} {ne} {sw} {se}")?;
        }
        let number = self.known.len() as u32 + 1;
        self.known.insert((level, content), number);
        Ok(number)
    }
}
