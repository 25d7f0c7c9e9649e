//! The open pattern's name, comments and facts.

use egui::{Label, Ui};

use crate::app::input::{Action, Dialog};
use crate::app::panels::context::PanelContext;
use crate::document::BUDGET;
use crate::life::in_words;
use crate::words::{bytes, grouped};

pub fn show(ui: &mut Ui, panel: &mut PanelContext<'_>) {
    let workbench = panel.workbench;
    let universe = workbench.tab.document.universe();
    ui.add_space(6.0);
    ui.heading(universe.notes().name.clone().unwrap_or_else(|| workbench.tab.title()));
    if let Some(author) = &universe.notes().author {
        ui.weak(author);
    }
    ui.add(Label::new(in_words(universe.rule())).wrap());
    let going_back = match workbench.tab.document.reach() {
        Some(range) => format!(
            "to generation {}; {} of {} in use",
            grouped(*range.start()),
            bytes(workbench.tab.document.history_bytes()),
            bytes(BUDGET)
        ),
        None => "the board is too large to rewind, but edits to the present generation can be undone".to_owned(),
    };
    let facts = [
        ("Rule", universe.rule().to_string()),
        ("Grid", universe.grid().describe()),
        (
            "Live cells",
            workbench
                .viewport
                .pictures
                .survey
                .summary
                .bounds
                .map_or("none".to_owned(), |bounds| format!("within {}", bounds.size())),
        ),
        ("Board memory", bytes(workbench.viewport.pictures.bytes)),
        ("Going back", going_back),
    ];
    egui::Grid::new("facts").num_columns(2).show(ui, |ui| {
        for (name, fact) in facts {
            ui.weak(name);
            ui.add(Label::new(fact).wrap());
            ui.end_row();
        }
    });
    ui.separator();
    panel.button(ui, egui::Button::new("Edit the name and comments"), Action::Show(Dialog::Notes));
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.add(Label::new(universe.notes().comments.join("\n")).selectable(true));
    });
}
