//! The palette of states to draw with.

use egui::{Role, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo};

use crate::app::input::{Action, Gesture};
use crate::app::style::colour;
use crate::life::Rule;
use crate::view::{Palette, Theme};

const SWATCH_POINTS: f32 = 22.0;

pub fn describe(rule: Rule, state: u8) -> String {
    rule.state_name(state).map_or_else(|| format!("state {state}"), |name| format!("state {state}, {name}"))
}

pub fn show(ui: &mut Ui, rule: Rule, theme: &Theme, pen: u8) -> Option<Action> {
    let mut chosen: Option<Action> = None;
    ui.horizontal(|ui| {
        ui.allocate_ui(egui::vec2(190.0, SWATCH_POINTS), |ui| {
            ui.set_min_width(190.0);
            ui.add(egui::Label::new(format!("Draw with {}", describe(rule, pen))).truncate());
        });
        ui.spacing_mut().item_spacing.x = 4.0;
        egui::ScrollArea::horizontal().show(ui, |ui| {
            for (state, rgb) in (0..=u8::MAX).zip(Palette::of(rule, theme).colours) {
                let (frame, response) = ui.allocate_exact_size(Vec2::splat(SWATCH_POINTS), Sense::click());
                response.widget_info(|| WidgetInfo::selected(Role::Button, true, state == pen, describe(rule, state)));
                let outline = if state == pen {
                    Stroke::new(2.0, ui.visuals().strong_text_color())
                } else {
                    ui.visuals().window_stroke
                };
                ui.painter().rect_filled(frame.shrink(if state == pen { 4.0 } else { 0.0 }), 3.0, colour(rgb));
                ui.painter().rect_stroke(frame, 4.0, outline, StrokeKind::Inside);
                if response.on_hover_text(format!("{} (, and . step through them)", describe(rule, state))).clicked() {
                    chosen = Some(Action::Hand(Gesture::UseState(state)));
                }
            }
        });
    });
    chosen
}
