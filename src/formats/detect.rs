//! Tells the text formats apart by content, and finds where a pattern starts among other text.

use super::markup::{is_comment, is_prose, unwrapped};
use super::rle::HeaderLine;
use super::text::{Place, after, offset_in};
use super::{apgcode, digit_rows, json, pbm, plaintext};
use crate::error::{Error, Result};
use crate::words::excerpt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Apgcode,
    DigitRows,
    Json,
    Lif,
    Macrocell,
    MCell,
    PlainPbm,
    Plaintext,
    Rle,
}

/// The format of the text that starts with `head`, and the offset at which its reader takes over.
/// What comes before is comments, titles and markup.
pub(super) fn detect(head: &str) -> Result<(Kind, usize)> {
    let found: (Kind, &str) = match announced(head).or_else(|| header_inside_a_line(head)) {
        Some(found) => found,
        None => by_first_cells(head)?,
    };
    let has_lost_line_breaks: bool = match found {
        (Kind::Lif, line) => {
            after(line, "#Life").is_some()
                && line
                    .split_whitespace()
                    .skip(2)
                    .any(|word: &str| word.starts_with('#') || word.parse::<i64>().is_ok())
        }
        (Kind::Macrocell | Kind::MCell, line) => line.contains('$') || line.contains(" #"),
        _ => false,
    };
    if has_lost_line_breaks {
        let place: Place = Place::START.after(&head[..offset_in(head, found.1)]);
        return Err(place.error("this format needs its line breaks, and they have been lost"));
    }
    Ok((found.0, offset_in(head, found.1)))
}

fn lines(head: &str) -> impl Iterator<Item = &str> {
    head.lines().map(unwrapped).filter(|line: &&str| !line.is_empty())
}

/// A format that has a signature line or a header.
fn announced(head: &str) -> Option<(Kind, &str)> {
    if pbm::magic(head.trim_start().as_bytes()) == Some(b'1') {
        return Some((Kind::PlainPbm, head.trim_start()));
    }
    lines(head).find_map(|line: &str| {
        let is_lif: bool =
            after(line, "#Life").is_some_and(|rest: &str| rest.is_empty() || rest.trim().starts_with("1.0"));
        let kind: Kind = match line {
            _ if after(line, "[M2]").is_some() => Kind::Macrocell,
            _ if after(line, "#MCell").is_some() => Kind::MCell,
            _ if is_lif => Kind::Lif,
            _ => HeaderLine::parse(line).map(|_| Kind::Rle)?,
        };
        Some((kind, line))
    })
}

/// An RLE header that lost the line break between it and a title or comments.
fn header_inside_a_line(head: &str) -> Option<(Kind, &str)> {
    let is_all_words: bool = lines(head).all(|line: &str| is_comment(line) || is_prose(line));
    lines(head).filter(|line: &&str| !line.starts_with('!') && line.contains('=')).find_map(|line: &str| {
        let (start, header): (usize, HeaderLine) =
            line.match_indices(['x', 'X']).find_map(|(at, _)| Some((at, HeaderLine::parse(&line[at..])?)))?;
        // A comment may well quote a header, so it counts only if the cells are there too.
        let is_real: bool = if is_comment(line) {
            header.rest.contains('!') && is_all_words
        } else {
            header.rest.contains('!') || header.rest.is_empty() || header.rule().is_some()
        };
        is_real.then_some((Kind::Rle, &line[start..]))
    })
}

/// A format known only by the look of its cells.
fn by_first_cells(head: &str) -> Result<(Kind, &str)> {
    let mut block: Option<&str> = None;
    let mut first_words: Option<&str> = None;
    for line in lines(head) {
        let from_line: &str = &head[offset_in(head, line)..];
        let whole_line: &str = &head[head[..offset_in(head, line)].rfind('\n').map_or(0, |end: usize| end + 1)..];
        if is_comment(line) {
            block = block.or(after(line, "#P ").map(|_| line));
        } else if apgcode::is_code(line) {
            return Ok((Kind::Apgcode, line));
        } else if let Some(opening) = json::opening(from_line, line.len()) {
            return Ok((Kind::Json, opening));
        } else if digit_rows::starts_here(line, lines(from_line).nth(1)) {
            return Ok((Kind::DigitRows, whole_line));
        } else if is_headerless_rle(from_line) {
            return Ok((Kind::Rle, line));
        } else if is_prose(line) || line.chars().all(|c: char| "{}-=_,;\"".contains(c)) {
            first_words.get_or_insert(line);
        } else if plaintext::starts_row(line) {
            return Ok(block.map_or((Kind::Plaintext, whole_line), |block: &str| (Kind::Lif, block)));
        } else {
            return Err(unrecognised(head, line));
        }
    }
    Err(match first_words {
        Some(line) => unrecognised(head, line),
        None if head.starts_with('\0') => unrecognised(head, head),
        None if head.trim().is_empty() => Error::Input("there is no pattern: the input is empty".to_owned()),
        None => Error::Input("there is no pattern: the input has comments but no cells".to_owned()),
    })
}

/// Whether the text starts with RLE items, among them a count, a `$` or a closing `!`.
fn is_headerless_rle(text: &str) -> bool {
    let mut rows = lines(text).take_while(|line: &&str| !is_comment(line) && !is_prose(line));
    let first: &str = lines(text).next().unwrap_or_default();
    let items: &str = first.split('!').next().unwrap_or_default();
    let is_item = |c: char| -> bool { c.is_ascii_digit() || "boxyzABO.$ ".contains(c) };
    if first.contains('$') && !first.contains(' ') {
        return true;
    }
    items.chars().all(is_item)
        && (items != first
            || items.contains('b')
            || items.contains(|c: char| c.is_ascii_digit()) && !items.contains(['O', '.'])
            || rows.any(|row: &str| row.contains('$') || row.ends_with('!')))
}

fn unrecognised(head: &str, line: &str) -> Error {
    if head.starts_with("PK\x03\x04") {
        return Error::Input(
            "zip archives and spreadsheets are not a pattern format; unpack it, or save as CSV".to_owned(),
        );
    }
    if head.chars().take(1024).any(|c: char| c.is_ascii_control() && !"\t\n\x0c\x1b".contains(c)) {
        return Error::Input("this is binary data, not a recognised pattern format".to_owned());
    }
    let cause: String = format!("\"{}\" is not in a recognised pattern format", excerpt(line));
    Place::START.after(&head[..offset_in(head, line)]).error(cause)
}
