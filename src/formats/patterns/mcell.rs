//! MCell (`.mcl`): keyword lines, with RLE-like data on those that start `#L`.

use super::rle::{Items, McellStates};
use crate::error::{Error, Result};
use crate::formats::pattern::Pattern;
use crate::formats::preamble::Preamble;
use crate::formats::text::{Line, Lines, after};
use crate::life::{Edges, Grid, MOST_STATES, Point, Rect, Size};
use crate::words::excerpt;

const GAMES: [&str; 5] = ["Life", "Generations", "Larger than Life", "Special rules", "Rules table"];
/// Only MCell's tables for Life and HistoricalLife are known. Extended HistoricalLife's starts with the latter.
const LIFE_TABLE: &str = "1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1";
const HISTORY_TABLE: &str = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";
/// These keywords set only MCell's own display.
const IGNORED: [&str; 5] = ["#SPEED", "#CCOLORS", "#COLORING", "#PALETTE", "#DIV"];

pub fn read(lines: &mut Lines, mut preamble: Preamble) -> Result<Pattern> {
    let mut items = Items::default();
    let mut is_table = false;
    let mut is_extended_history = false;
    // `foreign` is the error for a game that is not understood. It is dropped if a #GOLLY line names the rule.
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
            "#GAME" if after(value, "Rules table").is_some() => is_table = true,
            "#RULE" if is_table => {
                is_extended_history = value.strip_prefix(HISTORY_TABLE).is_some_and(|rest| rest.starts_with(','));
                let name = match value {
                    LIFE_TABLE => "Life",
                    _ if value == HISTORY_TABLE || is_extended_history => "LifeHistory",
                    _ => {
                        let cause = "of MCell's \"Rules table\" game only Life and HistoricalLife are supported";
                        foreign = Some(line.error(value, cause));
                        continue;
                    }
                };
                let named = Line { text: name.to_owned(), ..line.tail(value) };
                preamble.set_rule(&named, &named.text)?;
                // A long table goes on over further #RULE lines, which are ignored.
                is_named = true;
            }
            "#RULE" => preamble.set_rule(&line, value)?,
            "#L" if foreign.is_some() => break,
            "#BOARD" => board = Some(board_size(&line, value)?),
            "#WRAP" => edges = if line.coordinate(value)? == 0 { Edges::Dead } else { Edges::TORUS },
            "#L" => {
                let count = || preamble.rule_clues.stated_states().unwrap_or(MOST_STATES);
                items.mcell.get_or_insert_with(|| McellStates {
                    count: count(),
                    has_coloured_cells: false,
                    is_extended_history,
                });
                match items.take(&line, value, &mut preamble.rule_clues)? {
                    "" | "!" => {}
                    rest => return Err(line.unexpected(rest, "among the cells")),
                }
            }
            keyword if keyword == "#GAME" || IGNORED.contains(&keyword) => {}
            _ if row.contains('$') && !row.starts_with('#') => {
                return Err(line.error(row, "a line of MCell cells must start with #L"));
            }
            _ => preamble.take_note(row)?,
        }
    }
    if items.mcell.as_ref().is_some_and(|states| states.has_coloured_cells) {
        preamble.warn("cells in states that the rule lacks were read as state 1, as MCell runs them");
    }
    if let Some(error) = foreign {
        return Err(error);
    }
    let mut canvas = items.finish(lines)?;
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
    let is_allowed = |side: i64| (1..=i32::MAX.into()).contains(&side);
    if is_allowed(size.width) && is_allowed(size.height) { Ok(size) } else { Err(line.error(value, FORM)) }
}
