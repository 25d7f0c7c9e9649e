//! A generation or a rule, written on a picture.

use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, FontId, Painter, Pos2, vec2};

use super::placed::colour;
use crate::view::Theme;
use crate::words::grouped;

/// The height of the strip that holds a label, in pixels.
pub const LABEL_HEIGHT: u32 = 13;

/// Writes the generation in the bottom-left corner of a frame. A narrow frame gets the number alone.
pub fn draw_caption(painter: &Painter, generation: u64, theme: &Theme) {
    let frame = painter.clip_rect();
    let font = FontId::monospace((frame.size().min_elem() / 36.0).max(11.0).round());
    let margin = vec2(font.size / 2.0, font.size / 4.0).round();
    let lay_out = |text: String| painter.layout_no_wrap(text, font.clone(), colour(theme.live));
    let mut text = lay_out(format!("Generation {}", grouped(generation)));
    if text.size().x + 2.0 * margin.x > frame.width() {
        text = lay_out(grouped(generation));
    }
    let plate = Align2::LEFT_BOTTOM.anchor_size(frame.left_bottom(), text.size() + 2.0 * margin);
    painter.rect_filled(plate, 0.0, colour(theme.outside));
    painter.galley(plate.min + margin, text, colour(theme.live));
}

/// Writes as much as fits a `width` below a corner. A rule that is cut short ends in dots, or it would read as another.
pub fn draw_label(painter: &Painter, corner: Pos2, width: f32, text: String, theme: &Theme) {
    let mut job = LayoutJob::simple_singleline(text, FontId::monospace(10.0), colour(theme.live));
    job.wrap = TextWrapping::truncate_at_width(width);
    painter.galley(corner + vec2(0.0, 1.0), painter.layout_job(job), colour(theme.live));
}
