//! Plaintext (`.cells`): a picture in `.` and `O`.

use super::canvas::Canvas;
use super::limits::{MAX_SIDE, check_size};
use super::markup::unwrapped;
use super::preamble::Preamble;
use super::text::{Line, Place, Text};
use super::{Pattern, Snapshot};
use crate::error::Result;
use crate::life::{Bitmap, Point, Rect, Size};
use std::io::Write;

/// How many cells a character stands for, and whether they live.
fn cells_of(c: char) -> Option<(i64, bool)> {
    match c {
        '.' | '·' => Some((1, false)),
        'O' | 'o' | '*' | 'X' | 'x' => Some((1, true)),
        // Autocorrect's version of three dots.
        '…' => Some((3, false)),
        _ => None,
    }
}

pub(super) fn starts_row(line: &str) -> bool {
    line.starts_with(|c: char| cells_of(c).is_some())
}

/// Paints `row`, a slice of `line`, from `start` rightward. Single cells may be spaced out.
pub(super) fn paint_row(canvas: &mut Canvas, line: &Line, row: &str, start: Point) -> Result<()> {
    if let Some(space) = row.find(' ')
        && row.split(' ').any(|group: &str| group.chars().nth(1).is_some())
    {
        return Err(line.error(&row[space..], "a space in a row of cells may be a dead cell or a lost line break"));
    }
    let mut at: Point = start;
    for (index, c) in row.char_indices().filter(|&(_, c): &(usize, char)| c != ' ' && c != '\t') {
        let (length, alive): (i64, bool) = cells_of(c).ok_or_else(|| {
            line.error(
                &row[index..],
                format!("unexpected {c:?} in a row of cells; use . for dead and O or * for alive"),
            )
        })?;
        canvas.put(at, alive)?;
        at.x += length;
    }
    Ok(())
}

pub(super) fn read(text: &mut Text, mut preamble: Preamble) -> Result<Pattern> {
    let mut canvas: Canvas = Canvas::default();
    let mut y: i64 = 0;
    let mut first_indent: Option<usize> = None;
    // In a picture with no dots, spaces might be dead cells or might be layout.
    let mut has_dots: bool = false;
    let mut doubtful_space: Option<Place> = None;
    while let Some(line) = preamble.next_row(text)? {
        let row: &str = unwrapped(&line.text);
        paint_row(&mut canvas, &line, row, Point::new(0, y))?;
        has_dots = has_dots || row.contains(['.', '·', '…']);
        if !has_dots && !row.is_empty() {
            let indent: usize = line.text.len() - line.text.trim_start().len();
            if *first_indent.get_or_insert(indent) != indent || row.contains(' ') {
                doubtful_space.get_or_insert(line.start);
            }
        }
        y += 1;
        if y > MAX_SIDE {
            check_size(Size::new(1, y))?;
        }
    }
    match doubtful_space {
        Some(place) if !has_dots => {
            Err(place.error("it is unclear whether spaces are dead cells; write those as dots"))
        }
        _ => canvas.finish(Point::ZERO, preamble),
    }
}

pub(super) fn write(snapshot: Snapshot, out: &mut dyn Write) -> Result<()> {
    snapshot.header.notes.write(["!Name:", "!Author:", "!"], out)?;
    let area: Rect = snapshot.bounds.unwrap_or(Rect::new(0, 0, 1, 1));
    for chunk in area.chunks() {
        let bitmap: Bitmap = snapshot.cells.read(chunk)?;
        for y in chunk.rows() {
            let mut row: Vec<u8> = vec![b'.'; area.width as usize + 1];
            row[area.width as usize] = b'\n';
            for run in bitmap.runs(y) {
                row[(run.start - area.x) as usize..(run.end - area.x) as usize].fill(b'O');
            }
            out.write_all(&row)?;
        }
    }
    Ok(())
}
