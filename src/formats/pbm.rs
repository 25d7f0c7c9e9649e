//! Portable bitmaps, with 1 alive. Ours carry RLE's comment lines in their header. A binary one is
//! never held whole: its rows are read as they are asked for.

use super::gzip::Content;
use super::limits::{MAX_COMMENTS, check_size, too_much};
use super::matrix::{Matrix, make_board, not_a_cell};
use super::preamble::{self, Preamble};
use super::text::{Line, Place, Text};
use super::{Pattern, Snapshot};
use crate::error::{Error, Result};
use crate::life::{Bitmap, CellSource, Point, Rect, Size};
use crate::words::grouped;
use std::io::{self, BufRead, BufReader, Read, Write};

/// The digit of a Netpbm magic number. A title such as "P4 oscillator" is not one.
pub(super) fn magic(head: &[u8]) -> Option<u8> {
    let [b'P', digit @ b'1'..=b'6', rest @ ..] = head else { return None };
    let next: u8 = *rest.trim_ascii_start().first()?;
    (!rest[0].is_ascii_digit() && (next == b'#' || next.is_ascii_digit())).then_some(*digit)
}

/// Reads up to and including the one byte of white space after the height.
fn read_header(input: &mut impl BufRead) -> Result<(Size, Preamble)> {
    let mut header: Vec<u8> = Vec::new();
    let mut words: usize = 0;
    let (mut in_word, mut in_comment): (bool, bool) = (false, false);
    while words < 3 || in_comment {
        let Some(byte) = input.bytes().next().transpose()? else { break };
        in_comment = byte == b'#' || in_comment && byte != b'\n' && byte != b'\r';
        let is_word: bool = !in_comment && !byte.is_ascii_whitespace();
        words += usize::from(in_word && !is_word);
        in_word = is_word;
        header.push(byte);
        if header.len() > MAX_COMMENTS {
            return Err(too_much("the PBM header", MAX_COMMENTS as u64));
        }
    }
    // A line feed here is a byte of cells, unless the header's other lines end in both.
    if header.ends_with(b"\r")
        && header.windows(2).any(|pair: &[u8]| pair == b"\r\n")
        && input.fill_buf()?.starts_with(b"\n")
    {
        input.consume(1);
    }
    parse_header(&String::from_utf8_lossy(&header))
}

fn parse_header(header: &str) -> Result<(Size, Preamble)> {
    let mut preamble: Preamble = Preamble::default();
    let mut sides: Vec<i64> = Vec::new();
    let mut start: Place = Place::START.after("P4");
    for text in header[2..].split_inclusive('\n') {
        let line: Line = Line { start, text: text.trim_end().to_owned() };
        let (numbers, comment): (&str, &str) = line.text.split_at(line.text.find('#').unwrap_or(line.text.len()));
        for number in numbers.split_whitespace() {
            sides.push(line.coordinate(number)?);
        }
        preamble.take_line(&Line { start: line.place_of(comment), text: comment.to_owned() })?;
        start = start.after(text);
    }
    match sides[..] {
        [width @ 1..=i64::MAX, height @ 1..=i64::MAX] => {
            check_size(Size::new(width, height)).map(|()| (Size::new(width, height), preamble))
        }
        _ => Err(Error::Input("the PBM header needs a width and a height, each at least 1".to_owned())),
    }
}

/// P1: the cells are the digits 0 and 1, with line breaks anywhere.
pub(super) fn read_plain(text: &mut Text) -> Result<Pattern> {
    let head: &str = text.ahead(MAX_COMMENTS)?;
    let mut unread: &[u8] = head.as_bytes();
    let (size, preamble): (Size, Preamble) = read_header(&mut unread)?;
    let used: usize = head.len() - unread.len();
    text.advance(used);
    let mut matrix: Matrix = Matrix::default();
    let mut cells: u64 = 0;
    while let Some(line) = text.line()? {
        let row: &str = line.text.split('#').next().unwrap_or_default();
        for (index, digit) in row.char_indices().filter(|(_, c): &(usize, char)| !c.is_whitespace()) {
            if !matches!(digit, '0' | '1') {
                return Err(line.error(&row[index..], not_a_cell(&digit.to_string())));
            }
            if cells == size.cells() {
                return Err(line.error(&row[index..], format!("there are more cells than the header's {size}")));
            }
            matrix.push(digit == '1')?;
            cells += 1;
            if cells.is_multiple_of(size.width as u64) {
                matrix.end_row(|| line.start)?;
            }
        }
    }
    if cells < size.cells() {
        return Err(text.place().error(truncated(cells as i64 / size.width, size)));
    }
    matrix.finish(preamble, text.place())
}

fn truncated(rows: i64, size: Size) -> String {
    format!("the PBM is truncated: it has {} of its {} rows", grouped(rows), grouped(size.height))
}

/// P4: rows of whole bytes, the leftmost cell in the highest bit.
pub(super) fn read_binary(content: Content) -> Result<Pattern> {
    let mut input: BufReader<Content> = BufReader::with_capacity(1 << 16, content);
    let (size, mut preamble): (Size, Preamble) = read_header(&mut input)?;
    let area: Rect = make_board(size, &mut preamble)?;
    let row: Vec<u8> = vec![0; (size.width as usize).div_ceil(64) * 8];
    Ok(Pattern { is_matrix: true, ..preamble.finish(Rows { input, area, next_y: area.y, row }, Some(area))? })
}

struct Rows {
    input: BufReader<Content>,
    area: Rect,
    next_y: i64,
    /// The row above `next_y`, padded to whole words.
    row: Vec<u8>,
}

impl Rows {
    fn read_row(&mut self) -> Result<()> {
        let width: usize = self.area.width as usize;
        self.input.read_exact(&mut self.row[..width.div_ceil(8)]).map_err(|error: io::Error| match error.kind() {
            io::ErrorKind::UnexpectedEof => Error::Input(truncated(self.next_y - self.area.y, self.area.size())),
            _ => error.into(),
        })?;
        // The bits that pad a row may be anything.
        self.row[(width - 1) / 8] &= 0xff << (7 - (width - 1) % 8);
        self.next_y += 1;
        if self.next_y == self.area.bottom() {
            // Gzip checks its sum only when asked for more than there is.
            self.input.fill_buf()?;
        }
        Ok(())
    }
}

impl CellSource for Rows {
    fn read(&mut self, area: Rect) -> Result<Bitmap> {
        let mut bitmap: Bitmap = Bitmap::empty(area);
        let Some(shared) = area.intersection(self.area) else { return Ok(bitmap) };
        if shared.y < self.next_y - 1 {
            return Err(Error::Input("a PBM can be read only once, from the top down".to_owned()));
        }
        for y in shared.rows() {
            while self.next_y <= y {
                self.read_row()?;
            }
            for (x, &bytes) in self.area.columns().step_by(64).zip(self.row.as_chunks::<8>().0) {
                let word: u64 = u64::from_be_bytes(bytes).reverse_bits();
                bitmap.put_word(Point::new(x, y), word, word);
            }
        }
        Ok(bitmap)
    }
}

pub(super) fn write(snapshot: Snapshot, out: &mut dyn Write) -> Result<()> {
    let area: Rect = snapshot.board();
    writeln!(out, "P4\n#r {}", preamble::rule_with_grid(snapshot.header))?;
    preamble::write(snapshot.header, area.corner(), out)?;
    writeln!(out, "{} {}", area.width, area.height)?;
    let mut row: Vec<[u8; 8]> = Vec::new();
    for chunk in area.chunks() {
        let bitmap: Bitmap = snapshot.cells.read(chunk)?;
        for y in chunk.rows() {
            row.clear();
            row.extend(bitmap.row(y).iter().map(|word: &u64| word.reverse_bits().to_be_bytes()));
            out.write_all(&row.as_flattened()[..(area.width as usize).div_ceil(8)])?;
        }
    }
    Ok(())
}
