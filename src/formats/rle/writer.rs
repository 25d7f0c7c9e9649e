//! Writes Extended RLE as Golly does: lines of at most 70 columns that never end inside an item.

use crate::error::Result;
use crate::formats::{Snapshot, preamble};
use crate::life::{Point, Rect};
use std::io::Write;

const LINE_COLUMNS: usize = 70;

pub(in crate::formats) fn write(snapshot: Snapshot, out: &mut dyn Write) -> Result<()> {
    let bounds: Rect = snapshot.summary.bounds.unwrap_or_default();
    preamble::write(snapshot.header, bounds.corner(), out)?;
    writeln!(out, "x = {}, y = {}, rule = {}", bounds.width, bounds.height, preamble::rule_with_grid(snapshot.header))?;
    let mut lines: Lines = Lines { out, line: Vec::new() };
    let mut at: Point = bounds.corner();
    snapshot.for_each_run(|start: Point, length: i64| {
        if start.y > at.y {
            lines.item(start.y - at.y, b'$')?;
            at = Point::new(bounds.x, start.y);
        }
        if start.x > at.x {
            lines.item(start.x - at.x, b'b')?;
        }
        at.x = start.x + length;
        lines.item(length, b'o')
    })?;
    lines.item(1, b'!')?;
    lines.end_line_at(lines.line.len())
}

struct Lines<'a> {
    out: &'a mut dyn Write,
    line: Vec<u8>,
}

impl Lines<'_> {
    #[inline]
    fn item(&mut self, count: i64, tag: u8) -> Result<()> {
        let start: usize = self.line.len();
        match count {
            1 => {}
            2..=9 => self.line.push(b'0' + count as u8),
            _ => write!(self.line, "{count}")?,
        }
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
