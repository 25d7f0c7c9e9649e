//! A 0/1 matrix with one row a line: CSV, and digits apart by tabs, spaces or nothing.

use std::collections::VecDeque;

use super::matrix::{cell, finish_matrix, not_a_cell};
use crate::error::Result;
use crate::formats::canvas::Canvas;
use crate::formats::pattern::Pattern;
use crate::formats::preamble::Preamble;
use crate::formats::text::{Line, Lines, check_size, is_comment, is_words};
use crate::life::{Point, Rect, Size};

/// The comma is tried last because, beside another separator, it is a decimal comma.
const SEPARATORS: [char; 4] = [';', '\t', '|', ','];

/// Whether a table starts at `row`, with cells or with column headings above the `next` row.
pub fn starts_here(row: &str, next: Option<&str>) -> bool {
    is_row(row) || next.is_some_and(is_row) && is_headings(&rough_fields(row))
}

/// How many of the last lines are rows of nothing but blank cells.
pub fn blank_rows_ending(lines: &[Line]) -> usize {
    let is_blank = |line: &&Line| !line.text.is_empty() && line.text.chars().all(|c| SEPARATORS.contains(&c));
    lines.iter().rev().take_while(is_blank).count()
}

fn rough_fields(row: &str) -> Vec<&str> {
    let separator = SEPARATORS.into_iter().find(|&c| row.contains(c)).unwrap_or(' ');
    bare(row).split(separator).map(|field| field.trim_matches(['"', ' '])).take(64).collect()
}

fn is_row(row: &str) -> bool {
    let is_binary =
        |field: &&str| cell(field).is_some() || !field.is_empty() && field.trim_matches(['0', '1']).is_empty();
    !is_words(row) && rough_fields(row).iter().any(is_binary)
}

/// Whether fields are names such as `a,b,c` or numbers such as `0,1,2`, perhaps after a blank corner.
fn is_headings(fields: &[&str]) -> bool {
    let filled = fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1);
    let names = fields[..filled].strip_prefix(&[""]).unwrap_or(&fields[..filled]);
    let counts_from = |first: usize| names.iter().zip(first..).all(|(name, number)| name.parse() == Ok(number));
    let is_name = |name: &&str| -> bool { name.starts_with(char::is_alphabetic) && cell(name).is_none() };
    names.len() > 1 && (names.iter().all(is_name) || counts_from(1)) || names.len() > 2 && counts_from(0)
}

/// A row without the brackets, bars or quotes around the whole of it.
fn bare(row: &str) -> &str {
    let row = row.trim_matches(' ');
    let within = |start: char, end: char| row.trim_end_matches(',').strip_prefix(start)?.strip_suffix(end);
    let quoted = within('"', '"').filter(|inner| !inner.contains('"'));
    within('[', ']').or_else(|| within('|', '|')).or(quoted).unwrap_or(row)
}

/// A splitter cuts the lines of a table into fields.
struct Splitter {
    separator: Option<char>,
    reader: csv::Reader<VecDeque<u8>>,
    record: csv::StringRecord,
}

impl Splitter {
    fn for_lines(head: &[Line]) -> Self {
        let rows = || head.iter().filter(|line| !is_comment(line.row()) && !is_words(line.row())).take(64);
        let separator = (SEPARATORS.into_iter())
            .find(|&c| rows().any(|line| bare(line.row()).contains(c)))
            // If each row has one live cell and blanks, every tab is at an end of its line and was trimmed.
            .or(rows().all(|line| line.text.contains('\t') && line.row().len() < 2).then_some('\t'));
        let mut builder = csv::ReaderBuilder::new();
        builder.has_headers(false).flexible(true).delimiter(separator.unwrap_or(',') as u8);
        Self { separator, reader: builder.from_reader(VecDeque::new()), record: csv::StringRecord::new() }
    }

    /// Returns each field of a line, with a part of the line that starts about where the field does, for errors.
    fn split<'a>(&'a mut self, line: &'a Line) -> Result<Vec<(&'a str, &'a str)>> {
        let row = bare(if self.separator == Some('\t') { &line.text } else { line.row() });
        let fields: Vec<&str> = match self.separator {
            _ if row.is_empty() => Vec::new(),
            None if row.contains(' ') || cell(row).is_some() => row.split_whitespace().collect(),
            None => row.split_inclusive(|_| true).collect(),
            Some(separator) => {
                self.reader.get_mut().extend(row.as_bytes().iter().chain(b"\n"));
                if row.matches('"').count() % 2 == 1 || !self.reader.read_record(&mut self.record).unwrap_or(false) {
                    return Err(line.error(row, "a quote in this row is not closed"));
                }
                let places = row.split(separator).chain(std::iter::repeat(row));
                return Ok(self.record.iter().map(str::trim).zip(places).collect());
            }
        };
        Ok(fields.into_iter().map(|field| (field, field)).collect())
    }
}

/// The cells of a table that have been read so far. Blank cells are dead. A table that spells out its zeros has no use
/// for blank rows and columns around it, so those count as the spreadsheet's margin.
#[derive(Default)]
struct RowsRead {
    canvas: Canvas,
    rows: i64,
    /// The fewest fields in a row.
    narrowest: Option<i64>,
    /// The box around the cells that are not blank. `values` counts those cells.
    spelled: Option<Rect>,
    values: u64,
    has_zero: bool,
}

impl RowsRead {
    fn push_row(&mut self, line: &Line, fields: &[(&str, &str)]) -> Result<()> {
        let filled = || (0..).zip(fields).filter(|(_, (value, _))| !value.is_empty());
        for (x, (value, place)) in filled() {
            let alive = cell(value).ok_or_else(|| line.error(place, not_a_cell(value)))?;
            self.canvas.put(Point::new(x, self.rows), alive)?;
            self.has_zero = self.has_zero || !alive;
            self.values += 1;
        }
        for (x, _) in filled().next().into_iter().chain(filled().last()) {
            self.spelled = Rect::new(x, self.rows, 1, 1).joined(self.spelled);
        }
        self.rows += 1;
        let length = fields.len() as i64;
        let widest = self.spelled.map_or(0, Rect::right);
        let narrowest = *self.narrowest.insert(self.narrowest.unwrap_or(length).min(length));
        if narrowest < widest {
            let other = if length == narrowest { widest } else { narrowest };
            let cause = format!("row {} has a length of {length}, but an earlier row has {other}", self.rows);
            return Err(line.error(line.row(), cause));
        }
        check_size(Size::new(length, self.rows))
    }
}

pub fn read(lines: &mut Lines, mut preamble: Preamble) -> Result<Pattern> {
    let mut splitter = Splitter::for_lines(lines.head()?.0);
    let mut labels: usize = 0;
    if let Some(line) = lines.ahead.pop_front_if(|first| is_headings(&rough_fields(first.row()))) {
        labels = splitter.split(&line)?.iter().take_while(|(name, _)| name.is_empty()).count().min(1);
        if !line.text.contains(char::is_alphabetic) {
            preamble.warn("the first row counts upward, so it was read as column headings");
        }
    }
    let mut table = RowsRead::default();
    let mut after_gap = false;
    while let Some(line) = preamble.next_row(lines, |row| labels > 0 && row.ends_with(['0', '1']))? {
        let fields = splitter.split(&line)?;
        if fields.len() > labels {
            if after_gap {
                preamble
                    .warn("empty lines between rows were skipped; if another pattern follows one, it was joined on");
            }
            table.push_row(&line, &fields[labels..])?;
        }
        after_gap = fields.is_empty() && table.rows > 0;
    }
    let whole = Rect::new(0, 0, table.narrowest.unwrap_or(0), table.rows);
    let area = table.spelled.filter(|_| table.has_zero).unwrap_or(whole);
    if area != whole {
        preamble.warn("the blank rows and columns around the table were not counted as cells");
    }
    if table.has_zero && table.values < area.size().cells() {
        preamble.warn("blank cells in the table were read as dead");
    }
    finish_matrix(table.canvas, area, preamble)
}
