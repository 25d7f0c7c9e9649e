//! The counts and tags of RLE and MCell, read a piece of text at a time.

use crate::error::{Error, Result};
use crate::formats::canvas::Canvas;
use crate::formats::limits::too_far;
use crate::formats::states::States;
use crate::formats::text::Place;
use crate::life::{MAX_COORDINATE, Point};

/// Why reading stopped.
#[derive(Clone, Copy)]
pub(in crate::formats) enum Stop {
    Exhausted,
    /// The closing `!`, which has been consumed.
    Terminator,
    /// A character that is no item, and has not been consumed.
    At(char),
}

#[derive(Default)]
pub(in crate::formats) struct Items {
    canvas: Canvas,
    at: Point,
    count: Option<i64>,
    /// The first letter of a two-letter state, `p` to `w`.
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
    /// Reads the items at the start of `text`, which is at `place`. Gives the bytes used.
    pub fn take(&mut self, text: &str, place: Place, states: States) -> Result<(usize, Stop)> {
        for (index, byte) in text.bytes().enumerate() {
            let here = || -> Place { place.after(&text[..index]) };
            match byte {
                _ if self.prefix.is_some() && !byte.is_ascii_uppercase() && !byte.is_ascii_whitespace() => {
                    return Err(here().error(self.lone_prefix()));
                }
                b'b' | b'o' => self.run(byte == b'o', here)?,
                b'0'..=b'9' => {
                    let count: i64 = self.count.unwrap_or(0) * 10 + i64::from(byte - b'0');
                    if count > 2 * MAX_COORDINATE {
                        return Err(too_far());
                    }
                    self.count = Some(count);
                }
                b'$' => {
                    self.at = Point::new(0, self.at.y + self.take_count(here)?);
                    if self.at.y > 2 * MAX_COORDINATE {
                        return Err(too_far());
                    }
                }
                b'.' => self.run(false, here)?,
                b'x'..=b'z' => self.run(true, here)?,
                b'p'..=b'w' => self.prefix = Some(byte),
                b'A'..=b'X' => {
                    let alive: bool = self.capital(byte, states, here)?;
                    self.run(alive, here)?;
                }
                b'!' => {
                    // Some writers leave a count of blank rows before the end.
                    self.count = None;
                    return Ok((index + 1, Stop::Terminator));
                }
                _ if byte.is_ascii_whitespace() => {}
                _ => return Ok((index, text[index..].chars().next().map_or(Stop::Exhausted, Stop::At))),
            }
        }
        Ok((text.len(), Stop::Exhausted))
    }

    #[inline]
    fn take_count(&mut self, here: impl Fn() -> Place) -> Result<i64> {
        match self.count.take().unwrap_or(1) {
            0 => Err(here().error("a count must be at least 1")),
            count => Ok(count),
        }
    }

    #[inline]
    fn run(&mut self, alive: bool, here: impl Fn() -> Place) -> Result<()> {
        let length: i64 = self.take_count(here)?;
        self.canvas.put_run(self.at, length, alive)?;
        self.at.x += length;
        if self.at.x > 2 * MAX_COORDINATE { Err(too_far()) } else { Ok(()) }
    }

    /// Whether a capital letter, with any prefix before it, is a live cell.
    fn capital(&mut self, letter: u8, states: States, here: impl Fn() -> Place) -> Result<bool> {
        let lap: u8 = self.prefix.take().map_or(0, |prefix: u8| prefix - b'o');
        let state: u64 = u64::from(lap) * 24 + u64::from(letter - b'A') + 1;
        let capitals: &mut Capitals = &mut self.capitals;
        capitals.has_a |= state == 1;
        if states != States::Two || !matches!(state, 2 | 15) {
            return states.is_alive(state).map_err(|cause: String| here().error(cause));
        }
        capitals.has_o |= state == 15;
        if capitals.as_states.is_none() {
            capitals.as_states = states.is_alive(state).err().map(|cause: String| here().error(cause));
        }
        Ok(state == 15)
    }

    fn lone_prefix(&self) -> String {
        format!("{:?} must be followed by a state from A to X", char::from(self.prefix.unwrap_or_default()))
    }

    /// The cells, once the data has ended at `place`.
    pub fn finish(self, place: Place) -> Result<Canvas> {
        if self.prefix.is_some() {
            return Err(place.error(self.lone_prefix()));
        }
        if self.count.is_some() {
            return Err(place.error("the data ends after a count, so it has been cut short"));
        }
        match self.capitals {
            Capitals { as_states: Some(error), has_a, has_o } if has_a || !has_o => Err(error),
            _ => Ok(self.canvas),
        }
    }
}

pub(in crate::formats) fn unexpected(found: char) -> String {
    format!("unexpected {found:?} among the cells; RLE has counts, b (dead), o (alive), $ and !")
}
