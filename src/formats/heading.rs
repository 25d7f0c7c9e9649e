//! Writes what a file says besides its cells, in the comment lines that the formats share.

use std::borrow::Cow;
use std::io::Write;

use super::pattern::{Header, Notes};
use crate::error::Result;
use crate::life::{Grid, Point, Rule};
use crate::words::printable;

/// A line of a note has at most this many bytes. Golly reads 20,000, and would take the rest for cells.
const LONGEST_LINE: usize = 19_000;
/// This mark ends a line that one word fills, when the word goes on in the next line.
const CONTINUED: char = '\\';

/// Breaks a note into lines that are short enough to write, between words where it can.
pub fn parts(text: &str) -> Vec<Cow<'_, str>> {
    let mut lines = Vec::new();
    let mut rest = text.trim_end();
    while rest.len() > LONGEST_LINE {
        let end = rest.floor_char_boundary(LONGEST_LINE);
        match rest[..end].rfind(' ').filter(|&space| space > 0) {
            Some(space) => {
                lines.push(rest[..space].trim_end().into());
                rest = &rest[space + 1..];
            }
            None => {
                lines.push(format!("{}{CONTINUED}", &rest[..end]).into());
                rest = &rest[end..];
            }
        }
    }
    lines.push(rest.into());
    lines
}

/// Whether a line was cut inside a word, and ends with the mark for that.
pub fn is_continued(line: &str) -> bool {
    (LONGEST_LINE - 2..=LONGEST_LINE + 1).contains(&line.len())
        && line.ends_with(CONTINUED)
        && !line.trim_start().contains(' ')
}

/// Writes each note after its format's mark for a name, an author or a comment.
pub fn write_notes(notes: &Notes, [name, author, comment]: [&str; 3], out: &mut dyn Write) -> Result<()> {
    let marked = (notes.name.iter().map(|text| (name, text)))
        .chain(notes.author.iter().map(|text| (author, text)))
        .chain(notes.comments.iter().map(|text| (comment, text)));
    for (mut mark, text) in marked {
        for part in parts(&printable(text)) {
            writeln!(out, "{}", format!("{} {part}", std::mem::replace(&mut mark, comment)).trim_end())?;
        }
    }
    Ok(())
}

/// Writes the comment lines of an Extended RLE file, which a PBM's header borrows.
pub fn write(header: &Header, corner: Point, out: &mut dyn Write) -> Result<()> {
    writeln!(out, "#CXRLE Pos={},{} Gen={}", corner.x, corner.y, header.generation)?;
    write_notes(&header.notes, ["#N", "#O", "#C"], out)
}

/// Writes the rule's file if it came with the pattern, with a mark before each line.
pub fn write_rule_file(header: &Header, mark: &str, out: &mut dyn Write) -> Result<()> {
    let Rule::File(ref file) = header.rule else { return Ok(()) };
    if file.is_embedded {
        for line in file.text.lines() {
            writeln!(out, "{}", format!("{mark}{line}").trim_end())?;
        }
    }
    Ok(())
}

pub fn rule_with_grid(header: &Header) -> String {
    format!("{}{}", header.rule, header.grid.unwrap_or(Grid::OPEN))
}
