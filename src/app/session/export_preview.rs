//! Draws one frame of an export for its dialog, with the code that will draw the film.

use super::export::{present_view, tour_film};
use super::tab::Tab;
use crate::app::advice::explain_in_window;
use crate::app::input::Export;
use crate::app::storage::Settings;
use crate::app::viewing::Viewport;
use crate::engines::gpu::GpuContext;
use crate::error::Result;
use crate::export::{FrameOverlay, frame_density};
use crate::platform::Block;
use crate::tour::{FilmOverlay, Lettering};
use crate::view::WorldRenderer;

/// A preview is drawn with at most this many pixels a side.
const LONGEST_SIDE: f64 = 1280.0;

#[derive(Default)]
pub struct ExportPreview {
    wanted: Option<Export>,
    painted: Option<Export>,
    tools: Option<(WorldRenderer, FilmOverlay)>,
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
        self.wanted != self.painted
    }

    pub fn paint(&mut self, context: &GpuContext, tab: &Tab, viewport: &Viewport, settings: &Settings) {
        self.painted = self.wanted;
        if let Some(export) = self.wanted {
            let picture = self.picture(export, context, tab, viewport, settings).block();
            self.fresh = Some(picture.map_err(|error| explain_in_window(&error)));
        }
    }

    /// Draws the present generation. A tour is shown as its film will show the moment that it has reached.
    async fn picture(
        &mut self,
        export: Export,
        context: &GpuContext,
        tab: &Tab,
        viewport: &Viewport,
        settings: &Settings,
    ) -> Result<egui::ColorImage> {
        let (renderer, overlay) = match &mut self.tools {
            Some(tools) => tools,
            none => none.insert((WorldRenderer::new(context)?, FilmOverlay::new(&context.gpu, Lettering::default()))),
        };
        let (mut scene, lettering) = present_view(export, tab, viewport, settings);
        overlay.lettering = lettering;
        if let Some((film, player)) = tour_film(export, tab, viewport, settings).zip(tab.tour.player.as_ref()) {
            scene = film.first_scene();
            scene.camera = player.as_filmed(scene.camera, viewport.summary().bounds);
            overlay.lettering = film.lettering(player.stage());
        }
        let board = tab.document.share();
        renderer.painter.forget_trails();
        renderer.paint(&board, &scene).await?;
        overlay.draw(renderer.painter.picture(), &board, &scene).await?;
        let pixels = renderer.painter.pixels().await?;
        let opaque: Vec<u8> = pixels.chunks_exact(4).flat_map(|rgba| [rgba[0], rgba[1], rgba[2]]).collect();
        Ok(egui::ColorImage::from_rgb(export.frame.map(|side| side as usize), &opaque))
    }
}
