//! The open pattern's name, comments and facts.

use crate::app::workbench::Workbench;
use crate::document::BUDGET;
use crate::simulation::Universe;
use crate::words::{bytes, grouped};
use egui::{Label, Ui};

pub fn show(ui: &mut Ui, bench: &Workbench) {
    let universe: &Universe = bench.document.universe();
    ui.add_space(6.0);
    ui.heading(universe.notes.name.clone().unwrap_or_else(|| bench.title()));
    universe.notes.author.iter().for_each(|author: &String| drop(ui.weak(author)));
    let going_back: String = match bench.document.reach() {
        Some(range) => format!(
            "to generation {}; {} of {} in use",
            grouped(*range.start()),
            bytes(bench.document.history_bytes()),
            bytes(BUDGET)
        ),
        None => "the board is too large to rewind, but edits to the present generation can be undone".to_owned(),
    };
    let facts: [(&str, String); 5] = [
        ("Rule", universe.rule().to_string()),
        ("Grid", universe.grid().describe()),
        (
            "Live cells",
            bench
                .viewport
                .pictures
                .summary
                .bounds
                .map_or("none".to_owned(), |bounds| format!("within {}", bounds.size())),
        ),
        ("Board memory", bytes(bench.viewport.pictures.bytes)),
        ("Going back", going_back),
    ];
    egui::Grid::new("facts").num_columns(2).show(ui, |ui: &mut Ui| {
        for (name, fact) in facts {
            ui.weak(name);
            ui.add(Label::new(fact).wrap());
            ui.end_row();
        }
    });
    ui.separator();
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui: &mut Ui| {
        ui.add(Label::new(universe.notes.comments.join("\n")).selectable(true));
    });
}
