//! Run-length encoding, with Golly's `#CXRLE` extension.

mod header;
mod items;
mod writer;

use super::Pattern;
use super::canvas::Canvas;
use super::markup::{LONGEST_TAG, after_tag, ends_block};
use super::preamble::Preamble;
use super::text::{Line, Place, Text};
use crate::error::Result;
use crate::life::{Grid, Point, Size};

pub(super) use header::HeaderLine;
pub(super) use items::{Items, Stop, unexpected};
pub(super) use writer::write;

pub(super) fn read(text: &mut Text, mut preamble: Preamble) -> Result<Pattern> {
    let stated: Option<Size> = header::read(text, &mut preamble)?;
    let mut items: Items = Items::default();
    loop {
        let place: Place = text.place();
        let (used, stop): (usize, Stop) = items.take(text.ahead(1)?, place, preamble.states)?;
        text.advance(used);
        let ahead: &str = text.ahead(LONGEST_TAG)?;
        match stop {
            Stop::Terminator => break,
            Stop::Exhausted if !ahead.is_empty() => {}
            Stop::At('#') => text.line()?.map_or(Ok(()), |line: Line| preamble.take_line(&line))?,
            Stop::At('>' | '`') if !ends_block(ahead) => text.advance(1),
            Stop::At(found) if !ends_block(ahead) => match after_tag(ahead) {
                Some(rest) => {
                    let length: usize = ahead.len() - rest.len();
                    text.advance(length);
                }
                None => return Err(text.place().error(unexpected(found))),
            },
            _ => {
                preamble.warnings.push("the RLE has no closing \"!\", so it may have been cut short".to_owned());
                break;
            }
        }
    }
    let canvas: Canvas = items.finish(text.place())?;
    preamble.take_rest(text)?;
    let origin: Point = preamble.position.unwrap_or_else(|| default_origin(stated, preamble.header.grid));
    canvas.finish(origin, preamble)
}

/// Golly centres a pattern on its own grid if the header says that it fits.
fn default_origin(stated: Option<Size>, grid: Option<Grid>) -> Point {
    let Some(grid) = grid.filter(|&grid: &Grid| grid != Grid::OPEN) else { return Point::ZERO };
    let fits = |length: i64, room: Option<i64>| -> bool { length > 0 && room.is_none_or(|room: i64| length <= room) };
    let stated: Option<Size> =
        stated.filter(|size: &Size| fits(size.width, grid.width) && fits(size.height, grid.height));
    stated.unwrap_or(Size::new(grid.width.unwrap_or(0), grid.height.unwrap_or(0))).centred().corner()
}
