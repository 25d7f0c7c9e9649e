//! Measures a document's work, to tell whether all of it has been saved.

use std::time::Duration;

use super::Document;
use crate::document::command::Command;
use crate::document::history::{EditNumber, Position};

/// A run that took this much computing is work worth saving.
const LONG_RUN: Duration = Duration::from_secs(60);

/// How much work a board has had, to be compared with that of a saved copy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mark {
    pub edits: EditCounts,
    running: Duration,
}

/// Counts of which at least one differs after any edit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EditCounts {
    /// The last edit that the cells have had.
    shown: EditNumber,
    /// The last edit that was made, which going back in time leaves as it is.
    latest: EditNumber,
    /// The number of changes to the notes.
    rewordings: usize,
}

impl Document {
    pub fn mark(&self) -> Mark {
        let Position { moment, latest, .. } = self.timeline.position();
        Mark { edits: EditCounts { shown: moment.edit, latest, rewordings: self.rewordings }, running: self.running }
    }

    /// Notes how much of the work is in a file, where `None` means none of it.
    pub fn set_saved(&mut self, mark: Option<Mark>) {
        self.saved = mark;
    }

    pub fn has_unsaved_edits(&self) -> bool {
        self.saved.is_none_or(|saved| saved.edits != self.mark().edits) || self.waiting.iter().any(Command::is_edit)
    }

    /// Whether there are unsaved edits, or a run that would take long to repeat.
    pub fn has_unsaved_work(&self) -> bool {
        self.has_unsaved_edits() || self.saved.is_some_and(|saved| self.running >= saved.running + LONG_RUN)
    }
}
