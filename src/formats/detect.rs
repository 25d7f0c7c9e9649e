//! Tells the text formats apart by content, and finds where a pattern starts among other text.

use super::patterns::{apgcode, json, pbm, plaintext, rle, table};
use super::preamble::Preamble;
use super::text::{FENCE, Line, Lines, after, is_comment, is_words, offset_in, starts_picture_row};
use crate::error::{Error, Result};
use crate::words::excerpt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Apgcode,
    Json,
    Lif,
    Macrocell,
    MCell,
    PlainPbm,
    Plaintext,
    Rle,
    Table,
}

/// A format that was found, the number of lines before the pattern, and its first line from where the pattern starts.
type Found<'a> = (Kind, usize, &'a str);

/// Takes in the comments and titles before the pattern, and leaves `lines` at its start.
pub fn detect(lines: &mut Lines, preamble: &mut Preamble) -> Result<Kind> {
    let mut is_empty = true;
    loop {
        let (head, is_all) = lines.head()?;
        is_empty &= head.iter().all(|line| line.row().is_empty());
        if head.iter().take(8).any(|line| line.row().contains('\0')) {
            let cause = "this is binary data, not a recognised pattern format; text must be UTF-8, or UTF-16 \
                with a byte-order mark";
            return Err(Error::Input(cause.to_owned()));
        }
        let found = match announced(head)?.or_else(|| header_inside_a_line(head, is_all)) {
            None => by_first_cells(head)?,
            found => found,
        };
        let Some((kind, index, start)) = found else {
            if is_all {
                return Err(no_pattern(head, is_empty));
            }
            for line in lines.ahead.drain(..) {
                preamble.take_line(&line)?;
            }
            continue;
        };
        for line in head[..index].iter() {
            preamble.take_line(line)?;
        }
        // Comments that lost their line breaks still start with their marks.
        let before: &str = &head[index].text[..offset_in(&head[index].text, start)];
        let marks = before.match_indices(" #").map(|(at, _)| at);
        for (start, end) in [0].into_iter().chain(marks.clone()).zip(marks.chain([before.len()])) {
            preamble.take_line(&Line { text: before[start..end].to_owned(), ..head[index] })?;
        }
        let first = head[index].tail(start);
        lines.ahead[index] = first;
        lines.ahead.drain(..index);
        return Ok(kind);
    }
}

fn rows(head: &[Line]) -> impl Iterator<Item = (usize, &str)> {
    head.iter().map(Line::row).enumerate().filter(|(_, row)| !row.is_empty() && *row != FENCE)
}

/// Looks for a format that announces itself with a signature line, a header or brackets.
fn announced(head: &[Line]) -> Result<Option<Found<'_>>> {
    if let Some((index, row)) = rows(head).next().filter(|&(index, _)| pbm::starts_plain(&head[index..])) {
        return Ok(Some((Kind::PlainPbm, index, row)));
    }
    for (index, row) in rows(head) {
        let version = after(row, "#Life").filter(|rest| rest.is_empty() || rest.trim().starts_with("1.0"));
        let (kind, has_cells) = match version {
            Some(rest) => {
                let is_data = |word: &str| -> bool { word.starts_with('#') || word.parse::<i64>().is_ok() };
                (Kind::Lif, rest.split_whitespace().any(is_data))
            }
            _ if after(row, "[M2]").is_some() => (Kind::Macrocell, row.contains(['$', '#'])),
            _ if after(row, "#MCell").is_some() => (Kind::MCell, row.contains(" #")),
            _ if rle::is_header(row) => (Kind::Rle, false),
            _ => continue,
        };
        if has_cells {
            return Err(head[index].error(row, "this format needs its line breaks, and they have been lost"));
        }
        return Ok(Some((kind, index, row)));
    }
    let mut code = rows(head).filter(|(_, row)| !is_comment(row));
    Ok(code.find_map(|(index, _)| Some((Kind::Json, index, json::opening(&head[index..])?))))
}

/// Looks for an RLE header that has lost the line break between it and a title or comments.
fn header_inside_a_line(head: &[Line], is_all: bool) -> Option<Found<'_>> {
    // A comment may well quote a pattern, so a header in a comment counts only if there is no other pattern.
    let has_no_other = is_all && rows(head).all(|(_, row)| is_comment(row) || is_words(row));
    let may_hold =
        |row: &str| -> bool { !is_comment(row) || has_no_other && row.starts_with('#') && row.contains('!') };
    rows(head).filter(|(_, row)| row.contains('=') && may_hold(row)).find_map(|(index, row)| {
        let mut starts = row.match_indices(['x', 'X']).map(|(at, _)| &row[at..]);
        let header = starts.find(|rest| rle::is_header(rest))?;
        let next = rows(&head[index..]).nth(1).map(|(_, row)| row);
        let has_cells = header.contains('$') || header.ends_with("o!") || next.is_some_and(rle::is_items);
        has_cells.then_some((Kind::Rle, index, header))
    })
}

/// Looks for a format that is known only by the look of its cells.
fn by_first_cells(head: &[Line]) -> Result<Option<Found<'_>>> {
    let in_hashes = plaintext::is_drawn_in_hashes(head);
    let mut block: Option<Found<'_>> = None;
    for (index, row) in rows(head) {
        let next = rows(&head[index..]).nth(1).map(|(_, row)| row);
        let whole = |kind: Kind, index: usize| -> Found<'_> { (kind, index, head[index].text.as_str()) };
        return Ok(Some(match row {
            _ if in_hashes && plaintext::is_hashes(row) => whole(Kind::Plaintext, index),
            _ if is_comment(row) => {
                block = block.or(after(row, "#P ").map(|_| whole(Kind::Lif, index)));
                continue;
            }
            _ if apgcode::is_apgcode(row) => (Kind::Apgcode, index, row),
            _ if rle::starts_without_header(row, next) => (Kind::Rle, index, row),
            _ if table::starts_here(row, next) => whole(Kind::Table, index - table::blank_rows_ending(&head[..index])),
            _ if is_words(row) || row.chars().all(|c| "{}-=_,;\"".contains(c)) => continue,
            _ if starts_picture_row(row) => block.unwrap_or(whole(Kind::Plaintext, index)),
            _ => return Err(unrecognised(&head[index])),
        }));
    }
    Ok(None)
}

fn no_pattern(head: &[Line], is_empty: bool) -> Error {
    match rows(head).find(|(_, row)| !is_comment(row)) {
        Some((index, _)) => unrecognised(&head[index]),
        None if is_empty => Error::Input("there is no pattern: the input is empty".to_owned()),
        None => Error::Input("there is no pattern: the input has comments but no cells".to_owned()),
    }
}

fn unrecognised(line: &Line) -> Error {
    line.error(line.row(), format!("\"{}\" is not in a recognised pattern format", excerpt(line.row())))
}
