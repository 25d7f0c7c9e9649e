//! Films a tour, with a frame for each tick of its own clock.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::director::{Director, Sight};
use super::overlay::{Facts, TourPainter};
use super::whole::Tour;
use crate::engines::gpu::GpuContext;
use crate::error::{Error, Result};
use crate::export::{GifPalette, Kind, Target, expose};
use crate::life::{Summary, generation_after};
use crate::overlay::{EguiOverlay, PlacedCamera, draw_caption, ink};
use crate::platform::Watch;
use crate::simulation::Universe;
use crate::view::{Camera, Rgb, Scene, Theme, WorldRenderer, mix};
use crate::words::rounded;

/// A tour with no waypoint and no ending is filmed for so many seconds.
const USUAL_SECONDS: f64 = 4.0;
const MOST_SECONDS: f64 = 3600.0;

pub struct TourFilm {
    pub tour: Arc<Tour>,
    /// Of its camera only the size and the shape of cell matter.
    pub scene: Scene,
    /// The frame's pixels for each of the script's.
    pub density: f64,
    /// How far to go, if not to the tour's end.
    pub generations: Option<u64>,
    pub fps: Option<u32>,
    pub caption: bool,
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

    /// The colours of words and marks, and some of their blends with the background.
    fn inks(&self, theme: &Theme) -> Vec<Rgb> {
        let script = &self.tour.script;
        let [red, green, blue, _] = ink(theme).to_array();
        let marks: BTreeSet<Rgb> =
            script.annotations.iter().map(|mark| mark.style.colour.unwrap_or(theme.hot)).collect();
        let all = std::iter::once(script.colours.text.unwrap_or([red, green, blue])).chain(marks).take(12);
        all.flat_map(|colour| [1.0, 0.75, 0.5, 0.25].map(|share| mix(theme.background, colour, share))).collect()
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
    let mut scene = Scene { theme: script.theme(film.scene.theme), density: film.density, ..film.scene };
    let mut renderer = WorldRenderer::new(context)?;
    renderer.painter.resize(scene.camera.size)?;
    let mut egui_overlay = EguiOverlay::new(&context.gpu);
    let mut director = Director::new(universe.grid(), universe.summary().await?.bounds);
    let palette = GifPalette::of(&scene, universe.rule(), &film.inks(scene.theme));
    let mut recorder = target.start(scene.camera.size, palette, film.fps)?;
    for (frame, &time) in times.iter().enumerate() {
        let is_last = frame + 1 == times.len();
        let stage = schedule.stage_at(time);
        let elapsed = film.generations.filter(|_| is_last).unwrap_or(stage.generation as u64);
        let watch = watch.part(frame as f64 / times.len() as f64, (frame + 1) as f64 / times.len() as f64);
        expose(universe, context, &scene, kind);
        universe.run_to(generation_after(film.tour.anchor.first_generation, elapsed)?, watch).await?;
        let Summary { population, bounds } = universe.summary().await?;
        let seconds_passed = if kind == Kind::Png { f64::INFINITY } else { 1.0 / kind.frames_a_second(film.fps) };
        let sight = Sight { camera: scene.camera, density: film.density, bounds, seconds_passed };
        scene.camera = director.shot(script, stage, sight).through(scene.camera, film.density);
        if kind == Kind::Png && !is_last {
            continue;
        }
        renderer.paint(universe, &scene).await?;
        let placed = PlacedCamera { camera: scene.camera, corner: egui::Pos2::ZERO, density: film.density as f32 };
        egui_overlay.draw(renderer.painter.picture(), placed.density, |ui| {
            let painter = ui.painter();
            let facts =
                Facts { notes: universe.notes(), rule: universe.rule(), generation: universe.generation(), population };
            let overlay =
                TourPainter { painter, placed, script, theme: scene.theme, facts, generation: stage.generation };
            overlay.draw_annotations();
            if let Some(message) = script.message_at(stage.waypoint) {
                overlay.draw_message(message, 0.0);
            }
            if film.caption {
                draw_caption(painter, universe.generation(), scene.theme);
            }
        })?;
        recorder.add(&renderer.painter.pixels().await?, false)?;
        watch.report(1.0).await?;
    }
    recorder.finish().map(|()| scene.camera)
}
