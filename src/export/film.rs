//! Which generations are drawn, and from where.

use super::palette::GifPalette;
use super::target::{Kind, Target};
use super::track::{Track, short_cycle};
use crate::analysis::Cycle;
use crate::engines::gpu::GpuContext;
use crate::error::{Error, Result};
use crate::life::Point;
use crate::platform::Watch;
use crate::simulation::{Reader, Timing, Universe};
use crate::view::{Camera, ColourMode, Rgb, Scene, Theme, WorldRenderer, ease};

/// How many earlier generations still show in a picture.
pub fn trail_length(colours: ColourMode) -> u64 {
    if colours == ColourMode::Trails { 48 } else { 0 }
}

/// Starts or aims the exposure that a scene's colours need. A picture's one long run gets more looks than a film's frame.
pub fn expose(universe: &mut Universe, context: &GpuContext, scene: &Scene, kind: Kind) {
    if let Some(focus) = scene.focus() {
        universe.expose(&context.gpu, focus, Timing::ByCount(if kind == Kind::Png { 64 } else { 6 }));
    }
}

/// Draws words and marks on a film's frames.
pub trait FrameOverlay {
    /// The colours that it draws in, which a GIF's palette must have.
    fn inks(&self, theme: &Theme) -> Vec<Rgb>;

    /// Draws on a frame that shows `scene` of the universe.
    async fn draw(&mut self, frame: &wgpu::TextureView, universe: &Reader, scene: &Scene) -> Result<()>;
}

/// Leaves the frames as they are.
pub struct NoOverlay;

impl FrameOverlay for NoOverlay {
    fn inks(&self, _: &Theme) -> Vec<Rgb> {
        Vec::new()
    }

    async fn draw(&mut self, _: &wgpu::TextureView, _: &Reader, _: &Scene) -> Result<()> {
        Ok(())
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Film {
    /// The first frame. Its camera sets the size of them all.
    pub scene: Scene,
    /// Where a smooth zoom ends.
    pub end: Option<Camera>,
    /// Whether the camera also moves as the pattern does.
    pub follow: bool,
    pub generations: u64,
    /// Generations between frames.
    pub every: u64,
    /// Frames a second, if not the usual for the format.
    pub fps: Option<u32>,
}

impl Film {
    /// The generations from the first frame to the last, and from one frame to the next.
    fn length_and_stride(&self, kind: Kind) -> (u64, u64) {
        let stride = if kind == Kind::Png { 1 } else { self.every.max(1) };
        (self.generations / stride * stride, stride)
    }

    /// Whether its last frame is its first again.
    async fn loops(&self, universe: &Reader, track: &Track, length: u64, watch: Watch<'_>) -> Result<bool> {
        let cycle = match track {
            _ if self.end.is_some() => None,
            Track::Ship(cycle) => Some(Cycle { displacement: Point::ZERO, ..*cycle }),
            Track::Fixed => short_cycle(universe, watch).await?,
            Track::Sighted(_) => None,
        };
        let is_back = |Cycle { period, displacement, .. }: Cycle| {
            let moved = displacement * (length / period).min(1 << 40) as i64;
            length.is_multiple_of(period) && universe.grid().wrapped(moved) == Point::ZERO
        };
        Ok(cycle.is_some_and(is_back))
    }

    /// Finds the way that the camera will go.
    pub async fn track(&self, universe: &Reader, kind: Kind, watch: Watch<'_>) -> Result<Track> {
        if self.follow { Track::of(universe, self.length_and_stride(kind).0, watch).await } else { Ok(Track::Fixed) }
    }
}

/// Advances the universe, and writes its last generation as a picture or its run as a film. Gives the last camera.
pub async fn export(
    context: &GpuContext,
    universe: &mut Universe,
    film: &Film,
    track: &Track,
    target: Target,
    overlay: &mut impl FrameOverlay,
    watch: Watch<'_>,
) -> Result<Camera> {
    if film.every == 0 {
        return Err(Error::Usage("frames must be at least one generation apart".to_owned()));
    }
    let kind = target.kind();
    let is_still = kind == Kind::Png;
    kind.admit(film.scene.camera.size)?;
    let mut renderer = WorldRenderer::new(context)?;
    // A frame that is too large is found now, and not after the run.
    renderer.paint(universe, &film.scene).await?;
    renderer.painter.forget_trails();

    let (length, every) = film.length_and_stride(kind);
    let last_scene = Scene { camera: film.end.unwrap_or(film.scene.camera), ..film.scene };
    let hides_trails = last_scene.full_exposure_share() == 1.0;
    let trails = if hides_trails { 0 } else { trail_length(film.scene.colours.under(universe.rule())) };
    // A ship that is filmed some periods later looks the same, but has its trail from the first
    // frame on, so that the film loops.
    let lead_in: u64 = match track {
        Track::Ship(cycle) if !is_still => trails.next_multiple_of(cycle.period),
        _ => 0,
    };
    let start = universe.generation();
    let total = universe.generation_after(length.saturating_add(lead_in))? - start;
    let first_kept = if is_still { total } else { lead_in };
    let first_drawn = first_kept - first_kept.min(trails.max(lead_in)) / every * every;

    let loops = kind == Kind::Gif && film.loops(universe, track, length, watch.at(0.0)).await?;
    let mut camera = film.scene.camera;
    let palette = GifPalette::of(&film.scene, universe.rule(), &overlay.inks(film.scene.theme));
    let mut recorder = target.start(camera.size, palette, film.fps)?;
    for elapsed in (0..=(total - first_drawn) / every).map(|frame| first_drawn + frame * every) {
        let share = |elapsed: u64| elapsed as f64 / total.max(1) as f64;
        let time: f64 = if is_still { 1.0 } else { elapsed.saturating_sub(lead_in) as f64 / length.max(1) as f64 };
        let zoomed = film.end.map_or(film.scene.camera, |end| between(film.scene.camera, end, time));
        camera = track.carry(zoomed, elapsed, universe.grid());
        let scene = Scene { camera, ..film.scene };
        expose(universe, context, &scene, kind);
        universe.run_to(start + elapsed, watch.part(share(universe.generation() - start), share(elapsed))).await?;
        renderer.paint(universe, &scene).await?;
        if elapsed >= first_kept {
            overlay.draw(renderer.painter.picture(), universe, &scene).await?;
            let pixels = renderer.painter.pixels().await?;
            recorder.add(&pixels, loops && (elapsed == first_kept || elapsed == total))?;
        }
        watch.report(share(elapsed)).await?;
    }
    recorder.finish().map(|()| camera)
}

/// The camera at a `time` from 0 to 1. It eases in and out, zooms by equal factors, and moves in step
/// with the width of its view, so that the place it is bound for never leaves the picture.
fn between(start: Camera, end: Camera, time: f64) -> Camera {
    let eased = ease(time);
    let widening = start.scale() / end.scale();
    let moved = if (widening - 1.0).abs() < 1e-6 { eased } else { (widening.powf(eased) - 1.0) / (widening - 1.0) };
    let [(from, near), (to, far)] = [start, end].map(|camera| camera.place_at(camera.middle()));
    let cells = [(to.x - from.x) as f64, (to.y - from.y) as f64];
    let mut camera = start;
    camera.set_scale(if time < 1.0 { start.scale() / widening.powf(eased) } else { end.scale() });
    camera.look_at(from, [0, 1].map(|axis| near[axis] + moved * (cells[axis] + far[axis] - near[axis])));
    camera
}
