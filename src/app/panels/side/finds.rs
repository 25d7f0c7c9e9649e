//! Lists what hunts have found under the board's rule, rarest first.

use egui::{Button, Label, RichText, Ui};

use super::thumbnails::Thumbnails;
use crate::analysis::{LINEAR_GROWTH, UNSTEADY_GROWTH, describe_kind};
use crate::app::input::Action;
use crate::app::panels::context::PanelContext;
use crate::app::session::Hunting;
use crate::app::storage::Find;
use crate::formats::{Reading, read_text};
use crate::life::Rule;
use crate::words::{excerpt, grouped};

const ROW_POINTS: f32 = 52.0;

pub fn show(ui: &mut Ui, panel: &mut PanelContext, hunting: &Hunting, rule: &Rule, pictures: &mut Thumbnails) {
    ui.add_space(6.0);
    let verb = if hunting.is_on() { "Stop the hunt" } else { "Hunt" };
    let hunt = |ui: &mut Ui| panel.button(ui, Button::new(verb).selected(true), Action::ToggleHunt);
    egui::Sides::new().show(ui, |ui| ui.heading("Finds"), hunt);
    let Some(finds) = hunting.collection.rules.get(&rule.to_string()) else {
        ui.weak("A hunt runs soup after soup, and keeps here one of everything that they leave.");
        return;
    };
    let total: u64 = finds.objects.values().map(|find| find.count).sum();
    let [soups, objects, kinds] = [finds.soups, total, finds.objects.len() as u64].map(grouped);
    ui.label(format!("Soups: {soups}. Objects: {objects}. Kinds: {kinds}."));
    let mut rarest_first: Vec<(&String, &Find)> = finds.objects.iter().collect();
    rarest_first.sort_by_key(|(code, find)| find.rank(code));
    egui::ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_POINTS, rarest_first.len(), |ui, rows| {
        for &(code, find) in &rarest_first[rows] {
            ui.horizontal(|ui| row(ui, code, find, total, panel, pictures));
        }
    });
}

fn row(ui: &mut Ui, code: &str, find: &Find, total: u64, panel: &mut PanelContext, pictures: &mut Thumbnails) {
    let cells = || {
        read_text(code, &Reading::default()).ok().and_then(|mut pattern| pattern.cells.collect_within(u64::MAX).ok()?)
    };
    let picture = pictures.show(ui, code, ROW_POINTS, panel.theme, || cells().unwrap_or_default());
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        let name = Button::new(RichText::new(excerpt(find.name.as_deref().unwrap_or(code))).strong())
            .frame_when_inactive(false)
            .truncate();
        let birth = |ui: &mut Ui| {
            let button =
                ui.add_visible(![LINEAR_GROWTH, UNSTEADY_GROWTH].contains(&&*find.kind), Button::new("Birth").small());
            button.on_hover_text("Replay it from shortly before it formed")
        };
        let (name, birth) = egui::Sides::new().shrink_left().show(ui, |ui| ui.add(name), birth);
        let rarity = format!("one in {}", grouped(total / find.count.max(1)));
        let facts = format!("   {}, {rarity} ({} seen)", describe_kind(&find.kind, find.period), grouped(find.count));
        ui.add(Label::new(RichText::new(facts).small().weak()).truncate());
        panel.ask_if(&(picture | name).on_hover_text("Go to it"), Action::ShowFind(Box::new(find.clone())));
        panel.ask_if(&birth, Action::ReplayBirth(Box::new(find.clone())));
    });
}
