//! Reading a universe by waiting for its answers, which is for the command line and for the window's other threads.

use std::ops::Deref;
use std::sync::Arc;

use super::view::UniverseView;
use crate::engines::{SquareCount, Ticket};
use crate::error::{Error, Result};
use crate::formats::Format;
use crate::life::{Cells, Rect, Region, Summary, Survey};

/// A tree is not gone through cell by cell if it has more patches than this.
const MOST_READ: u64 = 1 << 21;

/// Is told how much of a long job is done, from 0 to 1. It stops the job by returning an error.
pub type Watch<'a> = &'a mut dyn FnMut(f64) -> Result<()>;

/// A universe that can be read, and not changed.
pub struct Reader(pub(super) UniverseView);

impl Deref for Reader {
    type Target = UniverseView;

    fn deref(&self) -> &UniverseView {
        &self.0
    }
}

impl Reader {
    /// Shares a universe with another thread. Its owner holds it still for as long as it [`UniverseView::is_shared`].
    pub fn of(universe: &UniverseView) -> Self {
        Self(universe.duplicate())
    }

    /// Lets the world work until nothing is queued.
    pub fn settle(&self) -> Result<()> {
        while !self.catch_up()? {}
        Ok(())
    }

    /// It gives the lock up between slices, so that the window can go on drawing.
    pub fn wait_for<T>(&self, ticket: &Ticket<T>) -> Result<Arc<T>> {
        loop {
            if let Some(answer) = ticket.get() {
                return Ok(answer);
            }
            self.catch_up()?;
        }
    }

    pub fn survey(&self) -> Result<Arc<Survey>> {
        self.wait_for(&self.ask_for_survey()?)
    }

    pub fn summary(&self) -> Result<Summary> {
        Ok(self.survey()?.summary)
    }

    /// A tree's cells may be far more than would fit in any memory.
    fn admit_reading(&self, area: Rect) -> Result<()> {
        if self.kind().keeps_tree() && self.patches_in(&*self.survey()?, area, MOST_READ) > MOST_READ {
            return Err(Error::TooLarge("the pattern has too many cells to go through one by one".to_owned()));
        }
        Ok(())
    }

    /// A survey whose regions are small on any engine.
    pub fn fine_survey(&self) -> Result<Arc<Survey>> {
        const LEVEL: u8 = 9;
        self.admit_reading(Rect::PLANE)?;
        let survey = self.survey()?;
        let Some(bounds) = survey.summary.bounds.filter(|_| self.kind().keeps_tree()) else { return Ok(survey) };
        let mut regions = Vec::new();
        self.count_squares(LEVEL, bounds, &mut |SquareCount { area, population, .. }| {
            regions.extend(area.intersection(bounds).map(|area| Region { area, population }));
        })?;
        Ok(Survey::new(regions).into())
    }

    pub fn read(&self, area: Rect) -> Result<Cells> {
        self.admit_reading(area)?;
        let cells = self.wait_for(&self.ask_for_cells(&[area]))?;
        Ok(Arc::unwrap_or_clone(cells))
    }

    /// Refuses a format that cannot hold it.
    pub fn admit(&self, format: Format) -> Result<()> {
        if format != Format::Macrocell
            && let Some(tree) = self.tree(u64::MAX)
        {
            tree.check_expandable().map_err(|error| Error::TooLarge(format!("{error}; only .mc can hold it")))?;
        }
        format.admit(&self.header(), self.summary()?)
    }
}
