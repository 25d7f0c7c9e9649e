//! Shows the palette of states to draw with.

use egui::{Role, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo};

use crate::app::input::{Action, Gesture};
use crate::life::{Icons, Rule};
use crate::overlay::colour;
use crate::view::{Palette, Rgb, Theme, mix};

const SWATCH_POINTS: f32 = 22.0;

pub fn describe(rule: &Rule, state: u8) -> String {
    rule.state_name(state).map_or_else(|| format!("state {state}"), |name| format!("state {state}, {name}"))
}

pub fn show(ui: &mut Ui, rule: &Rule, theme: &Theme, pen: u8) -> Option<Action> {
    let mut chosen: Option<Action> = None;
    ui.horizontal(|ui| {
        let width = (ui.available_width() / 2.0).min(190.0);
        ui.allocate_ui(egui::vec2(width, SWATCH_POINTS), |ui| {
            ui.set_min_width(width);
            ui.add(egui::Label::new(format!("Draw with {}", describe(rule, pen))).truncate());
        });
        ui.spacing_mut().item_spacing.x = 4.0;
        egui::ScrollArea::horizontal().show(ui, |ui| {
            let colours = Palette::of(rule, theme).colours;
            let ground = colours[0];
            for (state, rgb) in (0..=u8::MAX).zip(colours) {
                let (frame, response) = ui.allocate_exact_size(Vec2::splat(SWATCH_POINTS), Sense::click());
                response.widget_info(|| WidgetInfo::selected(Role::Button, true, state == pen, describe(rule, state)));
                let bold = Stroke::new(2.0, ui.visuals().strong_text_color());
                let outline = if state == pen { bold } else { ui.visuals().window_stroke };
                let inner = frame.shrink(if state == pen { 3.0 } else { 1.0 });
                match rule.icons().filter(|_| state > 0 && ui.is_rect_visible(frame)) {
                    Some(icons) => draw_icon(ui, inner, icons, state, [ground, rgb]),
                    None => drop(ui.painter().rect_filled(inner, 3.0, colour(rgb))),
                }
                ui.painter().rect_stroke(frame, 4.0, outline, StrokeKind::Inside);
                if response.on_hover_text(format!("{} (, and . step through them)", describe(rule, state))).clicked() {
                    chosen = Some(Action::Edit(Gesture::UseState(state)));
                }
            }
        });
    });
    chosen
}

fn draw_icon(ui: &Ui, frame: egui::Rect, icons: &Icons, state: u8, [ground, own]: [Rgb; 2]) {
    let Some(set) = icons.suiting(15.0) else { return };
    let are_grey = icons.are_grey();
    let side = frame.size() / set.side as f32;
    let mut mesh = egui::Mesh::default();
    for (index, &pixel) in set.icon(state).iter().enumerate() {
        let corner = frame.min + side * egui::vec2((index % set.side) as f32, (index / set.side) as f32);
        let shade = if are_grey || pixel == [0; 3] { mix(ground, own, f32::from(pixel[0]) / 255.0) } else { pixel };
        mesh.add_colored_rect(egui::Rect::from_min_size(corner, side), colour(shade));
    }
    ui.painter().add(mesh);
}
