//! The counts and tags of RLE and MCell, read a line at a time.

use crate::error::{Error, Result};
use crate::formats::canvas::Canvas;
use crate::formats::pattern_rule::RuleClues;
use crate::formats::text::{Line, Lines, is_words, too_far};
use crate::life::{MAX_COORDINATE, Point, Size};

/// Whether some text is made of the usual items and nothing else.
pub fn is_items(text: &str) -> bool {
    text.chars().all(|c| matches!(c, '0'..='9' | 'A'..='X' | 'b' | 'o' | 'x'..='z' | '.' | '$' | '!' | ' '))
}

#[derive(Default)]
pub struct Items {
    canvas: Canvas,
    at: Point,
    /// The size of the box that the runs reach, whether they are alive or dead.
    pub written: Size,
    count: Option<i64>,
    /// A letter from `p` to `y` adds 24 times this number to the state of a capital after it. Alone, it is a live cell.
    prefix: Option<u8>,
    /// MCell's way with states, if the file is MCell's. Its prefixes are the letters from `a` to `j`.
    pub mcell: Option<McellStates>,
    capitals: Capitals,
}

pub struct McellStates {
    /// The rule's number of states. MCell uses higher states to colour cells, and runs them as state 1.
    pub count: u16,
    pub has_coloured_cells: bool,
    /// Whether the rule is the extended HistoricalLife, which numbers History's states differently.
    pub is_extended_history: bool,
}

impl McellStates {
    fn convert(&mut self, state: u64) -> u64 {
        match state {
            3 | 5 if self.is_extended_history => 8 - state,
            8 if self.is_extended_history => 4,
            _ if state < self.count.into() => state,
            _ => {
                self.has_coloured_cells = true;
                1
            }
        }
    }
}

/// Under a two-state rule, `B` and `O` are either `b` and `o` in capitals or states 2 and 15. Only
/// the other letters of the file can tell which.
#[derive(Default)]
struct Capitals {
    has_a: bool,
    has_o: bool,
    /// The error to give if `B` and `O` turn out to be states.
    as_states: Option<Error>,
}

impl Items {
    /// Reads `text`, a part of `line`, up to any `!` or `#`, and gives the rest from there.
    pub fn take<'a>(&mut self, line: &Line, text: &'a str, clues: &mut RuleClues) -> Result<&'a str> {
        for (index, byte) in text.bytes().enumerate() {
            let fault = |cause: String| -> Error { line.error(&text[index..], cause) };
            if self.prefix.is_some() && !byte.is_ascii_uppercase() && !byte.is_ascii_whitespace() {
                self.end_prefix()?;
            }
            match byte {
                b'0'..=b'9' => {
                    let count = self.count.unwrap_or(0).saturating_mul(10).saturating_add((byte - b'0').into());
                    self.count = Some(within_reach(count)?);
                }
                b'!' | b'#' => {
                    // Some writers leave a count of blank rows before the end.
                    self.count = self.count.filter(|_| byte == b'#');
                    return Ok(&text[index..]);
                }
                _ if byte.is_ascii_whitespace() => {}
                _ if self.count == Some(0) => return Err(fault("a count must be at least 1".to_owned())),
                b'a'..=b'j'
                    if self.mcell.is_some()
                        && (clues.has_many_states || text[index + 1..].starts_with(char::is_uppercase)) =>
                {
                    self.prefix = Some(byte - b'a' + 1)
                }
                b'b' | b'o' | b'.' => self.run((byte == b'o').into())?,
                b'$' => self.at = Point::new(0, within_reach(self.at.y + self.count.take().unwrap_or(1))?),
                b'p'..=b'z'
                    if text.len() < 200
                        && !(clues.has_many_states
                            && text[index + 1..].chars().next().is_none_or(char::is_uppercase))
                        && !text.contains(char::is_numeric)
                        && is_words(text)
                        && !text.contains('!') =>
                {
                    return Err(fault("there are words among the cells; end the cells with !".to_owned()));
                }
                b'p'..=b'y' => self.prefix = Some(byte - b'p' + 1),
                b'z' => self.run(1)?,
                b'A'..=b'X' => {
                    let state = self.capital(line, &text[index..], clues)?;
                    self.run(state)?;
                }
                _ => {
                    let advice = "among the cells; RLE has counts, b (dead), o (alive), $ and !";
                    return Err(line.unexpected(&text[index..], advice));
                }
            }
        }
        Ok("")
    }

    #[inline]
    fn run(&mut self, state: u8) -> Result<()> {
        let length = self.count.take().unwrap_or(1);
        self.canvas.put_run(self.at, length, state)?;
        self.at.x = within_reach(self.at.x + length)?;
        self.written = Size::new(self.written.width.max(self.at.x), self.at.y + 1);
        Ok(())
    }

    fn end_prefix(&mut self) -> Result<()> {
        if self.prefix.take().is_some() { self.run(1) } else { Ok(()) }
    }

    /// The state that the capital letter at the start of `part` stands for, with any prefix before it.
    fn capital(&mut self, line: &Line, part: &str, clues: &mut RuleClues) -> Result<u8> {
        let state = u64::from(self.prefix.take().unwrap_or(0)) * 24 + u64::from(part.as_bytes()[0] - b'A') + 1;
        if let Some(mcell) = &mut self.mcell {
            return clues.note(mcell.convert(state), line, part);
        }
        let capitals = &mut self.capitals;
        capitals.has_a |= state == 1;
        if clues.has_many_states || !matches!(state, 2 | 15) {
            return clues.note(state, line, part);
        }
        capitals.has_o |= state == 15;
        let fault = || line.error(part, format!("a cell is in state {state}, but the rule has only states 0 and 1"));
        capitals.as_states.get_or_insert_with(fault);
        Ok((state == 15).into())
    }

    /// Returns the canvas once the data has ended, unless the data was cut short or has impossible states.
    pub fn finish(mut self, lines: &Lines) -> Result<Canvas> {
        self.end_prefix()?;
        match self.capitals {
            _ if self.count.is_some() => Err(lines.error("the data ends after a count, so it has been cut short")),
            Capitals { as_states: Some(error), has_a, has_o } if has_a || !has_o => Err(error),
            _ => Ok(self.canvas),
        }
    }
}

#[inline]
fn within_reach(cells: i64) -> Result<i64> {
    if cells > 2 * MAX_COORDINATE + 1 { Err(too_far()) } else { Ok(cells) }
}
