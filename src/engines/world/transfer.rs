//! Copies the cells of one world to another, a band at a time and without waiting.

use std::sync::Arc;

use super::interface::World;
use super::paint::Paint;
use super::ticket::Ticket;
use crate::error::Result;
use crate::life::{Cells, PATCH_SIDE, Rect, Rule};

/// The old world must not change until a transfer has ended, and the new one must start empty.
pub struct Transfer {
    /// The rules of the old world and of the new.
    rules: Box<[Rule; 2]>,
    /// The bands that are left, once they are known, with the last first.
    bands: Option<Vec<Rect>>,
    reading: Option<Ticket<Cells>>,
}

impl Transfer {
    pub fn between(old: &Rule, new: &Rule) -> Self {
        Self { rules: Box::new([old.clone(), new.clone()]), bands: None, reading: None }
    }

    /// Works for a moment, and says whether every cell has arrived.
    pub fn work(&mut self, old: &mut dyn World, new: &mut dyn World) -> Result<bool> {
        if !old.catch_up()? | !new.catch_up()? {
            return Ok(false);
        }
        let Some(bands) = &mut self.bands else {
            if let Some(survey) = old.fine_survey(PATCH_SIDE.ilog2() as u8)?.get()
                && new.make_room(Box::new(survey.regions.iter().map(|region| region.area)), &[])?
            {
                self.bands = Some(survey.bands().into_iter().rev().collect());
            }
            return Ok(false);
        };
        if let Some(mut cells) = self.reading.take().and_then(|ticket| ticket.get()) {
            let [from, to] = &*self.rules;
            if from.states() > to.states() {
                cells = Arc::new(cells.converted(|state| from.state_under(to, state)));
            }
            new.paint(&Paint::Add(cells))?;
        }
        self.reading = bands.pop().map(|band| old.read(&[band]));
        Ok(self.reading.is_none())
    }
}
