//! From bytes to a pattern, in whatever format they turn out to be.

use std::io::Cursor;

use super::detect::{Kind, detect};
use super::pattern::Pattern;
use super::pattern_rule::{Reading, RuleClues};
use super::patterns::{apgcode, json, lif, macrocell, mcell, pbm, picture, plaintext, rle, table};
use super::preamble::Preamble;
use super::text::{Lines, Stream, unpack};
use crate::error::{Error, Result};

/// Reads a pattern in any format, packed or not. `member` picks one pattern from a zip.
pub fn read(input: Stream, member: Option<&str>, reading: &Reading) -> Result<Pattern> {
    let (bytes, head, zip) = unpack(input, member)?;
    let mut preamble = Preamble::new(RuleClues::new(reading, zip));
    if let Some(format) = picture::format_of(&head)? {
        return picture::read(bytes, format, preamble);
    }
    match pbm::magic(&head) {
        Some(b'4') => return pbm::read_binary(bytes, preamble),
        Some(b'2' | b'3' | b'5' | b'6') => {
            return Err(Error::Input(
                "grey and colour images are not a pattern format; save it as a PBM or a PNG".to_owned(),
            ));
        }
        _ => {}
    }
    let mut lines = Lines::new(bytes);
    let reader = match detect(&mut lines, &mut preamble)? {
        Kind::Apgcode => apgcode::read,
        Kind::Json => json::read,
        Kind::Lif => lif::read,
        Kind::Macrocell => macrocell::read,
        Kind::MCell => mcell::read,
        Kind::PlainPbm => pbm::read_plain,
        Kind::Plaintext => plaintext::read,
        Kind::Rle => rle::read,
        Kind::Table => table::read,
    };
    let pattern = reader(&mut lines, preamble)?;
    Ok(Pattern { rewritable_as: pattern.rewritable_as.filter(|_| !lines.is_damaged), ..pattern })
}

/// Reads a pattern from a string, such as the clipboard's.
pub fn read_text(text: &str, reading: &Reading) -> Result<Pattern> {
    read(Box::new(Cursor::new(text.to_owned())), None, reading)
}
