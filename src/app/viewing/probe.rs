//! Reads the cells that the panels want to know about, without waiting for the board.

use std::sync::Arc;

use crate::document::Document;
use crate::engines::Ticket;
use crate::error::Result;
use crate::life::{Cells, Grid, Rect, Survey};
use crate::overlay::areas_around;
use crate::platform::Instant;

#[derive(Clone, PartialEq)]
pub struct Question {
    pub subject: Rect,
    areas: Vec<Rect>,
    /// This many live cells of the subject are known without reading them.
    pub known: u64,
}

impl Question {
    pub fn new(subject: Rect, areas: Vec<Rect>) -> Self {
        Self { subject, areas, known: 0 }
    }

    /// Asks for every cell that can affect an area within a generation, across joined edges too.
    pub fn around(subject: Rect, range: i64, grid: Grid) -> Self {
        Self::new(subject, areas_around(subject, range, grid))
    }

    /// Asks for the population of an area, unless its edge cuts through more than `most` regions.
    pub fn within(subject: Rect, survey: &Survey, most: usize) -> Option<Self> {
        let mut question = Self::new(subject, Vec::new());
        for region in &survey.regions {
            match subject.intersection(region.area) {
                Some(part) if part == region.area => question.known += region.population,
                part => question.areas.extend(part),
            }
        }
        (question.areas.len() <= most).then_some(question)
    }
}

/// Pairs a question with the version of the document that it is about.
type Dated = (Question, (u64, u64));

#[derive(Default)]
pub struct Probe {
    pub question: Option<Question>,
    asked: Option<(Dated, Ticket<Cells>)>,
    answered: Option<(Dated, Arc<Cells>)>,
}

impl Probe {
    /// Gives the latest answer, which may be to an earlier question.
    pub fn answer(&self) -> Option<(&Question, &Cells)> {
        self.answered.as_ref().filter(|_| self.question.is_some()).map(|((question, _), cells)| (question, &**cells))
    }

    pub fn is_due(&self, version: (u64, u64)) -> bool {
        let is_known = |question: &Question| {
            self.answered.as_ref().is_some_and(|((known, then), _)| (known, *then) == (question, version))
        };
        self.question.as_ref().is_some_and(|question| !is_known(question))
    }

    /// Asks the question if it is due, and says whether there is a new answer. `version` is the one on show.
    pub fn work(&mut self, document: &Document, version: (u64, u64)) -> Result<bool> {
        let Some(question) = self.question.as_ref().filter(|_| self.is_due(version) && !document.is_half_painted())
        else {
            return Ok(false);
        };
        let ask = || ((question.clone(), version), document.universe().ask_for_cells(&question.areas));
        let (dated, ticket) = self.asked.take().unwrap_or_else(ask);
        // A board that is busy catches up by itself.
        let is_idle = document.next_work().is_none_or(|due| due > Instant::now()) && document.universe().catch_up()?;
        match ticket.get() {
            Some(cells) => self.answered = Some((dated, cells)),
            // If an idle board has not answered the ticket, the ticket was for an earlier board.
            None => self.asked = (!is_idle).then_some((dated, ticket)),
        }
        Ok(self.asked.is_none())
    }
}
