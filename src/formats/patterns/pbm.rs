//! Portable bitmaps, with 1 alive. Ours carry RLE's comment lines in their header. A binary one is
//! never held whole: its rows are read as they are asked for.

use std::io::{self, BufRead, BufReader, Cursor, Read, Write};

use super::matrix::{finish_matrix, make_board, not_a_cell};
use crate::error::{Error, Result};
use crate::formats::canvas::Canvas;
use crate::formats::heading;
use crate::formats::pattern::{Format, Pattern, Snapshot};
use crate::formats::preamble::{self, Preamble, SECOND_PATTERN};
use crate::formats::text::{Line, Lines, MAX_COMMENTS, Stream, check_size, too_much};
use crate::life::{Areas, Bitmap, CellSource, Cells, Point, Rect, Size};
use crate::words::grouped;

/// The digit of a Netpbm magic number. A title such as "P4 oscillator" is not one.
pub fn magic(head: &[u8]) -> Option<u8> {
    let [b'P', digit @ b'1'..=b'6', rest @ ..] = head else { return None };
    let next = *rest.trim_ascii_start().first()?;
    (!rest[0].is_ascii_digit() && (next == b'#' || next.is_ascii_digit())).then_some(*digit)
}

pub fn starts_plain(lines: &[Line]) -> bool {
    let start = lines.iter().take(3).flat_map(|line| line.row().bytes().take(64).chain(*b"\n"));
    magic(&start.collect::<Vec<u8>>()) == Some(b'1')
}

/// The bytes up to and including the one of white space after the height.
fn binary_header(input: &mut impl BufRead) -> Result<Lines> {
    let mut header: Vec<u8> = Vec::new();
    let mut words: usize = 0;
    let mut in_word = false;
    let mut in_comment = false;
    while words < 3 || in_comment {
        let Some(byte) = input.bytes().next().transpose()? else { break };
        in_comment = byte == b'#' || in_comment && byte != b'\n' && byte != b'\r';
        let is_word = !in_comment && !byte.is_ascii_whitespace();
        words += usize::from(in_word && !is_word);
        in_word = is_word;
        header.push(byte);
        if header.len() > 2 * MAX_COMMENTS {
            return Err(too_much("the comment text", MAX_COMMENTS as u64));
        }
    }
    // A line feed here is a byte of cells, unless the header's other lines end in both.
    if header.ends_with(b"\r") && header.windows(2).any(|pair| pair == b"\r\n") && input.fill_buf()?.starts_with(b"\n")
    {
        input.consume(1);
    }
    Ok(Lines::new(Box::new(Cursor::new(header))))
}

/// Consumes the magic number and the two sides.
fn read_size(lines: &mut Lines, preamble: &mut Preamble) -> Result<Size> {
    let mut sides: Vec<i64> = Vec::new();
    let mut next = lines.next()?.map(|first| first.tail(&first.row()[2..]));
    while let Some(line) = next {
        let (numbers, comment) = line.text.split_at(line.text.find('#').unwrap_or(line.text.len()));
        let mut numbers = numbers.split_whitespace();
        for number in numbers.by_ref().take(2 - sides.len()) {
            sides.push(line.coordinate(number)?);
        }
        match numbers.next() {
            Some(cells) => lines.ahead.push_front(line.tail(cells)),
            None => preamble.take_line(&line.tail(comment))?,
        }
        next = if sides.len() < 2 { lines.next()? } else { None };
    }
    match sides[..] {
        [width @ 1..=i64::MAX, height @ 1..=i64::MAX] => {
            check_size(Size::new(width, height)).map(|()| Size::new(width, height))
        }
        _ => Err(Error::Input("the PBM header needs a width and a height, each at least 1".to_owned())),
    }
}

/// P1: the cells are the digits 0 and 1, with line breaks anywhere.
pub fn read_plain(lines: &mut Lines, mut preamble: Preamble) -> Result<Pattern> {
    let size = read_size(lines, &mut preamble)?;
    let mut canvas = Canvas::default();
    let mut cells: i64 = 0;
    while let Some(line) = preamble.next_line(lines, "P1")? {
        let row: &str = line.text.split('#').next().unwrap_or_default();
        for (index, digit) in row.char_indices().filter(|(_, c)| !c.is_whitespace()) {
            if !matches!(digit, '0' | '1') {
                return Err(line.error(&row[index..], not_a_cell(&digit.to_string())));
            }
            if cells as u64 == size.cells() {
                return Err(line.error(&row[index..], format!("there are more cells than the header's {size}")));
            }
            canvas.put(Point::new(cells % size.width, cells / size.width), digit == '1')?;
            cells += 1;
        }
    }
    if (cells as u64) < size.cells() {
        return Err(lines.error(&truncated(cells / size.width, size)));
    }
    finish_matrix(canvas, size.at(Point::ZERO), preamble)
}

fn truncated(rows: i64, size: Size) -> String {
    format!("the PBM is truncated: it has {} of its {} rows", grouped(rows), grouped(size.height))
}

/// P4: rows of whole bytes, the leftmost cell in the highest bit.
pub fn read_binary(bytes: Stream, mut preamble: Preamble) -> Result<Pattern> {
    let mut input: BufReader<Stream> = BufReader::with_capacity(1 << 16, bytes);
    let mut header = binary_header(&mut input)?;
    let size = read_size(&mut header, &mut preamble)?;
    preamble.format = Some(Format::Pbm).filter(|_| !header.is_damaged);
    let area = make_board(size, &mut preamble)?;
    let rows = Rows { input, area, next_y: area.y, has_more: false };
    Ok(Pattern { is_matrix: true, ..preamble.finish(rows, Some(area))? })
}

struct Rows {
    input: BufReader<Stream>,
    area: Rect,
    next_y: i64,
    has_more: bool,
}

impl CellSource for Rows {
    fn next_band(&mut self) -> Result<Option<Cells>> {
        let Some(band) = self.outline().flat_map(Rect::chunks).next() else { return Ok(None) };
        let row_bytes = (band.width as usize).div_ceil(8);
        let pitch = (band.width as usize).div_ceil(64);
        let mut words: Vec<[u8; 8]> = vec![[0; 8]; pitch * band.height as usize];
        for row in words.chunks_mut(pitch) {
            self.input.read_exact(&mut row.as_flattened_mut()[..row_bytes]).map_err(|error| match error.kind() {
                io::ErrorKind::UnexpectedEof => Error::Input(truncated(self.next_y - self.area.y, self.area.size())),
                _ => error.into(),
            })?;
            self.next_y += 1;
        }
        if self.next_y == self.area.bottom() {
            // Gzip checks its sum only when asked for more than there is.
            self.has_more = !self.input.fill_buf()?.trim_ascii().is_empty();
        }
        let mut words = words.into_iter().map(|bytes| u64::from_be_bytes(bytes).reverse_bits());
        Ok(Some(Cells::from(&Bitmap::from_words(band, |_| words.next().unwrap_or(0)))))
    }

    fn outline(&self) -> Areas<'_> {
        Box::new(self.area.intersection(Rect { y: self.next_y, ..self.area }).into_iter())
    }

    fn warning(&self) -> Option<String> {
        self.has_more.then(|| SECOND_PATTERN.to_owned())
    }
}

pub async fn write(snapshot: Snapshot<'_>, out: &mut dyn Write) -> Result<()> {
    let area = Format::Pbm.box_of(snapshot.header, snapshot.summary);
    writeln!(out, "P4\n#r {}", heading::rule_with_grid(snapshot.header))?;
    heading::write(snapshot.header, area.corner(), out)?;
    heading::write_rule_file(snapshot.header, preamble::RULE_FILE_MARK, out)?;
    writeln!(out, "{} {}", area.width, area.height)?;
    snapshot
        .for_each_row(area, |_, words| {
            let row: Vec<[u8; 8]> = words.iter().map(|word| word.reverse_bits().to_be_bytes()).collect();
            Ok(out.write_all(&row.as_flattened()[..(area.width as usize).div_ceil(8)])?)
        })
        .await
}
