//! The population and bounding box, counted on the GPU by `shaders/census.wgsl`.

use super::job::Job;
use super::layout::divide_up;
use super::packing::BLOCK_CELLS;
use super::queue::{Dispatch, MEMORY_COST, Pass};
use super::{Band, Board, Engine, Kernel, Layout};
use crate::error::Result;
use crate::life::{Census, Point, Rect};
use bytemuck::{Pod, Zeroable};
use std::collections::VecDeque;

pub const TALLIES_A_SUM: i32 = 32;
pub const TALLY_BYTES: u64 = 16;

/// `Totals` in the shader. The box is inclusive, and counted from the board's top-left cell.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct Totals {
    pub population_low: u32,
    pub population_high: u32,
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

pub struct Tallies {
    totals: wgpu::Buffer,
    group: wgpu::BindGroup,
    /// The tallies include every change up to this stamp.
    stamp: u32,
    /// The board's revision that was last counted, and the answer once it has been read back.
    revision: u64,
    pub census: Option<Census>,
}

impl Tallies {
    pub fn new(engine: &Engine, layout: &Layout) -> Result<Self> {
        let tallies: wgpu::Buffer =
            engine.gpu.storage("census", (layout.tiles_down * layout.blocks) as u64 * TALLY_BYTES)?;
        let totals: wgpu::Buffer = engine.gpu.storage("census", size_of::<Totals>() as u64)?;
        let group: wgpu::BindGroup =
            engine.gpu.bind(&engine.groups.counts, &[tallies.as_entire_binding(), totals.as_entire_binding()]);
        Ok(Self { totals, group, stamp: 0, revision: 0, census: Some(Census::default()) })
    }
}

impl Board {
    /// Queues a count, if one is needed, for [`Self::catch_up`] to submit.
    pub fn request_census(&mut self) {
        if self.tallies.revision == self.revision {
            return;
        }
        let (blocks, tile_rows): (i32, i32) = (self.layout.blocks, self.layout.tile_rows);
        let job: Job = Job { stamp: self.tallies.stamp, ..self.job() };
        let pass = |kernel: Kernel, blocks_an_item: i32| -> Pass<'_> {
            let cost_an_item: u64 = blocks_an_item as u64 * BLOCK_CELLS as u64 * MEMORY_COST;
            Pass { kernel, job, counts: Some(&self.tallies.group), cost_an_item }
        };
        let tally: VecDeque<Dispatch> =
            self.cut(&pass(Kernel::Tally, tile_rows), |band: &Band| self.layout.tile_rows_in(band) * blocks);
        let sum: VecDeque<Dispatch> =
            self.cut_once(&pass(Kernel::Sum, TALLIES_A_SUM), divide_up(self.layout.tiles_down * blocks, TALLIES_A_SUM));
        self.urgent.extend(tally.into_iter().chain(sum));

        // An earlier count is never still queued: a change to the cells submits all that waits.
        let nothing: Totals = Totals { left: i32::MAX, top: i32::MAX, ..Totals::default() };
        self.engine.gpu.queue.write_buffer(&self.tallies.totals, 0, bytemuck::bytes_of(&nothing));
        (self.tallies.stamp, self.tallies.revision, self.tallies.census) = (self.close_stamp(), self.revision, None);
    }

    pub fn census(&mut self) -> Result<Census> {
        self.request_census();
        if let Some(census) = self.tallies.census {
            return Ok(census);
        }
        self.settle()?;
        let totals: Totals =
            bytemuck::cast_slice(&crate::gpu::Readback::words_of(&self.engine.gpu, &self.tallies.totals)?)[0];
        let population: u64 = u64::from(totals.population_high) << 32 | u64::from(totals.population_low);
        let cell = |x: i32, y: i32| -> Point { self.area.corner() + Point::new(x.into(), y.into()) };
        let bounds: Option<Rect> =
            (population > 0).then(|| Rect::spanning(cell(totals.left, totals.top), cell(totals.right, totals.bottom)));
        Ok(*self.tallies.census.insert(Census { population, bounds }))
    }
}
