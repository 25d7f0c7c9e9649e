//! Writes Extended RLE as Golly does: lines of at most 70 columns that never end inside an item.

use std::io::Write;

use crate::error::Result;
use crate::formats::heading;
use crate::formats::pattern::Snapshot;
use crate::life::{Point, Rect};

const LINE_COLUMNS: usize = 70;

pub async fn write(snapshot: Snapshot<'_>, out: &mut dyn Write) -> Result<()> {
    let bounds: Rect = snapshot.summary.bounds.unwrap_or_default();
    heading::write(snapshot.header, bounds.corner(), out)?;
    writeln!(out, "x = {}, y = {}, rule = {}", bounds.width, bounds.height, heading::rule_with_grid(snapshot.header))?;
    let mut lines = LineWrapper { out, line: Vec::new() };
    let mut at = bounds.corner();
    let header = snapshot.header;
    let [dead, first_live] = if header.rule.states() == 2 { *b"bo" } else { *b".A" };
    snapshot
        .for_each_run(|start, length, state| {
            if start.y > at.y {
                lines.item(start.y - at.y, None, b'$')?;
                at = Point::new(bounds.x, start.y);
            }
            if start.x > at.x {
                lines.item(start.x - at.x, None, dead)?;
            }
            at.x = start.x + length;
            lines.item(length, (state > 24).then(|| b'p' + (state - 25) / 24), first_live + (state - 1) % 24)
        })
        .await?;
    lines.item(1, None, b'!')?;
    lines.end_line_at(lines.line.len())?;
    heading::write_rule_file(header, "", out)
}

struct LineWrapper<'a> {
    out: &'a mut dyn Write,
    line: Vec<u8>,
}

impl LineWrapper<'_> {
    #[inline]
    fn item(&mut self, count: i64, prefix: Option<u8>, tag: u8) -> Result<()> {
        let start = self.line.len();
        match count {
            1 => {}
            2..=9 => self.line.push(b'0' + count as u8),
            _ => write!(self.line, "{count}")?,
        }
        self.line.extend(prefix);
        self.line.push(tag);
        if self.line.len() > LINE_COLUMNS { self.end_line_at(start) } else { Ok(()) }
    }

    fn end_line_at(&mut self, end: usize) -> Result<()> {
        self.line.insert(end, b'\n');
        self.out.write_all(&self.line[..=end])?;
        self.line.drain(..=end);
        Ok(())
    }
}
