//! Life 1.05 (blocks of `.` and `*`) and Life 1.06 (one `x y` a line), which share `.lif`.

use std::io::Write;

use super::plaintext;
use crate::error::Result;
use crate::formats::canvas::Canvas;
use crate::formats::pattern::{Format, Pattern, Snapshot};
use crate::formats::preamble::Preamble;
use crate::formats::text::{Line, Lines, after, is_words};
use crate::life::Point;

pub fn read(lines: &mut Lines, mut preamble: Preamble) -> Result<Pattern> {
    let mut canvas = Canvas::default();
    let mut row_start = Point::ZERO;
    let mut in_block = false;
    lines.ahead.pop_front_if(|first| after(first.row(), "#Life").is_some());
    while let Some(line) = preamble.next_line(lines, "#Life 1.0")? {
        let row = line.row();
        let block = after(row, "#P").filter(|rest| !rest.starts_with(char::is_alphabetic));
        if let Some(position) = block {
            row_start = if position.is_empty() { Point::ZERO } else { point(&line, position)? };
            in_block = true;
            preamble.position = Some(Point::ZERO);
        } else if row.eq_ignore_ascii_case("#N") {
            // A bare `#N` asks for the normal rule, which is the default.
        } else if row.starts_with(['#', '!']) || !row.starts_with(starts_number) && is_words(row) {
            preamble.take_line(&line)?;
        } else if row.starts_with(starts_number) {
            canvas.put(point(&line, row)?, true)?;
            preamble.position = Some(Point::ZERO);
        } else if in_block || !row.is_empty() {
            plaintext::paint_row(&mut canvas, &line, row, row_start)?;
            row_start.y += 1;
            in_block = true;
        }
    }
    preamble.format = Some(Format::Life106).filter(|_| !in_block);
    canvas.finish(Point::ZERO, preamble)
}

fn starts_number(c: char) -> bool {
    c.is_ascii_digit() || "+-−–".contains(c)
}

fn point(line: &Line, part: &str) -> Result<Point> {
    let mut numbers = part.split([' ', '\t', ',', ';']).filter(|number| !number.is_empty());
    match [numbers.next(), numbers.next(), numbers.next()] {
        [Some(x), Some(y), None] => Ok(Point::new(line.coordinate(x)?, line.coordinate(y)?)),
        _ => Err(line.error(part, "a position is two whole numbers, x and y")),
    }
}

/// Life 1.06, which has no place for anything but cells.
pub async fn write(snapshot: Snapshot<'_>, out: &mut dyn Write) -> Result<()> {
    writeln!(out, "#Life 1.06")?;
    snapshot
        .for_each_run(|Point { x, y }, length, _| Ok((x..x + length).try_for_each(|x| writeln!(out, "{x} {y}"))?))
        .await
}
