//! Catagolue's apgcodes, such as `xq4_153`: strips five rows high, one character a column.

use crate::error::Result;
use crate::formats::canvas::Canvas;
use crate::formats::pattern::Pattern;
use crate::formats::preamble::Preamble;
use crate::formats::text::{Line, Lines, is_comment, is_words};
use crate::life::Point;
use crate::words::excerpt;

const STRIP_ROWS: i64 = 5;

pub fn is_apgcode(text: &str) -> bool {
    let Some((prefix, strips)) = text.split_once('_') else { return false };
    let is_prefix = matches!(
        prefix.as_bytes(),
        [b'x' | b'X', b's' | b'p' | b'q' | b'S' | b'P' | b'Q', number @ ..]
            if !number.is_empty() && number.iter().all(u8::is_ascii_digit)
    );
    is_prefix && !strips.contains(['.', ' '])
}

pub fn read(lines: &mut Lines, mut preamble: Preamble) -> Result<Pattern> {
    let line: Line = lines.next()?.unwrap_or_default();
    let code = line.row();
    let (prefix, strips) = code.split_once('_').unwrap_or((code, code));
    // Catagolue's addresses put the rule after a slash.
    let (strips, rule) = strips.split_once('/').map_or((strips, None), |(strips, rule)| (strips, Some(rule)));
    rule.map_or(Ok(()), |rule| preamble.set_rule(&line, rule))?;
    let (canvas, population) = paint(&line, strips)?;
    if prefix[..2].eq_ignore_ascii_case("xs") && prefix[2..].parse() != Ok(population) {
        let cause = format!("the apgcode says {} cells, but holds {population}", excerpt(&prefix[2..]));
        return Err(line.error(code, cause));
    }
    while let Some(next) = preamble.next_line(lines, "x")? {
        let row = next.row();
        // A code that was wrapped looks like one more word.
        if !(row.is_empty() || is_comment(row) || is_words(row) && row.contains(' ')) {
            return Err(next.error(row, "there is more after the apgcode; give one code, on one line"));
        }
        preamble.take_line(&next)?;
    }
    preamble.header.notes.name.get_or_insert_with(|| excerpt(code));
    canvas.finish(Point::ZERO, preamble)
}

/// The cells, and how many they are.
fn paint(line: &Line, strips: &str) -> Result<(Canvas, u64)> {
    if strips.is_empty() {
        return Err(line.error(strips, "the apgcode has no cells after its \"_\""));
    }
    let mut canvas = Canvas::default();
    let mut population: u64 = 0;
    let mut at = Point::ZERO;
    let mut characters = strips.char_indices();
    while let Some((index, c)) = characters.next() {
        match c.to_ascii_lowercase() {
            'w' => at.x += 2,
            'x' => at.x += 3,
            'y' => {
                let extra = characters.next().and_then(|(_, digit)| digit.to_digit(36));
                at.x += 4 + i64::from(
                    extra.ok_or_else(|| line.error(&strips[index..], "a digit or letter must follow \"y\""))?,
                );
            }
            'z' => at = Point::new(0, at.y + STRIP_ROWS),
            _ => {
                let column = c.to_digit(32).ok_or_else(|| line.unexpected(&strips[index..], "in an apgcode"))?;
                for y in 0..STRIP_ROWS {
                    canvas.put(at + Point::new(0, y), column >> y & 1 == 1)?;
                }
                population += u64::from(column.count_ones());
                at.x += 1;
            }
        }
    }
    Ok((canvas, population))
}
