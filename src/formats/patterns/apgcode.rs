//! Catagolue's apgcodes, such as `xq4_153`: strips five rows high, one character a column.

use std::collections::BTreeMap;

use percent_encoding::percent_decode_str;

use crate::error::Result;
use crate::formats::canvas::Canvas;
use crate::formats::pattern::Pattern;
use crate::formats::preamble::Preamble;
use crate::formats::text::{Line, Lines, is_comment, is_words};
use crate::life::Point;
use crate::words::excerpt;

const STRIP_ROWS: i64 = 5;

const HOSTS: [&str; 3] = ["catagolue.hatsya.com/", "catagolue.appspot.com/", "gol.hatsya.co.uk/"];
/// Under Generations a code has a layer of strips for each binary digit of the states, up to this many.
const MOST_LAYERS: usize = 10;

/// Returns what follows the name of a `page`, such as `object`, in an address on Catagolue. Nothing is fetched.
pub fn catagolue_path(address: &str, page: &str) -> Option<String> {
    Some(percent_decode_str(path_in(address, page)?).decode_utf8_lossy().into_owned())
}

fn path_in<'a>(address: &'a str, page: &str) -> Option<&'a str> {
    let address = address.trim().trim_start_matches("https://").trim_start_matches("http://");
    let path = HOSTS.iter().find_map(|host| address.strip_prefix(host))?.strip_prefix(page)?.strip_prefix('/')?;
    Some(path.split(['?', '#']).next()?.trim_end_matches('/'))
}

/// Whether a text is an apgcode, or the address of an object on Catagolue.
pub fn is_apgcode(text: &str) -> bool {
    let Some((prefix, strips)) = path_in(text, "object").unwrap_or(text).split_once('_') else { return false };
    let is_prefix = matches!(
        prefix.as_bytes(),
        [b'x' | b'X', b's' | b'p' | b'q' | b'S' | b'P' | b'Q', number @ ..]
            if !number.is_empty() && number.iter().all(u8::is_ascii_digit)
    );
    is_prefix && !strips.contains(['.', ' '])
}

pub fn read(lines: &mut Lines, mut preamble: Preamble) -> Result<Pattern> {
    let line: Line = lines.next()?.unwrap_or_default();
    let code = path_in(line.row(), "object").unwrap_or(line.row());
    let (prefix, strips) = code.split_once('_').unwrap_or((code, code));
    // Catagolue's addresses put the rule after a slash.
    let strips = match strips.split_once('/') {
        Some((strips, rule)) => {
            preamble.set_rule(&line, rule)?;
            strips
        }
        None => strips,
    };
    let (canvas, population) = paint(&line, strips, &mut preamble)?;
    if prefix[..2].eq_ignore_ascii_case("xs") && prefix[2..].parse() != Ok(population) {
        let cause = format!("the apgcode says {} cells, but holds {population}", excerpt(&prefix[2..]));
        return Err(line.error(code, cause));
    }
    while let Some(next) = preamble.next_line(lines, "x")? {
        let row = next.row();
        // The rest of a wrapped code looks like a lone word, so only lines of several words count as notes.
        if !(row.is_empty() || is_comment(row) || is_words(row) && row.contains(' ')) {
            return Err(next.error(row, "there is more after the apgcode; give one code, on one line"));
        }
        preamble.take_line(&next)?;
    }
    preamble.header.notes.name.get_or_insert_with(|| excerpt(code));
    canvas.finish(Point::ZERO, preamble)
}

/// Paints the cells of a code's strips, and returns the canvas and the population.
fn paint(line: &Line, strips: &str, preamble: &mut Preamble) -> Result<(Canvas, u64)> {
    if strips.is_empty() {
        return Err(line.error(strips, "the apgcode has no cells after its \"_\""));
    }
    let mut canvas = Canvas::default();
    let mut population: u64 = 0;
    if !strips.contains('_') {
        for_each_cell(line, strips, &mut |at| {
            population += 1;
            canvas.put(at, true)
        })?;
        return Ok((canvas, population));
    }
    let Some(states) = preamble.rule_clues.decaying_states().filter(|_| strips.split('_').count() <= MOST_LAYERS)
    else {
        return Err(line.error(strips, "a code in layers needs a Generations rule; add it, as in xq1_03_3/g3b2s"));
    };
    let mut digits: BTreeMap<Point, u16> = BTreeMap::new();
    for (digit, layer) in strips.split('_').enumerate() {
        for_each_cell(line, layer, &mut |at| {
            *digits.entry(at).or_default() |= 1 << digit;
            Ok(())
        })?;
    }
    for (&at, &digits) in &digits {
        // The first layer has the live cells and the second the dying. The others count how long the dying have left.
        let state = match (digits & 3, digits >> 2) {
            (1, 0) => 1,
            (2, left) if left + 2 < states => states - 1 - left,
            _ => {
                let cause = format!("the code's layers give a state that is none of the rule's {states}");
                return Err(line.error(strips, cause));
            }
        };
        canvas.put_run(at, 1, preamble.rule_clues.note(state.into(), line, strips)?)?;
    }
    Ok((canvas, digits.len() as u64))
}

fn for_each_cell(line: &Line, strips: &str, visit: &mut dyn FnMut(Point) -> Result<()>) -> Result<()> {
    let mut at = Point::ZERO;
    let mut characters = strips.char_indices();
    while let Some((index, c)) = characters.next() {
        match c.to_ascii_lowercase() {
            'w' => at.x += 2,
            'x' => at.x += 3,
            'y' => {
                let extra = characters.next().and_then(|(_, digit)| digit.to_digit(36));
                let fault = || line.error(&strips[index..], "a digit or letter must follow \"y\"");
                at.x += 4 + i64::from(extra.ok_or_else(fault)?);
            }
            'z' => at = Point::new(0, at.y + STRIP_ROWS),
            _ => {
                let column = c.to_digit(32).ok_or_else(|| line.unexpected(&strips[index..], "in an apgcode"))?;
                for y in (0..STRIP_ROWS).filter(|y| column >> y & 1 == 1) {
                    visit(at + Point::new(0, y))?;
                }
                at.x += 1;
            }
        }
    }
    Ok(())
}
