//! The one place where recorded work is run. It gathers operations into short submissions, so that
//! no watchdog fires and the window gets its turn.

use std::collections::VecDeque;
use std::num::NonZeroU64;

use super::recording::{Deliver, Dispatch, Operation, Recording};
use crate::device::{Readback, Staging};
use crate::engines::gpu::context::GpuContext;
use crate::error::Result;

/// The largest offset alignment that WebGPU allows for uniforms. A dispatch has two of them.
const UNIFORM_BYTES: usize = 256;
const MOST_OPERATIONS: usize = 512;

/// The operations of one submission: any writes, then other work, then at most one read.
#[derive(Default)]
pub struct Batch {
    operations: Vec<Operation>,
    cost: u64,
}

impl Batch {
    /// Takes from the front of `recording` while there is room, and says whether it took everything.
    pub fn take(&mut self, recording: &mut Recording, budget: u64) -> bool {
        while let Some(operation) = recording.0.pop_front_if(|next| self.has_room_for(next, budget)) {
            self.cost += operation.cost();
            self.operations.push(operation);
        }
        recording.is_empty()
    }

    fn has_room_for(&self, next: &Operation, budget: u64) -> bool {
        // The queue does a submission's writes before all else.
        let is_in_order = match (self.operations.last(), next) {
            (None, _) => return true,
            (Some(Operation::Read { .. }), _) => false,
            (Some(last), Operation::Write { .. }) => matches!(last, Operation::Write { .. }),
            _ => true,
        };
        is_in_order && self.cost + next.cost() <= budget && self.operations.len() < MOST_OPERATIONS
    }

    pub fn ends_in_a_read(&self) -> bool {
        matches!(self.operations.last(), Some(Operation::Read { .. }))
    }
}

pub struct Runner {
    context: GpuContext,
    uniforms: wgpu::Buffer,
    group: wgpu::BindGroup,
    reads: VecDeque<(Readback, Deliver)>,
}

impl Runner {
    pub fn new(context: &GpuContext) -> Result<Self> {
        let usage = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST;
        let uniforms = context.gpu.buffer("uniforms", (2 * MOST_OPERATIONS * UNIFORM_BYTES) as u64, usage)?;
        let size = NonZeroU64::new(UNIFORM_BYTES as u64);
        let one = wgpu::BindingResource::Buffer(wgpu::BufferBinding { buffer: &uniforms, offset: 0, size });
        let group = context.gpu.bind(&context.groups.uniforms, &[one.clone(), one]);
        Ok(Self { context: context.clone(), uniforms, group, reads: VecDeque::new() })
    }

    pub fn is_reading(&self) -> bool {
        !self.reads.is_empty()
    }

    /// Submits a batch, and delivers the reads that have arrived. With nothing to submit, it polls for them.
    /// If there is no memory for the batch's read, all of it goes back to the front of `backlog`.
    pub fn run(&mut self, batch: Batch, backlog: &mut Recording) -> Result<()> {
        if !batch.operations.is_empty() {
            match self.staging_for(&batch) {
                Ok(staging) => self.submit(batch.operations, staging)?,
                Err(error) => {
                    backlog.put_back(batch.operations);
                    return Err(error);
                }
            }
        } else if let Some((readback, _)) = self.reads.front() {
            readback.poll()?;
        }
        while let Some((readback, deliver)) = self.reads.pop_front_if(|(readback, _)| readback.has_arrived()) {
            readback.take(deliver)?;
        }
        self.context.gpu.check()
    }

    fn staging_for(&self, batch: &Batch) -> Result<Option<Staging>> {
        let Some(Operation::Read { ranges, .. }) = batch.operations.last() else { return Ok(None) };
        Staging::new(&self.context.gpu, ranges.iter().map(|(_, range)| range.end - range.start).sum()).map(Some)
    }

    fn submit(&mut self, mut operations: Vec<Operation>, staging: Option<Staging>) -> Result<()> {
        let gpu = &self.context.gpu;
        let read = operations.pop_if(|last| matches!(last, Operation::Read { .. }));
        let mut encoder = gpu.encoder();
        let mut uniforms: Vec<u8> = Vec::new();
        let are_dispatches =
            |a: &Operation, b: &Operation| matches!((a, b), (Operation::Dispatch(_), Operation::Dispatch(_)));
        for run in operations.chunk_by(are_dispatches) {
            match &run[0] {
                Operation::Write { buffer, offset, bytes } => gpu.queue.write_buffer(buffer, *offset, bytes),
                Operation::Clear { buffer, range } => {
                    encoder.clear_buffer(buffer, range.start, Some(range.end - range.start))
                }
                Operation::Copy { from, range, to, offset } => {
                    encoder.copy_buffer_to_buffer(from, range.start, to, *offset, range.end - range.start);
                }
                Operation::Keep { .. } => {}
                _ => self.dispatch(&mut encoder.begin_compute_pass(&Default::default()), run, &mut uniforms),
            }
        }
        if !uniforms.is_empty() {
            gpu.queue.write_buffer(&self.uniforms, 0, &uniforms);
        }
        let (Some(Operation::Read { ranges, deliver }), Some(staging)) = (read, staging) else {
            return gpu.submit(encoder);
        };
        let mut offset = 0;
        for (buffer, range) in ranges {
            encoder.copy_buffer_to_buffer(&buffer, range.start, &staging.buffer, offset, range.end - range.start);
            offset += range.end - range.start;
        }
        let readback = Readback::start(gpu, encoder, staging)?;
        self.reads.push_back((readback, deliver));
        Ok(())
    }

    fn dispatch(&self, pass: &mut wgpu::ComputePass<'_>, operations: &[Operation], uniforms: &mut Vec<u8>) {
        for operation in operations {
            let Operation::Dispatch(Dispatch { kernel, kind, span, parameters, segment, extra, .. }) = operation else {
                continue;
            };
            let offsets = [bytemuck::bytes_of(span), parameters].map(|bytes| {
                let offset = uniforms.len();
                uniforms.extend(bytes);
                uniforms.resize(offset + UNIFORM_BYTES, 0);
                offset as u32
            });
            pass.set_pipeline(&self.context.pipeline(kernel, *kind));
            pass.set_bind_group(0, &self.group, &offsets);
            pass.set_bind_group(1, segment, &[]);
            pass.set_bind_group(2, extra.as_ref(), &[]);
            let [across, down] = kernel.workgroups(span.end - span.first, kind.shape, self.context.options);
            pass.dispatch_workgroups(across, down, 1);
        }
    }
}
