//! Reads an RLE file: its header, its cells, and any words after them.

use super::header::{self, is_header};
use super::items::{Items, is_items};
use crate::error::Result;
use crate::formats::pattern::{Format, Pattern};
use crate::formats::preamble::Preamble;
use crate::formats::text::{FENCE, Lines};
use crate::life::{Grid, Point, Size};

/// Whether `row` starts RLE that has no header, and is not a title or a row of a picture.
pub fn starts_without_header(row: &str, next: Option<&str>) -> bool {
    let (items, _) = row.split_once('!').unwrap_or((row, ""));
    let is_one_case = !items.contains(['b', 'o']) || !items.contains(char::is_uppercase);
    let is_marked = row.starts_with(|c: char| c != '!') && items != row && is_one_case;
    let is_only_rle = items.contains('b') || items.contains('o') && items.contains(|c: char| c.is_ascii_digit());
    // RLE is wrapped at the width of a page, so a short line with more below it is something else.
    let is_whole_line = items.len() > 40 || next.is_none_or(|next| next.starts_with(['$', '!']));
    row.contains('$') && !items.contains(' ')
        || is_items(items) && items.contains(['b', 'o', 'O', 'A', '$']) && (is_marked || items.contains('$'))
        || is_items(items) && is_only_rle && is_whole_line
}

pub fn read(lines: &mut Lines, mut preamble: Preamble) -> Result<Pattern> {
    lines.takes_pieces = true;
    preamble.format = Some(Format::Rle);
    let stated = header::read(lines, &mut preamble)?;
    let mut items = Items::default();
    let is_closed = loop {
        let Some(line) = lines.next()? else { break false };
        if line.text == FENCE || line.text.contains('=') && is_header(line.row()) {
            preamble.take_note(line.row())?;
            break false;
        }
        let rest = items.take(&line, &line.text, &mut preamble.rule_clues)?;
        match rest.strip_prefix('!') {
            Some(words) => {
                preamble.take_note(words.trim())?;
                break true;
            }
            None if rest.is_empty() => {}
            None => preamble.take_line(&line.tail(rest))?,
        }
    };
    if !is_closed {
        preamble.warn("the RLE has no closing \"!\", so it may have been cut short");
    }
    let written = items.written;
    let canvas = items.finish(lines)?;
    preamble.take_rest(lines)?;
    let origin = preamble.position.unwrap_or_else(|| default_origin(stated, preamble.header.grid));
    Ok(Pattern { written, ..canvas.finish(origin, preamble)? })
}

/// Golly centres a pattern on its own grid if the header says that it fits.
fn default_origin(stated: Size, grid: Option<Grid>) -> Point {
    let Some(grid) = grid.filter(|&grid| grid != Grid::OPEN) else { return Point::ZERO };
    let fits = |length: i64, room: Option<i64>| -> bool { length > 0 && room.is_none_or(|room| length <= room) };
    let whole = Size::new(grid.width.unwrap_or(0), grid.height.unwrap_or(0));
    if fits(stated.width, grid.width) && fits(stated.height, grid.height) { stated } else { whole }.centred().corner()
}
