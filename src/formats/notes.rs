//! A pattern's name, author and comments, which stay plain text on the way in and on the way out.

use crate::error::Result;
use crate::words::printable;
use std::io::Write;

/// What people wrote about a pattern. Text read from a file is already printable.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes {
    /// The pattern's name.
    pub name: Option<String>,
    /// Who found or built it.
    pub author: Option<String>,
    /// One entry a line.
    pub comments: Vec<String>,
}

impl Notes {
    /// Writes each note after its format's mark for a name, an author or a comment.
    pub(super) fn write(&self, [name, author, comment]: [&str; 3], out: &mut dyn Write) -> Result<()> {
        // Golly reads 20,000 bytes of a line, and would take the rest of a longer one for cells.
        const LONGEST: usize = 4000;
        let marked = (self.name.iter().map(|text: &String| (name, text)))
            .chain(self.author.iter().map(|text: &String| (author, text)))
            .chain(self.comments.iter().map(|text: &String| (comment, text)));
        for (mut mark, text) in marked {
            let text: String = printable(text);
            let mut rest: &str = text.trim_end();
            loop {
                let part: &str;
                (part, rest) = rest.split_at(rest.char_indices().nth(LONGEST).map_or(rest.len(), |(at, _)| at));
                writeln!(out, "{}", format!("{mark} {part}").trim_end())?;
                if rest.is_empty() {
                    break;
                }
                mark = comment;
            }
        }
        Ok(())
    }
}
