//! A 0/1 matrix with one row a line: CSV, and digits apart by tabs, spaces or nothing.

use super::Pattern;
use super::markup::{is_mostly_cells, unwrapped};
use super::matrix::{Matrix, cell, not_a_cell};
use super::preamble::Preamble;
use super::text::Text;
use crate::error::Result;

/// Whether a matrix starts at `line`, with a row or with column headings above the `next` line.
pub(super) fn starts_here(line: &str, next: Option<&str>) -> bool {
    is_row(line) || next.is_some_and(|next: &str| is_row(next) && is_headings(line))
}

fn is_row(line: &str) -> bool {
    let row: &str = trimmed(line);
    let is_numeric: bool = row.chars().all(|c: char| c.is_ascii_digit() || ",; \t\"|-".contains(c));
    is_numeric && row.contains(['0', '1'])
        || is_mostly_cells(row)
        || fields(row).take(2).filter_map(cell).count() == 2
        || cell(row).is_some()
}

/// Whether a line is names such as `a,b,c`, or the column numbers `0,1,2` or `1,2,3`.
fn is_headings(line: &str) -> bool {
    let names = || fields(trimmed(line)).map(|name: &str| name.trim_matches(['"', ' ']));
    let counts_from = |first: usize| -> bool { names().zip(first..).all(|(name, number)| name.parse() == Ok(number)) };
    let is_name = |name: &str| -> bool { name.starts_with(char::is_alphabetic) && cell(name).is_none() };
    let count: usize = names().count();
    count > 1 && names().all(is_name) || count > 2 && (counts_from(0) || counts_from(1))
}

/// A row without the brackets around it or the separators after it.
fn trimmed(row: &str) -> &str {
    let row: &str = row.trim_end_matches([',', ';', ' ', '\t', '|', ']']).trim_start_matches(['[', '|', ' ']);
    // A spreadsheet quotes a whole row that was pasted into one column.
    let inner: Option<&str> = row.strip_prefix('"').and_then(|row: &str| row.strip_suffix('"'));
    inner.filter(|inner: &&str| !inner.contains('"')).unwrap_or(row)
}

fn fields(row: &str) -> impl Iterator<Item = &str> {
    // Commas come late because, beside another separator, they are decimal commas.
    let separator: char = [';', '\t', '|', ','].into_iter().find(|&c: &char| row.contains(c)).unwrap_or(' ');
    row.split(separator).filter(move |field: &&str| separator != ' ' || !field.is_empty())
}

pub(super) fn read(text: &mut Text, mut preamble: Preamble) -> Result<Pattern> {
    let mut matrix: Matrix = Matrix::default();
    let ahead: &str = text.ahead(1)?;
    if let Some(first) = ahead.lines().next().map(unwrapped).filter(|first: &&str| is_headings(first)) {
        if first.starts_with(['0', '1']) {
            preamble.warnings.push("the first row counts upward, so it was read as column headings".to_owned());
        }
        text.line()?;
    }
    let mut has_empty_column: bool = false;
    while let Some(line) = preamble.next_row(text)? {
        let row: &str = trimmed(unwrapped(&line.text));
        if row.is_empty() {
            continue;
        }
        has_empty_column |= line.text.trim_end_matches(' ').ends_with([',', ';', '\t']) && !line.text.contains(']');
        if row.bytes().all(|byte: u8| byte.is_ascii_digit()) || fields(row).count() == 1 && cell(row).is_none() {
            for (at, digit) in row.char_indices() {
                if !matches!(digit, '0' | '1') {
                    return Err(line.error(&row[at..], not_a_cell(&digit.to_string())));
                }
                matrix.push(digit == '1')?;
            }
        } else {
            for field in fields(row) {
                matrix.push(cell(field).ok_or_else(|| line.error(field, not_a_cell(field)))?)?;
            }
        }
        matrix.end_row(|| line.place_of(row))?;
    }
    if has_empty_column {
        preamble.warnings.push("empty values at the ends of rows were not counted as cells".to_owned());
    }
    matrix.finish(preamble, text.place())
}
