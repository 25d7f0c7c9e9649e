//! The atlas's wall of tori, with its labels.

use egui::{Align2, Color32, FontId, Rect, Response, Stroke, StrokeKind, TextureId, Ui, Vec2, vec2};

use crate::app::modes::RunningWall;
use crate::atlas::{Behaviour, WallRule};
use crate::life::Rule;
use crate::view::{Theme, colour, ink};

pub const LABEL_POINTS: f32 = 15.0;

pub fn tint(behaviour: Behaviour, theme: &Theme) -> Color32 {
    let tints = [theme.hot, theme.live, theme.dying, [128; 3]];
    colour(tints[behaviour as usize])
}

fn title(rule: Rule) -> String {
    rule.name().map_or_else(|| rule.to_string(), str::to_owned)
}

/// Draws it in the area of `response`, and gives the rule under the pointer.
pub fn show(
    ui: &Ui,
    response: &Response,
    running: &RunningWall,
    texture: TextureId,
    chosen: Option<WallRule>,
    theme: &Theme,
) -> Option<WallRule> {
    let layout = running.layout;
    let density = ui.ctx().pixels_per_point();
    let points = |[x, y]: [u32; 2]| -> Vec2 { vec2(x as f32, y as f32) / density };
    let corner =
        egui::emath::GuiRounding::round_to_pixels(response.rect.center() - points(layout.size()) / 2.0, density);
    let painter = ui.painter_at(response.rect);
    let whole = Rect::from_min_size(egui::Pos2::ZERO, Vec2::splat(1.0));
    painter.image(texture, Rect::from_min_size(corner, points(layout.size())), whole, Color32::WHITE);
    let mut hovered: Option<WallRule> = None;
    for (place, &torus) in (0..).zip(&running.order) {
        let tile = Rect::from_min_size(corner + points(layout.corner(place)), points([layout.tile; 2]));
        let rule = running.wall.rules[torus];
        let behaviour = running.behaviours.get(torus);
        let shade = behaviour.map_or(ui.visuals().weak_text_color(), |&behaviour| tint(behaviour, theme));
        if layout.label > 0 {
            let room = Rect::from_min_size(tile.left_bottom(), vec2(tile.width(), LABEL_POINTS));
            painter.with_clip_rect(room).text(
                room.left_center(),
                Align2::LEFT_CENTER,
                title(rule.rule()),
                FontId::proportional(11.0),
                shade,
            );
        } else {
            painter.hline(tile.x_range(), tile.bottom(), Stroke::new(1.5, shade));
        }
        let is_hovered = response.hover_pos().is_some_and(|pointer| {
            Rect::from_min_size(tile.min, points(layout.pitch()) - Vec2::splat(0.1)).contains(pointer)
        });
        if is_hovered || chosen == Some(rule) {
            painter.rect_stroke(
                tile,
                0.0,
                Stroke::new(if is_hovered { 1.0 } else { 2.0 }, ink(theme)),
                StrokeKind::Outside,
            );
        }
        if is_hovered {
            let facts = [Some(rule.rule().to_string().as_str()), rule.rule().name(), behaviour.map(|kind| kind.name())]
                .map(|fact| fact.map(str::to_owned));
            response.clone().on_hover_text_at_pointer(facts.into_iter().flatten().collect::<Vec<String>>().join(" · "));
            hovered = Some(rule);
        }
    }
    hovered
}
