//! Draws small pictures of patterns.

use std::collections::HashMap;

use egui::{Color32, ColorImage, Response, TextureHandle, Ui};

use crate::app::style::decode_png;
use crate::life::{Cells, Point, Rect};
use crate::overlay::colour;
use crate::showpieces::Showpiece;
use crate::view::Theme;

const PIXELS: i64 = 128;

#[derive(Default)]
pub struct Thumbnails(HashMap<String, TextureHandle>);

impl Thumbnails {
    /// Shows the picture that comes with a showpiece, `width` points wide.
    pub fn show_showpiece(&mut self, ui: &mut Ui, showpiece: &Showpiece, width: f32) -> Response {
        let (frame, response) = ui.allocate_exact_size(egui::vec2(width, width * 9.0 / 16.0), egui::Sense::click());
        if ui.is_rect_visible(frame) {
            let image = || decode_png(showpiece.picture).unwrap_or_default();
            let load = || ui.ctx().load_texture(showpiece.id, image(), egui::TextureOptions::LINEAR);
            let texture: &TextureHandle = self.0.entry(showpiece.id.to_owned()).or_insert_with(load);
            egui::Image::new(texture).corner_radius(6).paint_at(ui, frame);
            let outline = if response.hovered() { ui.visuals().selection.stroke } else { ui.visuals().window_stroke };
            ui.painter().rect_stroke(frame, 6, outline, egui::StrokeKind::Inside);
        }
        response.on_hover_cursor(egui::CursorIcon::PointingHand)
    }

    /// Shows a pattern's picture. `cells` is called once for each name, when the picture first comes into view.
    pub fn show(&mut self, ui: &mut Ui, name: &str, side: f32, theme: &Theme, cells: impl Fn() -> Cells) -> Response {
        let (frame, response) = ui.allocate_exact_size(egui::Vec2::splat(side), egui::Sense::click());
        if ui.is_rect_visible(frame) {
            let load = || ui.ctx().load_texture(name, image_of(&cells()), egui::TextureOptions::LINEAR);
            let texture: &TextureHandle = self.0.entry(name.to_owned()).or_insert_with(load);
            ui.painter().rect_filled(frame, 5.0, colour(theme.background));
            egui::Image::new(texture).tint(colour(theme.live)).paint_at(ui, frame.shrink(5.0));
        }
        response
    }
}

/// Draws the cells in white on a clear square. The states above 1 are fainter.
fn image_of(cells: &Cells) -> ColorImage {
    let mut image = ColorImage::filled([PIXELS as usize; 2], Color32::TRANSPARENT);
    let area: Rect = cells.summary().bounds.unwrap_or_default();
    let span = area.width.max(area.height).max(6);
    let side = (PIXELS / span - i64::from(span < 20) * 2).max(2);
    for cell in cells.live().live_cells() {
        let Point { x, y } = cell - area.corner();
        let pixel = |along: i64, length: i64| -> i64 { (2 * along + span - length) * PIXELS / (2 * span) };
        let white = Color32::from_white_alpha(if cells.state_at(cell) == 1 { 255 } else { 90 });
        for at in Rect::new(pixel(x, area.width), pixel(y, area.height), side, side).points() {
            image[(at.x.min(PIXELS - 1) as usize, at.y.min(PIXELS - 1) as usize)] = white;
        }
    }
    image
}
