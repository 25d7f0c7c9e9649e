//! The cells of a universe from the top down, as a file writer takes them.

use std::sync::Arc;

use super::reader::Reader;
use crate::engines::Ticket;
use crate::error::Result;
use crate::formats::Snapshot;
use crate::life::{Areas, CellSource, Cells, Quadtree, Rect, TreeBands};
use crate::platform::Watch;

struct Bands<'a> {
    universe: &'a Reader,
    /// A universe that has a tree is read from that, in place of the areas.
    tree: Option<TreeBands>,
    areas: Vec<Rect>,
    /// The number of areas that have been asked for, and the ticket for the last one's cells until they are taken.
    asked: usize,
    reading: Option<Ticket<Cells>>,
    watch: Watch<'a>,
}

/// Hands the present state of a universe to a file writer.
pub async fn save_with(
    universe: &Reader,
    write: impl AsyncFnOnce(Snapshot<'_>) -> Result<()>,
    watch: Watch<'_>,
) -> Result<()> {
    let survey = universe.survey().await?;
    let tree = universe.tree(u64::MAX).map(|tree| tree.bands());
    let mut cells = Bands { universe, tree, areas: survey.bands(), asked: 0, reading: None, watch };
    write(Snapshot { header: &universe.header(), summary: survey.summary, cells: &mut cells }).await
}

impl CellSource for Bands<'_> {
    fn fetch_band(&mut self) -> Result<bool> {
        self.watch.tell(self.asked as f64 / self.areas.len().max(1) as f64)?;
        if let (None, None, Some(&area)) = (&self.tree, &self.reading, self.areas.get(self.asked)) {
            self.reading = Some(self.universe.ask_for_cells(&[area]));
            self.asked += 1;
        }
        self.universe.catch_up()?;
        Ok(self.reading.as_ref().is_none_or(|ticket| ticket.get().is_some()))
    }

    fn next_band(&mut self) -> Result<Option<Cells>> {
        if let Some(tree) = &mut self.tree {
            return tree.next_band();
        }
        Ok(self.reading.take().and_then(|ticket| ticket.get()).map(Arc::unwrap_or_clone))
    }

    fn outline(&self) -> Areas<'_> {
        Box::new(self.areas[self.asked..].iter().copied())
    }

    fn tree(&self) -> Option<Arc<Quadtree>> {
        self.tree.as_ref()?.tree()
    }
}
