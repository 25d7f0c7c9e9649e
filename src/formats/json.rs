//! A 0/1 matrix in brackets: JSON, and the array literals of most programming languages.

use super::markup::is_mostly_cells;
use super::matrix::{Matrix, cell, not_a_cell};
use super::preamble::Preamble;
use super::text::{Place, Text, offset_in};
use super::{Pattern, Snapshot};
use crate::error::{Error, Result};
use crate::life::{Bitmap, Rect};
use std::io::Write;

const OPENERS: [char; 3] = ['[', '{', '('];
/// No spelling of a cell is longer.
const LONGEST_VALUE: usize = 64;

/// The text from the outer bracket of a matrix, if that is among the first `within` bytes.
pub(super) fn opening(text: &str, within: usize) -> Option<&str> {
    text[..within].match_indices(OPENERS).map(|(at, _)| &text[at..]).find(|from: &&str| {
        let inner: &str = from[1..].trim_start();
        let Some(row) = inner.strip_prefix(OPENERS).map(str::trim_start) else {
            return from.strip_prefix("[]").is_some_and(|rest: &str| rest.trim_start().is_empty());
        };
        let value: &str = row.trim_start_matches(['"', '\'']);
        // In `array([[0, 1]])` the parenthesis is not the matrix's own.
        let is_call: bool = from.starts_with('(') && row.starts_with(OPENERS);
        !is_call
            && (value.starts_with(|c: char| c.is_ascii_digit() || "[]-".contains(c))
                || row
                    .bytes()
                    .take(LONGEST_VALUE)
                    .position(|byte: u8| byte == b']')
                    .is_some_and(|end: usize| is_mostly_cells(&row[..end]))
                || ["true", "false", "True", "False", "null"].iter().any(|word: &&str| value.starts_with(word)))
    })
}

pub(super) fn read(text: &mut Text, mut preamble: Preamble) -> Result<Pattern> {
    let mut parser: Parser = Parser::default();
    while !parser.closed {
        let place: Place = text.place();
        let ahead: &str = text.ahead(2 * LONGEST_VALUE)?;
        if ahead.is_empty() {
            return Err(place.error("the matrix has no closing bracket, so it has been cut short"));
        }
        let used: usize = parser.take(ahead, place)?;
        text.advance(used);
    }
    let end: Place = text.place();
    let rest: &str = text.ahead(1 << 16)?;
    if let Some(row) = rest.trim_start_matches([',', ' ', '\t', '\n']).strip_prefix(['[', ']'])
        && !row.starts_with('/')
    {
        return Err(end
            .after(&rest[..offset_in(rest, row) - 1])
            .error("there are more brackets after the matrix's end"));
    }
    if opening(rest, rest.len()).is_some() {
        preamble.warnings.push("the input holds more than one matrix; only the first was read".to_owned());
    }
    // The rest is code, not notes, but reading it checks the end of a gzip file.
    Preamble::default().take_rest(text)?;
    parser.matrix.finish(preamble, end)
}

#[derive(Default)]
struct Parser {
    matrix: Matrix,
    depth: u8,
    closed: bool,
    /// Whether a value has come since the last comma or opening bracket.
    has_value: bool,
    in_comment: bool,
}

impl Parser {
    /// Reads from the start of `text`, which is at `place`, and gives the bytes used.
    fn take(&mut self, text: &str, place: Place) -> Result<usize> {
        let bytes: &[u8] = text.as_bytes();
        // A value must not be cut by the end of the window, unless that is the end of the text.
        let end: usize = if text.len() < 2 * LONGEST_VALUE {
            text.len()
        } else {
            text.floor_char_boundary(text.len() - LONGEST_VALUE)
        };
        let ends_value = |byte: &u8| -> bool { matches!(byte, b',' | b']' | b'}' | b')' | b' ' | b'\t' | b'\n') };
        let mut index: usize = 0;
        while index < end && !self.closed {
            let here = || -> Place { place.after(&text[..index]) };
            let mut length: usize = 1;
            match bytes[index] {
                b'\n' => self.in_comment = false,
                _ if self.in_comment => {}
                b' ' | b'\t' | b'>' => {}
                b'#' | b'/' => self.in_comment = true,
                b',' if self.has_value => self.has_value = false,
                b',' => return Err(here().error(not_a_cell(""))),
                b'[' | b'{' | b'(' if self.depth == 2 => {
                    let cause: Error =
                        here().error("brackets exceed the limit of 2 levels: a matrix is rows of 0 or 1");
                    return Err(Error::TooLarge(cause.to_string()));
                }
                b'[' | b'{' | b'(' => (self.depth, self.has_value) = (self.depth + 1, false),
                b']' | b'}' | b')' if self.depth == 2 => {
                    self.matrix.end_row(here)?;
                    (self.depth, self.has_value) = (1, true);
                }
                b']' | b'}' | b')' => self.closed = true,
                _ if self.depth < 2 => return Err(here().error("expected a row in brackets, such as [0, 1, 0]")),
                digit @ (b'0' | b'1') if bytes.get(index + 1).is_some_and(ends_value) => {
                    self.matrix.push(digit == b'1')?;
                    self.has_value = true;
                }
                _ => {
                    length = bytes[index..].iter().position(ends_value).unwrap_or(bytes.len() - index);
                    let value: &str = &text[index..index + length];
                    self.matrix.push(cell(value).ok_or_else(|| here().error(not_a_cell(value)))?)?;
                    self.has_value = true;
                }
            }
            index += length;
        }
        Ok(index)
    }
}

/// One row a line.
pub(super) fn write(snapshot: Snapshot, out: &mut dyn Write) -> Result<()> {
    let area: Rect = snapshot.board();
    let dead_row: Vec<u8> = b"0,".repeat(area.width as usize);
    for chunk in area.chunks() {
        let bitmap: Bitmap = snapshot.cells.read(chunk)?;
        for y in chunk.rows() {
            let mut row: Vec<u8> = dead_row.clone();
            for x in bitmap.runs(y).flatten() {
                row[2 * (x - area.x) as usize] = b'1';
            }
            out.write_all(if y == area.y { b"[[" } else { b" [" })?;
            out.write_all(&row[..row.len() - 1])?;
            out.write_all(if y + 1 == area.bottom() { b"]]\n" } else { b"],\n" })?;
        }
    }
    Ok(())
}
