//! The cells around the pointer, read from the board without waiting.

use crate::document::Document;
use crate::error::Result;
use crate::life::{Cells, Point, Rect};
use crate::world::Ticket;
use std::sync::Arc;

/// A cell, and a version of the document.
type Question = (Point, (u64, u64));

#[derive(Default)]
pub struct Probe {
    /// The cell to look at, if any.
    pub target: Option<Point>,
    asked: Option<(Question, Ticket<Cells>)>,
    answered: Option<(Question, Arc<Cells>)>,
}

impl Probe {
    /// Its state when it was last looked at.
    pub fn state(&self) -> Option<u8> {
        self.answered
            .as_ref()
            .filter(|((cell, _), _)| Some(*cell) == self.target)
            .map(|((cell, _), cells)| cells.state_at(*cell))
    }

    pub fn is_due(&self, document: &Document) -> bool {
        let known: Option<Question> = self.answered.as_ref().map(|(question, _)| *question);
        self.target.is_some_and(|cell: Point| known != Some((cell, document.version())))
    }

    /// Says whether there is a new answer. A board that is running catches up by itself.
    pub fn work(&mut self, document: &Document) -> Result<bool> {
        let Some(cell) = self.target.filter(|_| self.is_due(document) && !document.is_half_painted()) else {
            return Ok(false);
        };
        let ask = || ((cell, document.version()), document.universe().ask_for_cells(&[Rect::spanning(cell, cell)]));
        let (question, ticket) = self.asked.take().unwrap_or_else(ask);
        let is_idle: bool =
            document.next_work().is_none_or(|due| due > std::time::Instant::now()) && document.universe().catch_up()?;
        let before: Option<u8> = self.state();
        match ticket.get() {
            Some(cells) => self.answered = Some((question, cells)),
            // A ticket that a board cannot answer was for an earlier one.
            None => self.asked = (!is_idle).then_some((question, ticket)),
        }
        Ok(self.state() != before)
    }
}
