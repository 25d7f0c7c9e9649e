//! Counts of cells in bins about as large as pixels, from which a distant board is drawn.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::camera::Camera;
use crate::device::Gpu;
use crate::engines::{Bins, CellBuffer, Counted, Level};
use crate::error::Result;
use crate::life::{Point, Rect, Survey};

/// What a full bin counts, where bins are too large to count single cells in.
const FULL: f32 = (1 << 24) as f32;
/// With up to so many bins lit, each is drawn boldly and so many bins wider all round.
const BOLD: [(usize, i64); 2] = [(256, 1), (4096, 0)];
const BOLD_SHARE: f32 = 0.2;

#[derive(Clone)]
pub struct BinGrid {
    /// A count for each bin, row by row.
    pub buffer: wgpu::Buffer,
    pub bins: [i32; 2],
    /// The cell at its top left.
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

    /// Makes bins from the share of each that is filled.
    pub fn of_shares(
        gpu: &Gpu,
        mut shares: Vec<f32>,
        level: Level,
        grid: Rect,
        origin: Point,
        is_bold: bool,
    ) -> Result<Self> {
        if is_bold {
            brighten(&mut shares);
        }
        // The GPU's own bins are never widened, and a board must keep its outline when it changes engine.
        if is_bold && level > Level::COARSEST_COUNTED {
            embolden(&mut shares, grid);
        }
        // The shader takes a few of anything to be something.
        let count = |share: f32| -> u32 { if share > 0.0 { (share * FULL) as u32 + 4 } else { 0 } };
        let counts: Vec<u32> = shares.into_iter().map(count).collect();
        Ok(Self::new(gpu.storage_with("zoomed-out picture", &counts)?, level, grid, origin, 1.0 / FULL))
    }

    /// The same bins, with the state that most of each one's cells are in.
    pub fn with_states(&self, gpu: &Gpu, states: &[u32]) -> Result<Self> {
        Ok(Self { buffer: gpu.storage_with("zoomed-out picture", states)?, unit: 0.0, ..*self })
    }
}

pub struct Counts {
    counted: Counted,
    /// Kept for each level, so that zooming back counts only what has changed.
    kept: BTreeMap<Level, Option<Bins>>,
    /// The last bins that were made from a survey.
    surveyed: Option<(Arc<Survey>, Level, Rect, BinGrid)>,
}

impl Counts {
    pub fn new(counted: Counted) -> Self {
        Self { counted, kept: BTreeMap::new(), surveyed: None }
    }

    /// Bins over what a camera sees. They are right once the board has caught up, and there are none
    /// if it must do that first.
    pub fn request(&mut self, board: &mut dyn CellBuffer, camera: &Camera, level: Level) -> Result<Option<BinGrid>> {
        let origin = board.layout().origin;
        let seen = level.bins_over(camera.visible(), origin).grown(2);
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
        let is_bold = self.counted == Counted::Live;
        let bins = BinGrid::of_shares(board.gpu(), spread(&survey, level, grid, origin), level, grid, origin, is_bold)?;
        Ok(self.surveyed.insert((survey, level, grid, bins)).3.clone())
    }
}

/// The share of each bin that is filled, with each region's cells spread evenly over it.
fn spread(survey: &Survey, level: Level, grid: Rect, origin: Point) -> Vec<f32> {
    let mut shares: Vec<f32> = vec![0.0; grid.size().cells() as usize];
    for region in &survey.regions {
        let density = region.population as f32 / region.area.size().cells() as f32;
        for bin in level.bins_over(region.area, origin).intersection(grid).into_iter().flat_map(Rect::points) {
            let part: Rect =
                level.cells_of(Rect::spanning(bin, bin), origin).intersection(region.area).unwrap_or_default();
            shares[index_of(bin, grid)] += density * part.size().cells() as f32 / (level.side() as f32).powi(2);
        }
    }
    shares
}

/// Scales a sparse pattern up until its fuller parts are bright, which keeps the contrast among them.
fn brighten(shares: &mut [f32]) {
    const BRIGHT_SHARE: f32 = 0.22;
    let mut lit: Vec<f32> = shares.iter().copied().filter(|&share| share > 0.0).collect();
    let rank = lit.len() * 9 / 10;
    if !lit.is_empty() {
        let gain = (BRIGHT_SHARE / *lit.select_nth_unstable_by(rank, f32::total_cmp).1).clamp(1.0, 1e20);
        for share in shares {
            *share = (*share * gain).min(1.0);
        }
    }
}

/// A glider far from all else would otherwise be one dim pixel.
fn embolden(shares: &mut [f32], grid: Rect) {
    let lit = grid.points().zip(&*shares).filter(|(_, share)| **share > 0.0).map(|(bin, _)| bin);
    let lit: Vec<Point> = lit.take(BOLD[1].0 + 1).collect();
    let Some(&(_, wider)) = BOLD.iter().find(|(most, _)| lit.len() <= *most) else { return };
    let dots = lit.into_iter().filter_map(|bin| Rect::spanning(bin, bin).grown(wider).intersection(grid));
    for index in dots.flat_map(Rect::points).map(|bin| index_of(bin, grid)) {
        shares[index] = shares[index].max(BOLD_SHARE);
    }
}

pub fn index_of(bin: Point, grid: Rect) -> usize {
    ((bin.y - grid.y) * grid.width + bin.x - grid.x) as usize
}
