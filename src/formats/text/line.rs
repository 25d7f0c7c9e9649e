//! A line of text that knows where it stood, so that errors can name their place.

use std::num::IntErrorKind;

use super::limits::too_far;
use crate::error::{Error, Result};
use crate::life::MAX_COORDINATE;
use crate::words::excerpt;

/// This line stands for the start or end of a block of code, however that was marked.
pub const FENCE: &str = "```";

/// A line of text with its place in the file. The `part` that its methods take must be a slice of `text`.
#[derive(Clone, Debug, Default)]
pub struct Line {
    pub number: u64,
    /// The number of characters that came before `text` in the line.
    pub skipped: u64,
    pub text: String,
}

impl Line {
    /// The text without white space at either end.
    pub fn row(&self) -> &str {
        self.text.trim_ascii()
    }

    /// A rule file's line without its comment.
    pub fn code(&self) -> &str {
        self.row().split('#').next().unwrap_or_default().trim_ascii()
    }

    /// The rest of the line, from `part` on.
    pub fn tail(&self, part: &str) -> Self {
        let (before, text) = self.text.split_at(offset_in(&self.text, part));
        Self { number: self.number, skipped: self.skipped + before.chars().count() as u64, text: text.to_owned() }
    }

    pub fn error(&self, part: &str, cause: impl ToString) -> Error {
        Error::Syntax { line: self.number, column: self.tail(part).skipped + 1, cause: cause.to_string() }
    }

    /// Wraps another error with the line and column of `part`.
    pub fn locate(&self, part: &str, cause: Error) -> Error {
        Error::At { line: self.number, column: self.tail(part).skipped + 1, cause: Box::new(cause) }
    }

    pub fn coordinate(&self, part: &str) -> Result<i64> {
        // Word processors turn a minus sign into a dash.
        match part.trim().replace(['−', '–'], "-").parse::<i64>() {
            Ok(number) if number.unsigned_abs() <= MAX_COORDINATE as u64 => Ok(number),
            Err(error) if !matches!(error.kind(), IntErrorKind::PosOverflow | IntErrorKind::NegOverflow) => {
                Err(self.error(part, format!("expected a whole number, not \"{}\"", excerpt(part))))
            }
            _ => Err(too_far()),
        }
    }

    /// The error for the character that `part` starts with.
    pub fn unexpected(&self, part: &str, advice: &str) -> Error {
        match part.chars().next().unwrap_or_default() {
            char::REPLACEMENT_CHARACTER => self.error(part, "a byte here is not UTF-8; save the file as UTF-8"),
            found => self.error(part, format!("unexpected {found:?} {advice}")),
        }
    }
}

/// Where `part`, a slice of `whole`, begins in it.
pub fn offset_in(whole: &str, part: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}

/// Returns what follows `prefix`, if `text` starts with it in any letter case.
pub fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (head, rest) = text.split_at_checked(prefix.len())?;
    head.eq_ignore_ascii_case(prefix).then_some(rest)
}
