//! Films a tour, with a frame for each tick of its own clock.

use std::sync::Arc;

use super::director::{Director, Sight};
use super::lettering::{FilmOverlay, Lettering};
use super::schedule::Stage;
use super::whole::Tour;
use crate::engines::gpu::GpuContext;
use crate::error::{Error, Result};
use crate::export::{FrameOverlay, GifPalette, Kind, Target, expose, frame_density};
use crate::life::generation_after;
use crate::platform::Watch;
use crate::simulation::Universe;
use crate::view::{Camera, Scene, WorldRenderer};
use crate::words::rounded;

/// A tour with no waypoint and no ending is filmed for this many seconds.
const USUAL_SECONDS: f64 = 4.0;
const MOST_SECONDS: f64 = 3600.0;

pub struct TourFilm {
    pub tour: Arc<Tour>,
    /// Of its camera only the size and the shape of cell matter.
    pub scene: Scene,
    /// How far to go, if not to the tour's end.
    pub generations: Option<u64>,
    pub fps: Option<u32>,
    /// Whether the tour's captions, marks and scale bar are drawn.
    pub has_words: bool,
    pub has_generation: bool,
}

impl TourFilm {
    /// The tour's seconds at each frame. Of those for a picture, only the last is drawn.
    fn times(&self, kind: Kind) -> Result<Vec<f64>> {
        let Tour { script, schedule, anchor, .. } = &*self.tour;
        let start = schedule.arrival(script.start_from);
        let usual_end = if kind == Kind::Png { start } else { start + USUAL_SECONDS };
        let end = self
            .generations
            .map(|last| schedule.arrival(last))
            .or(schedule.end(script.endings.first()))
            .unwrap_or(usual_end)
            .max(schedule.arrival(anchor.earliest - anchor.first_generation));
        if kind == Kind::Png {
            // The camera goes on from wherever a fit has left it.
            let fits = (0..script.waypoints.len()).filter(|&index| script.waypoints[index].framing.fits);
            return Ok(fits.map(|index| schedule.end_of(index)).filter(|&time| time < end).chain([end]).collect());
        }
        if end - start > MOST_SECONDS {
            let hours = rounded((end - start) / MOST_SECONDS);
            return Err(Error::TooLarge(format!("this film would last {hours} hours, and the limit is one")));
        }
        let fps = kind.frames_a_second(self.fps);
        let frames = (0..((end - start) * fps - 1e-6).ceil().max(0.0) as u64).map(|frame| start + frame as f64 / fps);
        Ok(frames.chain([end]).collect())
    }

    /// The scene in the tour's colours, with the look that it has at any other size.
    pub fn first_scene(&self) -> Scene {
        let density = frame_density(self.scene.camera.size);
        Scene { theme: self.tour.script.theme(self.scene.theme), density, ..self.scene }
    }

    /// What is drawn over the cells at a stage of the tour.
    pub fn lettering(&self, stage: Stage) -> Lettering {
        Lettering {
            tour: self.has_words.then(|| Arc::clone(&self.tour)),
            elapsed: Some(stage.generation),
            message: self.tour.script.message_at(stage.waypoint).map(str::to_owned),
            has_scale_bar: self.has_words,
            has_generation: self.has_generation,
            counts_from: None,
        }
    }
}

/// Advances a universe that is at the tour's start, and gives the camera of the last frame.
pub async fn export_tour(
    context: &GpuContext,
    universe: &mut Universe,
    film: &TourFilm,
    target: Target,
    watch: Watch<'_>,
) -> Result<Camera> {
    let Tour { script, schedule, .. } = &*film.tour;
    let kind = target.kind();
    kind.admit(film.scene.camera.size)?;
    let times = film.times(kind)?;
    let mut scene = film.first_scene();
    let mut renderer = WorldRenderer::new(context)?;
    renderer.painter.resize(scene.camera.size)?;
    let mut overlay = FilmOverlay::new(&context.gpu, film.lettering(schedule.stage_at(0.0)));
    let mut director = Director::new(universe.grid(), universe.summary().await?.bounds);
    let palette = GifPalette::of(&scene, universe.rule(), &overlay.inks(scene.theme));
    let mut recorder = target.start(scene.camera.size, palette, film.fps)?;
    for (frame, &time) in times.iter().enumerate() {
        let is_last = frame + 1 == times.len();
        let stage = schedule.stage_at(time);
        let elapsed = film.generations.filter(|_| is_last).unwrap_or(stage.generation as u64);
        let watch = watch.part(frame as f64 / times.len() as f64, (frame + 1) as f64 / times.len() as f64);
        // The exposure is aimed at where the camera will be, as far as that is known before the run.
        let sight = Sight { camera: scene.camera, bounds: None, seconds_passed: 0.0 };
        scene.camera = director.shot(script, stage, sight).through(scene.camera);
        expose(universe, context, &scene, kind);
        universe.run_to(generation_after(film.tour.anchor.first_generation, elapsed)?, watch).await?;
        let bounds = universe.summary().await?.bounds;
        let seconds_passed = if kind == Kind::Png { f64::INFINITY } else { 1.0 / kind.frames_a_second(film.fps) };
        scene.camera = director.shot(script, stage, Sight { bounds, seconds_passed, ..sight }).through(scene.camera);
        if kind == Kind::Png && !is_last {
            continue;
        }
        renderer.paint(universe, &scene).await?;
        overlay.lettering = film.lettering(stage);
        overlay.draw(renderer.painter.picture(), universe, &scene).await?;
        recorder.add(&renderer.painter.pixels().await?, false)?;
        watch.report(1.0).await?;
    }
    recorder.finish().map(|()| scene.camera)
}
