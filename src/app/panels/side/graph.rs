//! Shows the population graph.

use crate::app::input::{Action, Purpose};
use crate::app::panels::context::PanelContext;
use crate::app::plot::plot_population;
use crate::document::Graph;

pub fn show(ui: &mut egui::Ui, panel: &mut PanelContext, graph: &Graph) {
    let corner = ui.max_rect().right_top();
    ui.add_space(4.0);
    plot_population(ui, graph, panel.theme);
    let buttons = egui::Rect::from_two_pos(corner + egui::vec2(-6.0, 10.0), corner + egui::vec2(-160.0, 34.0));
    let place = egui::UiBuilder::new().max_rect(buttons).layout(egui::Layout::right_to_left(egui::Align::Min));
    ui.scope_builder(place, |ui| {
        for (text, extension) in [("PNG", "png"), ("CSV", "csv")] {
            panel.button(ui, egui::Button::new(text).small(), Action::ChooseFile(Purpose::Graph(extension)));
        }
    });
}
