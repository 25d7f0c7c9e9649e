//! The render pass that draws a board, and the texture that it draws to.

use std::collections::HashMap;
use std::f64::consts::SQRT_2;

use super::camera::Camera;
use super::counts::{BinGrid, Counts, level_for};
use super::finish::{FIELD_FORMAT, Finisher};
use super::icons::IconBuffers;
use super::palette::Palette;
use super::scene::Scene;
use super::theme::ColourMode;
use super::uniform::{View, are_comparable};
use crate::device::{Gpu, PICTURE_FORMAT, Picture, buffer_entry, cover_pipeline};
use crate::engines::{CellBuffer, Counted, Directory, Level};
use crate::error::Result;
use crate::life::{Rect, Rule};
use crate::platform::until;
use crate::shader::assemble;
use crate::simulation::Ages;

/// From afar, one cell more or less is too small a change for eight bits.
const HISTORY_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;

/// Which entry point of `shaders/draw/board.wgsl` suits a zoom.
fn entry_point(camera: &Camera) -> &'static str {
    match camera.step()[1] {
        cells if cells > 8.0 => "far",
        // Cells of a few pixels would come out in uneven sizes, so they are blended instead.
        _ if camera.scale() < 4.0 && camera.scale().fract() != 0.0 => "middle",
        _ if camera.hexagonal => "hexagons",
        _ => "squares",
    }
}

pub fn shader_source(mode: ColourMode, planes: i32, is_tiled: bool) -> String {
    let constants = [
        ("PLAIN", ColourMode::Plain as i32),
        ("TRAILS", ColourMode::Trails as i32),
        ("NEXT", ColourMode::Next as i32),
        ("ACTIVITY", ColourMode::Activity as i32),
        ("MODE", mode as i32),
        ("PLANES", planes),
        ("IS_TILED", is_tiled.into()),
    ];
    assemble("draw/board", &constants, &[])
}

/// Draws one view of a board, frame after frame.
pub struct Painter {
    gpu: Gpu,
    group: wgpu::BindGroupLayout,
    pipelines: HashMap<(&'static str, ColourMode, i32, bool), wgpu::RenderPipeline>,
    /// Each kind of cell that is counted has its own bins.
    counts: [Counts; 3],
    icons: IconBuffers,
    /// This buffer is bound in place of bins that the picture does not need.
    no_bins: wgpu::Buffer,
    picture: Picture,
    finisher: Finisher,
    /// The long exposure of the board that is painted, if it has one.
    pub ages: Option<Ages>,
    /// The trails of the last frame, and the texture for this frame's.
    history: [Picture; 2],
    /// The camera and generation of the frame in `history`.
    remembered: Option<(Camera, u64)>,
}

impl Painter {
    pub fn new(gpu: &Gpu) -> Result<Self> {
        let visibility = wgpu::ShaderStages::FRAGMENT;
        let storage =
            |binding: u32| buffer_entry(binding, visibility, wgpu::BufferBindingType::Storage { read_only: true });
        let ty = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: false },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let history = wgpu::BindGroupLayoutEntry { binding: 5, visibility, ty, count: None };
        let view = buffer_entry(0, visibility, wgpu::BufferBindingType::Uniform);
        Ok(Self {
            gpu: gpu.clone(),
            group: gpu.group_layout(&[view, storage(1), storage(2), storage(3), storage(4), history]),
            pipelines: HashMap::new(),
            counts: [Counted::Live, Counted::Changing, Counted::States].map(Counts::new),
            icons: IconBuffers::default(),
            no_bins: gpu.storage("zoomed-out picture", 4)?,
            picture: Picture::new(gpu, PICTURE_FORMAT),
            finisher: Finisher::new(gpu),
            ages: None,
            history: [(); 2].map(|()| Picture::new(gpu, HISTORY_FORMAT)),
            remembered: None,
        })
    }

    /// The last picture drawn. It is another texture after a change of size.
    pub fn picture(&self) -> &wgpu::TextureView {
        &self.picture.view
    }

    /// Starts the trails afresh, as when the board is another one.
    pub fn forget_trails(&mut self) {
        self.remembered = None;
    }

    /// Does a short piece of the work that a scene needs, and says whether painting it would now be quick.
    pub fn prepare(&mut self, board: &mut dyn CellBuffer, scene: &Scene) -> Result<bool> {
        Ok(self.request(board, scene)?.is_some() & board.flush()?)
    }

    /// The bins, of live cells and of some among them, that the scene will use, unless it is too soon to say.
    fn request(&mut self, board: &mut dyn CellBuffer, scene: &Scene) -> Result<Option<[Option<BinGrid>; 2]>> {
        if let Some(generations) = scene.colours.look_ahead()
            && !board.look_ahead(generations)?
        {
            return Ok(None);
        }
        let entry = entry_point(&scene.camera);
        let cells = scene.camera.step()[1];
        if entry == "middle" {
            board.refresh_ghosts();
        }
        let among: Option<(Counted, f64)> = match (scene.colours, entry) {
            (ColourMode::Next, "far") => Some((Counted::Changing, cells)),
            (ColourMode::Activity, "far" | "middle") => Some((Counted::Changing, 4.0 * SQRT_2 * cells)),
            (_, "far") if board.layout().planes > 1 && level_for(cells) <= Level::COARSEST_COUNTED => {
                Some((Counted::States, cells))
            }
            _ => None,
        };
        let seen = scene.seen(board.layout().grid);
        let mut grids: [Option<BinGrid>; 2] = [None, None];
        for (index, wanted) in [(entry == "far").then_some((Counted::Live, cells)), among].into_iter().enumerate() {
            let Some((counted, cells)) = wanted else { continue };
            let Some(grid) = self.counts[counted as usize].request(board, seen, level_for(cells))? else {
                return Ok(None);
            };
            grids[index] = Some(grid);
        }
        Ok(Some(grids))
    }

    /// Draws a scene, and waits for whatever has not been prepared.
    pub async fn paint(&mut self, board: &mut dyn CellBuffer, scene: &Scene) -> Result<()> {
        until(|| self.try_paint(board, scene)).await
    }

    /// Draws a scene and says so, or else does a short piece of the work that it still needs.
    pub fn try_paint(&mut self, board: &mut dyn CellBuffer, scene: &Scene) -> Result<bool> {
        let (rule, now) = board.moment();
        self.resize(scene.camera.size)?;
        // A camera that has zoomed first looks from where it was, to see what has changed.
        if let Some((before, generation)) = self.remembered
            && (self.cell_colours(scene, &rule), scene.camera.size) == (ColourMode::Trails, before.size)
            && generation < now
            && !(are_comparable(&scene.camera, &before) || Self::is_far(&before))
        {
            let earlier = Scene { camera: before, ..*scene };
            let (Some(grids), true) = (self.request(board, &earlier)?, board.flush()?) else { return Ok(false) };
            self.draw_cells(board, &earlier, ColourMode::Trails, grids)?;
        }
        let (Some(grids), true) = (self.request(board, scene)?, board.flush()?) else { return Ok(false) };
        self.paint_counted(board, scene, grids)?;
        Ok(true)
    }

    /// Sets the picture's size, and refuses one that is too large. Call it before any bins are counted.
    pub fn resize(&mut self, size: [u32; 2]) -> Result<()> {
        self.picture.resize(size)
    }

    /// Whether a camera's picture is drawn from bins alone.
    pub fn is_far(camera: &Camera) -> bool {
        entry_point(camera) == "far"
    }

    /// The mode in which the cells are drawn. Trails are left out where the exposure would hide them.
    fn cell_colours(&self, scene: &Scene, rule: &Rule) -> ColourMode {
        if scene.exposure_share(self.ages.as_ref()) == 1.0 { ColourMode::Plain } else { scene.colours.under(rule) }
    }

    /// Draws a scene from the bins that have been counted for it.
    pub fn paint_counted(&mut self, board: &dyn CellBuffer, scene: &Scene, grids: [Option<BinGrid>; 2]) -> Result<()> {
        let (rule, grid) = (board.moment().0, board.layout().grid);
        let [across, down] = scene.camera.step();
        let share_a_count = grids[0].as_ref().map_or((1.0 / across / down) as f32, |bins| bins.unit);
        self.draw_cells(board, scene, self.cell_colours(scene, &rule), grids)?;
        if Finisher::is_needed(scene, grid, self.ages.as_ref()) {
            self.finisher.finish(&self.picture, scene, (rule, grid), self.ages.as_ref(), share_a_count)?;
        }
        Ok(())
    }

    /// Draws the cells on the picture, or on the finisher's sketch if that has more to do.
    fn draw_cells(
        &mut self,
        board: &dyn CellBuffer,
        scene: &Scene,
        mode: ColourMode,
        grids: [Option<BinGrid>; 2],
    ) -> Result<()> {
        let (rule, now) = board.moment();
        let (camera, layout) = (&scene.camera, board.layout());
        let has_trails = mode == ColourMode::Trails;
        if has_trails {
            self.history[1].resize(camera.size)?;
        }
        self.finisher.resize(camera.size)?;
        let near = scene.seen(layout.grid).grown(16);
        let pages =
            (!Self::is_far(camera)).then(|| Rect::spanning(layout.page_at(near.corner()), layout.page_at(near.last())));
        let mut view = View::new(scene, &Palette::of(&rule, scene.theme), &layout, pages, &grids);
        if let Some((before, generation)) = self.remembered.filter(|&(_, generation)| generation <= now) {
            view.continue_trails(camera, &before, now - generation);
        }

        let icons = self.icons.suiting(scene, &rule, &self.gpu)?;
        let entry = if icons.is_some() { "icons" } else { entry_point(camera) };
        let pipeline = self.pipeline(entry, mode, layout.planes, scene.tile(layout.grid).is_some());
        let [live, changing] = grids.map(|grid| grid.map(|grid| grid.buffer));
        let counts = [icons.or(live), changing].map(|buffer| buffer.unwrap_or_else(|| self.no_bins.clone()));
        let is_finished = Finisher::is_needed(scene, layout.grid, self.ages.as_ref());
        view.least_alpha = f32::from(!is_finished);
        let uniform = self.gpu.uniform("view", &view)?;
        let target = if is_finished { &self.finisher.sketch } else { &self.picture };
        let others = [&self.finisher.field, &self.history[1]];
        target.draw(&others[..1 + usize::from(has_trails)], &pipeline, |pass| {
            for Directory { cells, entries } in board.directories(pages.unwrap_or(Rect::new(0, 0, 1, 1))) {
                let directory = self.gpu.storage_with("list of pages in view", &entries)?;
                let resources = [
                    uniform.as_entire_binding(),
                    wgpu::BindingResource::Buffer(cells),
                    directory.as_entire_binding(),
                    counts[0].as_entire_binding(),
                    counts[1].as_entire_binding(),
                    wgpu::BindingResource::TextureView(&self.history[0].view),
                ];
                pass.set_bind_group(0, &self.gpu.bind(&self.group, &resources), &[0]);
                pass.draw(0..3, 0..1);
            }
            Ok(())
        })?;
        self.history.swap(0, 1);
        self.remembered = has_trails.then_some((*camera, now));
        Ok(())
    }

    fn pipeline(&mut self, entry: &'static str, mode: ColourMode, planes: i32, is_tiled: bool) -> wgpu::RenderPipeline {
        let compile = || -> wgpu::RenderPipeline {
            let formats =
                &[PICTURE_FORMAT, FIELD_FORMAT, HISTORY_FORMAT][..2 + usize::from(mode == ColourMode::Trails)];
            let layout = self.gpu.pipeline_layout(&[&self.group]);
            cover_pipeline(&self.gpu, entry, &shader_source(mode, planes, is_tiled), Some(&layout), formats)
        };
        self.pipelines.entry((entry, mode, planes, is_tiled)).or_insert_with(compile).clone()
    }

    /// The last picture, as rows of RGBA bytes.
    pub async fn pixels(&self) -> Result<Vec<u8>> {
        self.picture.pixels().await
    }
}
