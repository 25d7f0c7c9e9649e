//! Carries the cells of a universe over to a new one, a band at a time and without waiting.

use std::sync::Arc;

use super::universe::{Parts, Universe};
use super::view::UniverseView;
use crate::engines::{Engine, Paint, Ticket};
use crate::error::Result;
use crate::formats::Header;
use crate::life::{Cells, Rect, Rule};

/// The old universe must not change until a migration has ended, and is whole if it fails.
pub struct Migration {
    pub new: Universe,
    /// The bands that are left, once they are known, with the last first.
    bands: Option<Vec<Rect>>,
    reading: Option<Ticket<Cells>>,
    /// These take the place of bands if the old universe is a tree.
    parts: Option<Parts>,
}

impl Migration {
    pub fn new(old: &UniverseView, engine: &Engine, rule: Rule) -> Result<Self> {
        let mut new = Universe::empty(engine, Header { rule, ..old.header() }, old.grid(), old.max_memory())?;
        let mut parts = None;
        if let Some(mut tree) = old.tree(u64::MAX) {
            if old.rule().states() > rule.states() {
                tree = Arc::new(tree.converted(|state| old.rule().state_under(rule, state)));
            }
            parts = Some(new.prepare(vec![Paint::Tree(tree)])?);
        }
        Ok(Self { new, bands: None, reading: None, parts })
    }

    /// Works for a moment, and says whether every cell has arrived.
    pub fn work(&mut self, old: &UniverseView) -> Result<bool> {
        if !old.catch_up()? | !self.new.catch_up()? {
            return Ok(false);
        }
        if let Some(parts) = &mut self.parts {
            return parts.next().map_or(Ok(true), |part| self.new.paint(&part).map(|()| false));
        }
        let Some(bands) = &mut self.bands else {
            if let Some(survey) = old.ask_for_survey()?.get() {
                self.new.reserve(Box::new(survey.regions.iter().map(|region| region.area)))?;
                self.bands = Some(survey.bands().into_iter().rev().collect());
            }
            return Ok(false);
        };
        if let Some(mut cells) = self.reading.take().and_then(|ticket| ticket.get()) {
            let from = old.rule();
            let to = self.new.rule();
            if from.states() > to.states() {
                cells = Arc::new(cells.converted(|state| from.state_under(to, state)));
            }
            self.new.paint(&Paint::Add(cells))?;
        }
        self.reading = bands.pop().map(|band| old.ask_for_cells(&[band]));
        Ok(self.reading.is_none())
    }
}
