//! What floats over the board: messages, progress, hints and the legend.

use crate::app::actions::Action;
use crate::app::style::colour;
use crate::app::workbench::Workbench;
use crate::document::Command;
use crate::view::{ColourMode, Rgb, Theme};
use crate::words::{bytes, printable};
use egui::{Align2, Context, ProgressBar, Ui};
use std::time::Duration;

/// How long a message that is not an error stays.
const MESSAGE_TIME: Duration = Duration::from_secs(10);

pub fn show(context: &Context, board: egui::Rect, bench: &mut Workbench) {
    let card = |name: &str, pivot: Align2, contents: &mut dyn FnMut(&mut Ui)| {
        let area: egui::Area =
            egui::Area::new(egui::Id::unique(name)).pivot(pivot).fixed_pos(pivot.pos_in_rect(&board.shrink(14.0)));
        area.show(context, |ui: &mut Ui| {
            ui.set_max_width((board.width() - 60.0).clamp(100.0, 720.0));
            egui::Frame::popup(ui.style()).inner_margin(8).show(ui, |ui: &mut Ui| ui.horizontal(contents));
        });
    };

    bench.desk.message.take_if(|message| !message.is_error && message.since.elapsed() >= MESSAGE_TIME);
    if bench.desk.message.is_some() {
        card("message", Align2::CENTER_TOP, &mut |ui: &mut Ui| message(ui, bench));
    }

    if let Some((label, done)) = bench.progress() {
        card("progress", Align2::CENTER_BOTTOM, &mut |ui: &mut Ui| {
            ui.label(&label);
            ui.add(ProgressBar::new(done as f32).desired_width(200.0).desired_height(8.0));
            if ui.button("Cancel").on_hover_text("Escape").clicked() {
                (bench.desk.floating, bench.desk.message) = (None, None);
                bench.act(Action::Escape);
            }
        });
    } else if bench.desk.floating.is_some() {
        card("hint", Align2::CENTER_BOTTOM, &mut |ui: &mut Ui| {
            drop(ui.label("Click to place.   < and > rotate.   X and Y flip.   Escape cancels."))
        });
    }

    let theme: &Theme = bench.settings.theme();
    let legend: Vec<(&str, Rgb)> = match bench.settings.colours {
        ColourMode::Next => theme.legend().to_vec(),
        ColourMode::Activity => vec![("settled", theme.faint), ("still changing (H flies there)", theme.hot)],
        ColourMode::Plain | ColourMode::Trails => return,
    };
    card("legend", Align2::LEFT_BOTTOM, &mut |ui: &mut Ui| {
        for &(meaning, rgb) in &legend {
            let (swatch, _): (egui::Rect, egui::Response) =
                ui.allocate_exact_size(egui::Vec2::splat(14.0), egui::Sense::hover());
            ui.painter().rect_filled(swatch, 3.0, colour(rgb));
            ui.label(meaning);
            ui.add_space(6.0);
        }
    });
}

fn message(ui: &mut Ui, bench: &mut Workbench) {
    let Some(message) = &bench.desk.message else { return };
    if !message.is_error {
        ui.ctx().request_repaint_after(MESSAGE_TIME.saturating_sub(message.since.elapsed()));
    }
    let tint: egui::Color32 =
        if message.is_error { colour(bench.settings.theme().dying) } else { ui.visuals().strong_text_color() };
    let text: String = printable(&message.text);
    ui.scope(|ui: &mut Ui| {
        ui.set_max_width(ui.available_width() - if message.is_outgrown { 240.0 } else { 60.0 });
        ui.add(egui::Label::new(egui::RichText::new(text).color(tint)).wrap());
    });
    let limit: Option<u64> = bench.higher_limit().filter(|_| message.is_outgrown);
    let raised: Option<u64> =
        limit.filter(|&limit: &u64| ui.button(format!("Allow {} and go on", bytes(limit))).clicked());
    if ui.button("OK").clicked() || raised.is_some() {
        bench.desk.message = None;
    }
    if let Some(limit) = raised {
        bench.act(Action::Do(Command::RaiseLimit(limit)));
    }
}
