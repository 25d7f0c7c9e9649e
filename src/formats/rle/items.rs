//! The counts and tags of RLE and MCell, read a line at a time.

use crate::error::{Error, Result};
use crate::formats::canvas::Canvas;
use crate::formats::limits::too_far;
use crate::formats::line::Line;
use crate::formats::lines::Lines;
use crate::formats::looks::is_words;
use crate::formats::states::States;
use crate::life::{MAX_COORDINATE, Point};

/// Whether some text is made of the usual items and nothing else.
pub(in crate::formats) fn is_items(text: &str) -> bool {
    text.chars().all(|c: char| matches!(c, '0'..='9' | 'A'..='X' | 'b' | 'o' | 'x'..='z' | '.' | '$' | '!' | ' '))
}

#[derive(Default)]
pub(in crate::formats) struct Items {
    canvas: Canvas,
    at: Point,
    count: Option<i64>,
    /// A letter from `p` to `y`: the start of a state if a capital follows, and else a live cell.
    prefix: Option<u8>,
    capitals: Capitals,
}

/// Under a two-state rule, `B` and `O` are either `b` and `o` in capitals or states 2 and 15. Only
/// the other letters of the file can tell which.
#[derive(Default)]
struct Capitals {
    has_a: bool,
    has_o: bool,
    /// What is wrong if they are states.
    as_states: Option<Error>,
}

impl Items {
    /// Reads `text`, a part of `line`, up to any `!` or `#`, and gives the rest from there.
    pub fn take<'a>(&mut self, line: &Line, text: &'a str, states: States) -> Result<&'a str> {
        for (index, byte) in text.bytes().enumerate() {
            let fault = |cause: String| -> Error { line.error(&text[index..], cause) };
            if self.prefix.is_some() && !byte.is_ascii_uppercase() && !byte.is_ascii_whitespace() {
                self.end_prefix()?;
            }
            match byte {
                b'0'..=b'9' => {
                    let count: i64 = self.count.unwrap_or(0).saturating_mul(10).saturating_add((byte - b'0').into());
                    self.count = Some(within_reach(count)?);
                }
                b'!' | b'#' => {
                    // Some writers leave a count of blank rows before the end.
                    self.count = self.count.filter(|_| byte == b'#');
                    return Ok(&text[index..]);
                }
                _ if byte.is_ascii_whitespace() => {}
                _ if self.count == Some(0) => return Err(fault("a count must be at least 1".to_owned())),
                b'b' | b'o' | b'.' => self.run(byte == b'o')?,
                b'$' => self.at = Point::new(0, within_reach(self.at.y + self.count.take().unwrap_or(1))?),
                b'p'..=b'z'
                    if text.len() < 200
                        && !text.contains(char::is_numeric)
                        && is_words(text)
                        && !text.contains('!') =>
                {
                    return Err(fault("there are words among the cells; end the cells with !".to_owned()));
                }
                b'p'..=b'y' => self.prefix = Some(byte),
                b'z' => self.run(true)?,
                b'A'..=b'X' => {
                    let alive: bool = self.capital(byte, states, fault)?;
                    self.run(alive)?;
                }
                _ => {
                    let advice: &str = "among the cells; RLE has counts, b (dead), o (alive), $ and !";
                    return Err(line.unexpected(&text[index..], advice));
                }
            }
        }
        Ok("")
    }

    #[inline]
    fn run(&mut self, alive: bool) -> Result<()> {
        let length: i64 = self.count.take().unwrap_or(1);
        self.canvas.put_run(self.at, length, alive)?;
        self.at.x = within_reach(self.at.x + length)?;
        Ok(())
    }

    fn end_prefix(&mut self) -> Result<()> {
        self.prefix.take().map_or(Ok(()), |_| self.run(true))
    }

    /// Whether a capital letter, with any prefix before it, is a live cell.
    fn capital(&mut self, letter: u8, states: States, fault: impl Fn(String) -> Error) -> Result<bool> {
        let lap: u8 = self.prefix.take().map_or(0, |prefix: u8| prefix - b'o');
        let state: u64 = u64::from(lap) * 24 + u64::from(letter - b'A') + 1;
        let capitals: &mut Capitals = &mut self.capitals;
        capitals.has_a |= state == 1;
        if states != States::Two || !matches!(state, 2 | 15) {
            return states.is_alive(state).map_err(fault);
        }
        capitals.has_o |= state == 15;
        if capitals.as_states.is_none() {
            capitals.as_states = states.is_alive(state).err().map(fault);
        }
        Ok(state == 15)
    }

    /// The cells, once the data has ended.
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
