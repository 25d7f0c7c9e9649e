//! A stream of bytes as lines of text, with a view of those to come.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::limits::{MAX_BLANK, MAX_LINE, too_much};
use super::line::Line;
use super::paste::Unwrapper;
use crate::error::{Error, Result};

pub type Stream = Box<dyn Read + Send>;

pub struct Lines {
    input: BufReader<Stream>,
    unwrapper: Unwrapper,
    /// Lines that have been read and not yet taken.
    pub ahead: VecDeque<Line>,
    /// `next` has the next line's place, and `pending` any of its bytes that were read with the last line.
    next: Line,
    pending: Vec<u8>,
    blank_bytes: usize,
    /// Whether a line past the limit may come in pieces, as suits formats in which line breaks mean nothing.
    pub takes_pieces: bool,
    was_cut: bool,
    /// Whether some bytes were not text, and have been replaced.
    pub is_damaged: bool,
}

impl Lines {
    pub fn new(bytes: Stream) -> Self {
        let text = DecodeReaderBytesBuilder::new().encoding(Some(encoding_rs::UTF_8)).bom_override(true).build(bytes);
        Self {
            input: BufReader::with_capacity(1 << 16, Box::new(text)),
            unwrapper: Unwrapper::default(),
            ahead: VecDeque::new(),
            next: Line { number: 1, ..Line::default() },
            pending: Vec::new(),
            blank_bytes: 0,
            takes_pieces: false,
            was_cut: false,
            is_damaged: false,
        }
    }

    pub fn next(&mut self) -> Result<Option<Line>> {
        while self.ahead.is_empty() && self.read_line()? {}
        if self.was_cut && !self.takes_pieces {
            return Err(too_much("a line's length", MAX_LINE as u64));
        }
        Ok(self.ahead.pop_front())
    }

    /// Returns enough of the coming lines to tell a format by, and whether they are all that is left.
    pub fn head(&mut self) -> Result<(&[Line], bool)> {
        const HEAD_BYTES: usize = 1 << 18;
        let mut bytes: usize = 0;
        let mut counted: usize = 0;
        let mut is_all = false;
        while bytes < HEAD_BYTES && !is_all {
            is_all = !self.read_line()?;
            bytes += self.ahead.range(counted..).map(|line| line.text.len() + 1).sum::<usize>();
            counted = self.ahead.len();
        }
        Ok((self.ahead.make_contiguous(), is_all || self.pending.is_empty() && self.input.fill_buf()?.is_empty()))
    }

    /// An error at the end of the text.
    pub fn error(&self, cause: &str) -> Error {
        self.next.error(&self.next.text, cause)
    }

    fn read_line(&mut self) -> Result<bool> {
        let mut bytes = std::mem::take(&mut self.pending);
        self.input.by_ref().take((MAX_LINE - bytes.len()) as u64).read_until(b'\n', &mut bytes)?;
        if bytes.is_empty() {
            return Ok(false);
        }
        let mut is_whole = true;
        if bytes.len() == MAX_LINE && !bytes.ends_with(b"\n") {
            let last = |ends: &[u8]| bytes.iter().rposition(|byte| ends.contains(byte));
            let end =
                last(b"\r").or_else(|| last(b",$")).ok_or_else(|| too_much("a line's length", MAX_LINE as u64))?;
            is_whole = bytes[end] == b'\r';
            self.pending = bytes.split_off(end + 1);
        }
        self.blank_bytes = if bytes.trim_ascii().is_empty() { self.blank_bytes + bytes.len() } else { 0 };
        if self.blank_bytes > MAX_BLANK {
            return Err(too_much("a stretch of white space", MAX_BLANK as u64));
        }

        let text = str::from_utf8(&bytes).map_err(std::io::Error::other)?;
        self.is_damaged |= !text.is_ascii() && text.contains(char::REPLACEMENT_CHARACTER);
        // A carriage return ends a line by itself, but twice-converted files end each in \r\r\n.
        let text = text.strip_suffix('\n').map_or(text, |text| text.trim_end_matches('\r'));
        for text in text.strip_suffix('\r').unwrap_or(text).split('\r') {
            self.unwrapper.unwrap(Line { text: text.to_owned(), ..self.next }, &mut self.ahead);
            (self.next.number, self.next.skipped) = if is_whole {
                (self.next.number + 1, 0)
            } else {
                (self.next.number, self.next.skipped + text.len() as u64)
            };
        }
        self.was_cut |= !is_whole;
        Ok(true)
    }
}
