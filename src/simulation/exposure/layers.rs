//! The exposure's times, in two grids of bins on the GPU: one over the whole board, and a finer one around the view.

use bytemuck::{Pod, Zeroable};

use crate::device::Gpu;
use crate::engines::{BinArea, ChangedBins, Level};
use crate::error::Result;
use crate::life::{Grid, Point, Quadtree, Rect};
use crate::shader::assemble;

/// A bin of 4 × 4 cells is just large enough for a glider.
const FINEST: Level = Level(2);
/// A layer takes at most 16 MiB, and its sides are short enough to be measured in `f32`.
const MOST_BINS: u64 = 1 << 22;
const MOST_ACROSS: i64 = 1 << 16;
/// The layer over the whole board has about a bin for each pixel of a usual window, since every look pays for all of it.
const MOST_IN_WHOLE: u64 = 3 << 19;
/// Bins of up to this side keep all their heat, however much they are magnified.
const SHARP_SIDE: f64 = 32.0;
/// An exposure outlasts a rewind of up to this many generations.
const SLIGHT_REWIND: u64 = 24;
/// The layer over an open board reaches at least this many cells beyond the pattern.
const LEAST_MARGIN: i64 = 256;

/// The part of the board that someone is looking at.
#[derive(Clone, Copy, Debug)]
pub struct Focus {
    pub area: Rect,
    pub cells_a_pixel: f64,
}

#[derive(Clone)]
pub struct Layer {
    pub area: BinArea,
    /// For each bin, row by row, the [`Ages::time_of`] its last change as an `f32`, or else that of the start.
    pub times: wgpu::Buffer,
}

impl Layer {
    /// How much of a bin's heat is left where it is magnified to squares of this many cells. A change in a vast bin
    /// says little about any small part of it, and would fill the whole picture with one colour.
    pub fn strength_at(&self, side: f64) -> f32 {
        (side.max(SHARP_SIDE) / self.area.level.side() as f64).min(1.0).sqrt() as f32
    }
}

/// All that a picture needs of an exposure.
#[derive(Clone)]
pub struct Ages {
    pub whole: Layer,
    pub detail: Option<Layer>,
    /// The generations at which the exposure began, and at which the cells were last compared.
    pub start: u64,
    pub latest: u64,
    /// Times count from this generation, which is kept recent so that an `f32` holds young ages exactly.
    pub epoch: u64,
}

impl Ages {
    /// Whether the board has gone back so far that these ages tell of its future.
    pub fn are_outdated_at(&self, generation: u64) -> bool {
        generation < self.start || generation.saturating_add(SLIGHT_REWIND) < self.latest
    }

    pub fn time_of(&self, generation: u64) -> f32 {
        (i128::from(generation) - i128::from(self.epoch)) as f32
    }

    /// The layers, with the one over the whole board first.
    pub fn layers(&self) -> impl Iterator<Item = &Layer> {
        std::iter::once(&self.whole).chain(&self.detail)
    }
}

/// The bins for the layer over the whole board. They stay as they are for as long as they hold the `live` cells.
pub fn whole_area(grid: Grid, live: Rect, old: Option<BinArea>) -> BinArea {
    let on_board = |area: Rect| grid.area_over(area).intersection(grid.area()).unwrap_or(Rect::new(0, 0, 1, 1));
    let roomy = on_board(live.grown(LEAST_MARGIN.max(live.width.max(live.height) / 4)));
    match old {
        Some(old) if old.cells.encloses(on_board(live)) => old,
        Some(old) => fitted(grid, roomy.union(old.cells), old.level, MOST_IN_WHOLE),
        None => fitted(grid, roomy, FINEST, MOST_IN_WHOLE),
    }
}

/// The bins for the layer around the view, if the `whole` layer is too coarse for it.
pub fn detail_area(grid: Grid, focus: Focus, whole: BinArea, old: Option<BinArea>) -> Option<BinArea> {
    let seen = focus.area.intersection(whole.cells)?;
    // The layer is moved before the view reaches its edge, since that can be done only at a look.
    let margin = seen.width.max(seen.height) / 12 + 16;
    let [needed, roomy] = [margin, 3 * margin].map(|cells| seen.grown(cells).intersection(whole.cells).unwrap_or(seen));
    let new = fitted(grid, roomy, Level::spanning(focus.cells_a_pixel, FINEST), MOST_BINS);
    let kept = old.filter(|old| old.level == new.level && old.cells.encloses(needed));
    (new.level < whole.level).then_some(kept.unwrap_or(new))
}

/// The finest bins, from `finest` up, that cover `area` and are not too many.
fn fitted(grid: Grid, area: Rect, finest: Level, most_bins: u64) -> BinArea {
    // Bins line up with the pages of a bounded board, and with HashLife's nodes on the open plane.
    let [board, centre] = [grid.area().corner(), Quadtree::CENTRE];
    let origin = Point::new(grid.width.map_or(centre.x, |_| board.x), grid.height.map_or(centre.y, |_| board.y));
    let mut level = finest;
    loop {
        let bins = BinArea { level, cells: level.cells_of(level.bins_over(area, origin), origin) };
        if bins.count() <= most_bins && bins.across().max(bins.down()) <= MOST_ACROSS {
            return bins;
        }
        level.0 += 1;
    }
}

/// What `shaders/exposure/regrid.wgsl` is told.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Regrid {
    /// For each old layer, the new one's corner and the side of its bins, measured in the old one's bins, and then
    /// how much of the old heat is kept.
    pub maps: [[f32; 4]; 2],
    /// The bins across and down each old layer, and the new one.
    pub sizes: [[i32; 4]; 2],
    pub bins: [i32; 2],
    /// The old times of the latest look, and of the start.
    pub now: f32,
    pub start: f32,
    /// The first number is the old time of the new epoch.
    pub shift: [f32; 4],
}

/// The kernels that make layers and write in them.
pub struct LayerKernels {
    pub gpu: Gpu,
    regrid: wgpu::ComputePipeline,
    stamp: wgpu::ComputePipeline,
}

impl LayerKernels {
    pub fn new(gpu: &Gpu) -> Self {
        let compile = |entry: &str, file: &str| gpu.compute_pipeline(entry, &assemble(file, &[], &[]), None);
        Self { gpu: gpu.clone(), regrid: compile("fill", "exposure/regrid"), stamp: compile("stamp", "exposure/stamp") }
    }

    /// Makes a layer whose times are all 0.
    pub fn blank(&self, area: BinArea) -> Result<Layer> {
        Ok(Layer { area, times: self.gpu.storage("long exposure", 4 * area.count())? })
    }

    /// Makes a layer from what is known already, with its times counted from `epoch`.
    pub fn regrid(&self, ages: &Ages, area: BinArea, is_detail: bool, epoch: u64) -> Result<Layer> {
        let layer = self.blank(area)?;
        let sources = [ages.detail.as_ref().filter(|_| is_detail).unwrap_or(&ages.whole), &ages.whole];
        let map = |old: &Layer| -> [f32; 4] {
            let corner = area.cells.corner() - old.area.cells.corner();
            let in_bins = |cells: i64| (cells as f64 / old.area.level.side() as f64) as f32;
            let side = area.level.side();
            [in_bins(corner.x), in_bins(corner.y), in_bins(side), old.strength_at(side as f64)]
        };
        let regrid = Regrid {
            maps: sources.map(map),
            sizes: sources.map(|old| [old.area.across() as i32, old.area.down() as i32, 0, 0]),
            bins: [area.across() as i32, area.down() as i32],
            now: ages.time_of(ages.latest),
            start: ages.time_of(ages.start),
            shift: [ages.time_of(epoch); 4],
        };
        let buffers =
            [&self.gpu.uniform("long exposure", &regrid)?, &sources[0].times, &sources[1].times, &layer.times];
        self.run(&self.regrid, &buffers, regrid.bins.map(|bins| (bins as u32).div_ceil(8)))?;
        Ok(layer)
    }

    /// Writes `time` in the bins that an engine on the CPU has found changed.
    pub fn stamp(&self, layer: &Layer, changed: &ChangedBins, time: f32) -> Result<()> {
        if changed.indices.is_empty() {
            return Ok(());
        }
        let list = self.gpu.storage_with("long exposure", &[&[time.to_bits()], &changed.indices[..]].concat())?;
        self.run(&self.stamp, &[&list, &layer.times], [changed.indices.len().div_ceil(128) as u32, 1])
    }

    fn run(&self, kernel: &wgpu::ComputePipeline, buffers: &[&wgpu::Buffer], [across, down]: [u32; 2]) -> Result<()> {
        let resources: Vec<wgpu::BindingResource<'_>> =
            buffers.iter().map(|buffer| buffer.as_entire_binding()).collect();
        let mut encoder = self.gpu.encoder();
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(kernel);
        pass.set_bind_group(0, &self.gpu.bind(&kernel.get_bind_group_layout(0), &resources), &[]);
        pass.dispatch_workgroups(across, down, 1);
        drop(pass);
        self.gpu.submit(encoder)
    }
}
