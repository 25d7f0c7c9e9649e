//! Shares the GPU's time between running a board and drawing it.

use std::sync::Arc;
use std::time::Duration;

use super::stopwatch::Stopwatch;
use crate::device::Gpu;
use crate::document::{Document, Speed};
use crate::engines::EngineKind;
use crate::engines::gpu::GpuContext;
use crate::error::Result;
use crate::life::{Summary, Survey};
use crate::platform::{Instant, blocking, time_is_up, try_to_finish};
use crate::view::{Camera, Scene, WorldRenderer};

/// Pictures come no faster than a display shows them.
const SHORTEST_FRAME: Duration = Duration::from_millis(15);

/// The window works for at most this long before it looks for input again.
pub const WORK_SLICE: Duration = Duration::from_millis(12);
/// A board that is behind runs this many times as long as its last picture took, before the next.
const RUNNING_SHARE: u32 = 2;
/// At the maximum speed, or on its way to a generation, it gets this share instead.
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

    /// Brings the picture up to date, and says whether it now is.
    fn paint(&mut self, scene: &Scene, document: &Document) -> Result<bool> {
        if self.shows(scene, document) {
            return Ok(true);
        }
        // An edit or a rewind is no birth or death, and leaves no trail.
        if self.shown.is_some_and(|(_, (_, changes))| changes != document.version().1) {
            self.renderer.painter.forget_trails();
        }
        let is_painted = try_to_finish(|| self.renderer.try_paint(document.universe(), scene))?;
        if is_painted {
            self.shown = Some((*scene, document.version()));
        }
        Ok(is_painted)
    }
}

/// Says how far the next picture has come. A board on the GPU runs only in the first phase.
#[derive(Clone, Copy)]
#[allow(clippy::large_enum_variant, reason = "a window has only one")]
enum Phase {
    Running,
    /// The board is working off what it has queued.
    CatchingUp,
    /// The GPU has yet to finish this many submissions, after which all its time counts as the picture's.
    Draining(u64),
    Surveying,
    /// The scenes are fixed once the board is surveyed, so that a moving camera cannot put the picture off for ever.
    Counting(ScenePair),
    /// The picture has been submitted, and is done when `submissions` are.
    Drawing {
        submissions: u64,
        has_minimap: bool,
    },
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
    phase: Phase,
    stopwatch: Stopwatch,
    /// The work on the latest picture began at this time.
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
            phase: Phase::Running,
            stopwatch: Stopwatch::started(),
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
        self.phase = Phase::Running;
    }

    /// Says when [`Self::work`] should next be called, if anything is out of date.
    pub fn next_work(&self, document: &Document, (main, minimap): ScenePair) -> Option<Instant> {
        let stale = (!self.main.shows(&main, document)).then_some(self.last_painted + SHORTEST_FRAME);
        let stale_map = minimap.filter(|scene| !self.minimap.shows(scene, document)).map(|_| self.minimap.next_due);
        let preparing = (!matches!(self.phase, Phase::Running)).then(Instant::now);
        [document.next_work(), stale, stale_map, preparing].into_iter().flatten().min()
    }

    /// Runs the document, up to generation `limit`, or brings a picture up to date, until about `deadline`. Says
    /// whether there is a new picture.
    pub fn work(&mut self, document: &mut Document, scenes: Scenes<'_>, deadline: Instant, limit: u64) -> Result<bool> {
        self.stopwatch.resume();
        let has_picture = self.run_or_draw(document, scenes, deadline, limit);
        self.stopwatch.pause();
        has_picture
    }

    fn run_or_draw(
        &mut self,
        document: &mut Document,
        scenes: Scenes<'_>,
        deadline: Instant,
        limit: u64,
    ) -> Result<bool> {
        // A board on the CPU need not wait while the GPU draws it.
        if let Phase::Drawing { submissions, .. } = self.phase
            && !is_on_gpu(document)
            && !self.gpu.is_past(submissions)
            && !document.work(deadline, limit)?
        {
            return Ok(false);
        }
        if !self.finish_drawing(document)? {
            return Ok(false);
        }
        if let Phase::Running = self.phase {
            if let Some((scene, _)) = self.main.shown {
                document.expose(&self.gpu, scene.focus());
            }
            let caught_up = document.work(deadline, limit)?;
            if !self.wants_picture(document, scenes, caught_up) {
                return Ok(false);
            }
            self.phase = Phase::CatchingUp;
        }
        let has_picture =
            self.work_on_picture(document, scenes, deadline).inspect_err(|_| self.phase = Phase::Running)?;
        self.finish_drawing(document)?;
        Ok(has_picture)
    }

    /// Takes the next picture as far as it can for now, and says whether it has been submitted.
    fn work_on_picture(&mut self, document: &mut Document, scenes: Scenes<'_>, deadline: Instant) -> Result<bool> {
        while let Phase::CatchingUp = self.phase {
            if document.universe().catch_up()? {
                self.phase = Phase::Draining(self.gpu.submitted());
            } else if time_is_up(deadline) {
                return Ok(false);
            }
        }
        if let Phase::Draining(submissions) = self.phase {
            if is_on_gpu(document) && !blocking(|| self.gpu.has_finished(submissions))? {
                return Ok(false);
            }
            self.last_painted = Instant::now();
            self.stopwatch = Stopwatch::started();
            self.phase = Phase::Surveying;
        }
        // Counting a huge board takes many submissions, and input is read between them.
        let end = Instant::now() + LONGEST_COUNT;
        let (main, minimap) = loop {
            if let Some(ready) = self.prepare(document, scenes)? {
                break ready;
            }
            if time_is_up(end) {
                return Ok(false);
            }
        };
        // The minimap comes first, so that the main picture is never on show before its facts are.
        if let Some(scene) = &minimap
            && !self.minimap.paint(scene, document)?
        {
            return Ok(false);
        }
        if !self.main.paint(&main, document)? {
            return Ok(false);
        }
        document.note_picture();
        self.phase = Phase::Drawing { submissions: self.gpu.submitted(), has_minimap: minimap.is_some() };
        Ok(true)
    }

    /// Works out when the next pictures are due once the GPU has drawn the last, and says whether it has.
    fn finish_drawing(&mut self, document: &Document) -> Result<bool> {
        let Phase::Drawing { submissions, has_minimap } = self.phase else { return Ok(true) };
        if !blocking(|| self.gpu.has_finished(submissions))? {
            return Ok(false);
        }
        self.phase = Phase::Running;
        let cost = self.stopwatch.read() + self.frame_cost;
        let is_flat_out = document.speed() == Speed::Max || document.progress().is_some();
        let share = if is_flat_out { SHARE_AT_MAXIMUM } else { RUNNING_SHARE };
        self.main.next_due = Instant::now() + self.frame_cost + share * cost;
        if has_minimap {
            self.minimap.next_due = Instant::now() + (MINIMAP_SHARE * cost).min(Duration::from_secs(1).max(cost));
        }
        Ok(true)
    }

    /// Does a short piece of the counting, and gives the scenes once they are ready to be painted.
    fn prepare(&mut self, document: &mut Document, scenes: Scenes<'_>) -> Result<Option<ScenePair>> {
        if let Phase::Surveying = self.phase {
            let survey = document.ask_for_survey()?;
            document.universe().catch_up()?;
            let Some(survey) = survey.get() else { return Ok(None) };
            self.survey = survey;
            self.generation = document.generation();
            self.cells_held = document.universe().cells_held();
            self.bytes = document.universe().bytes();
            let (main, minimap) = scenes(self.survey.summary);
            self.phase = Phase::Counting((main, minimap.filter(|scene| self.map_is_due(scene, document))));
        }
        let Phase::Counting((main, minimap)) = self.phase else { return Ok(None) };
        if !self.main.renderer.prepare(document.universe(), &main)? {
            return Ok(None);
        }
        match minimap {
            Some(scene) if !self.minimap.renderer.prepare(document.universe(), &scene)? => Ok(None),
            _ => Ok(Some((main, minimap))),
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

fn is_on_gpu(document: &Document) -> bool {
    document.universe().kind() == EngineKind::Gpu
}
