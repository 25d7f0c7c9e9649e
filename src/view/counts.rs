//! Counts of cells in bins about as large as pixels, from which a distant board is drawn.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::device::Gpu;
use crate::engines::{Bins, CellBuffer, Counted, Level};
use crate::error::Result;
use crate::life::{Point, Rect, Survey};

/// The most that a bin counts, which is every cell of the largest that the GPU counts. Fuller bins are scaled down to it.
const FULLEST: f32 = (1 << (2 * Level::COARSEST_COUNTED.0)) as f32;

/// The size of the bins for a picture with this many cells across a pixel: the one nearest to a pixel's.
pub fn level_for(cells: f64) -> Level {
    Level::spanning(cells * std::f64::consts::FRAC_1_SQRT_2, Level::FINEST_COUNTED)
}

#[derive(Clone)]
pub struct BinGrid {
    /// A count for each bin, row by row.
    pub buffer: wgpu::Buffer,
    pub bins: [i32; 2],
    /// The top-left cell of the first bin.
    pub corner: Point,
    pub side: f32,
    /// The share of a bin's cells that a count of 1 stands for, or 0 if the buffer has states in place of counts.
    pub unit: f32,
}

impl BinGrid {
    fn new(buffer: wgpu::Buffer, level: Level, grid: Rect, origin: Point, unit: f32) -> Self {
        let bins = [grid.width as i32, grid.height as i32];
        let corner = level.cells_of(grid, origin).corner();
        Self { buffer, bins, corner, side: level.side() as f32, unit }
    }

    /// Makes bins from the number of live cells in each.
    pub fn of_populations(gpu: &Gpu, populations: &[f32], level: Level, grid: Rect, origin: Point) -> Result<Self> {
        let cells_a_count = populations.iter().copied().fold(FULLEST, f32::max) / FULLEST;
        let counts: Vec<u32> = populations.iter().map(|cells| (cells / cells_a_count).ceil() as u32).collect();
        let unit = (cells_a_count / (level.side() as f32).powi(2)).max(f32::MIN_POSITIVE);
        Ok(Self::new(gpu.storage_with("zoomed-out picture", &counts)?, level, grid, origin, unit))
    }

    /// Makes bins in the same places, which hold the state that most of each one's cells are in.
    pub fn with_states(&self, gpu: &Gpu, states: &[u32]) -> Result<Self> {
        Ok(Self { buffer: gpu.storage_with("zoomed-out picture", states)?, unit: 0.0, ..*self })
    }
}

pub struct Counts {
    counted: Counted,
    /// Bins are kept for each level, so that zooming back counts only what has changed.
    kept: BTreeMap<Level, Option<Bins>>,
    /// The last bins that were made from a survey.
    surveyed: Option<(Arc<Survey>, Level, Rect, BinGrid)>,
}

impl Counts {
    pub fn new(counted: Counted) -> Self {
        Self { counted, kept: BTreeMap::new(), surveyed: None }
    }

    /// Asks for bins over an area, which are right once the board has caught up. Gives none if it must do that first.
    pub fn request(&mut self, board: &mut dyn CellBuffer, area: Rect, level: Level) -> Result<Option<BinGrid>> {
        let origin = board.layout().origin;
        let seen = level.bins_over(area, origin).grown(2);
        let occupied = level.bins_over(board.extent().unwrap_or(Rect::new(0, 0, 1, 1)), origin).grown(1);
        let within = |bins: Rect| bins.intersection(occupied).unwrap_or(Rect { width: 1, height: 1, ..occupied });
        if level <= Level::COARSEST_COUNTED {
            let kept = self.kept.entry(level).or_default();
            let roomy = seen.grown(seen.width.min(seen.height) / 2);
            let bins = board.count_bins(kept, self.counted, level, within(seen), within(roomy))?;
            let unit = if self.counted == Counted::States { 0.0 } else { 1.0 / level.side().pow(2) as f32 };
            return Ok(Some(BinGrid::new(bins.buffer.clone(), level, bins.grid, origin, unit)));
        }
        board
            .survey_of(self.counted)?
            .get()
            .map(|survey| self.surveyed_bins(board, survey, level, within(seen)))
            .transpose()
    }

    fn surveyed_bins(
        &mut self,
        board: &dyn CellBuffer,
        survey: Arc<Survey>,
        level: Level,
        grid: Rect,
    ) -> Result<BinGrid> {
        if let Some((known, known_level, known_grid, bins)) = &self.surveyed
            && Arc::ptr_eq(known, &survey)
            && (*known_level, *known_grid) == (level, grid)
        {
            return Ok(bins.clone());
        }
        let origin = board.layout().origin;
        let bins = BinGrid::of_populations(board.gpu(), &spread(&survey, level, grid, origin), level, grid, origin)?;
        Ok(self.surveyed.insert((survey, level, grid, bins)).3.clone())
    }
}

/// The live cells of each bin, with each region's cells spread evenly over it.
fn spread(survey: &Survey, level: Level, grid: Rect, origin: Point) -> Vec<f32> {
    let mut populations: Vec<f32> = vec![0.0; grid.size().cells() as usize];
    for region in &survey.regions {
        let density = region.population as f32 / region.area.size().cells() as f32;
        for bin in level.bins_over(region.area, origin).intersection(grid).into_iter().flat_map(Rect::points) {
            let part: Rect =
                level.cells_of(Rect::spanning(bin, bin), origin).intersection(region.area).unwrap_or_default();
            populations[index_of(bin, grid)] += density * part.size().cells() as f32;
        }
    }
    populations
}

pub fn index_of(bin: Point, grid: Rect) -> usize {
    ((bin.y - grid.y) * grid.width + bin.x - grid.x) as usize
}
