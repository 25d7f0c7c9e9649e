//! The header: keys and values in any order, as in `x = 3, y = 3, rule = B3/S23`.

use super::items::is_items;
use crate::error::Result;
use crate::formats::preamble::Preamble;
use crate::formats::text::{Line, Lines, offset_in};
use crate::life::{MAX_COORDINATE, Size};

const SEPARATORS: [char; 4] = [',', ';', ' ', '\t'];

/// Splits `row` into the keys and values that it starts with, and the cells that follow them on the same line.
fn fields(row: &str) -> (Vec<(&str, &str)>, &str) {
    const LONGEST: usize = 8192;
    let head: &str = &row[..row.floor_char_boundary(LONGEST)];
    // A `#` starts a comment, except in the Larger than Life neighbourhood `N#`.
    let comment = head.match_indices('#').find(|&(at, _)| !head[..at].to_ascii_uppercase().ends_with(",N"));
    let head: &str = &head[..comment.map_or(head.len(), |(at, _)| at)];
    // A rule may hold commas, spaces and `=`, so a value ends only where the next key starts.
    let mut keys: Vec<(&str, usize)> = Vec::new();
    for (sign, _) in head.match_indices('=') {
        let key: &str = head[..sign].trim_end().rsplit(SEPARATORS).next().unwrap_or_default();
        let before: &str =
            &head[keys.last().map_or(0, |&(_, value)| value).min(offset_in(head, key))..offset_in(head, key)];
        let is_word = !key.is_empty() && key.chars().all(|c| c.is_ascii_alphabetic() || c == '_');
        if is_word && before.trim().is_empty() == keys.is_empty() {
            keys.push((key, sign + 1));
        }
    }
    let Some(&(_, last)) = keys.last() else { return (Vec::new(), row) };
    let end = last + length_of_value(&head[last..]);
    let ends = keys[1..].iter().map(|(key, _)| offset_in(head, key)).chain([end]);
    let fields = keys.iter().zip(ends).map(|(&(key, start), end)| (key, head[start..end].trim_matches(SEPARATORS)));
    (fields.collect(), &row[end..])
}

/// Returns the length of the value that `text` starts with. It ends where all that follows is RLE cells.
fn length_of_value(text: &str) -> usize {
    let items = text.split_inclusive('!').next().unwrap_or(text);
    let mut starts = text.match_indices([' ', '\t']).map(|(at, _)| at).take_while(|&at| at < items.len());
    let is_start = |&at: &usize| -> bool {
        let value = text[..at].trim();
        let cells = items[at..].trim();
        !value.is_empty() && !value.ends_with(['/', ':']) && is_items(cells) && cells.contains(['$', '!', 'o'])
    };
    starts.find(is_start).unwrap_or(text.len())
}

pub fn is_header(row: &str) -> bool {
    let fields = fields(row).0;
    let has_side = |side: &str| -> bool {
        let is_number = |value: &str| value.trim_start_matches(['-', '+']).starts_with(|c: char| c.is_ascii_digit());
        fields.iter().any(|(key, value)| key.eq_ignore_ascii_case(side) && is_number(value))
    };
    has_side("x") && has_side("y") || fields.first().is_some_and(|(key, _)| key.eq_ignore_ascii_case("rule"))
}

/// Consumes the header, which a narrow page may have wrapped, and gives the size that it states.
pub fn read(lines: &mut Lines, preamble: &mut Preamble) -> Result<Size> {
    let mut size = Size::default();
    let mut seen: Vec<String> = Vec::new();
    while let Some(line) = lines.next()? {
        let (fields, rest) = fields(line.row());
        for &(key, value) in &fields {
            let name = key.to_ascii_lowercase();
            match name.as_str() {
                _ if seen.contains(&name) => return Err(line.error(key, format!("the header gives \"{key}\" twice"))),
                _ if value.contains(['$', '!']) => return Err(line.error(value, RUN_TOGETHER)),
                "x" => size.width = side(&line, value)?,
                "y" => size.height = side(&line, value)?,
                "rule" => {
                    preamble.set_rule(&line, value.trim_matches(['"', '\'', '“', '”']))?;
                    preamble.has_header_rule = true;
                }
                _ => preamble.is_converted = true,
            }
            seen.push(name);
        }
        if !rest.is_empty() {
            lines.ahead.push_front(line.tail(rest));
            break;
        }
    }
    Ok(size)
}

const RUN_TOGETHER: &str = "the header runs into the cells; put a line break or a space between them";

/// Reads the header's width or height. The size is only a hint, so one that makes no sense counts as 0.
fn side(line: &Line, value: &str) -> Result<i64> {
    let rest = value.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-' || c == '+');
    match rest {
        "" => Ok(value.parse::<i64>().unwrap_or(0).clamp(0, MAX_COORDINATE)),
        _ if is_items(rest) => Err(line.error(rest, RUN_TOGETHER)),
        _ => Err(line.unexpected(rest, "in the header")),
    }
}
