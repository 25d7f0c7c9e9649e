//! MCell (`.mcl`): keyword lines, with RLE-like data on those that start `#L`.

use super::rle::Items;
use crate::error::{Error, Result};
use crate::formats::pattern::Pattern;
use crate::formats::preamble::Preamble;
use crate::formats::text::{Line, Lines, after};
use crate::life::{Edges, Grid, Point, Rect, Size};
use crate::words::excerpt;

const GAMES: [&str; 4] = ["Life", "Generations", "Larger than Life", "Special rules"];
/// Keywords for MCell's own display.
const IGNORED: [&str; 5] = ["#SPEED", "#CCOLORS", "#COLORING", "#PALETTE", "#DIV"];

pub fn read(lines: &mut Lines, mut preamble: Preamble) -> Result<Pattern> {
    let mut items = Items::default();
    items.is_mcell = true;
    // A game that is not understood, and whether Golly's name for the rule has been given.
    let mut foreign: Option<Error> = None;
    let mut is_named = false;
    let mut board: Option<Size> = None;
    let mut edges = Edges::Dead;
    lines.next()?;
    while let Some(line) = preamble.next_line(lines, "#MCell")? {
        let row = line.row();
        let (keyword, value) = row.split_at(row.find([' ', '\t']).unwrap_or(row.len()));
        let value = value.trim_start();
        match keyword.to_ascii_uppercase().as_str() {
            "#GAME" if !GAMES.iter().any(|game| after(value, game).is_some()) => {
                let cause = format!("MCell's \"{}\" game is not supported, only {}", excerpt(value), GAMES.join(", "));
                foreign = Some(line.error(value, cause));
            }
            "#GOLLY" => {
                preamble.set_rule(&line, value)?;
                foreign = None;
                is_named = true;
            }
            "#RULE" if is_named || foreign.is_some() => {}
            "#RULE" => preamble.set_rule(&line, value)?,
            "#L" if foreign.is_some() => break,
            "#BOARD" => board = Some(board_size(&line, value)?),
            "#WRAP" => edges = if line.coordinate(value)? == 0 { Edges::Dead } else { Edges::TORUS },
            "#L" => match items.take(&line, value, &mut preamble.ruling)? {
                "" | "!" => {}
                rest => return Err(line.unexpected(rest, "among the cells")),
            },
            keyword if keyword == "#GAME" || IGNORED.contains(&keyword) => {}
            _ if row.contains('$') && !row.starts_with('#') => {
                return Err(line.error(row, "a line of MCell cells must start with #L"));
            }
            _ => preamble.take_note(row)?,
        }
    }
    let mut canvas = foreign.map_or_else(|| items.finish(lines), Err)?;
    canvas.settle(&mut preamble)?;
    let Some(board) = board else { return canvas.finish(Point::ZERO, preamble) };
    preamble.header.grid = Some(Grid::bounded(board, edges)?);
    // As in Golly, blank rows and columns before the cells push them off centre.
    let bounds: Rect = canvas.bounds()?.unwrap_or_default();
    canvas.finish(bounds.size().centred().corner(), preamble)
}

fn board_size(line: &Line, value: &str) -> Result<Size> {
    const FORM: &str = "a board is written as WxH, each from 1 to 2,147,483,647";
    let (width, height) = value.split_once(['x', 'X', '×']).ok_or_else(|| line.error(value, FORM))?;
    let size = Size::new(line.coordinate(width)?, line.coordinate(height)?);
    if [size.width, size.height].iter().all(|side| (1..=i32::MAX.into()).contains(side)) {
        Ok(size)
    } else {
        Err(line.error(value, FORM))
    }
}
