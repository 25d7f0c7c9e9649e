//! Shows the buttons that change a rule: one for each number of neighbours, and one for each of Hensel's letters.

use egui::{Button, Response, Role, Stroke, Ui, Vec2, WidgetInfo};

use crate::atlas::WallRule;
use crate::life::{Isotropic, MOST_STATES, Rect, TRANSITIONS, Table, Transition};

const PICTURE_POINTS: f32 = 19.0;

/// Shows the buttons for `rule`, and gives the new rule if the user has changed it.
pub fn toggles(ui: &mut Ui, rule: WallRule) -> Option<WallRule> {
    let mut changed = rule;
    for (is_survival, name) in [(false, "Born"), (true, "Survives")] {
        let row = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.spacing_mut().button_padding.x = 7.0;
            for count in (0..9).rev() {
                let all = Isotropic::of_count(is_survival, count);
                let is_on = rule.transitions.has(all);
                let other = rule.toggled(all);
                let is_partly_on = !is_on && rule.transitions.0 & all.0 != 0;
                let outline = if is_partly_on { ui.visuals().selection.stroke } else { Stroke::NONE };
                let response =
                    ui.add_enabled(other.is_valid(), Button::new(count.to_string()).selected(is_on).stroke(outline));
                response.widget_info(|| {
                    WidgetInfo::selected(Role::CheckBox, other.is_valid(), is_on, format!("{name} with {count}"))
                });
                if response.clicked() {
                    changed = other;
                }
            }
        };
        egui::Sides::new().show(ui, |ui| ui.weak(name), row);
    }
    let states = egui::DragValue::new(&mut changed.states).range(2..=MOST_STATES).speed(0.1);
    egui::Sides::new().show(ui, |ui| ui.weak("States"), |ui| ui.add(states));
    for (is_survival, title) in [(false, "Births by arrangement"), (true, "Survivals by arrangement")] {
        let header = egui::CollapsingHeader::new(title).default_open(rule.counts().is_none());
        if let Some(Some(transition)) = header.show_unindented(ui, |ui| pictures(ui, rule, is_survival)).body_returned {
            changed = rule.toggled(transition);
        }
    }
    Some(changed).filter(|changed| *changed != rule && changed.is_valid())
}

/// Shows a picture of each arrangement of neighbours, and gives the one that is clicked.
fn pictures(ui: &mut Ui, rule: WallRule, is_survival: bool) -> Option<Isotropic> {
    let mut clicked = None;
    ui.spacing_mut().item_spacing = Vec2::splat(2.0);
    ui.spacing_mut().interact_size.y = PICTURE_POINTS;
    let rows = TRANSITIONS.chunk_by(|a, b| a.count == b.count);
    for row in rows.filter(|row| row[0].is_survival == is_survival && row[0].letter.is_some()) {
        ui.horizontal(|ui| {
            ui.small(row[0].count.to_string());
            for transition in row {
                let own = Isotropic::of_block(transition.example);
                if picture(ui, transition, rule.transitions.has(own)).clicked() {
                    clicked = Some(own);
                }
            }
        });
    }
    clicked
}

fn picture(ui: &mut Ui, transition: &Transition, is_on: bool) -> Response {
    let kind = if transition.is_survival { 'S' } else { 'B' };
    let name = format!("{kind}{}{}", transition.count, String::from_iter(transition.letter));
    let (frame, response) = ui.allocate_exact_size(Vec2::splat(PICTURE_POINTS), egui::Sense::CLICK);
    response.widget_info(|| WidgetInfo::selected(Role::CheckBox, true, is_on, &name));
    let visuals = ui.style().interact_selectable(&response, is_on);
    ui.painter().rect_filled(frame, 3.0, visuals.bg_fill);
    for at in Rect::new(-1, -1, 3, 3).points().filter(|&at| transition.example & Table::bit(at) != 0) {
        let cell =
            egui::Rect::from_center_size(frame.center() + 5.0 * egui::vec2(at.x as f32, at.y as f32), Vec2::splat(4.0));
        ui.painter().rect_filled(cell, 0.0, if is_on { visuals.text_color() } else { ui.visuals().weak_text_color() });
    }
    response.on_hover_text(name)
}
