//! The passes that follow the drawing of the cells. They lay the long exposure over them, set each pixel's tone by what
//! lies around it, and add the glow.

use std::collections::HashMap;

use bytemuck::{Pod, Zeroable};
use wgpu::BindingResource::{Sampler, TextureView};

use super::palette::Palette;
use super::scene::Scene;
use super::theme::{ColourMode, shader_colour};
use crate::device::{Gpu, PICTURE_FORMAT, Picture, cover_pipeline};
use crate::error::Result;
use crate::life::{Grid, Rule};
use crate::shader::assemble;
use crate::simulation::{Ages, Layer};

/// A pixel of the field has a count of its live cells, whether it has any, its heat, and how much of it is on fire.
pub const FIELD_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;
/// The three blurs of the field that are used have been halved this many times, on a usual display.
const HALVINGS: [usize; 3] = [1, 3, 5];

/// What `shaders/draw/heat.wgsl` is told.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Heat {
    /// For the whole layer and the detail: the picture's corner and then a pixel's size, both in that layer's bins.
    pub maps: [[f32; 4]; 2],
    /// For each layer: its bins across and down, and then the period of a tiled board in bins.
    pub sizes: [[f32; 4]; 2],
    /// The first two numbers say how much of each layer's heat is shown.
    pub strengths: [f32; 4],
    /// The time of the latest look, the generations since the start, and the camera's shear.
    pub now: f32,
    pub span: f32,
    pub shear: f32,
    pub unused: f32,
}

/// What `shaders/draw/finish.wgsl` is told.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Finish {
    pub background: [f32; 4],
    pub faint: [f32; 4],
    pub live: [f32; 4],
    pub ramp: [[f32; 4]; 5],
    /// A pixel's size, as a share of the picture's.
    pub pixel: [f32; 2],
    /// The cells across a pixel, and the share of them that a count of 1 in the field stands for.
    pub cells_a_pixel: f32,
    pub share_a_count: f32,
    /// These four go from 0 to 1: how much of the picture is the exposure, how much of the states' own colours it keeps,
    /// how strong the glow is, and how much the copies of a tiled board are dimmed.
    pub exposure: f32,
    pub own_colours: f32,
    pub glow: f32,
    pub dimming: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    Heat,
    Blur,
    Finish { has_states: bool, has_exposure: bool },
}

impl Step {
    pub fn source(self) -> String {
        match self {
            Self::Heat => assemble("draw/heat", &[], &[]),
            Self::Blur => assemble("draw/blur", &[], &[]),
            Self::Finish { has_states, has_exposure } => assemble(
                "draw/finish",
                &[("HAS_STATES", has_states.into()), ("HAS_EXPOSURE", has_exposure.into())],
                &[],
            ),
        }
    }

    fn compile(self, gpu: &Gpu) -> wgpu::RenderPipeline {
        let last_two = wgpu::ColorWrites::BLUE | wgpu::ColorWrites::ALPHA;
        let (entry, target) = match self {
            Self::Heat => ("heat", wgpu::ColorTargetState { write_mask: last_two, ..FIELD_FORMAT.into() }),
            Self::Blur => ("blur", FIELD_FORMAT.into()),
            Self::Finish { .. } => ("finished", PICTURE_FORMAT.into()),
        };
        cover_pipeline(gpu, entry, &self.source(), None, &[target])
    }
}

pub struct Finisher {
    gpu: Gpu,
    /// The cells as the painter has drawn them. The alpha says what is under a pixel: see `shaders/draw/tones.wgsl`.
    pub sketch: Picture,
    pub field: Picture,
    /// Each blur of the field is half as large as the one before.
    blurs: Vec<Picture>,
    sampler: wgpu::Sampler,
    pipelines: HashMap<Step, wgpu::RenderPipeline>,
}

impl Finisher {
    pub fn new(gpu: &Gpu) -> Self {
        let filter = wgpu::FilterMode::Linear;
        let descriptor = wgpu::SamplerDescriptor { mag_filter: filter, min_filter: filter, ..Default::default() };
        Self {
            gpu: gpu.clone(),
            sketch: Picture::new(gpu, PICTURE_FORMAT),
            field: Picture::new(gpu, FIELD_FORMAT),
            blurs: Vec::new(),
            sampler: gpu.device.create_sampler(&descriptor),
            pipelines: HashMap::new(),
        }
    }

    /// Whether the cells alone are not yet the whole picture.
    pub fn is_needed(scene: &Scene, grid: Grid, ages: Option<&Ages>) -> bool {
        let is_distant = scene.camera.scale() < 1.0 && scene.colours.look_ahead().is_none();
        is_distant || scene.exposure_share(ages) > 0.0 || scene.tile(grid).is_some()
    }

    pub fn resize(&mut self, size: [u32; 2]) -> Result<()> {
        self.sketch.resize(size)?;
        self.field.resize(size)
    }

    /// Makes the picture from the sketch and the field. A count of 1 there is `share_a_count` of a pixel's cells.
    pub fn finish(
        &mut self,
        picture: &Picture,
        scene: &Scene,
        (rule, grid): (Rule, Grid),
        ages: Option<&Ages>,
        share_a_count: f32,
    ) -> Result<()> {
        let exposure = scene.exposure_share(ages) as f32;
        let mut encoder = self.gpu.encoder();
        if let Some(ages) = ages.filter(|_| exposure > 0.0) {
            let uniform = self.gpu.uniform("view", &Heat::new(scene, grid, ages))?;
            let buffers = [&uniform, &ages.whole.times, &ages.detail.as_ref().unwrap_or(&ages.whole).times];
            let pipeline = self.pipeline(Step::Heat);
            self.draw(&mut encoder, &self.field, &pipeline, &buffers.map(wgpu::Buffer::as_entire_binding));
        }
        let halvings = HALVINGS.map(|usual| usual + scene.density.log2().round().clamp(0.0, 3.0) as usize);
        self.blur(&mut encoder, scene.camera.size, halvings[2])?;

        let has_states = rule.states() > 2;
        let theme = scene.theme;
        let scale_in_points = (scene.camera.scale() / scene.density) as f32;
        let finish = Finish {
            background: shader_colour(Palette::of(&rule, theme).colours[0], 1.0),
            faint: shader_colour(theme.faint, 1.0),
            live: shader_colour(theme.live, 1.0),
            ramp: theme.ramp.map(|stop| shader_colour(stop, 1.0)),
            pixel: scene.camera.size.map(|pixels| 1.0 / pixels as f32),
            cells_a_pixel: scene.camera.step()[0] as f32,
            share_a_count,
            exposure,
            own_colours: f32::from(has_states && scene.colours == ColourMode::Auto),
            glow: f32::from(scene.has_glow),
            // Close up, the board that can be drawn on must stand out from its copies.
            dimming: 0.6 * ((scale_in_points - 2.0) / 3.0).clamp(0.0, 1.0),
        };
        let pipeline = self.pipeline(Step::Finish { has_states, has_exposure: exposure > 0.0 });
        let uniform = self.gpu.uniform("view", &finish)?;
        let [fine, medium, wide] = halvings.map(|halvings| &self.blurs[halvings - 1]);
        let mut resources = vec![uniform.as_entire_binding(), Sampler(&self.sampler)];
        resources.extend([&self.sketch, &self.field, fine, medium, wide].map(|picture| TextureView(&picture.view)));
        self.draw(&mut encoder, picture, &pipeline, &resources);
        self.gpu.submit(encoder)
    }

    fn blur(&mut self, encoder: &mut wgpu::CommandEncoder, mut size: [u32; 2], halvings: usize) -> Result<()> {
        let pipeline = self.pipeline(Step::Blur);
        self.blurs.resize_with(halvings, || Picture::new(&self.gpu, FIELD_FORMAT));
        for index in 0..halvings {
            size = size.map(|side| side.div_ceil(2));
            self.blurs[index].resize(size)?;
            let source = self.blurs[..index].last().unwrap_or(&self.field);
            self.draw(encoder, &self.blurs[index], &pipeline, &[Sampler(&self.sampler), TextureView(&source.view)]);
        }
        Ok(())
    }

    fn pipeline(&mut self, step: Step) -> wgpu::RenderPipeline {
        self.pipelines.entry(step).or_insert_with(|| step.compile(&self.gpu)).clone()
    }

    fn draw(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        target: &Picture,
        pipeline: &wgpu::RenderPipeline,
        resources: &[wgpu::BindingResource<'_>],
    ) {
        let mut pass = target.begin_pass(encoder, &[], pipeline);
        pass.set_bind_group(0, &self.gpu.bind(&pipeline.get_bind_group_layout(0), resources), &[]);
        pass.draw(0..3, 0..1);
    }
}

impl Heat {
    fn new(scene: &Scene, grid: Grid, ages: &Ages) -> Self {
        /// A board that is not tiled repeats only this many bins away, where no picture reaches.
        const NEVER: f64 = 1e30;
        let camera = scene.camera_on(grid);
        let period = scene.tile(grid).map(|board| [board.width as f64, board.height as f64]);
        let in_bins = |layer: &Layer, cells: f64| (cells / layer.area.level.side() as f64) as f32;
        let map = |layer: &Layer| -> [f32; 4] {
            let ([left, top], [across, down]) = (camera.offset_of(layer.area.cells.corner()), camera.step());
            [-left, -top, across, down].map(|cells| in_bins(layer, cells))
        };
        let strength = |layer: &Layer| scene.strength_of(layer);
        let size = |layer: &Layer| -> [f32; 4] {
            let [width, height] = period.map_or([NEVER as f32; 2], |period| period.map(|cells| in_bins(layer, cells)));
            [layer.area.across() as f32, layer.area.down() as f32, width, height]
        };
        Self {
            maps: [map(&ages.whole), ages.detail.as_ref().map(map).unwrap_or_default()],
            sizes: [size(&ages.whole), ages.detail.as_ref().map_or([0.0, 0.0, 1.0, 1.0], size)],
            strengths: [strength(&ages.whole), ages.detail.as_ref().map_or(0.0, strength), 0.0, 0.0],
            now: ages.time_of(ages.latest),
            span: (ages.latest - ages.start) as f32,
            shear: camera.shear() as f32,
            unused: 0.0,
        }
    }
}
