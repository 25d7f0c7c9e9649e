//! Writes what a file says besides its cells, in the comment lines that the formats share.

use std::io::Write;

use super::pattern::{Header, Notes};
use crate::error::Result;
use crate::life::{Grid, Point, Rule};
use crate::words::printable;

/// A note as lines. Golly reads 20,000 bytes of one, and would take the rest for cells.
pub fn parts(text: &str) -> impl Iterator<Item = &str> {
    const LONGEST: usize = 4000;
    let mut rest = Some(text.trim_end());
    std::iter::from_fn(move || {
        let text = rest.take()?;
        let end = text.char_indices().nth(LONGEST).map(|(at, _)| at);
        rest = end.map(|end| &text[end..]);
        Some(text[..end.unwrap_or(text.len())].trim_end())
    })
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
    let Rule::File(file) = header.rule else { return Ok(()) };
    let mut lines = file.text.lines().filter(|_| file.is_embedded);
    Ok(lines.try_for_each(|line| writeln!(out, "{}", format!("{mark}{line}").trim_end()))?)
}

pub fn rule_with_grid(header: &Header) -> String {
    format!("{}{}", header.rule, header.grid.unwrap_or(Grid::OPEN))
}
