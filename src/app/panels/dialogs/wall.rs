//! Draws the atlas's wall of tori, with its labels.

use egui::{Align2, Color32, FontId, Pos2, Rect, Response, Stroke, StrokeKind, TextureId, Ui, Vec2, vec2};

use crate::app::modes::RunningWall;
use crate::atlas::{Behaviour, WallRule};
use crate::life::Rule;
use crate::overlay::{colour, ink};
use crate::view::Theme;

pub const LABEL_POINTS: f32 = 15.0;

pub fn tint(behaviour: Behaviour, theme: &Theme) -> Color32 {
    let tints = [theme.hot, theme.live, theme.dying, [128; 3]];
    colour(tints[behaviour as usize])
}

fn title(rule: &Rule) -> String {
    rule.name().map_or_else(|| rule.to_string(), str::to_owned)
}

fn points(ui: &Ui, [x, y]: [u32; 2]) -> Vec2 {
    vec2(x as f32, y as f32) / ui.ctx().pixels_per_point()
}

/// Gives the wall's top left corner, when the wall is centred in `response`.
fn corner(ui: &Ui, response: &Response, running: &RunningWall) -> Pos2 {
    let exact = response.rect.center() - points(ui, running.layout.size()) / 2.0;
    egui::emath::GuiRounding::round_to_pixels(exact, ui.ctx().pixels_per_point())
}

/// Gives the rule of the tile, or of the label, at a position.
pub fn rule_at(position: Pos2, ui: &Ui, response: &Response, running: &RunningWall) -> Option<WallRule> {
    let corner = corner(ui, response, running);
    let pitch = points(ui, running.layout.pitch()) - Vec2::splat(0.1);
    let holds =
        |place: u32| Rect::from_min_size(corner + points(ui, running.layout.corner(place)), pitch).contains(position);
    (0..).zip(&running.order).find(|&(place, _)| holds(place)).map(|(_, &torus)| running.wall.rules[torus])
}

/// Draws the wall in the middle of `response`.
pub fn show(
    ui: &Ui,
    response: &Response,
    running: &RunningWall,
    texture: TextureId,
    chosen: Option<WallRule>,
    theme: &Theme,
) {
    let layout = running.layout;
    let points = |pixels: [u32; 2]| points(ui, pixels);
    let corner = corner(ui, response, running);
    let painter = ui.painter_at(response.rect);
    let whole = Rect::from_min_size(egui::Pos2::ZERO, Vec2::splat(1.0));
    painter.image(texture, Rect::from_min_size(corner, points(layout.size())), whole, Color32::WHITE);
    let hovered = response.hover_pos().and_then(|pointer| rule_at(pointer, ui, response, running));
    for (place, &torus) in (0..).zip(&running.order) {
        let tile = Rect::from_min_size(corner + points(layout.corner(place)), points([layout.tile; 2]));
        let rule = running.wall.rules[torus];
        let behaviour = running.behaviours.get(torus);
        let shade = behaviour.map_or(ui.visuals().weak_text_color(), |&behaviour| tint(behaviour, theme));
        if layout.label > 0 {
            let room = Rect::from_min_size(tile.left_bottom(), vec2(tile.width(), LABEL_POINTS));
            let font = FontId::proportional(11.0);
            painter.with_clip_rect(room).text(
                room.left_center(),
                Align2::LEFT_CENTER,
                title(&rule.rule()),
                font,
                shade,
            );
        } else {
            painter.hline(tile.x_range(), tile.bottom(), Stroke::new(1.5, shade));
        }
        let is_hovered = hovered == Some(rule);
        if is_hovered || chosen == Some(rule) {
            let outline = Stroke::new(if is_hovered { 1.0 } else { 2.0 }, ink(theme));
            painter.rect_stroke(tile, 0.0, outline, StrokeKind::Outside);
        }
        if is_hovered {
            let facts = [Some(rule.rule().to_string().as_str()), rule.rule().name(), behaviour.map(|kind| kind.name())]
                .map(|fact| fact.map(str::to_owned));
            response.clone().on_hover_text_at_pointer(facts.into_iter().flatten().collect::<Vec<String>>().join(" · "));
        }
    }
}
