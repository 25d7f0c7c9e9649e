//! The cells of a universe from the top down, as a file writer takes them.

use std::sync::Arc;

use super::reader::{Reader, Watch};
use crate::error::Result;
use crate::formats::Snapshot;
use crate::life::{Areas, CellSource, Cells, Quadtree, Rect, Survey, TreeBands};

pub struct Bands<'a, 'b> {
    universe: &'a Reader,
    /// Read in place of the areas, if there is one.
    tree: Option<TreeBands>,
    areas: Vec<Rect>,
    read: usize,
    watch: Watch<'b>,
}

/// Hands the present state of a universe to a file writer.
pub fn save_with(universe: &Reader, write: impl FnOnce(Snapshot<'_>) -> Result<()>, watch: Watch<'_>) -> Result<()> {
    let survey = universe.survey()?;
    let mut cells = Bands::new(universe, &survey, watch);
    write(Snapshot { header: &universe.header(), summary: survey.summary, cells: &mut cells })
}

impl<'a, 'b> Bands<'a, 'b> {
    pub fn new(universe: &'a Reader, survey: &Survey, watch: Watch<'b>) -> Self {
        Self { universe, tree: universe.tree(u64::MAX).map(|tree| tree.bands()), areas: survey.bands(), read: 0, watch }
    }
}

impl CellSource for Bands<'_, '_> {
    fn next_band(&mut self) -> Result<Option<Cells>> {
        if let Some(tree) = &mut self.tree {
            return (self.watch)(0.0).and_then(|()| tree.next_band());
        }
        let Some(&area) = self.areas.get(self.read) else { return Ok(None) };
        (self.watch)(self.read as f64 / self.areas.len() as f64)?;
        self.read += 1;
        self.universe.read(area).map(Some)
    }

    fn outline(&self) -> Areas<'_> {
        Box::new(self.areas[self.read..].iter().copied())
    }

    fn tree(&self) -> Option<Arc<Quadtree>> {
        self.tree.as_ref()?.tree()
    }
}
