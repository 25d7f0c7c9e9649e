//! Counts of cells in ever larger squares, kept by `shaders/pyramid.wgsl` for drawing from afar.
//! A level is allocated and refreshed only when someone asks for it.

use super::job::Job;
use super::layout::divide_up;
use super::packing::BLOCK_CELLS;
use super::queue::{Dispatch, MEMORY_COST, Pass};
use super::{Band, Board, Kernel, Layout};
use crate::error::Result;
use crate::gpu::Gpu;
use std::collections::VecDeque;

/// The side of a bin of level 0, in cells.
pub const BIN: i32 = 16;

/// A level, from 0. Bins of the highest hold 2³⁰ cells, so a count fits a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level(u32);

impl Level {
    /// The lowest level whose bins are at least `cells` wide.
    pub fn spanning(cells: f64) -> Self {
        Self((cells / f64::from(BIN)).log2().ceil().clamp(0.0, 11.0) as u32)
    }

    /// The side of a bin, in cells.
    pub fn side(self) -> i32 {
        BIN << self.0
    }
}

/// What a pyramid counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counted {
    Live,
    /// Cells whose two bits differ, after [`Board::look_ahead`].
    Changing,
}

/// The number of bins across and down a level.
pub fn bins_of(layout: &Layout, level: Level) -> [i32; 2] {
    [layout.blocks * BLOCK_CELLS as i32, layout.size.height as i32].map(|cells: i32| divide_up(cells, level.side()))
}

#[derive(Default)]
pub struct Pyramid(Vec<Bins>);

impl Pyramid {
    /// Has every level counted afresh when it is next asked for.
    pub fn forget(&mut self) {
        for bins in &mut self.0 {
            (bins.stamp, bins.revision) = (0, 0);
        }
    }
}

struct Bins {
    buffer: wgpu::Buffer,
    group: wgpu::BindGroup,
    /// The bins include every change up to this stamp, which is all of this revision.
    stamp: u32,
    revision: u64,
}

impl Board {
    /// The buffer of a level's counts, which are right once [`Self::catch_up`] has finished.
    pub fn request_bins(&mut self, counted: Counted, wanted: Level) -> Result<wgpu::Buffer> {
        for level in (0..=wanted.0).map(Level) {
            self.allocate_bins(counted, level)?;
            let bins: &Bins = &self.pyramids[counted as usize].0[level.0 as usize];
            if bins.revision == self.revision {
                continue;
            }
            let changes: bool = counted == Counted::Changing;
            let job: Job = Job { stamp: bins.stamp, level: level.0, counts_changes: changes.into(), ..self.job() };
            let pass = |kernel: Kernel, blocks_an_item: i32| -> Pass<'_> {
                let cost_an_item: u64 = blocks_an_item as u64 * BLOCK_CELLS as u64 * MEMORY_COST;
                Pass { kernel, job, counts: Some(&bins.group), cost_an_item }
            };
            let dispatches: VecDeque<Dispatch> = if level.0 == 0 {
                let bin_rows = |band: &Band| -> i32 { divide_up(band.rows.end, BIN) - divide_up(band.rows.start, BIN) };
                self.cut(&pass(Kernel::CountBins, BIN), |band: &Band| bin_rows(band) * self.layout.blocks)
            } else {
                self.cut_once(&pass(Kernel::MergeBins, 2), bins_of(&self.layout, level).iter().product())
            };
            self.urgent.extend(dispatches);
            let stamp: u32 = self.close_stamp();
            let bins: &mut Bins = &mut self.pyramids[counted as usize].0[level.0 as usize];
            (bins.stamp, bins.revision) = (stamp, self.revision);
        }
        Ok(self.pyramids[counted as usize].0[wanted.0 as usize].buffer.clone())
    }

    fn allocate_bins(&mut self, counted: Counted, level: Level) -> Result<()> {
        let (gpu, levels): (&Gpu, &mut Vec<Bins>) = (&self.engine.gpu, &mut self.pyramids[counted as usize].0);
        if levels.len() == level.0 as usize {
            let count: i32 = bins_of(&self.layout, level).iter().product();
            let buffer: wgpu::Buffer = gpu.storage("zoomed-out picture", 4 * count as u64)?;
            let finer: wgpu::Buffer = match levels.last() {
                Some(finer) => finer.buffer.clone(),
                None => gpu.storage("zoomed-out picture", 4)?,
            };
            let group: wgpu::BindGroup =
                gpu.bind(&self.engine.groups.counts, &[finer.as_entire_binding(), buffer.as_entire_binding()]);
            levels.push(Bins { buffer, group, stamp: 0, revision: 0 });
        }
        Ok(())
    }
}
