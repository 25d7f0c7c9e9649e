//! What a file says besides its cells, in the comment lines that the formats share.

use super::heading::{is_continued, parts};
use super::pattern::{Format, Header, Notes, Pattern};
use super::pattern_rule::{RuleClues, SettledRule};
use super::rules::name_in;
use super::text::{FENCE, Line, Lines, MAX_COMMENTS, after, check_extent, is_cells, is_comment, is_words, too_much};
use crate::error::{Error, Result};
use crate::life::{CellSource, MAX_GENERATION, Point, Rect};
use crate::words::{excerpt, grouped, printable};

pub const SECOND_PATTERN: &str = "the input holds more than one pattern, and only one was read";

/// This mark makes a comment of each line of a rule file, in formats that cannot have one after their cells.
pub const RULE_FILE_MARK: &str = "#@ ";

#[derive(Default)]
pub struct Preamble {
    pub header: Header,
    pub rule_clues: RuleClues,
    is_settled: bool,
    names_rule: bool,
    /// Whether a header has given the rule, so that no comment can.
    pub has_header_rule: bool,
    pub position: Option<Point>,
    /// The format that the reader has found, if it is one that can be written.
    pub format: Option<Format>,
    /// Whether something in the file has been left out or changed, though it is no cause for a warning.
    pub is_converted: bool,
    warnings: Vec<String>,
    comment_bytes: usize,
    /// Whether the last comment was cut inside a word, which the next comment continues.
    is_continued: bool,
    /// The words that followed the rows of cells, after which there may be no more rows.
    footer: Option<Line>,
}

impl Preamble {
    pub fn new(rule_clues: RuleClues) -> Self {
        Self { rule_clues, ..Self::default() }
    }

    pub fn warn(&mut self, warning: &str) {
        if !self.warnings.iter().any(|known| known == warning) {
            self.warnings.push(warning.to_owned());
        }
    }

    /// Takes in a line that holds no cells: a directive, a comment, a title or nothing.
    pub fn take_line(&mut self, line: &Line) -> Result<()> {
        if let Some(fields) = after(line.row(), "#CXRLE") {
            self.take_extended_rle(line, fields)
        } else if let Some(text) = tagged(line.row(), RULE_FILE_MARK.trim_end()) {
            self.rule_clues.bring(line.tail(text.strip_prefix(' ').unwrap_or(text)))
        } else if let Some(rule) = tagged(line.row(), "#r").filter(|rule| !rule.is_empty()) {
            // XLife wrote a position on its `#R` lines, which Golly ignores. One number is a rule file's name.
            let is_position =
                rule.split_whitespace().count() > 1 && rule.chars().all(|c| c.is_ascii_digit() || "+- \t".contains(c));
            self.is_converted |= is_position;
            if self.has_header_rule && !is_position {
                self.warn(&format!("the rule on line {} was ignored, since the header has one", line.number));
                return self.take_note(&format!("#C {}", rule.trim()));
            }
            if is_position { Ok(()) } else { self.set_rule(line, rule.trim()) }
        } else {
            self.take_note(line.row())
        }
    }

    /// Takes in a line as words for people, whatever it says.
    pub fn take_note(&mut self, row: &str) -> Result<()> {
        if row.is_empty() || row == FENCE {
            return Ok(());
        }
        if !is_comment(row)
            && (is_cells(row) || after(&row.replace(' ', ""), "x=").is_some() && row.contains(['y', 'Y']))
        {
            self.warn(SECOND_PATTERN);
        }
        let notes = &mut self.header.notes;
        let name = tagged(row, "#N").or_else(|| after(row, "!Name:"));
        let author = tagged(row, "#O").or_else(|| after(row, "!Author:"));
        let text = (name.or(author).or_else(|| tagged(row, "#C")).or_else(|| tagged(row, "#D")))
            .unwrap_or(row.strip_prefix(['#', '!']).unwrap_or(row));
        let text = printable(text.strip_prefix([' ', '\t']).unwrap_or(text));
        let text = text.trim_end();
        // A comment is counted as it would be written, so that whatever was read can be saved and read again.
        self.comment_bytes += parts(text).iter().map(|part| part.len() + "#C \n".len()).sum::<usize>();
        let field = name.and(Some(&mut notes.name)).or(author.and(Some(&mut notes.author)));
        let was_continued = std::mem::replace(&mut self.is_continued, field.is_none() && is_continued(text));
        match (field, notes.comments.last_mut()) {
            (Some(field), _) if field.is_none() && !text.is_empty() => *field = Some(text.trim().to_owned()),
            (None, Some(last)) if was_continued => {
                last.pop();
                *last += text;
            }
            _ => notes.comments.push(text.to_owned()),
        }
        if self.comment_bytes > MAX_COMMENTS { Err(too_much("the comment text", MAX_COMMENTS as u64)) } else { Ok(()) }
    }

    /// Takes in all the text that is left as words for people, and as any rule files among them.
    pub fn take_rest(&mut self, lines: &mut Lines) -> Result<()> {
        let mut is_rule = false;
        while let Some(line) = lines.next()? {
            is_rule = is_rule && line.text != FENCE || name_in(&line).is_some();
            if is_rule { self.rule_clues.bring(line) } else { self.take_note(line.row()) }?;
        }
        Ok(())
    }

    /// Passes over the rest of the text, which is another pattern.
    pub fn skip_rest(&mut self, lines: &mut Lines) -> Result<()> {
        self.warn(SECOND_PATTERN);
        // Reading to the end verifies the checksum of a gzip file.
        while lines.next()?.is_some() {}
        Ok(())
    }

    /// Returns the pattern's next line. The pattern ends with its block of code, or where `signature` comes again.
    pub fn next_line(&mut self, lines: &mut Lines, signature: &str) -> Result<Option<Line>> {
        match lines.next()? {
            Some(line) if line.text == FENCE => self.take_rest(lines)?,
            Some(line) if after(line.row(), signature).is_some() => self.skip_rest(lines)?,
            line => return Ok(line),
        }
        Ok(None)
    }

    /// Returns the next line that is blank or should be cells, and takes in any comments and closing words before it.
    pub fn next_row(&mut self, lines: &mut Lines, is_row: impl Fn(&str) -> bool) -> Result<Option<Line>> {
        while let Some(line) = self.next_line(lines, "!Name:")? {
            let row = line.row();
            if is_comment(row) && !is_row(row) {
                self.take_line(&line)?;
            } else if !is_row(row) && is_words(row) && !row.starts_with('#') {
                self.take_note(row)?;
                self.footer.get_or_insert(line);
            } else if let Some(footer) = self.footer.as_ref().filter(|_| !row.trim_matches([',', ';']).is_empty()) {
                return Err(
                    footer.error(footer.row(), "there are words among the rows of cells; start a comment with #")
                );
            } else if self.footer.is_none() {
                return Ok(Some(line));
            }
        }
        Ok(None)
    }

    fn take_extended_rle(&mut self, line: &Line, fields: &str) -> Result<()> {
        let lower = fields.to_ascii_lowercase();
        let value = |key: &str, other_key: &str| -> Option<&str> {
            let start = lower.find(key)? + key.len();
            let end = lower[start..].find(other_key).map_or(lower.len(), |length| start + length);
            Some(fields[start..end].trim_start().trim_start_matches('=').trim())
        };
        if let Some(position) = value("pos", "gen") {
            let (x, y) = (position.trim_end_matches(',').split_once(','))
                .ok_or_else(|| line.error(position, "a position is written as Pos=x,y"))?;
            self.position = Some(Point::new(line.coordinate(x)?, line.coordinate(y)?));
        }
        if let Some(generation) = value("gen", "pos") {
            self.set_generation(line, generation)?;
        }
        Ok(())
    }

    pub fn set_generation(&mut self, line: &Line, part: &str) -> Result<()> {
        let number = part.trim().replace(',', "");
        let digits = number.strip_prefix('-').unwrap_or(&number);
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(line.error(part, format!("a generation is a whole number, not \"{}\"", excerpt(part))));
        }
        let generation: Option<u64> = digits.parse().ok().filter(|&generation| generation <= MAX_GENERATION);
        self.header.generation = generation.ok_or_else(|| {
            Error::TooLarge(format!("the generation is too large: the limit is {}", grouped(MAX_GENERATION)))
        })?;
        if digits != number {
            // Under a B0 rule it matters whether the generation is odd.
            self.header.generation %= 2;
            self.warn(&format!("generation {number} is negative, so it is counted as {}", self.header.generation));
        }
        Ok(())
    }

    pub fn set_rule(&mut self, line: &Line, part: &str) -> Result<()> {
        self.header.grid = self.rule_clues.state(line, part)?;
        Ok(())
    }

    /// Settles the rule once all has been read, and says whether the cells are to be flattened.
    pub fn settle(&mut self) -> Result<bool> {
        if std::mem::replace(&mut self.is_settled, true) {
            return Ok(false);
        }
        self.names_rule = self.rule_clues.is_stated();
        let SettledRule { rule, flattened, doubt, spare } = std::mem::take(&mut self.rule_clues).settle()?;
        self.warnings.extend(doubt);
        self.header.rule = rule;
        for line in spare.iter() {
            self.take_note(&format!("#C {}", line.row()))?;
        }
        if let Some(notice) = &flattened {
            self.warn(notice);
        }
        Ok(flattened.is_some())
    }

    /// Returns the finished pattern, given cells that are already in their place.
    pub fn finish(mut self, cells: impl CellSource + Send + 'static, extent: Option<Rect>) -> Result<Pattern> {
        if let Some(extent) = extent {
            check_extent(extent)?;
        }
        self.settle()?;
        let has_room = match self.format {
            Some(Format::Plaintext) => self.header.generation == 0 && self.position.is_none(),
            Some(Format::Life106 | Format::Json) => {
                self.header.generation == 0 && self.header.notes == Notes::default()
            }
            _ => true,
        };
        Ok(Pattern {
            header: self.header,
            cells: Box::new(cells),
            extent,
            written: extent.unwrap_or_default().size(),
            positioned: self.position.is_some(),
            is_matrix: false,
            picture: None,
            names_rule: self.names_rule,
            rewritable_as: self.format.filter(|_| has_room && !self.is_converted && self.warnings.is_empty()),
            warnings: self.warnings,
        })
    }
}

/// Returns what follows a tag such as `#C`, if the row starts with that tag as a word of its own.
fn tagged<'a>(row: &'a str, tag: &str) -> Option<&'a str> {
    after(row, tag).filter(|rest| rest.is_empty() || rest.starts_with([' ', '\t']))
}
