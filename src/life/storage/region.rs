//! Rectangles around live cells, and their sums.

use crate::life::geometry::Rect;

/// A rectangle around some of the live cells, and how many they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    pub area: Rect,
    pub population: u64,
}

/// How many cells are alive, and the smallest rectangle around them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    pub population: u64,
    pub bounds: Option<Rect>,
}

impl Summary {
    pub fn of(regions: impl IntoIterator<Item = Region>) -> Self {
        regions.into_iter().fold(Self::default(), |sum, region| Self {
            population: sum.population + region.population,
            bounds: region.area.joined(sum.bounds),
        })
    }

    /// Whether the cells are many and close, so that a bit for each is quicker and smaller than RLE.
    pub fn is_dense(self) -> bool {
        self.population > 1 << 24 && self.bounds.is_some_and(|area| area.size().cells() / 64 < self.population)
    }
}

pub type Areas<'a> = Box<dyn Iterator<Item = Rect> + 'a>;
