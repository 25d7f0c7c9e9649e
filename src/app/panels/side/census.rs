//! Lists the objects on the board, rarest first.

use egui::{Button, Label, RichText, Ui};

use super::thumbnails::Thumbnails;
use crate::app::input::{Action, Visit};
use crate::app::panels::context::PanelContext;
use crate::app::session::Tab;
use crate::app::viewing::CensusBrowser;
use crate::census::SpeciesCount;
use crate::words::grouped;

const ROW_POINTS: f32 = 48.0;

pub fn show(ui: &mut Ui, panel: &mut PanelContext, tab: &Tab, pictures: &mut Thumbnails) {
    ui.add_space(6.0);
    let count = |ui: &mut Ui| panel.button(ui, Button::new("Count again"), Action::TakeCensus);
    egui::Sides::new().show(ui, |ui| ui.heading("Census"), count);
    let Some(browser @ CensusBrowser { census, .. }) = &tab.browser else {
        return drop(ui.weak("This board has not been counted."));
    };
    let objects: u64 = census.entries.iter().map(|entry| entry.count).sum();
    ui.label(format!("Objects: {}. Kinds: {}.", grouped(objects), grouped(census.entries.len() as u64)));
    let share = 100.0 * census.unsettled as f64 / census.population.max(1) as f64;
    let [generation, unsettled] = [census.generation, census.unsettled].map(grouped);
    ui.weak(format!("At generation {generation}, with {unsettled} cells ({share:.1}%) unsettled."));
    if browser.version != tab.document.version() {
        ui.colored_label(ui.visuals().error_fg_color, "The board has changed since; count it again.");
    }
    egui::ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_POINTS, census.entries.len(), |ui, rows| {
        for index in rows {
            row(ui, browser, index, panel, pictures);
        }
    });
}

fn row(ui: &mut Ui, browser: &CensusBrowser, index: usize, panel: &mut PanelContext, pictures: &mut Thumbnails) {
    let SpeciesCount { species, count, .. } = &browser.census.entries[index];
    let place = browser.at.filter(|(entry, _)| *entry == index).map(|(_, place)| place);
    ui.horizontal(|ui| {
        let cells = || species.cells.iter().copied().collect();
        let picture = pictures.show(ui, &species.apgcode, ROW_POINTS, panel.theme, cells);
        let text = ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            let name = RichText::new(species.name.unwrap_or(&species.apgcode)).strong();
            let name = Button::selectable(place.is_some(), name).truncate();
            let number = place.map_or(grouped(*count), |place| format!("{} of {}", place + 1, grouped(*count)));
            let (name, _) = egui::Sides::new().shrink_left().show(ui, |ui| ui.add(name), |ui| ui.label(number));
            let code = species.name.map_or("", |_| &species.apgcode);
            let facts = format!("   {}   {code}", species.description());
            ui.add(Label::new(RichText::new(facts).small().weak()).truncate());
            name
        });
        let both = (picture | text.inner).on_hover_text("Fly to one, and again to the next   J and K");
        panel.ask_if(&both, Action::Visit(Visit::Kind(index)));
    });
}
