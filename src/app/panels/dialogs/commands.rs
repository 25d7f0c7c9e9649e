//! Finds any command by a few letters of its name.

use egui::Ui;

use crate::app::input::{Control, MENUS};
use crate::app::panels::context::PanelContext;
use crate::app::panels::fields::{Answer, choose_by_arrows, take_key, text_field};

const MOST_LINES: usize = 11;

#[derive(Default)]
pub struct Commands {
    search: String,
    chosen: usize,
}

/// Lists the commands whose name and menu have every word. Enabled ones come first, and then those that start so.
fn matching(search: &str, panel: &PanelContext) -> Vec<(String, &'static Control)> {
    let search = search.trim().to_lowercase();
    let mut found: Vec<(String, &Control)> = Vec::new();
    for (menu, group) in MENUS.iter().flat_map(|menu| menu.groups.iter().map(|group| (menu.name, group))) {
        for control in &group.controls {
            let label =
                group.title.map_or_else(|| control.label.clone(), |title| format!("{title}: {}", control.label));
            if search.split_whitespace().all(|word| format!("{menu} {label}").to_lowercase().contains(word)) {
                found.push((label, control));
            }
        }
    }
    let place = |label: &String| label.to_lowercase().find(&search).map_or(2, |at| at.min(1));
    found.sort_by_key(|(label, control)| (!panel.is_enabled(&control.action), place(label)));
    found
}

impl Commands {
    pub fn show(&mut self, ui: &mut Ui, panel: &mut PanelContext, fresh: bool) -> Answer {
        if fresh {
            *self = Self::default();
        }
        let step = choose_by_arrows(ui);
        let before = self.search.clone();
        text_field(ui, "Command", &mut self.search, fresh);
        let found = matching(&self.search, panel);
        let moved = self.chosen.saturating_add_signed(step).min(found.len().saturating_sub(1));
        self.chosen = if before == self.search { moved } else { 0 };
        ui.with_layout(egui::Layout::top_down_justified(egui::Align::Min), |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            // A steady height keeps the field where it is while the list shrinks.
            ui.set_min_height(MOST_LINES as f32 * 25.0);
            let first = (self.chosen + 1).saturating_sub(MOST_LINES);
            for (place, (label, control)) in found.iter().enumerate().skip(first).take(MOST_LINES) {
                panel.line(ui, control, label, place == self.chosen);
            }
            if found.is_empty() {
                ui.weak("No command has those words. Try fewer letters.");
            }
        });
        let chosen = found.get(self.chosen).map(|(_, control)| control.action.clone());
        let entered = chosen.filter(|action| panel.is_enabled(action) && take_key(ui, egui::Key::Enter));
        panel.asked.pop().or(entered).map_or(Answer::Pending, |action| Answer::Act(Box::new(action)))
    }
}
