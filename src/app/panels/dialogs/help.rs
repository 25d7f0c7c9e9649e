//! Shows the Help menu's dialogs: every key, in as many columns as fit, and the report of a check.

use egui::{RichText, Ui};

use crate::app::input::{Group, MENUS};
use crate::app::panels::fields::{Answer, take_key};
use crate::check::Report;

const COLUMN_POINTS: f32 = 250.0;

/// Lists a group's keys, each with what it does. A submenu of arrow keys becomes one line.
fn lines(context: &egui::Context, group: &Group) -> Vec<(String, String)> {
    let bound = group.controls.iter().filter(|control| !control.bindings.is_empty());
    let mut lines: Vec<(String, String)> =
        bound.map(|control| (control.key_text(context), control.label.trim_end_matches('…').to_owned())).collect();
    if let Some((title, (key, _))) = group.title.zip(lines.first()) {
        let left = egui::Key::ArrowLeft;
        let key = key.replace(left.name(), "Arrows").replace(left.symbol_or_name(), "Arrows");
        lines = vec![(key, title.to_owned())];
    }
    lines
}

pub fn show(ui: &mut Ui) -> Answer {
    let (_, close) = egui::Sides::new().show(ui, |ui| ui.heading("Keys and mouse"), |ui| ui.button("Close"));
    let mouse = "The wheel or a pinch zooms, and the middle or right button pans.";
    ui.weak(format!("{mouse} The menus have the commands with no key."));
    let sections = MENUS.iter().flat_map(|menu| {
        let heading = (String::new(), menu.name.to_owned());
        std::iter::once(heading).chain(menu.groups.iter().flat_map(|group| lines(ui.ctx(), group)))
    });
    let all: Vec<(String, String)> = sections.collect();
    let count = ((ui.available_width() / COLUMN_POINTS) as usize).max(1);
    ui.columns(count, |columns| {
        for (ui, part) in columns.iter_mut().zip(all.chunks(all.len().div_ceil(count))) {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.spacing_mut().interact_size.y = 16.0;
            for (key, label) in part {
                let label = RichText::new(label);
                let label =
                    if key.is_empty() { label.color(ui.visuals().hyperlink_color) } else { label.small().weak() };
                let key = |ui: &mut Ui| (ui.add_space(14.0), ui.label(RichText::new(key).small().strong()));
                egui::Sides::new().shrink_left().truncate().show(ui, |ui| ui.label(label), key);
            }
        }
    });
    if close.clicked() || take_key(ui, egui::Key::Enter) { Answer::Dismissed } else { Answer::Pending }
}

pub fn show_report(ui: &mut Ui, report: &Report) -> Answer {
    ui.heading(report.verdict());
    let text = report.to_string();
    let room = (ui.ctx().content_rect().height() - 190.0).max(60.0);
    egui::ScrollArea::both().max_height(room).auto_shrink([false, true]).show(ui, |ui| {
        ui.add(egui::Label::new(RichText::new(&text).monospace()).extend());
    });
    let row = ui.horizontal(|ui| {
        if ui.button("Copy the report").clicked() {
            ui.ctx().copy_text(text);
        }
        ui.button("Close").clicked()
    });
    if row.inner || take_key(ui, egui::Key::Enter) { Answer::Dismissed } else { Answer::Pending }
}
