//! A count of submissions, kept by the GPU itself. Metal reports failed work as finished, so only this count shows that
//! a later readback is wrong.

pub const RECEIPT_BYTES: u64 = 4;

pub struct Receipts {
    pipeline: wgpu::ComputePipeline,
    group: wgpu::BindGroup,
    done: wgpu::Buffer,
    /// The number of submissions so far, which the GPU's count should reach. Both counts wrap.
    issued: u32,
}

impl Receipts {
    pub fn new(device: &wgpu::Device) -> Self {
        let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some("receipt"),
            layout: None,
            module: &device.create_shader_module(wgpu::include_wgsl!("../../shaders/receipt.wgsl")),
            entry_point: None,
            compilation_options: Default::default(),
            cache: None,
        });
        let done = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("receipts"),
            size: RECEIPT_BYTES,
            usage: wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC,
            mapped_at_creation: false,
        });
        let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &pipeline.get_bind_group_layout(0),
            entries: &[wgpu::BindGroupEntry { binding: 0, resource: done.as_entire_binding() }],
        });
        Self { pipeline, group, done, issued: 0 }
    }

    /// Ends a submission, and returns the count that the last word of `readback` should then hold.
    pub fn issue(&mut self, encoder: &mut wgpu::CommandEncoder, readback: Option<&wgpu::Buffer>) -> u32 {
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.group, &[]);
        pass.dispatch_workgroups(1, 1, 1);
        drop(pass);
        if let Some(buffer) = readback {
            encoder.copy_buffer_to_buffer(&self.done, 0, buffer, buffer.size() - RECEIPT_BYTES, RECEIPT_BYTES);
        }
        self.issued = self.issued.wrapping_add(1);
        self.issued
    }
}
