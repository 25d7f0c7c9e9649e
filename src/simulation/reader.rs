//! Reading a universe in jobs that wait for its answers.

use std::ops::Deref;
use std::sync::Arc;

use super::view::UniverseView;
use crate::engines::Ticket;
use crate::error::{Error, Result};
use crate::formats::Format;
use crate::life::{Cells, Rect, Summary, Survey};
use crate::platform::until;

/// A universe that can be read, and not changed.
pub struct Reader(pub(super) UniverseView);

impl Deref for Reader {
    type Target = UniverseView;

    fn deref(&self) -> &UniverseView {
        &self.0
    }
}

impl Reader {
    /// Shares a universe with another thread. The owner must not change it while [`UniverseView::is_shared`] holds.
    pub fn of(universe: &UniverseView) -> Self {
        Self(universe.duplicate())
    }

    /// Lets the world work until nothing is queued.
    pub async fn flush(&self) -> Result<()> {
        until(|| self.catch_up()).await
    }

    /// Waits until the engine has really done all that was asked of it, as a timing must.
    pub async fn finish(&self) -> Result<()> {
        self.flush().await?;
        let Some(gpu) = self.cell_buffer().map(|buffer| buffer.gpu().clone()) else { return Ok(()) };
        gpu.finish().await
    }

    /// Waits for an answer. The lock is given up between slices, so that the window can go on drawing.
    pub async fn wait_for<T>(&self, ticket: &Ticket<T>) -> Result<Arc<T>> {
        ticket.wait(|| self.catch_up()).await
    }

    pub async fn survey(&self) -> Result<Arc<Survey>> {
        self.wait_for(&self.ask_for_survey()?).await
    }

    pub async fn summary(&self) -> Result<Summary> {
        Ok(self.survey().await?.summary)
    }

    /// Returns a survey whose regions are small on any engine.
    pub async fn fine_survey(&self) -> Result<Arc<Survey>> {
        const LEVEL: u8 = 9;
        let ticket = self.world.lock().fine_survey(LEVEL)?;
        self.wait_for(&ticket).await
    }

    pub async fn read(&self, area: Rect) -> Result<Cells> {
        self.world.lock().admit_reading(area)?;
        let cells = self.wait_for(&self.ask_for_cells(&[area])).await?;
        Ok(Arc::unwrap_or_clone(cells))
    }

    /// Refuses a format that cannot hold the board.
    pub async fn admit(&self, format: Format) -> Result<()> {
        if format != Format::Macrocell
            && let Some(tree) = self.tree(u64::MAX)
        {
            tree.check_expandable().map_err(|error| Error::TooLarge(format!("{error}; only .mc can hold it")))?;
        }
        format.admit(&self.header(), self.summary().await?)
    }
}
