//! The render pass that draws a board, and the texture that it draws to.

use super::counts::{BinGrid, Counts};
use super::uniform::View;
use super::{Camera, ColourMode, Palette, Scene};
use crate::engine::{Board, Counted, Directory, LAYOUT_WGSL, Level, unroll};
use crate::error::{Error, Result};
use crate::gpu::{Gpu, Readback, buffer_entry};
use crate::life::Rect;
use crate::world::World;
use std::collections::HashMap;

/// Colours are mixed as sRGB values, as egui's are, so the format does no conversion.
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
/// From afar, one cell more or less is too small a change for eight bits.
const HISTORY_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;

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

pub(super) fn shader_source(mode: ColourMode, planes: i32) -> String {
    let names = ColourMode::ALL
        .map(|mode: ColourMode| format!("const {} = {};\n", format!("{mode:?}").to_uppercase(), mode as u32));
    format!(
        "{}const MODE = {};\nconst PLANES = {planes};\n{LAYOUT_WGSL}{}",
        names.concat(),
        mode as u32,
        unroll(include_str!("../../shaders/draw.wgsl"), &[("PLANES", planes)])
    )
}

/// Draws one view of a board, frame after frame.
pub struct Painter {
    gpu: Gpu,
    group: wgpu::BindGroupLayout,
    pipelines: HashMap<(&'static str, ColourMode, i32), wgpu::RenderPipeline>,
    /// For each kind that is counted.
    counts: [Counts; 3],
    /// Bound in place of bins that the picture does not need.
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
            wgpu::BindGroupLayoutEntry { binding: 5, visibility, ty, count: None };
        let view: wgpu::BindGroupLayoutEntry = buffer_entry(0, visibility, wgpu::BufferBindingType::Uniform);
        Ok(Self {
            gpu: gpu.clone(),
            group: gpu.group_layout(&[view, storage(1), storage(2), storage(3), storage(4), history]),
            pipelines: HashMap::new(),
            counts: [Counted::Live, Counted::Changing, Counted::Ones].map(Counts::new),
            no_bins: gpu.storage("zoomed-out picture", 4)?,
            picture: texture(gpu, [1, 1], FORMAT),
            history: [(); 2].map(|()| texture(gpu, [1, 1], HISTORY_FORMAT)),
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

    /// Does a short piece of the work that a scene needs, and says whether painting it would now be quick.
    pub fn prepare(&mut self, board: &mut Board, scene: &Scene) -> Result<bool> {
        Ok(self.request(board, scene)?.is_some() & board.catch_up()?)
    }

    /// The bins, of live cells and of some among them, that the scene will use, unless it is too soon to say.
    fn request(&mut self, board: &mut Board, scene: &Scene) -> Result<Option<[Option<BinGrid>; 2]>> {
        if !scene.colours.look_ahead().map_or(Ok(true), |generations: i32| board.look_ahead(generations))? {
            return Ok(None);
        }
        let (entry, cells): (&str, f64) = (entry_point(&scene.camera), scene.camera.step()[1]);
        if entry == "middle" {
            board.refresh_ghosts();
        }
        let among: Option<(Counted, f64)> = match (scene.colours, entry) {
            (ColourMode::Next, "far") => Some((Counted::Changing, cells)),
            (ColourMode::Activity, "far" | "middle") => Some((Counted::Changing, 4.0 * cells)),
            (_, "far") if board.paging().planes > 1 => Some((Counted::Ones, cells)),
            _ => None,
        };
        let mut grids: [Option<BinGrid>; 2] = [None, None];
        for (index, wanted) in [(entry == "far").then_some((Counted::Live, cells)), among].into_iter().enumerate() {
            let Some((counted, cells)) = wanted else { continue };
            let Some(grid) = self.counts[counted as usize].request(board, &scene.camera, Level::spanning(cells))?
            else {
                return Ok(None);
            };
            grids[index] = Some(grid);
        }
        Ok(Some(grids))
    }

    /// Waits for whatever has not been prepared.
    pub fn paint(&mut self, board: &mut Board, scene: &Scene) -> Result<()> {
        let scene: &Scene = &Scene { colours: scene.colours.under(board.rule()), ..*scene };
        let (camera, trails): (&Camera, bool) = (&scene.camera, scene.colours == ColourMode::Trails);
        self.resize(camera.size, trails)?;
        let grids: [Option<BinGrid>; 2] = loop {
            if let (Some(grids), true) = (self.request(board, scene)?, board.catch_up()?) {
                break grids;
            }
        };
        let near: Rect = camera.visible().grown(16);
        let pages: Option<Rect> = (entry_point(camera) != "far")
            .then(|| Rect::spanning(board.paging().page_at(near.corner()), board.paging().page_at(near.last())));
        let mut view: View = View::new(scene, &Palette::of(board.rule(), scene.theme), board.paging(), pages, &grids);
        if let Some((before, generation)) = self.remembered.filter(|&(_, generation)| generation <= board.generation())
        {
            view.continue_trails(camera, &before, board.generation() - generation);
        }

        let pipeline: wgpu::RenderPipeline = self.pipeline(entry_point(camera), scene.colours, board.paging().planes);
        self.draw(board.directories(pages.unwrap_or(Rect::new(0, 0, 1, 1))), &pipeline, view, &grids, trails)?;
        self.history.swap(0, 1);
        self.remembered = trails.then_some((*camera, board.generation()));
        Ok(())
    }

    fn draw(
        &self,
        directories: Vec<Directory<'_>>,
        pipeline: &wgpu::RenderPipeline,
        view: View,
        grids: &[Option<BinGrid>; 2],
        trails: bool,
    ) -> Result<()> {
        let usage: wgpu::BufferUsages = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST;
        let uniform: wgpu::Buffer = self.gpu.buffer("view", size_of::<View>() as u64, usage)?;
        self.gpu.queue.write_buffer(&uniform, 0, bytemuck::bytes_of(&view));
        let [live, changing]: [&wgpu::Buffer; 2] =
            grids.each_ref().map(|grid| grid.as_ref().map_or(&self.no_bins, |grid| &grid.buffer));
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
        for Directory { cells, entries } in directories {
            let directory: wgpu::Buffer = self.gpu.storage_with("list of pages in view", &entries)?;
            let resources: [wgpu::BindingResource<'_>; 6] = [
                uniform.as_entire_binding(),
                wgpu::BindingResource::Buffer(cells),
                directory.as_entire_binding(),
                live.as_entire_binding(),
                changing.as_entire_binding(),
                wgpu::BindingResource::TextureView(&self.history[0]),
            ];
            pass.set_bind_group(0, &self.gpu.bind(&self.group, &resources), &[0]);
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
            self.picture = texture(&self.gpu, size, FORMAT);
        }
        if trails && !fits(&self.history[1]) {
            self.history[1] = texture(&self.gpu, size, HISTORY_FORMAT);
        }
        Ok(())
    }

    fn pipeline(&mut self, entry: &'static str, mode: ColourMode, planes: i32) -> wgpu::RenderPipeline {
        let compile = || -> wgpu::RenderPipeline {
            let module: &wgpu::ShaderModule = &self.gpu.shader("draw", &shader_source(mode, planes));
            let targets: [Option<wgpu::ColorTargetState>; 2] = [Some(FORMAT.into()), Some(HISTORY_FORMAT.into())];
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
        self.pipelines.entry((entry, mode, planes)).or_insert_with(compile).clone()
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

fn texture(gpu: &Gpu, [width, height]: [u32; 2], format: wgpu::TextureFormat) -> wgpu::TextureView {
    use wgpu::TextureUsages as Usages;
    let descriptor: wgpu::TextureDescriptor<'_> = wgpu::TextureDescriptor {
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
