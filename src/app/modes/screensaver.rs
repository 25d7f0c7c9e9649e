//! Watches for a board to go quiet, so that it can be filled with a new soup.

use crate::analysis::Lull;
use crate::app::source::lively_soup;
use crate::document::{Command, Document};
use crate::engines::Surveys;
use crate::error::Result;
use crate::life::{Rect, Size};

#[derive(Default)]
pub struct Screensaver {
    lull: Lull,
    awaited: Surveys,
}

impl Screensaver {
    /// Gives the generation at which the population is next counted. The board must not run past it.
    pub fn next_sample(document: &Document) -> u64 {
        Lull::next_sample(document.generation())
    }

    /// Counts the board if it is at `sample`, and refills it once it is quiet. An open plane is refilled within `view`.
    pub fn reseed_if_quiet(&mut self, document: &mut Document, sample: u64, view: Rect) -> Result<()> {
        if document.generation() == sample {
            self.awaited.push(sample, document.ask_for_survey()?);
        }
        let mut arrived = std::iter::from_fn(|| self.awaited.take_next());
        if !arrived.any(|(generation, survey)| self.lull.observe(generation, survey.summary.population).is_some()) {
            return Ok(());
        }
        *self = Self::default();
        let board = document.universe().grid().size().map_or(view, Size::centred);
        document.apply(Command::Reseed(board, lively_soup(document.universe().rule())))
    }
}
