//! Watches for a board to settle, so that it can be filled with a new soup.

use crate::analysis::Settling;
use crate::document::Document;
use crate::error::Result;
use crate::world::Surveys;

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

    /// Has the board counted if it is at `sample`, and says whether it has been seen to settle.
    pub fn has_settled(&mut self, document: &mut Document, sample: u64) -> Result<bool> {
        if document.generation() == sample {
            self.awaited.push(sample, document.ask_for_survey()?);
        }
        let mut arrived = std::iter::from_fn(|| self.awaited.take_next());
        Ok(arrived.any(|(generation, survey)| self.settling.observe(generation, survey.summary.population).is_some()))
    }
}
