//! Whether an adapter can run a shape.

use super::kernel::probe_source;
use super::shape::Shape;
use crate::error::{Error, Result};
use crate::gpu::{Gpu, Readback};

/// Refuses a subgroup shape that is beyond the device's limits, or whose lanes do not lie as it assumes.
pub fn check(gpu: &Gpu, shape: Shape) -> Result<()> {
    let Shape::Subgroups { across, down, .. } = shape else { return Ok(()) };
    let (across, lanes, limits): (u32, u32, wgpu::Limits) =
        (across as u32, (across * down) as u32, gpu.device.limits());
    let need: String = if gpu.narrowest_subgroup() < across {
        format!("subgroups of at least {across} lanes")
    } else if lanes > limits.max_compute_invocations_per_workgroup.min(limits.max_compute_workgroup_size_x)
        || 64 * lanes > limits.max_compute_workgroup_storage_size
    {
        format!("workgroups of {lanes} lanes and {} KiB", lanes / 16)
    } else if layout(gpu, shape, lanes)? != expected_layout(across, lanes) {
        "full subgroups whose lanes can trade with their neighbours".to_owned()
    } else {
        return Ok(());
    };
    Err(Error::Gpu(format!(
        "the shape {shape} needs {need}, which {} lacks. Choose another, or leave out --shape",
        gpu.name()
    )))
}

/// For each lane: how many have its number, and the numbers that it finds to its west and east.
fn layout(gpu: &Gpu, shape: Shape, lanes: u32) -> Result<Vec<u32>> {
    let pipeline: wgpu::ComputePipeline = gpu.compute_pipeline("probe", &probe_source(shape), None);
    let found: wgpu::Buffer = gpu.storage("probe", 12 * u64::from(lanes))?;
    let mut encoder: wgpu::CommandEncoder = gpu.encoder();
    let mut pass: wgpu::ComputePass<'_> = encoder.begin_compute_pass(&Default::default());
    pass.set_pipeline(&pipeline);
    pass.set_bind_group(0, &gpu.bind(&pipeline.get_bind_group_layout(0), &[found.as_entire_binding()]), &[]);
    pass.dispatch_workgroups(1, 1, 1);
    drop(pass);
    gpu.submit(encoder)?;
    Readback::words_of(gpu, &found)
}

fn expected_layout(across: u32, lanes: u32) -> Vec<u32> {
    let beside = |lane: u32, step: u32| -> u32 { lane - lane % across + (lane + step) % across };
    (0..lanes).flat_map(|lane: u32| [1, beside(lane, across - 1), beside(lane, 1)]).collect()
}
