//! Cuts a board's passes into dispatches, and gathers dispatches into short submissions, so that
//! no watchdog fires and the window gets its turn.

use super::job::Job;
use super::kernel::Access;
use super::{Band, Board, Kernel};
use crate::error::Result;
use crate::gpu::Gpu;
use std::collections::VecDeque;

/// The largest offset alignment that WebGPU allows for uniforms.
pub const JOB_STRIDE: usize = 256;
pub const MAX_DISPATCHES: usize = 512;
const MAX_WORKGROUPS: u64 = 65_535;

/// What reading and writing a cell costs, in gate operations on one.
pub const MEMORY_COST: u64 = 150;

pub struct Dispatch {
    kernel: Kernel,
    band: usize,
    job: Job,
    counts: Option<wgpu::BindGroup>,
    cost: u64,
}

/// One kernel over the whole board.
pub struct Pass<'a> {
    pub kernel: Kernel,
    pub job: Job,
    pub counts: Option<&'a wgpu::BindGroup>,
    pub cost_an_item: u64,
}

/// The dispatches of one submission.
#[derive(Default)]
pub struct Batch {
    dispatches: Vec<Dispatch>,
    cost: u64,
}

impl Batch {
    /// Takes from the front of `queue` while there is room, and says whether it took everything.
    pub fn take(&mut self, queue: &mut VecDeque<Dispatch>, budget: u64) -> bool {
        while let Some(dispatch) = queue.pop_front_if(|next: &mut Dispatch| {
            self.dispatches.is_empty() || self.cost + next.cost <= budget && self.dispatches.len() < MAX_DISPATCHES
        }) {
            self.cost += dispatch.cost;
            self.dispatches.push(dispatch);
        }
        queue.is_empty()
    }
}

impl Board {
    /// The dispatches that cover `items` in each band.
    pub(super) fn cut(&self, pass: &Pass<'_>, items: impl Fn(&Band) -> i32) -> VecDeque<Dispatch> {
        let per_workgroup: u64 = pass.kernel.items_a_workgroup() as u64;
        let affordable: u64 = (self.engine.budget / (pass.cost_an_item * per_workgroup)).clamp(1, MAX_WORKGROUPS);
        // A power of two divides evenly among a software driver's threads.
        let most: i32 = (per_workgroup << affordable.ilog2()) as i32;
        let mut dispatches: VecDeque<Dispatch> = VecDeque::new();
        for (band, count) in self.layout.bands.iter().map(items).enumerate() {
            for first in (0..count).step_by(most as usize) {
                let end: i32 = count.min(first + most);
                let job: Job = Job { first, end, ..pass.job.in_band(&self.layout, band) };
                let cost: u64 = (end - first) as u64 * pass.cost_an_item;
                dispatches.push_back(Dispatch { kernel: pass.kernel, band, job, counts: pass.counts.cloned(), cost });
            }
        }
        dispatches
    }

    /// The dispatches of a pass that does not read the board, and so needs no bands.
    pub(super) fn cut_once(&self, pass: &Pass<'_>, items: i32) -> VecDeque<Dispatch> {
        self.cut(pass, |band: &Band| if band.rows.start == 0 { items } else { 0 })
    }

    pub(super) fn submit(&self, batch: &Batch) -> Result<()> {
        if batch.dispatches.is_empty() {
            return Ok(());
        }
        let gpu: &Gpu = &self.engine.gpu;
        let mut jobs: Vec<u8> = vec![0; batch.dispatches.len() * JOB_STRIDE];
        let mut encoder: wgpu::CommandEncoder = gpu.encoder();
        let mut pass: wgpu::ComputePass<'_> = encoder.begin_compute_pass(&Default::default());
        for (offset, dispatch) in (0..).step_by(JOB_STRIDE).zip(&batch.dispatches) {
            let Dispatch { kernel, band, job, counts, .. } = dispatch;
            jobs[offset..][..size_of::<Job>()].copy_from_slice(bytemuck::bytes_of(job));
            let bands: &[wgpu::BindGroup] =
                if kernel.access() == Access::Writes { &self.writable_bands } else { &self.readable_bands };
            pass.set_pipeline(&self.engine.pipeline(*kernel));
            pass.set_bind_group(0, &self.job_group, &[offset as u32]);
            pass.set_bind_group(1, &bands[*band], &[]);
            if let Some(counts) = counts {
                pass.set_bind_group(2, counts, &[]);
            }
            let workgroups: u32 = kernel.workgroups(job.end - job.first, job.tile_blocks, self.engine.flavour);
            pass.dispatch_workgroups(workgroups, 1, 1);
        }
        drop(pass);
        gpu.queue.write_buffer(&self.jobs, 0, &jobs);
        gpu.submit(encoder)
    }

    /// Makes one submission of the shift, fill or counts that are waiting, and says whether that
    /// was the last. Only then can the cells be drawn.
    pub fn catch_up(&mut self) -> Result<bool> {
        let mut batch: Batch = Batch::default();
        let done: bool = batch.take(&mut self.urgent, self.engine.budget);
        self.submit(&batch).map(|()| done)
    }

    /// Submits all that [`Self::catch_up`] would.
    pub fn settle(&mut self) -> Result<()> {
        while !self.catch_up()? {}
        Ok(())
    }
}
