//! Watches for a board to settle, so that it can be filled with a new soup.

use crate::analysis::Settling;
use crate::app::source::lively_soup;
use crate::document::{Command, Document};
use crate::engines::Surveys;
use crate::error::Result;
use crate::life::{Rect, Size};

#[derive(Default)]
pub struct Screensaver {
    settling: Settling,
    awaited: Surveys,
}

impl Screensaver {
    /// The generation that the board must not run past before it is next looked at.
    pub fn next_sample(&self, document: &Document) -> u64 {
        self.settling.next_sample(document.generation())
    }

    /// Has the board counted if it is at `sample`. Once it has settled it is filled afresh: an open one, in `view`.
    pub fn reseed_if_settled(&mut self, document: &mut Document, sample: u64, view: Rect) -> Result<()> {
        if document.generation() == sample {
            self.awaited.push(sample, document.ask_for_survey()?);
        }
        let mut arrived = std::iter::from_fn(|| self.awaited.take_next());
        if !arrived.any(|(generation, survey)| self.settling.observe(generation, survey.summary.population).is_some()) {
            return Ok(());
        }
        *self = Self::default();
        let board = document.universe().grid().size().map_or(view, Size::centred);
        document.apply(Command::Reseed(board, lively_soup(document.universe().rule())))
    }
}
