//! Gathers what a file says besides its cells, from the comment lines that the formats share.

use super::limits::{MAX_COMMENTS, check_extent, too_much};
use super::markup::{is_comment, is_prose, unwrapped, unwrapped_start};
use super::states::States;
use super::text::{Line, Place, Text, after};
use super::{Header, Notes, Pattern};
use crate::error::{Error, Result};
use crate::life::{CellSource, Grid, MAX_GENERATION, Point, Rect};
use crate::words::{excerpt, grouped, printable};
use std::io::Write;

#[derive(Default)]
pub(super) struct Preamble {
    pub header: Header,
    pub states: States,
    pub position: Option<Point>,
    pub warnings: Vec<String>,
    comment_bytes: usize,
    /// Where words followed the rows of cells, after which there may be no more rows.
    footer: Option<Place>,
}

impl Preamble {
    /// Takes in a line that holds no cells: a directive, a comment, a title, markup or nothing.
    pub fn take_line(&mut self, line: &Line) -> Result<()> {
        let text: &str = unwrapped_start(&line.text);
        if let Some(fields) = after(text, "#CXRLE") {
            self.count(text)?;
            self.take_extended_rle(line, fields)
        } else if let Some(rule) = after(text, "#r ").or_else(|| after(text, "#r\t")) {
            self.count(text)?;
            // XLife wrote a position on its `#R` lines, which Golly ignores.
            let is_position: bool = rule.chars().all(|c: char| c.is_ascii_digit() || "+- \t".contains(c));
            if is_position { Ok(()) } else { self.set_rule(line, unwrapped(rule)) }
        } else {
            self.take_note(text)
        }
    }

    /// Takes in a line as words for people, whatever it says.
    pub fn take_note(&mut self, line: &str) -> Result<()> {
        self.count(line)?;
        let line: &str = unwrapped_start(line);
        let tagged = |tag: &str| -> Option<&str> {
            after(line, tag).filter(|rest: &&str| rest.is_empty() || rest.starts_with([' ', '\t']))
        };
        let is_new = |known: &Option<String>, text: &str| -> bool { known.is_none() && !text.trim().is_empty() };
        let (name, author): (Option<&str>, Option<&str>) =
            (tagged("#N").or_else(|| after(line, "!Name:")), tagged("#O").or_else(|| after(line, "!Author:")));
        let notes: &mut Notes = &mut self.header.notes;
        if let Some(name) = name.filter(|name: &&str| is_new(&notes.name, name)) {
            notes.name = Some(printable(name).trim().to_owned());
        } else if let Some(author) = author.filter(|author: &&str| is_new(&notes.author, author)) {
            notes.author = Some(printable(author).trim().to_owned());
        } else if let Some(comment) = (tagged("#C").or_else(|| tagged("#D")).or(name).or(author))
            .or_else(|| line.strip_prefix(['#', '!']))
            .or_else(|| Some(unwrapped(line)).filter(|words: &&str| !words.is_empty()))
        {
            notes.comments.push(printable(comment.strip_prefix([' ', '\t']).unwrap_or(comment)).trim_end().to_owned());
        }
        Ok(())
    }

    /// Takes in all the text that is left as words for people.
    pub fn take_rest(&mut self, text: &mut Text) -> Result<()> {
        while let Some(line) = text.line()? {
            self.take_note(&line.text)?;
        }
        Ok(())
    }

    /// The next line that is blank or should be cells. Comments and closing words are taken in.
    pub fn next_row(&mut self, text: &mut Text) -> Result<Option<Line>> {
        while let Some(line) = text.line()? {
            let row: &str = unwrapped(&line.text);
            if is_comment(row) {
                self.take_line(&line)?;
            } else if is_prose(row) && !row.starts_with('#') {
                self.footer.get_or_insert(line.place_of(row));
                self.take_note(row)?;
            } else if let Some(footer) = self.footer.filter(|_| !row.is_empty()) {
                return Err(footer.error("there are words among the rows of cells; start a comment with #"));
            } else {
                return Ok(Some(line));
            }
        }
        Ok(None)
    }

    fn count(&mut self, line: &str) -> Result<()> {
        self.comment_bytes += line.len() + 1;
        if self.comment_bytes > MAX_COMMENTS { Err(too_much("the comment text", MAX_COMMENTS as u64)) } else { Ok(()) }
    }

    fn take_extended_rle(&mut self, line: &Line, fields: &str) -> Result<()> {
        let lower: String = fields.to_ascii_lowercase();
        let value = |key: &str, other_key: &str| -> Option<&str> {
            let start: usize = lower.find(key)? + key.len();
            let end: usize = lower[start..].find(other_key).map_or(lower.len(), |length: usize| start + length);
            Some(unwrapped(fields[start..end].trim_start().trim_start_matches('=')))
        };
        if let Some(position) = value("pos", "gen") {
            let (x, y): (&str, &str) = (position.trim_end_matches(',').split_once(','))
                .ok_or_else(|| line.error(position, "a position is written as Pos=x,y"))?;
            self.position = Some(Point::new(line.coordinate(x)?, line.coordinate(y)?));
        }
        value("gen", "pos").map_or(Ok(()), |generation: &str| self.set_generation(line, generation))
    }

    pub fn set_generation(&mut self, line: &Line, part: &str) -> Result<()> {
        let digits: String = part.trim().replace(',', "");
        if digits.is_empty() || !digits.bytes().all(|byte: u8| byte.is_ascii_digit()) {
            return Err(line.error(part, format!("a generation is a whole number from 0, not \"{}\"", excerpt(part))));
        }
        let generation: Option<u64> = digits.parse().ok().filter(|&generation: &u64| generation <= MAX_GENERATION);
        self.header.generation = generation.ok_or_else(|| {
            Error::TooLarge(format!("the generation is too large: the limit is {}", grouped(MAX_GENERATION)))
        })?;
        Ok(())
    }

    pub fn set_rule(&mut self, line: &Line, part: &str) -> Result<()> {
        (self.header.rule, self.header.grid, self.states) =
            States::parse_rule(part).map_err(|error: Error| line.error(part, error))?;
        Ok(())
    }

    /// The pattern, given cells that are already in their place.
    pub fn finish(mut self, cells: impl CellSource + Send + 'static, extent: Option<Rect>) -> Result<Pattern> {
        extent.map_or(Ok(()), check_extent)?;
        self.warnings.extend(self.states.notice(self.header.rule));
        Ok(Pattern {
            header: self.header,
            cells: Box::new(cells),
            extent,
            positioned: self.position.is_some(),
            is_matrix: false,
            warnings: self.warnings,
        })
    }
}

/// Writes the comment lines of an Extended RLE file, which a PBM's header borrows.
pub(super) fn write(header: &Header, corner: Point, out: &mut dyn Write) -> Result<()> {
    writeln!(out, "#CXRLE Pos={},{} Gen={}", corner.x, corner.y, header.generation)?;
    header.notes.write(["#N", "#O", "#C"], out)
}

pub(super) fn rule_with_grid(header: &Header) -> String {
    format!("{}{}", header.rule, header.grid.unwrap_or(Grid::OPEN))
}
