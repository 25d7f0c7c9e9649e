//! Where the live cells are, without the cells themselves.

use super::region::{Region, Summary};
use crate::life::geometry::Rect;

/// A survey is a list of regions that do not overlap, and that hold every live cell between them.
#[derive(Debug, Default)]
pub struct Survey {
    pub regions: Vec<Region>,
    pub summary: Summary,
}

impl Survey {
    pub fn new(regions: Vec<Region>) -> Self {
        Self { summary: Summary::of(regions.iter().copied()), regions }
    }

    /// The most patches that the live cells in `area` can take.
    pub fn patches_in(&self, area: Rect) -> u64 {
        let under = |part: Rect| part.intersection(area).map(|part| super::bit_plane::patch_range(part).size().cells());
        let by_region = self.regions.iter().filter_map(|region| Some(under(region.area)?.min(region.population)));
        by_region.fold(0, u64::saturating_add).min(self.summary.bounds.and_then(under).unwrap_or(0))
    }

    /// Rectangles that share no row, from the top down, each with a few megabytes of the cells.
    pub fn bands(&self) -> Vec<Rect> {
        const BAND_CELLS: u64 = 1 << 25;
        const LEAST_CELLS: u64 = 1 << 14;
        let mut areas: Vec<Rect> = self.regions.iter().map(|region| region.area).collect();
        areas.sort_unstable_by_key(|area| area.y);
        let mut bands: Vec<Rect> = Vec::new();
        let mut cells: u64 = 0;
        for area in areas {
            match bands.last_mut() {
                Some(band) if cells < BAND_CELLS || area.y < band.bottom() => *band = band.union(area),
                _ => {
                    bands.push(area);
                    cells = 0;
                }
            }
            cells = cells.saturating_add(area.size().cells().max(LEAST_CELLS));
        }
        bands
    }
}
