//! Draws one frame of an export for its dialog, with the code that will draw the film.

use super::export::{present_view, tour_film};
use super::tab::Tab;
use crate::app::advice::explain_in_window;
use crate::app::input::Export;
use crate::app::storage::Settings;
use crate::app::task::Task;
use crate::app::viewing::Viewport;
use crate::engines::gpu::GpuContext;
use crate::error::Result;
use crate::export::{FrameOverlay, frame_density};
use crate::platform::Watch;
use crate::simulation::Reader;
use crate::tour::{FilmOverlay, Lettering};
use crate::view::{Scene, WorldRenderer};

/// A preview is drawn with at most this many pixels a side.
const LONGEST_SIDE: f64 = 1280.0;

type Tools = (WorldRenderer, FilmOverlay);

#[derive(Default)]
pub struct ExportPreview {
    wanted: Option<Export>,
    painted: Option<Export>,
    tools: Option<Tools>,
    painting: Option<Task<(Tools, egui::ColorImage)>>,
    /// Holds a new picture, or the reason that there is none, until the dialog takes it.
    pub fresh: Option<std::result::Result<egui::ColorImage, String>>,
}

impl ExportPreview {
    /// Asks for a picture of an export. Only the answers that change the picture are kept.
    pub fn ask_for(&mut self, export: Export) {
        let Export { frame, has_grid, has_words, caption, tour, .. } = export;
        // A larger frame is the same shot, so a smaller one can stand for it.
        let reduction = frame_density(frame).max(f64::from(frame[0].max(frame[1])) / LONGEST_SIDE).max(1.0);
        let frame = frame.map(|side| (f64::from(side) / reduction).round().max(1.0) as u32);
        self.wanted = Some(Export { frame, has_grid, has_words, caption, tour, ..Export::default() });
    }

    pub fn is_due(&self) -> bool {
        self.wanted != self.painted || self.painting.is_some()
    }

    /// Works on the picture that is due, and says whether it has come. A tour is shown as its film will show the
    /// moment that it has reached.
    pub fn work(&mut self, context: &GpuContext, tab: &Tab, viewport: &Viewport, settings: &Settings) -> bool {
        if let Some(export) = self.wanted.filter(|_| self.painting.is_none()) {
            self.painted = self.wanted;
            let (mut scene, mut lettering) = present_view(export, tab, viewport, settings);
            if let Some((film, player)) = tour_film(export, tab, viewport, settings).zip(tab.tour.player.as_ref()) {
                scene = film.first_scene();
                scene.camera = player.as_filmed(scene.camera, viewport.summary().bounds);
                lettering = film.lettering(player.stage());
            }
            let (tools, context, board) = (self.tools.take(), context.clone(), tab.document.share());
            let job = async move |_: Watch<'_>| paint(tools, &context, board, scene, lettering).await;
            self.painting.insert(Task::spawn("Drawing a preview", job)).wait_a_moment();
        }
        let Some(task) = self.painting.take_if(|task| task.is_finished()) else { return false };
        self.fresh = Some(match task.finish() {
            Ok((tools, picture)) => {
                self.tools = Some(tools);
                Ok(picture)
            }
            Err(error) => Err(explain_in_window(&error)),
        });
        true
    }
}

/// The board is lent to the preview, and must be given back when the dialog closes.
impl Drop for ExportPreview {
    fn drop(&mut self) {
        if let Some(task) = self.painting.take() {
            drop(task.finish());
        }
    }
}

async fn paint(
    tools: Option<Tools>,
    context: &GpuContext,
    board: Reader,
    scene: Scene,
    lettering: Lettering,
) -> Result<(Tools, egui::ColorImage)> {
    let (mut renderer, mut overlay) = match tools {
        Some(tools) => tools,
        None => (WorldRenderer::new(context)?, FilmOverlay::new(&context.gpu, Lettering::default())),
    };
    overlay.lettering = lettering;
    renderer.painter.forget_trails();
    renderer.paint(&board, &scene).await?;
    overlay.draw(renderer.painter.picture(), &board, &scene).await?;
    let pixels = renderer.painter.pixels().await?;
    let opaque: Vec<u8> = pixels.chunks_exact(4).flat_map(|rgba| [rgba[0], rgba[1], rgba[2]]).collect();
    Ok(((renderer, overlay), egui::ColorImage::from_rgb(scene.camera.size.map(|side| side as usize), &opaque)))
}
