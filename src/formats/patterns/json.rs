//! A 0/1 matrix in brackets: JSON, and the array literals of most programming languages.

use std::io::Write;

use super::matrix::{cell, finish_matrix, not_a_cell};
use crate::error::{Error, Result};
use crate::formats::canvas::Canvas;
use crate::formats::pattern::{Format, Pattern, Snapshot};
use crate::formats::preamble::{Preamble, SECOND_PATTERN};
use crate::formats::text::{Line, Lines, MAX_SIDE, check_size};
use crate::life::{Point, Rect, Size};

const OPENERS: [char; 3] = ['[', '{', '('];

/// The first of `lines` from the outer bracket of a matrix, if it has one.
pub fn opening(lines: &[Line]) -> Option<&str> {
    let first: &str = &lines.first()?.text;
    first.match_indices(OPENERS).map(|(at, _)| &first[at..]).find(|from| {
        let later = lines[1..].iter().take(4).flat_map(|line| line.text.chars());
        let start: String = from.chars().chain(later).filter(|c: &char| !" \t\"'".contains(*c)).take(8).collect();
        let Some(row) = start[1..].strip_prefix(OPENERS).map(str::to_lowercase) else { return start == "[]" };
        // In `array([[0, 1]])` the parenthesis is not the matrix's own.
        !(start.starts_with('(') && row.starts_with(OPENERS))
            && (row.starts_with(|c: char| c.is_ascii_digit() || "[]-".contains(c))
                || ["true", "false", "null", "none", "nan"].iter().any(|word| row.starts_with(word)))
    })
}

pub fn read(lines: &mut Lines, mut preamble: Preamble) -> Result<Pattern> {
    lines.takes_pieces = true;
    preamble.format = Some(Format::Json);
    let mut parser = Parser::default();
    let rest = loop {
        let cut_short = "the matrix has no closing bracket, so it has been cut short";
        let line = lines.next()?.ok_or_else(|| lines.error(cut_short))?;
        if let Some(rest) = parser.take(&line)? {
            break line.tail(rest);
        }
    };
    lines.ahead.push_front(rest);
    let head = lines.head()?.0;
    let mut rows = head.iter().map(|line| (line, line.row().trim_start_matches([',', ' '])));
    if let Some((line, row)) = rows.find(|(_, row)| !row.is_empty()).filter(|(_, row)| row.starts_with(['[', ']']))
        && !row.starts_with("[[")
    {
        return Err(line.error(row, "there are more brackets after the matrix's end"));
    }
    if (0..head.len()).any(|index| opening(&head[index..]).is_some()) {
        preamble.warn(SECOND_PATTERN);
    }
    // The rest is code, not notes.
    let mut around = Preamble::default();
    around.take_rest(lines)?;
    let around = around.header.notes.comments;
    if around.iter().chain(&preamble.header.notes.comments).any(|text| text.contains("\"rule\"")) {
        preamble.warn("only the matrix was read from the JSON, not its rule");
    }
    preamble.is_converted |= parser.has_comments || !around.is_empty();
    finish_matrix(parser.canvas, Rect::new(0, 0, parser.width, parser.at.y), preamble)
}

#[derive(Default)]
struct Parser {
    canvas: Canvas,
    at: Point,
    width: i64,
    depth: u8,
    /// Whether a value has come since the last comma or opening bracket.
    has_value: bool,
    has_comments: bool,
}

impl Parser {
    /// Reads a line. If the matrix ends in it, gives what follows.
    fn take<'a>(&mut self, line: &'a Line) -> Result<Option<&'a str>> {
        let mut rest: &str = &line.text;
        while let Some(&byte) = rest.as_bytes().first() {
            let mut length: usize = 1;
            match byte {
                b' ' | b'\t' => {}
                b'#' | b'/' => (self.has_comments, length) = (true, rest.len()),
                b',' if self.has_value => self.has_value = false,
                b',' => return Err(line.error(rest, not_a_cell(""))),
                b'[' | b'{' | b'(' if self.depth == 2 => {
                    let cause = line.error(rest, "brackets exceed the limit of 2 levels: a matrix is rows of 0 or 1");
                    return Err(Error::TooLarge(cause.to_string()));
                }
                b'[' | b'{' | b'(' => (self.depth, self.has_value) = (self.depth + 1, false),
                b']' | b'}' | b')' if self.depth == 2 => self.end_row(line, rest)?,
                b']' | b'}' | b')' => return Ok(Some(&rest[1..])),
                _ if self.depth < 2 => return Err(line.error(rest, "expected a row in brackets, such as [0, 1, 0]")),
                _ => {
                    let ends_value = |byte: u8| matches!(byte, b',' | b']' | b'}' | b')' | b' ' | b'\t');
                    length = rest.bytes().position(ends_value).unwrap_or(rest.len());
                    let value: &str = &rest[..length];
                    self.canvas.put(self.at, cell(value).ok_or_else(|| line.error(value, not_a_cell(value)))?)?;
                    self.at.x += 1;
                    self.has_value = true;
                }
            }
            rest = &rest[length..];
        }
        if self.at.x > MAX_SIDE { check_size(Size::new(self.at.x, 1)).map(|()| None) } else { Ok(None) }
    }

    fn end_row(&mut self, line: &Line, place: &str) -> Result<()> {
        let (length, row, width) = (self.at.x, self.at.y + 1, self.width);
        if length == 0 {
            return Err(line.error(place, format!("row {row} of the matrix is empty")));
        }
        if row > 1 && length != width {
            let cause = format!("row {row} has a length of {length}, but row 1 has a length of {width}");
            return Err(line.error(place, cause));
        }
        self.width = length;
        self.at = Point::new(0, row);
        self.depth = 1;
        self.has_value = true;
        check_size(Size::new(length, row))
    }
}

/// One row a line.
pub async fn write(snapshot: Snapshot<'_>, out: &mut dyn Write) -> Result<()> {
    let area = Format::Json.box_of(snapshot.header, snapshot.summary);
    snapshot
        .for_each_row(area, |y, words| {
            let row: Vec<[u8; 2]> =
                (0..area.width as usize).map(|x| [b'0' + (words[x / 64] >> (x % 64) & 1) as u8, b',']).collect();
            out.write_all(if y == area.y { b"[[" } else { b" [" })?;
            out.write_all(&row.as_flattened()[..2 * row.len() - 1])?;
            Ok(out.write_all(if y + 1 == area.bottom() { b"]]\n" } else { b"],\n" })?)
        })
        .await
}
