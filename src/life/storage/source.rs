//! Cells as a stream, so that nobody has to hold a huge board.

use std::sync::Arc;

use super::cells::Cells;
use super::quadtree::{Quadtree, TreeBands};
use super::region::Areas;
use crate::error::Result;

pub trait CellSource {
    /// Works for a moment at getting the next band from the GPU, and says whether it can be taken.
    fn fetch_band(&mut self) -> Result<bool> {
        Ok(true)
    }

    /// The next band of cells, all of which lie below those of the last.
    fn next_band(&mut self) -> Result<Option<Cells>>;

    /// Rectangles that hold all the cells to come, to tell their cost by before they are expanded.
    fn outline(&self) -> Areas<'_>;

    /// All the cells at once, if they are a tree that is larger than a patch.
    fn tree(&self) -> Option<Arc<Quadtree>> {
        None
    }

    /// What a stream has found to warn of, once it has been read to its end.
    fn warning(&self) -> Option<String> {
        None
    }

    /// All the cells that are left, unless they take more than `most` bytes.
    fn collect_within(&mut self, most: u64) -> Result<Option<Cells>> {
        let mut all = Cells::default();
        while let Some(band) = self.next_band()? {
            all.add(&band);
            if all.bytes() > most {
                return Ok(None);
            }
        }
        Ok(Some(all))
    }
}

impl CellSource for Cells {
    fn next_band(&mut self) -> Result<Option<Cells>> {
        Ok(Some(std::mem::take(self)).filter(|band| !band.is_empty()))
    }

    fn outline(&self) -> Areas<'_> {
        Box::new(self.planes().iter().flat_map(|plane| plane.regions()).map(|region| region.area))
    }
}

impl CellSource for TreeBands {
    fn next_band(&mut self) -> Result<Option<Cells>> {
        self.expand_next()?.next_band()
    }

    fn outline(&self) -> Areas<'_> {
        self.whole().outline()
    }

    fn tree(&self) -> Option<Arc<Quadtree>> {
        self.whole().is_larger_than_a_patch().then(|| Arc::clone(self.whole()))
    }
}
