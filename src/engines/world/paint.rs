//! Changes to cells, in a form that can be kept and made again.

use std::sync::Arc;

use crate::life::{Areas, CellSource, Cells, Quadtree, Rect, Soup};

#[derive(Clone)]
pub enum Paint {
    Add(Arc<Cells>),
    Remove(Arc<Cells>),
    /// Replaces every cell of an area, and takes no more memory however large that is.
    Fill(Rect, Soup),
    /// Adds cells that may be far too many to list.
    Tree(Arc<Quadtree>),
}

impl Paint {
    /// The areas in which the paint may bring cells to life.
    pub fn outline(&self) -> Areas<'_> {
        match self {
            Self::Add(cells) => cells.outline(),
            Self::Tree(tree) => tree.outline(),
            Self::Fill(area, soup) if soup.threshold > 0 => Box::new(std::iter::once(*area)),
            _ => Box::new(std::iter::empty()),
        }
    }

    /// Cuts the paint lazily into parts that each take a few milliseconds. Room for the paint must have been made
    /// first.
    pub fn in_parts(self) -> Box<dyn Iterator<Item = Self> + Send + Sync> {
        let (kind, cells) = match self {
            Self::Add(cells) => (Self::Add as fn(Arc<Cells>) -> Self, cells),
            Self::Remove(cells) => (Self::Remove as _, cells),
            Self::Tree(tree) => {
                let mut bands = tree.bands();
                let next_part = move || Some(Self::Add(bands.next_band().ok()??.into()));
                return Box::new(std::iter::from_fn(next_part));
            }
            fill => return Box::new(std::iter::once(fill)),
        };
        Box::new(cells.bands().into_iter().map(move |band| kind(Arc::new(cells.cropped(band)))))
    }

    pub fn tree(&self) -> Option<&Quadtree> {
        if let Self::Tree(tree) = self { Some(tree) } else { None }
    }

    pub fn clear(area: Rect) -> Self {
        Self::Fill(area, Soup::new(0.0, 0))
    }

    /// Returns the paint that kills every cell that this one may bring to life, if there is such a paint.
    pub fn erasure(&self) -> Option<Self> {
        match self {
            Self::Add(cells) => Some(Self::Remove(Arc::clone(cells))),
            Self::Fill(area, soup) if soup.threshold > 0 => Some(Self::clear(*area)),
            _ => None,
        }
    }

    pub fn bytes(&self) -> u64 {
        size_of::<Self>() as u64
            + match self {
                Self::Add(cells) | Self::Remove(cells) => cells.bytes(),
                Self::Tree(tree) => tree.len() as u64 * Quadtree::NODE_BYTES,
                Self::Fill(_, soup) => soup.map.as_ref().map_or(0, |map| map.bytes()),
            }
    }
}
