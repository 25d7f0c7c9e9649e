//! Names the object under the pointer, on a board that stands still.

use std::sync::Arc;

use super::probe::{Probe, Question};
use crate::analysis::Species;
use crate::census::{Chart, Finder};
use crate::document::Document;
use crate::error::Result;
use crate::life::{Point, Rect, Rule, patches_over};

struct Object {
    species: Arc<Species>,
    cells: Vec<Point>,
}

#[derive(Default)]
pub struct HoverIdentifier {
    pub probe: Probe,
    /// The chart covers the patch under the pointer.
    chart: Option<Chart>,
    finder: Option<Finder>,
    /// Holds the objects in the patch under the pointer, and the version of the document that they were found in.
    found: (Vec<Object>, (u64, u64)),
}

impl HoverIdentifier {
    pub fn look_at(&mut self, cell: Option<Point>, document: &Document) -> Option<&Species> {
        let grid = document.universe().grid();
        let patch = cell.and_then(|at| patches_over(Rect::spanning(at, at)).next());
        let core = patch.and_then(|patch| patch.intersection(grid.area()));
        let (Some(core), Rule::Binary(rule), false) = (core, document.universe().rule(), document.is_running()) else {
            self.probe.question = None;
            self.chart = None;
            return None;
        };
        if self.chart.as_ref().is_none_or(|chart| chart.core != core) || self.found.1.1 != document.version().1 {
            self.probe.question = Some(Question::new(core, self.chart.insert(Chart::new(core, grid, *rule)).sources()));
        }
        let is_under = |object: &&Object| object.cells.iter().any(|&at| Some(at) == cell);
        self.found.0.iter().find(is_under).filter(|_| self.found.1 == document.version()).map(|object| &*object.species)
    }

    /// Looks for the objects under the pointer, and says whether there is news. `version` is the one on show.
    pub fn work(&mut self, document: &Document, version: (u64, u64)) -> Result<bool> {
        if !self.probe.work(document, version)? || self.probe.is_due(version) {
            return Ok(false);
        }
        let (Some(chart), Some((_, cells)), Rule::Binary(rule)) =
            (&self.chart, self.probe.answer(), document.universe().rule())
        else {
            return Ok(false);
        };
        self.finder.take_if(|finder| !finder.suits(*rule, version.0));
        self.found = (Vec::new(), version);
        let finder = self.finder.get_or_insert_with(|| Finder::new(*rule, version.0));
        finder.find(chart, &cells.live(), |member, corner| {
            let cells = member.phases[0].iter().map(|&at| at + corner).collect();
            self.found.0.push(Object { species: Arc::clone(&member.species), cells });
        });
        Ok(true)
    }
}
