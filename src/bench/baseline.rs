//! The plain kernel of `shaders/baseline.wgsl`, which everything is measured against.

use std::time::Instant;

use crate::device::{Gpu, Readback};
use crate::error::{Error, Result};
use crate::life::{Cells, Edges, Point, Rect, Rule, Soup, reference};
use crate::platform::Block;
use crate::shader::assemble;

pub fn source(side: i64) -> String {
    assemble("baseline", &[("SIDE", side as i32)], &[])
}

pub struct Baseline {
    gpu: Gpu,
    area: Rect,
    pipeline: wgpu::ComputePipeline,
    buffers: [wgpu::Buffer; 2],
    groups: [wgpu::BindGroup; 2],
}

impl Baseline {
    /// Makes a soup `side` wide, and as high as one binding allows at a word a cell, up to `side`.
    pub fn new(gpu: &Gpu, side: i64) -> Result<Self> {
        let binding = gpu.device.limits().max_storage_buffer_binding_size.min(1 << 28);
        let width = side.min(1 << 16);
        let area = Rect::new(0, 0, width, side.min(binding as i64 / 4 / width));
        let pipeline = gpu.compute_pipeline("baseline", &source(width), None);
        let size = 4 * area.size().cells();
        let buffers = [gpu.storage("baseline", size)?, gpu.storage("baseline", size)?];
        let groups = [0, 1].map(|from| {
            let resources = [&buffers[from], &buffers[1 - from]].map(wgpu::Buffer::as_entire_binding);
            gpu.bind(&pipeline.get_bind_group_layout(0), &resources)
        });
        for y in area.rows() {
            let row: Vec<u32> = area.columns().map(|x| Self::soup().is_alive(Point::new(x, y)).into()).collect();
            gpu.queue.write_buffer(&buffers[0], (4 * y * width) as u64, bytemuck::cast_slice(&row));
        }
        Ok(Self { gpu: gpu.clone(), area, pipeline, buffers, groups })
    }

    fn soup() -> Soup {
        Soup::new(Soup::DEFAULT_DENSITY, 1)
    }

    /// Runs from the first buffer back to the first, and returns cell updates a second.
    pub fn run(&self, pairs_of_generations: usize) -> Result<f64> {
        self.gpu.finish().block()?;
        let started = Instant::now();
        for group in self.groups.iter().cycle().take(2 * pairs_of_generations) {
            let mut encoder = self.gpu.encoder();
            let mut pass = encoder.begin_compute_pass(&Default::default());
            pass.set_pipeline(&self.pipeline);
            pass.set_bind_group(0, group, &[]);
            pass.dispatch_workgroups((self.area.width as u32).div_ceil(8), (self.area.height as u32).div_ceil(8), 1);
            drop(pass);
            self.gpu.submit(encoder)?;
        }
        self.gpu.finish().block()?;
        Ok(2.0 * pairs_of_generations as f64 * self.area.size().cells() as f64 / started.elapsed().as_secs_f64())
    }

    pub fn check(gpu: &Gpu) -> Result<()> {
        let small = Self::new(gpu, 100)?;
        small.run(3)?;
        let words = Readback::words_of(gpu, &small.buffers[0]).block()?;
        let found: Cells = Cells::from_fn(small.area, |at| words[(at.y * 100 + at.x) as usize] as u8);
        let start = Self::soup().cells(small.area, 1);
        let expected = reference::run_cells(&start, small.area, &Rule::life(), Edges::Dead, 0, 6);
        let Some(at) = found.first_difference(&expected) else { return Ok(()) };
        Err(Error::Mismatch(format!("the baseline is wrong at {at}")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engines::gpu::tests::{context, validate};

    #[test]
    fn the_baseline_is_valid_and_right() {
        validate(&source(100));
        Baseline::check(&context().gpu).unwrap();
    }
}
