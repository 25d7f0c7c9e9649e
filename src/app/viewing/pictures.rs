//! Shares the GPU's time between running a board and drawing it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::device::Gpu;
use crate::document::{Document, Speed};
use crate::engines::gpu::GpuContext;
use crate::error::Result;
use crate::life::{Summary, Survey};
use crate::platform::Block;
use crate::view::{Camera, Scene, WorldRenderer};

/// Pictures come no faster than a display shows them.
const SHORTEST_FRAME: Duration = Duration::from_millis(15);

/// The window works for at most this long before it looks for input again.
pub const WORK_SLICE: Duration = Duration::from_millis(12);
/// A board that is behind runs this many times as long as its last picture took, before the next.
const RUNNING_SHARE: u32 = 2;
/// At the maximum speed it gets this share instead.
const SHARE_AT_MAXIMUM: u32 = 4;
/// Counting for a picture goes on for at most this long before the window looks for input again.
const LONGEST_COUNT: Duration = Duration::from_millis(60);
const MINIMAP_SHARE: u32 = 15;

/// Holds a picture, with the scene and the version of the document that it shows.
pub struct PaintedView {
    renderer: WorldRenderer,
    pub shown: Option<(Scene, (u64, u64))>,
    next_due: Instant,
}

impl PaintedView {
    fn new(gpu_context: &GpuContext) -> Result<Self> {
        Ok(Self { renderer: WorldRenderer::new(gpu_context)?, shown: None, next_due: Instant::now() })
    }

    pub fn camera(&self) -> Option<Camera> {
        self.shown.map(|(scene, _)| scene.camera)
    }

    fn shows(&self, scene: &Scene, document: &Document) -> bool {
        self.shown == Some((*scene, document.version()))
    }

    fn paint(&mut self, scene: &Scene, document: &Document) -> Result<()> {
        // An edit or a rewind is no birth or death, and leaves no trail.
        if self.shown.is_some_and(|(_, (_, changes))| changes != document.version().1) {
            self.renderer.painter.forget_trails();
        }
        self.renderer.paint(document.universe(), scene).block()?;
        self.shown = Some((*scene, document.version()));
        Ok(())
    }
}

/// Tracks a picture whose counts are not yet finished.
#[derive(Default)]
struct Preparing {
    spent: Duration,
    /// The scenes are fixed once the board is surveyed, so that a moving camera cannot put the picture off for ever.
    scenes: Option<ScenePair>,
}

pub struct Pictures {
    gpu: Gpu,
    pub main: PaintedView,
    pub minimap: PaintedView,
    /// The main picture shows this generation. The next three fields describe the board then.
    pub generation: u64,
    pub survey: Arc<Survey>,
    pub cells_held: u64,
    pub bytes: u64,
    /// Putting the last frame on the screen took this long, which counts as part of a picture's cost.
    pub frame_cost: Duration,
    /// Whether the camera moves by itself, so that its motion is no reason to draw before running.
    pub moves_by_itself: bool,
    preparing: Option<Preparing>,
    last_painted: Instant,
}

/// Holds the scenes of the main picture, and of the minimap if there is one.
pub type ScenePair = (Scene, Option<Scene>);
/// Gives the scenes to paint, from the board's latest summary.
pub type Scenes<'a> = &'a mut dyn FnMut(Summary) -> ScenePair;

impl Pictures {
    pub fn new(gpu_context: &GpuContext) -> Result<Self> {
        Ok(Self {
            gpu: gpu_context.gpu.clone(),
            main: PaintedView::new(gpu_context)?,
            minimap: PaintedView::new(gpu_context)?,
            generation: 0,
            survey: Arc::default(),
            cells_held: 0,
            bytes: 0,
            frame_cost: Duration::ZERO,
            moves_by_itself: false,
            preparing: None,
            last_painted: Instant::now(),
        })
    }

    pub fn textures(&self) -> [&wgpu::TextureView; 2] {
        [self.main.renderer.painter.picture(), self.minimap.renderer.painter.picture()]
    }

    /// Forgets everything about the last document.
    pub fn clear(&mut self) {
        self.main.renderer.painter.forget_trails();
        self.main.shown = None;
        self.minimap.shown = None;
        self.preparing = None;
    }

    /// Says when [`Self::work`] should next be called, if anything is out of date.
    pub fn next_work(&self, document: &Document, (main, minimap): ScenePair) -> Option<Instant> {
        let stale = (!self.main.shows(&main, document)).then_some(self.last_painted + SHORTEST_FRAME);
        let stale_map = minimap.filter(|scene| !self.minimap.shows(scene, document)).map(|_| self.minimap.next_due);
        let preparing = self.preparing.as_ref().map(|_| Instant::now());
        [document.next_work(), stale, stale_map, preparing].into_iter().flatten().min()
    }

    /// Runs the document, up to generation `limit`, or brings a picture up to date, until about `deadline`. Says
    /// whether there is a new picture.
    pub fn work(&mut self, document: &mut Document, scenes: Scenes<'_>, deadline: Instant, limit: u64) -> Result<bool> {
        let gpu = self.gpu.clone();
        if self.preparing.is_none() {
            if let Some((scene, _)) = self.main.shown {
                document.expose(&gpu, scene.focus());
            }
            let caught_up = document.work(deadline, limit)?;
            if !self.wants_picture(document, scenes, caught_up) {
                return Ok(false);
            }
            while !document.universe().catch_up()? {
                if Instant::now() >= deadline {
                    return Ok(false);
                }
            }
            gpu.finish().block()?;
        }

        // Counting a huge board takes many submissions, and input is read between them.
        let started = Instant::now();
        let mut preparing: Preparing = self.preparing.take().unwrap_or_default();
        let (main, minimap) = loop {
            if let Some(ready) = self.prepare(document, &mut preparing, scenes)? {
                break ready;
            }
            if started.elapsed() > LONGEST_COUNT {
                self.preparing = Some(Preparing { spent: preparing.spent + started.elapsed(), ..preparing });
                return Ok(false);
            }
        };
        if !self.main.shows(&main, document) {
            self.main.paint(&main, document)?;
        }
        if let Some(scene) = &minimap {
            self.minimap.paint(scene, document)?;
        }
        gpu.finish().block()?;
        let cost = preparing.spent + started.elapsed() + self.frame_cost;
        self.last_painted = started;
        document.note_picture();
        let share = if document.speed() == Speed::Max { SHARE_AT_MAXIMUM } else { RUNNING_SHARE };
        self.main.next_due = Instant::now() + self.frame_cost + share * cost;
        if minimap.is_some() {
            self.minimap.next_due = Instant::now() + (MINIMAP_SHARE * cost).min(Duration::from_secs(1).max(cost));
        }
        Ok(true)
    }

    /// Does a short piece of the counting, and gives the scenes once they are ready to be painted.
    fn prepare(
        &mut self,
        document: &mut Document,
        preparing: &mut Preparing,
        scenes: Scenes<'_>,
    ) -> Result<Option<ScenePair>> {
        let Some((main, minimap)) = preparing.scenes else {
            let Some(survey) = document.ask_for_survey()?.get() else {
                return document.universe().catch_up().map(|_| None);
            };
            self.survey = survey;
            self.generation = document.generation();
            self.cells_held = document.universe().cells_held();
            self.bytes = document.universe().bytes();
            let (main, minimap) = scenes(self.survey.summary);
            preparing.scenes = Some((main, minimap.filter(|scene| self.map_is_due(scene, document))));
            return Ok(None);
        };
        if !self.main.renderer.prepare(document.universe(), &main)? {
            return Ok(None);
        }
        match minimap {
            Some(scene) if !self.minimap.renderer.prepare(document.universe(), &scene)? => Ok(None),
            _ => Ok(preparing.scenes),
        }
    }

    fn map_is_due(&self, scene: &Scene, document: &Document) -> bool {
        !self.minimap.shows(scene, document) && Instant::now() >= self.minimap.next_due
    }

    fn wants_picture(&self, document: &Document, scenes: Scenes<'_>, caught_up: bool) -> bool {
        // Until this board has been drawn once, the summary is of the previous board.
        !document.is_half_painted()
            && (self.main.shown.is_none() || {
                let (main, minimap) = scenes(self.survey.summary);
                self.is_due(document, &main, caught_up)
                    || caught_up && minimap.is_some_and(|map| self.map_is_due(&map, document))
            })
    }

    fn is_due(&self, document: &Document, scene: &Scene, caught_up: bool) -> bool {
        let Some((shown, (generation, changes))) = self.main.shown else { return true };
        if self.main.shows(scene, document) || self.last_painted.elapsed() < SHORTEST_FRAME {
            return false;
        }
        // Colours that look ahead abandon the leap under way, so the board must advance between such pictures.
        let would_starve = scene.colours.look_ahead().is_some() && generation == document.generation();
        // Going back to an earlier generation replays the ones before it, which must not be shown.
        let rewinding =
            document.progress().is_some_and(|(target, _)| target < generation || document.generation() < generation);
        let by_user = shown != *scene && !self.moves_by_itself || changes != document.version().1;
        let has_had_its_share = !document.is_in_mid_step() && Instant::now() >= self.main.next_due;
        caught_up || !would_starve && !rewinding && (by_user || has_had_its_share)
    }
}
