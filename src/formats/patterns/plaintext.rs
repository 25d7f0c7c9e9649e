//! Plaintext (`.cells`): a picture in `.` and `O`.

use std::io::Write;

use crate::error::{Error, Result};
use crate::formats::canvas::Canvas;
use crate::formats::heading::write_notes;
use crate::formats::pattern::{Format, Pattern, Snapshot};
use crate::formats::preamble::Preamble;
use crate::formats::text::{Line, Lines, MAX_SIDE, check_size, is_comment, is_words};
use crate::life::{Point, Size};

/// How many cells a character stands for, and whether they live.
fn cells_of(c: char) -> Option<(i64, bool)> {
    match c {
        '.' | '·' => Some((1, false)),
        'O' | 'o' | '*' | 'X' | 'x' | '#' => Some((1, true)),
        // Autocorrect's version of three dots.
        '…' => Some((3, false)),
        _ => None,
    }
}

pub fn is_hashes(row: &str) -> bool {
    !row.is_empty() && row.chars().all(|c| "#. ".contains(c))
}

/// Whether a picture's live cells are `#`, so that a line of nothing else is a row and no comment.
pub fn is_drawn_in_hashes(head: &[Line]) -> bool {
    let mut rows = head.iter().map(Line::row).filter(|row| !is_comment(row) && !is_words(row));
    rows.all(|row| !row.contains(|c: char| c.is_alphanumeric() || c == '*'))
        && head.iter().any(|line| is_hashes(line.row()) && line.row().len() > 1 && line.text.contains('#'))
}

/// Paints `row`, a slice of `line`, from `start` rightward. Single cells may be spaced out.
pub fn paint_row(canvas: &mut Canvas, line: &Line, row: &str, start: Point) -> Result<()> {
    if let Some(space) = row.find(' ')
        && row.split(' ').any(|group| group.chars().nth(1).is_some())
    {
        return Err(line.error(&row[space..], "a space in a row of cells may be a dead cell or a lost line break"));
    }
    let mut at = start;
    for (index, c) in row.char_indices().filter(|&(_, c)| c != ' ' && c != '\t') {
        let advice = "in a row of cells; use . for dead and O or * for alive";
        let (length, alive) = cells_of(c).ok_or_else(|| line.unexpected(&row[index..], advice))?;
        canvas.put(at, alive)?;
        at.x += length;
    }
    Ok(())
}

pub fn read(lines: &mut Lines, mut preamble: Preamble) -> Result<Pattern> {
    let in_hashes = is_drawn_in_hashes(lines.head()?.0);
    let mut canvas = Canvas::default();
    let mut y: i64 = 0;
    let mut first_indent: Option<usize> = None;
    // In a picture with no dots, spaces might be dead cells or might be layout.
    let mut has_dots = false;
    let mut doubt: Option<Error> = None;
    let is_row = |row: &str| -> bool { in_hashes && is_hashes(row) || !row.contains(|c| c != '.' && c != 'O') };
    while let Some(line) = preamble.next_row(lines, is_row)? {
        let row = line.row();
        paint_row(&mut canvas, &line, row, Point::new(0, y))?;
        has_dots = has_dots || row.contains(['.', '·', '…']);
        if !has_dots && !row.is_empty() {
            let indent = line.text.len() - line.text.trim_start().len();
            if *first_indent.get_or_insert(indent) != indent || row.contains(' ') {
                doubt.get_or_insert_with(|| {
                    line.error(row, "it is unclear whether spaces are dead cells; write those as dots")
                });
            }
        }
        y += 1;
        if y > MAX_SIDE {
            check_size(Size::new(1, y))?;
        }
    }
    preamble.format = Some(Format::Plaintext);
    doubt.filter(|_| !has_dots).map_or_else(|| canvas.finish(Point::ZERO, preamble), Err)
}

pub async fn write(snapshot: Snapshot<'_>, out: &mut dyn Write) -> Result<()> {
    write_notes(&snapshot.header.notes, ["!Name:", "!Author:", "!"], out)?;
    let area = Format::Plaintext.box_of(snapshot.header, snapshot.summary);
    snapshot
        .for_each_row(area, |_, words| {
            let cells = (0..area.width as usize).map(|x| b".O"[(words[x / 64] >> (x % 64) & 1) as usize]);
            Ok(out.write_all(&cells.chain(*b"\n").collect::<Vec<u8>>())?)
        })
        .await
}
