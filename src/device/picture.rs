//! Textures that a fragment shader fills from edge to edge.

use super::gpu::Gpu;
use super::readback::{Readback, Staging};
use crate::error::{Error, Result};

/// Colours are mixed as sRGB values, as egui's are, so the format does no conversion.
pub const PICTURE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

pub struct Picture {
    gpu: Gpu,
    /// The view is replaced whenever the size changes.
    pub view: wgpu::TextureView,
}

impl Picture {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        Self { gpu: gpu.clone(), view: texture(gpu, [1, 1], format) }
    }

    pub fn resize(&mut self, size: [u32; 2]) -> Result<()> {
        let old = self.view.texture();
        let largest = self.gpu.device.limits().max_texture_dimension_2d;
        if size.iter().any(|side| !(1..=largest).contains(side)) {
            return Err(Error::TooLarge(format!(
                "a picture's sides must be from 1 to {largest} pixels on this adapter"
            )));
        }
        if [old.width(), old.height()] != size {
            // A browser would keep every size that a window is dragged through.
            old.destroy();
            self.view = texture(&self.gpu, size, old.format());
        }
        Ok(())
    }

    /// Submits one render pass that draws to this picture, and also to some `others`.
    pub fn draw(
        &self,
        others: &[&Self],
        pipeline: &wgpu::RenderPipeline,
        draws: impl FnOnce(&mut wgpu::RenderPass<'_>) -> Result<()>,
    ) -> Result<()> {
        let mut encoder = self.gpu.encoder();
        draws(&mut self.begin_pass(&mut encoder, others, pipeline))?;
        self.gpu.submit(encoder)
    }

    /// Begins a render pass that draws to this picture and some `others`.
    pub fn begin_pass<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        others: &[&Self],
        pipeline: &wgpu::RenderPipeline,
    ) -> wgpu::RenderPass<'a> {
        let ops = wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store };
        let attachments: Vec<Option<wgpu::RenderPassColorAttachment<'_>>> = (std::iter::once(self)
            .chain(others.iter().copied()))
        .map(|Self { view, .. }| {
            Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops })
        })
        .collect();
        let mut pass = encoder
            .begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments: &attachments, ..Default::default() });
        pass.set_pipeline(pipeline);
        pass
    }

    /// Rows of RGBA bytes.
    pub async fn pixels(&self) -> Result<Vec<u8>> {
        let texture = self.view.texture();
        let row_bytes = 4 * texture.width();
        let pitch = row_bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let staging = Staging::new(&self.gpu, u64::from(pitch) * u64::from(texture.height()))?;
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(pitch), rows_per_image: None };
        let target = wgpu::TexelCopyBufferInfo { buffer: &staging.buffer, layout };
        let mut encoder = self.gpu.encoder();
        encoder.copy_texture_to_buffer(texture.as_image_copy(), target, texture.size());
        Readback::start(&self.gpu, encoder, staging)?
            .receive(|words| {
                let rows = bytemuck::cast_slice::<u32, u8>(words).chunks(pitch as usize);
                rows.map(|row| &row[..row_bytes as usize]).collect::<Vec<&[u8]>>().concat()
            })
            .await
    }
}

fn texture(gpu: &Gpu, [width, height]: [u32; 2], format: wgpu::TextureFormat) -> wgpu::TextureView {
    use wgpu::TextureUsages as Usages;
    let descriptor = wgpu::TextureDescriptor {
        label: Some("picture"),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: Usages::RENDER_ATTACHMENT | Usages::TEXTURE_BINDING | Usages::COPY_SRC,
        view_formats: &[],
    };
    gpu.device.create_texture(&descriptor).create_view(&Default::default())
}

/// Makes a pipeline from a shader whose vertex stage is `cover`.
pub fn cover_pipeline(
    gpu: &Gpu,
    entry: &str,
    source: &str,
    layout: Option<&wgpu::PipelineLayout>,
    formats: &[impl Into<wgpu::ColorTargetState> + Clone],
) -> wgpu::RenderPipeline {
    let module: &wgpu::ShaderModule = &gpu.shader(entry, source);
    let targets: Vec<Option<wgpu::ColorTargetState>> =
        formats.iter().map(|format| Some(format.clone().into())).collect();
    gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(entry),
        layout,
        vertex: wgpu::VertexState {
            module,
            entry_point: Some("cover"),
            compilation_options: Default::default(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(entry),
            compilation_options: Default::default(),
            targets: &targets,
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}
