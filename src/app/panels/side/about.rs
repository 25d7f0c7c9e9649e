//! Shows the open pattern's name, comments and facts.

use std::ops::RangeInclusive;

use egui::{Label, Ui};

use crate::app::input::{Action, Dialog};
use crate::app::panels::context::PanelContext;
use crate::app::session::Tab;
use crate::app::viewing::Viewport;
use crate::document::BUDGET;
use crate::life::in_words;
use crate::words::{bytes, grouped, sentence};

pub fn show(ui: &mut Ui, panel: &mut PanelContext, tab: &Tab, viewport: &Viewport) {
    let universe = tab.document.universe();
    ui.add_space(6.0);
    ui.heading(universe.notes().name.clone().unwrap_or_else(|| tab.title()));
    if let Some(author) = &universe.notes().author {
        ui.weak(author);
    }
    ui.add(Label::new(in_words(universe.rule())).wrap());
    let used = bytes(tab.document.history_bytes());
    let going_back = match tab.document.reach() {
        Some(range) => format!("to generation {}; {used} of {} in use", grouped(*range.start()), bytes(BUDGET)),
        None => "the board is too large to rewind, but edits to the present generation can be undone".to_owned(),
    };
    let bounds = viewport.summary().bounds;
    let facts = [
        ("Rule", universe.rule().to_string()),
        ("Grid", universe.grid().describe()),
        ("Live cells", bounds.map_or("none".to_owned(), |bounds| format!("within {}", bounds.size()))),
        ("Board memory", bytes(viewport.pictures.bytes)),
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
        if let Some(note) = tab.tour.script().and_then(|script| script.remarks.note()) {
            ui.weak(sentence(&note));
        }
        ui.add(Label::new(reflowed(&universe.notes().comments)).selectable(true));
    });
}

/// Joins the lines that were broken only to fit a page, since the panel wraps them to its own width.
pub fn reflowed(lines: &[String]) -> String {
    const WRAPPED: RangeInclusive<usize> = 50..=100;
    let mut text = lines.first().cloned().unwrap_or_default();
    for pair in lines.windows(2) {
        let is_prose = |line: &str| !line.contains("   ") && !line.contains("[[") && !line.contains("]]");
        let goes_on =
            pair[1].starts_with(|c: char| c.is_alphabetic() || "(\"'".contains(c)) && !pair[1].starts_with("http");
        let is_joined = WRAPPED.contains(&pair[0].chars().count()) && goes_on && pair.iter().all(|line| is_prose(line));
        text.push(if is_joined { ' ' } else { '\n' });
        text += &pair[1];
    }
    text
}
