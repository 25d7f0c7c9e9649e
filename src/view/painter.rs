//! The render pass that draws a board, and the texture that it draws to.

use super::uniform::View;
use super::{Camera, ColourMode, Scene};
use crate::engine::{Band, Board, Counted, LAYOUT_WGSL, Level, bins_of};
use crate::error::{Error, Result};
use crate::gpu::{Gpu, Readback, buffer_entry};
use crate::life::{Grid, Point};
use crate::simulation::Universe;
use std::collections::HashMap;
use std::num::NonZeroU64;

/// Colours are mixed as sRGB values, as egui's are, so the format does no conversion.
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
const VIEW_STRIDE: usize = 256;

/// Which entry point of `shaders/draw.wgsl` suits a zoom.
fn entry_point(camera: &Camera) -> &'static str {
    match camera.step()[1] {
        cells if cells > 8.0 => "far",
        // Cells of a few pixels would come out in uneven sizes, so they are blended instead.
        _ if camera.scale() < 4.0 && camera.scale().fract() != 0.0 => "middle",
        _ if camera.hexagonal => "hexagons",
        _ => "squares",
    }
}

pub(super) fn shader_source(mode: ColourMode) -> String {
    let names = ColourMode::ALL
        .map(|mode: ColourMode| format!("const {} = {};\n", format!("{mode:?}").to_uppercase(), mode as u32));
    format!("{}const MODE = {};\n{LAYOUT_WGSL}{}", names.concat(), mode as u32, include_str!("../../shaders/draw.wgsl"))
}

/// Draws one view of a board, frame after frame.
pub struct Painter {
    gpu: Gpu,
    group: wgpu::BindGroupLayout,
    pipelines: HashMap<(&'static str, ColourMode), wgpu::RenderPipeline>,
    /// Bound in place of a pyramid level that the picture does not need.
    no_bins: wgpu::Buffer,
    picture: wgpu::TextureView,
    /// The trails of the last frame, and the texture for this frame's.
    history: [wgpu::TextureView; 2],
    /// The camera and generation of the frame in `history`.
    remembered: Option<(Camera, u64)>,
}

impl Painter {
    pub fn new(gpu: &Gpu) -> Result<Self> {
        let visibility: wgpu::ShaderStages = wgpu::ShaderStages::FRAGMENT;
        let storage =
            |binding: u32| buffer_entry(binding, visibility, wgpu::BufferBindingType::Storage { read_only: true });
        let ty: wgpu::BindingType = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: false },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let history: wgpu::BindGroupLayoutEntry =
            wgpu::BindGroupLayoutEntry { binding: 4, visibility, ty, count: None };
        let view: wgpu::BindGroupLayoutEntry = buffer_entry(0, visibility, wgpu::BufferBindingType::Uniform);
        Ok(Self {
            gpu: gpu.clone(),
            group: gpu.group_layout(&[view, storage(1), storage(2), storage(3), history]),
            pipelines: HashMap::new(),
            no_bins: gpu.storage("empty pyramid", 4)?,
            picture: texture(gpu, [1, 1]),
            history: [texture(gpu, [1, 1]), texture(gpu, [1, 1])],
            remembered: None,
        })
    }

    /// The last picture drawn. It is another texture after a change of size.
    pub fn picture(&self) -> &wgpu::TextureView {
        &self.picture
    }

    /// Starts the trails afresh, as when the board is another one.
    pub fn forget_trails(&mut self) {
        self.remembered = None;
    }

    /// Queues what the scene needs from the board, for a caller that wants to wait for it in
    /// pieces. Returns the pyramid levels, of live and of changing cells, that it will use.
    pub fn prepare(board: &mut Board, scene: &Scene) -> Result<[Option<(Level, wgpu::Buffer)>; 2]> {
        if let Some(generations) = scene.colours.look_ahead() {
            board.look_ahead(generations)?;
        }
        let (entry, cells): (&str, f64) = (entry_point(&scene.camera), scene.camera.step()[1]);
        let changing: Option<f64> = match (scene.colours, entry) {
            (ColourMode::Next, "far") => Some(cells),
            (ColourMode::Activity, "far" | "middle") => Some(4.0 * cells),
            _ => None,
        };
        let mut request = |counted: Counted, cells: Option<f64>| -> Result<Option<(Level, wgpu::Buffer)>> {
            cells.map(Level::spanning).map(|level: Level| Ok((level, board.request_bins(counted, level)?))).transpose()
        };
        Ok([request(Counted::Live, (entry == "far").then_some(cells))?, request(Counted::Changing, changing)?])
    }

    pub fn paint(&mut self, universe: &mut Universe, scene: &Scene) -> Result<()> {
        let grid: Grid = universe.grid();
        let board: &mut Board = universe.gpu_board()?;
        let levels: [Option<(Level, wgpu::Buffer)>; 2] = Self::prepare(board, scene)?;
        board.settle()?;
        let (camera, trails): (&Camera, bool) = (&scene.camera, scene.colours == ColourMode::Trails);
        self.resize(camera.size, trails)?;

        let mut view: View = View::new(board, grid, scene);
        if let Some((before, generation)) = self.remembered.filter(|&(_, generation)| generation <= board.generation())
        {
            view.continue_trails(camera, &before, board.generation() - generation);
        }
        let [live, changing] = levels.each_ref().map(|bins: &Option<(Level, wgpu::Buffer)>| match bins {
            Some((level, buffer)) => (bins_of(board.layout(), *level), level.side().ilog2(), buffer),
            None => ([0; 2], 0, &self.no_bins),
        });
        (view.live_bins, view.live_level, view.changing_bins, view.changing_level) =
            (live.0, live.1, changing.0, changing.1);
        let counts: [wgpu::Buffer; 2] = [live.2.clone(), changing.2.clone()];

        let pipeline: wgpu::RenderPipeline = self.pipeline(entry_point(camera), scene.colours);
        self.draw(board, camera, &pipeline, view, &counts, trails)?;
        self.history.swap(0, 1);
        self.remembered = trails.then_some((*camera, board.generation()));
        Ok(())
    }

    fn draw(
        &self,
        board: &Board,
        camera: &Camera,
        pipeline: &wgpu::RenderPipeline,
        view: View,
        counts: &[wgpu::Buffer; 2],
        trails: bool,
    ) -> Result<()> {
        let bands: Vec<(&Band, [u32; 2])> = visible_bands(board, camera);
        let usage: wgpu::BufferUsages = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST;
        let views: wgpu::Buffer = self.gpu.buffer("views", (bands.len() * VIEW_STRIDE) as u64, usage)?;
        let attach = |view| {
            let ops: wgpu::Operations<wgpu::Color> =
                wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store };
            Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops })
        };
        let attachments: [Option<wgpu::RenderPassColorAttachment<'_>>; 2] =
            [attach(&self.picture), attach(&self.history[1])];
        let mut encoder: wgpu::CommandEncoder = self.gpu.encoder();
        let mut pass: wgpu::RenderPass<'_> = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &attachments[..1 + usize::from(trails)],
            ..Default::default()
        });
        pass.set_pipeline(pipeline);
        for (offset, (band, [top, bottom])) in (0..).step_by(VIEW_STRIDE).zip(bands) {
            let view: View = View { band_rows: [band.rows.start, band.rows.end], origin: band.origin, ..view };
            self.gpu.queue.write_buffer(&views, offset.into(), bytemuck::bytes_of(&view));
            let uniform: wgpu::BufferBinding<'_> =
                wgpu::BufferBinding { buffer: &views, offset: 0, size: NonZeroU64::new(VIEW_STRIDE as u64) };
            let resources: [wgpu::BindingResource<'_>; 5] = [
                wgpu::BindingResource::Buffer(uniform),
                board.band_binding(band),
                counts[0].as_entire_binding(),
                counts[1].as_entire_binding(),
                wgpu::BindingResource::TextureView(&self.history[0]),
            ];
            pass.set_bind_group(0, &self.gpu.bind(&self.group, &resources), &[offset]);
            pass.set_scissor_rect(0, top, camera.size[0], bottom - top);
            pass.draw(0..3, 0..1);
        }
        drop(pass);
        self.gpu.submit(encoder)
    }

    fn resize(&mut self, size: [u32; 2], trails: bool) -> Result<()> {
        let largest: u32 = self.gpu.device.limits().max_texture_dimension_2d;
        if size.iter().any(|side: &u32| !(1..=largest).contains(side)) {
            return Err(Error::TooLarge(format!(
                "a picture's sides must be from 1 to {largest} pixels on this adapter"
            )));
        }
        let fits = |view: &wgpu::TextureView| -> bool { [view.texture().width(), view.texture().height()] == size };
        if !fits(&self.picture) {
            self.picture = texture(&self.gpu, size);
        }
        if trails && !fits(&self.history[1]) {
            self.history[1] = texture(&self.gpu, size);
        }
        Ok(())
    }

    fn pipeline(&mut self, entry: &'static str, mode: ColourMode) -> wgpu::RenderPipeline {
        let compile = || -> wgpu::RenderPipeline {
            let module: &wgpu::ShaderModule = &self.gpu.shader("draw", &shader_source(mode));
            let targets: [Option<wgpu::ColorTargetState>; 2] = [Some(FORMAT.into()), Some(FORMAT.into())];
            self.gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(entry),
                layout: Some(&self.gpu.pipeline_layout(&[&self.group])),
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
                    targets: &targets[..1 + usize::from(mode == ColourMode::Trails)],
                }),
                primitive: Default::default(),
                depth_stencil: None,
                multisample: Default::default(),
                multiview_mask: None,
                cache: None,
            })
        };
        self.pipelines.entry((entry, mode)).or_insert_with(compile).clone()
    }

    /// The last picture, as rows of RGBA bytes.
    pub fn pixels(&self) -> Result<Vec<u8>> {
        let texture: &wgpu::Texture = self.picture.texture();
        let row_bytes: u32 = 4 * texture.width();
        let pitch: u32 = row_bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let copy = |encoder: &mut wgpu::CommandEncoder, buffer: &wgpu::Buffer| {
            let layout: wgpu::TexelCopyBufferLayout =
                wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(pitch), rows_per_image: None };
            encoder.copy_texture_to_buffer(
                texture.as_image_copy(),
                wgpu::TexelCopyBufferInfo { buffer, layout },
                texture.size(),
            );
        };
        Readback::start(&self.gpu, self.gpu.encoder(), u64::from(pitch) * u64::from(texture.height()), copy)?.take(
            |words: &[u32]| {
                let rows: std::slice::Chunks<'_, u8> = bytemuck::cast_slice::<u32, u8>(words).chunks(pitch as usize);
                rows.map(|row: &[u8]| &row[..row_bytes as usize]).collect::<Vec<&[u8]>>().concat()
            },
        )
    }
}

/// The bands to draw, each with a range of pixel rows that holds all of its own.
fn visible_bands<'a>(board: &'a Board, camera: &Camera) -> Vec<(&'a Band, [u32; 2])> {
    let (bands, height): (&[Band], u32) = (&board.layout().bands, camera.size[1]);
    if entry_point(camera) == "far" {
        return vec![(&bands[0], [0, height])];
    }
    // The shader decides exactly which band a pixel is in; a cell and a pixel of slack allow for it.
    let pixel_row = |row: i32, slack: f64| -> u32 {
        (camera.pixel_of(board.area().corner() + Point::new(0, row.into()), [0.0, slack])[1] + 2.0 * slack)
            .clamp(0.0, height.into()) as u32
    };
    let rows_of = |(number, band): (usize, &'a Band)| -> (&'a Band, [u32; 2]) {
        let top: u32 = if number == 0 { 0 } else { pixel_row(band.rows.start, -1.0) };
        (band, [top, if number + 1 == bands.len() { height } else { pixel_row(band.rows.end, 1.0) }])
    };
    bands.iter().enumerate().map(rows_of).filter(|(_, [top, bottom])| top < bottom).collect()
}

fn texture(gpu: &Gpu, [width, height]: [u32; 2]) -> wgpu::TextureView {
    use wgpu::TextureUsages as Usages;
    let descriptor: wgpu::TextureDescriptor<'_> = wgpu::TextureDescriptor {
        label: Some("picture"),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage: Usages::RENDER_ATTACHMENT | Usages::TEXTURE_BINDING | Usages::COPY_SRC,
        view_formats: &[],
    };
    gpu.device.create_texture(&descriptor).create_view(&Default::default())
}
