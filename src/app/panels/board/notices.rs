//! What floats over the board: messages, progress, hints and legends.

use std::time::Duration;

use egui::{Align2, Button, Context, Label, ProgressBar, RichText, Ui};
use lucide_icons::Icon;

use super::overlays;
use super::view::minimap_is_shown;
use crate::app::input::{Action, Request, Setting, SidePanel, TourRequest};
use crate::app::panels::bars::menus;
use crate::app::panels::context::PanelContext;
use crate::app::session::{Message, Offer, Workbench};
use crate::app::viewing::{COUNTED_FROM, MINIMAP_POINTS};
use crate::document::Command;
use crate::life::{Fate, in_words};
use crate::tour::TourEnding;
use crate::view::{ColourMode, Rgb, colour};
use crate::words::{bytes, grouped, printable};

const AMBIENT_HINT_TIME: Duration = Duration::from_secs(4);

fn card(
    context: &Context,
    board: egui::Rect,
    pivot: Align2,
    is_solid: bool,
    contents: impl FnOnce(&mut Ui),
) -> egui::Rect {
    let area = egui::Area::new(egui::Id::unique(pivot)).pivot(pivot).fixed_pos(pivot.pos_in_rect(&board.shrink(12.0)));
    // A click passes through a card that has no buttons.
    let shown = area.interactable(is_solid).show(context, |ui| {
        ui.set_max_width((board.width() - 60.0).clamp(100.0, 640.0));
        egui::Frame::popup(ui.style()).inner_margin(egui::Margin::symmetric(10, 6)).show(ui, contents);
    });
    shown.response.rect
}

/// Gives the points at the bottom of the board that it has covered.
pub fn show(context: &Context, board: egui::Rect, panel: &mut PanelContext<'_>, explanation: Option<&str>) -> f32 {
    let workbench = panel.workbench;
    if let Some(message) = &workbench.ui_state.message {
        card(context, board, Align2::CENTER_TOP, true, |ui| drop(ui.horizontal(|ui| show_message(ui, message, panel))));
    } else if let Some(text) = explanation {
        card(context, board, Align2::CENTER_TOP, false, |ui| drop(ui.add(Label::new(text).extend())));
    }
    if let Some(ambient) = &workbench.ambient {
        if let Some(left) = AMBIENT_HINT_TIME.checked_sub(ambient.began.elapsed()) {
            context.request_repaint_after(left);
            card(context, board, Align2::CENTER_BOTTOM, false, |ui| {
                drop(ui.label("Click, or press A or Escape, to get the controls back."))
            });
        }
        return 0.0;
    }
    tour_controls(context, board, panel);
    bottom_card(context, board, panel).map_or(0.0, |card| board.bottom() - card.top())
}

fn bottom_card(context: &Context, board: egui::Rect, panel: &mut PanelContext<'_>) -> Option<egui::Rect> {
    let workbench = panel.workbench;
    // The legend keeps clear of the minimap.
    let beside_map = board.with_max_x(board.max.x - if minimap_is_shown(workbench) { MINIMAP_POINTS } else { 0.0 });
    let is_empty =
        workbench.viewport.pictures.main.shown.is_some() && workbench.viewport.pictures.survey.summary.population == 0;
    if workbench.ui_state.shows_gallery {
        None
    } else if workbench.progress().is_some()
        || workbench.ui_state.tools.floating.is_some()
        || workbench.tab.document.selection().is_some()
    {
        Some(card(context, board, Align2::CENTER_BOTTOM, true, |ui| drop(ui.horizontal(|ui| work_in_hand(ui, panel)))))
    } else if workbench.settings.neighbour_counts {
        Some(card(context, beside_map, Align2::LEFT_BOTTOM, false, |ui| lesson(ui, workbench)))
    } else if let Some(legend) = legend(workbench) {
        Some(card(context, beside_map, Align2::LEFT_BOTTOM, false, |ui| {
            drop(ui.horizontal_wrapped(|ui| swatches(ui, &legend)))
        }))
    } else if is_empty && workbench.tab.document.universe().pastes().list.is_empty() {
        Some(card(context, board, Align2::CENTER_BOTTOM, true, |ui| how_to_start(ui, panel)))
    } else {
        None
    }
}

/// Offers what a tour can do next.
fn tour_controls(context: &Context, board: egui::Rect, panel: &mut PanelContext<'_>) {
    let workbench = panel.workbench;
    let Some(player) = workbench.tab.tour.player.as_ref().filter(|_| workbench.ui_state.message.is_none()) else {
        return;
    };
    let script = &player.tour.script;
    let moves = script.waypoints.len() > 1 || script.track.is_some();
    let is_over = moves && player.is_over() && !matches!(script.endings.first(), Some(TourEnding::Loop(_)));
    let offers = [
        (
            moves && !is_over && !workbench.viewport.navigation.is_directed,
            "Back to the tour  Z",
            Action::OnTour(TourRequest::Resume),
        ),
        (is_over, "Play the tour", Action::OnTour(TourRequest::Play)),
        (is_over && workbench.tab.showpiece.is_some(), "More to watch", Action::ToggleGallery),
        (!script.points.is_empty(), "Next point of interest  Q", Action::OnTour(TourRequest::NextPoint(1))),
    ];
    if offers.iter().any(|(is_offered, ..)| *is_offered) {
        card(context, board, Align2::RIGHT_TOP, true, |ui| {
            for (_, text, action) in offers.into_iter().filter(|(is_offered, ..)| *is_offered) {
                panel.button(ui, Button::new(text).wrap_mode(egui::TextWrapMode::Extend), action);
            }
        });
    }
}

fn show_message(ui: &mut Ui, message: &Message, panel: &mut PanelContext<'_>) {
    if let Some(left) = message.time_left() {
        ui.ctx().request_repaint_after(left);
    }
    let (icon, tint) = if message.is_error {
        (Icon::TriangleAlert, ui.visuals().error_fg_color)
    } else {
        (Icon::Info, ui.visuals().hyperlink_color)
    };
    ui.colored_label(tint, icon.unicode().to_string());
    ui.scope(|ui| {
        ui.set_max_width(ui.available_width() - if message.offer.is_some() { 240.0 } else { 60.0 });
        ui.add(Label::new(RichText::new(printable(&message.text)).strong()).wrap());
    });
    if let Some(limit) = higher_limit(panel.workbench).filter(|_| message.offer == Some(Offer::MoreMemory))
        && ui.button(format!("Allow {} and go on", bytes(limit))).clicked()
    {
        panel.asked.extend([Action::Dismiss, Action::Do(Command::RaiseLimit(limit))]);
    }

    if let Some(Offer::Actions(text, _)) = &message.offer {
        panel.ask_if(&ui.button(*text), Action::TakeOffer);
    }
    panel.ask_if(&ui.button("OK"), Action::Dismiss);
}

fn work_in_hand(ui: &mut Ui, panel: &mut PanelContext<'_>) {
    let workbench = panel.workbench;
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    if let Some((label, done)) = workbench.progress() {
        ui.label(&label);
        ui.add(ProgressBar::new(done as f32).desired_width(160.0).desired_height(8.0));
        return panel.ask_if(&ui.button("Cancel").on_hover_text("Escape"), Action::CancelWork);
    }
    menus::piece_tools(ui, panel);
    ui.separator();
    if workbench.ui_state.tools.floating.is_some() {
        ui.label("Click to place");
        let mode = ui
            .button(format!("Mode: {:?}", workbench.settings.paste_mode))
            .on_hover_text("Or adds cells, Copy replaces the area, Xor flips, And keeps what both have   V");
        panel.ask_if(&mode, Action::Set(Setting::NextPasteMode));
    } else if let Some(area) = workbench.tab.document.selection() {
        let cells = workbench.viewport.selected_population(area).map(|count| format!(", {} alive", grouped(count)));
        ui.label(format!("{}{}", area.size(), cells.unwrap_or_default()));
    }
    panel.button(ui, Button::new(Icon::X.unicode().to_string()).frame_when_inactive(false), Action::Escape);
}

fn how_to_start(ui: &mut Ui, panel: &mut PanelContext<'_>) {
    ui.horizontal_wrapped(|ui| {
        ui.label("Draw some cells and press Enter, or");
        for (text, action) in [
            ("open a pattern", Action::TogglePanel(SidePanel::Library)),
            ("paste", Action::Ask(Request::Paste)),
            ("make a soup", Action::FreshSoup),
        ] {
            panel.ask_if(&ui.button(text), action);
        }
    });
}

fn lesson(ui: &mut Ui, workbench: &Workbench) {
    let theme = workbench.viewport.theme(&workbench.settings);
    let navigation = &workbench.viewport.navigation;
    ui.set_max_width(ui.available_width().min(470.0));
    ui.add(Label::new(in_words(workbench.tab.document.universe().rule())).wrap());
    if navigation.camera.scale() as f32 / navigation.density < COUNTED_FROM {
        return drop(ui.weak("Zoom in to see each cell's neighbours counted."));
    }
    ui.horizontal_wrapped(|ui| {
        for (meaning, count, fate) in [
            ("survives", 2, Fate::Survives),
            ("is born", 3, Fate::IsBorn),
            ("too lonely", 1, Fate::DiesLonely),
            ("too crowded", 4, Fate::DiesCrowded),
        ] {
            let (swatch, _) = ui.allocate_exact_size(egui::Vec2::splat(22.0), egui::Sense::hover());
            ui.painter().rect_filled(
                swatch,
                0.0,
                colour(if fate == Fate::IsBorn { theme.background } else { theme.live }),
            );
            overlays::fate(ui.painter(), swatch.center(), 23.0, (count, fate), theme);
            ui.label(meaning);
        }
    });
}

fn legend(workbench: &Workbench) -> Option<Vec<(&'static str, Rgb)>> {
    let theme = workbench.viewport.theme(&workbench.settings);
    match workbench.settings.colours {
        ColourMode::Next if workbench.tab.document.universe().rule().states() > 2 => {
            Some(vec![("stays", theme.live), ("changes", theme.dying), ("is born", theme.hot)])
        }
        ColourMode::Next => Some(theme.legend().to_vec()),
        ColourMode::Activity => Some(vec![("settled", theme.faint), ("still changing (H flies there)", theme.hot)]),
        ColourMode::Plain | ColourMode::Trails => None,
    }
}

fn swatches(ui: &mut Ui, legend: &[(&str, Rgb)]) {
    for &(meaning, rgb) in legend {
        let (swatch, _) = ui.allocate_exact_size(egui::Vec2::splat(14.0), egui::Sense::hover());
        ui.painter().rect_filled(swatch, 3.0, colour(rgb));
        ui.add(Label::new(meaning).extend());
    }
}

/// The limit to offer an open board that has run into its own.
fn higher_limit(workbench: &Workbench) -> Option<u64> {
    let taken = workbench.viewport.pictures.bytes;
    let limit = workbench.tab.document.universe().max_memory();
    let higher = taken.max(limit).saturating_mul(2).min(workbench.gpu_context.largest_buffer());
    (workbench.tab.document.universe().grid().size().is_none() && 2 * taken > limit && higher > limit).then_some(higher)
}
