//! The line `x = W, y = H, rule = R`, after which the cells may follow with no line break.

use crate::error::Result;
use crate::formats::markup::unwrapped;
use crate::formats::preamble::Preamble;
use crate::formats::states::States;
use crate::formats::text::{Line, Place, Text, after, offset_in};
use crate::life::{MAX_COORDINATE, Size};

const SEPARATORS: [char; 4] = [',', ';', ' ', '\t'];

pub(in crate::formats) struct HeaderLine<'a> {
    size: Size,
    /// What follows the height.
    pub rest: &'a str,
}

impl<'a> HeaderLine<'a> {
    pub fn parse(line: &'a str) -> Option<Self> {
        let both = |first: &str, second: &str| -> Option<(i64, i64, &'a str)> {
            let (a, rest): (i64, &str) = number(value_of(line, first)?)?;
            number(value_of(rest, second)?).map(|(b, rest): (i64, &str)| (a, b, rest))
        };
        let (width, height, rest): (i64, i64, &str) =
            both("x", "y").or_else(|| both("y", "x").map(|(y, x, rest): (i64, i64, &str)| (x, y, rest)))?;
        Some(Self { size: Size::new(width, height), rest })
    }

    /// The text from the start of the rule.
    pub fn rule(&self) -> Option<&'a str> {
        value_of(self.rest, "rule")
    }
}

fn value_of<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    Some(after(text.trim_start_matches(SEPARATORS), key)?.trim_start().strip_prefix('=')?.trim_start())
}

/// The size is only a hint, so one that makes no sense counts as 0.
fn number(text: &str) -> Option<(i64, &str)> {
    let digits: &str = text.strip_prefix(['-', '+']).unwrap_or(text);
    let rest: &str = digits.trim_start_matches(|c: char| c.is_ascii_digit());
    let value: i64 = text[..offset_in(text, rest)].parse().unwrap_or(0);
    (rest.len() < digits.len()).then_some((value.clamp(0, MAX_COORDINATE), rest))
}

/// Consumes the header, if the text starts with one, and gives the size that it states.
pub(super) fn read(text: &mut Text, preamble: &mut Preamble) -> Result<Option<Size>> {
    const LONGEST: usize = 1024;
    let start: Place = text.place();
    let ahead: &str = text.ahead(LONGEST)?;
    let line: Line = Line { start, text: ahead[..ahead.floor_char_boundary(LONGEST)].to_owned() };
    let first: &str = line.text.lines().next().unwrap_or_default();
    let Some(header) = HeaderLine::parse(first) else { return Ok(None) };
    if header.rest.starts_with(|c: char| "bo$.".contains(c)) {
        return Err(line.error(header.rest, RUN_TOGETHER));
    }
    // A narrow page may have wrapped the header before its rule.
    let rest: &str =
        match value_of(line.text[offset_in(&line.text, header.rest)..].trim_start_matches([',', ' ', '\n']), "rule") {
            Some(rule) => take_rule(&line, rule.lines().next().unwrap_or(rule), preamble)?,
            None => header.rest,
        };
    text.advance(offset_in(&line.text, rest.trim_start_matches(SEPARATORS)));
    Ok(Some(header.size))
}

const RUN_TOGETHER: &str = "the header runs into the cells; put a line break or a space between them";

/// Takes the rule from the start of `text`, and gives what follows. A rule may hold spaces, so it
/// is the most words that make one and leave nothing or cells behind.
fn take_rule<'a>(line: &Line, text: &'a str, preamble: &mut Preamble) -> Result<&'a str> {
    let field: &str = &text[..text.find(['#', '[', '<', '`']).unwrap_or(text.len())];
    let field: &str = field.trim_end_matches(SEPARATORS);
    let ends = field.match_indices([' ', '\t']).map(|(at, _)| at).take(16).chain([field.len()]);
    let is_item = |c: char| -> bool { c.is_ascii_digit() || c.is_ascii_uppercase() || "boxyz.$!".contains(c) };
    let rule: Option<&str> = ends
        .filter(|&end: &usize| !field[..end].contains(['$', '!']))
        .filter(|&end: &usize| {
            field[end..].split_whitespace().next().is_none_or(|word: &str| word.chars().all(is_item))
        })
        .map(|end: usize| field[..end].trim_end_matches(SEPARATORS))
        .filter(|rule: &&str| States::parse_rule(unquoted(rule)).is_ok())
        .last();
    let first_word: &str = field.split_whitespace().next().unwrap_or(field);
    let rule: &str = match rule {
        Some(rule) => rule,
        None if first_word.contains(['$', '!']) => return Err(line.error(field, RUN_TOGETHER)),
        None if field.contains(['$', '!']) => first_word,
        None => field,
    };
    preamble.set_rule(line, unquoted(rule))?;
    Ok(&text[rule.len()..])
}

fn unquoted(rule: &str) -> &str {
    unwrapped(rule).trim_matches(['"', '\'', '“', '”'])
}
