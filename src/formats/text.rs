//! A window that slides over decoded text, and knows the line and column it has reached.

use super::encoding::Decoder;
use super::gzip::Content;
use super::limits::{MAX_BLANK, MAX_LINE, too_far, too_much};
use crate::error::{Error, Result};
use crate::life::MAX_COORDINATE;
use crate::words::excerpt;
use std::io::Read;
use std::num::IntErrorKind;

const PIECE_BYTES: u64 = 1 << 16;

#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    line: u64,
    column: u64,
}

impl Place {
    pub const START: Self = Self { line: 1, column: 1 };

    pub fn after(self, text: &str) -> Self {
        match text.rsplit_once('\n') {
            Some((_, last)) => Self {
                line: self.line + text.bytes().filter(|&byte: &u8| byte == b'\n').count() as u64,
                column: 1 + last.chars().count() as u64,
            },
            None => Self { line: self.line, column: self.column + text.chars().count() as u64 },
        }
    }

    pub fn error(self, cause: impl ToString) -> Error {
        Error::Syntax { line: self.line, column: self.column, cause: cause.to_string() }
    }
}

/// A line without its end. Its methods take a `part` that is a slice of `text`.
#[derive(Clone, Debug)]
pub(super) struct Line {
    pub start: Place,
    pub text: String,
}

impl Line {
    pub fn place_of(&self, part: &str) -> Place {
        self.start.after(&self.text[..offset_in(&self.text, part)])
    }

    pub fn error(&self, part: &str, cause: impl ToString) -> Error {
        self.place_of(part).error(cause)
    }

    pub fn coordinate(&self, part: &str) -> Result<i64> {
        // Word processors turn a minus sign into a dash.
        match part.trim().replace(['−', '–'], "-").parse::<i64>() {
            Ok(number) if number.unsigned_abs() <= MAX_COORDINATE as u64 => Ok(number),
            Err(error) if !matches!(error.kind(), IntErrorKind::PosOverflow | IntErrorKind::NegOverflow) => {
                Err(self.error(part, format!("expected a whole number, not \"{}\"", excerpt(part))))
            }
            _ => Err(too_far()),
        }
    }
}

/// Where `part`, a slice of `whole`, begins in it.
pub(super) fn offset_in(whole: &str, part: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}

/// What follows `prefix`, in any letter case.
pub(super) fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (head, rest): (&str, &str) = text.split_at_checked(prefix.len())?;
    head.eq_ignore_ascii_case(prefix).then_some(rest)
}

pub(super) struct Text {
    content: Content,
    decoder: Decoder,
    undecoded: Vec<u8>,
    window: String,
    /// How much of `window` has been consumed, and the place that this reaches.
    consumed: usize,
    place: Place,
    ended: bool,
    bytes_read: u64,
    blank_bytes: u64,
}

impl Text {
    pub fn new(content: Content) -> Self {
        Self {
            decoder: Decoder::for_head(content.head()),
            content,
            undecoded: Vec::new(),
            window: String::new(),
            consumed: 0,
            place: Place::START,
            ended: false,
            bytes_read: 0,
            blank_bytes: 0,
        }
    }

    pub fn place(&self) -> Place {
        self.place
    }

    /// The text to come: at least `wanted` bytes of it, or all that is left.
    pub fn ahead(&mut self, wanted: usize) -> Result<&str> {
        while self.window.len() - self.consumed < wanted && !self.ended {
            self.read_piece()?;
        }
        Ok(&self.window[self.consumed..])
    }

    /// Consumes bytes that [`Self::ahead`] has shown.
    pub fn advance(&mut self, bytes: usize) {
        self.place = self.place.after(&self.window[self.consumed..self.consumed + bytes]);
        self.consumed += bytes;
    }

    /// Consumes the rest of the current line.
    pub fn line(&mut self) -> Result<Option<Line>> {
        let start: Place = self.place;
        let mut searched: usize = 0;
        loop {
            let ahead: &str = self.ahead(searched + 1)?;
            let (length, used): (usize, usize) = match ahead[searched..].find('\n') {
                Some(end) => (searched + end, searched + end + 1),
                None if ahead.is_empty() => return Ok(None),
                None if ahead.len() == searched => (searched, searched),
                None if ahead.len() > MAX_LINE => return Err(too_much("a line's length", MAX_LINE as u64)),
                None => {
                    searched = ahead.len();
                    continue;
                }
            };
            let text: String = ahead[..length].to_owned();
            self.advance(used);
            return Ok(Some(Line { start, text }));
        }
    }

    fn read_piece(&mut self) -> Result<()> {
        self.window.drain(..std::mem::take(&mut self.consumed));
        let length: u64 = self.content.by_ref().take(PIECE_BYTES).read_to_end(&mut self.undecoded)? as u64;
        self.ended = length < PIECE_BYTES;
        self.bytes_read += length;
        self.content.check_text_length(self.bytes_read)?;
        let known: usize = self.window.len();
        self.decoder.decode(&mut self.undecoded, self.ended, &mut self.window);
        self.blank_bytes = if self.window[known..].trim_ascii().is_empty() { self.blank_bytes + length } else { 0 };
        if self.blank_bytes > MAX_BLANK { Err(too_much("a stretch of white space", MAX_BLANK)) } else { Ok(()) }
    }
}
