//! Shows the cards that float over the board: messages, progress, hints and legends.

use std::time::Duration;

use egui::{Align2, Button, Context, Label, ProgressBar, Rect, RichText, Ui};
use lucide_icons::Icon;

use crate::app::input::{Action, Request, SidePanel, TourRequest};
use crate::app::panels::bars::menus;
use crate::app::panels::context::{BoardOnShow, PanelContext, is_narrow, plain_icon};
use crate::app::session::{Message, Offer, Tab, UiState};
use crate::app::storage::Setting;
use crate::app::viewing::{COUNTED_FROM, MINIMAP_POINTS};
use crate::document::Command;
use crate::life::{Fate, in_words};
use crate::overlay::{colour, draw_fate};
use crate::platform::Instant;
use crate::tour::TourEnding;
use crate::view::{ColourMode, Rgb};
use crate::words::{bytes, grouped, printable};

const AMBIENT_HINT_TIME: Duration = Duration::from_secs(4);

fn card<R>(context: &Context, board: Rect, pivot: Align2, is_solid: bool, show: impl FnOnce(&mut Ui) -> R) -> Rect {
    let area = egui::Area::new(egui::Id::unique(pivot)).pivot(pivot).fixed_pos(pivot.pos_in_rect(&board.shrink(12.0)));
    // A click passes through a card that has no buttons.
    let shown = area.interactable(is_solid).show(context, |ui| {
        ui.set_max_width((board.width() - 60.0).clamp(100.0, 640.0));
        egui::Frame::popup(ui.style()).inner_margin(egui::Margin::symmetric(10, 6)).show(ui, show);
    });
    shown.response.rect
}

fn row_of_a_card(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    if is_narrow(ui.ctx()) {
        ui.horizontal_wrapped(contents);
    } else {
        ui.horizontal(contents);
    }
}

/// Holds the facts that the cards over the board show.
pub struct Notices<'a> {
    pub board: BoardOnShow<'a>,
    pub tab: &'a Tab,
    pub ui_state: &'a UiState,
    /// Says what the cell under the pointer is part of, and why it will live or die.
    pub explanation: Option<&'a str>,
    /// Holds the label of work that is taking long, and the share of it that is done.
    pub progress: Option<(String, f64)>,
    pub ambient_since: Option<Instant>,
    /// Whether nothing but an error may be said.
    pub is_quiet: bool,
    pub largest_buffer: u64,
}

impl Notices<'_> {
    /// Shows the cards within `area`, and gives the height that they cover at its bottom.
    pub fn show(&self, context: &Context, area: Rect, panel: &mut PanelContext) -> f32 {
        if self.is_quiet && !self.ui_state.message.as_ref().is_some_and(|message| message.is_error) {
            return 0.0;
        }
        if let Some(message) = &self.ui_state.message {
            let limit = higher_limit(self.board, self.largest_buffer);
            let contents = |ui: &mut Ui| show_message(ui, message, limit, panel);
            card(context, area, Align2::CENTER_TOP, true, |ui| row_of_a_card(ui, contents));
        } else if let Some(text) = self.explanation {
            card(context, area, Align2::CENTER_TOP, false, |ui| {
                ui.add(if is_narrow(context) { Label::new(text).wrap() } else { Label::new(text).extend() })
            });
        }
        if let Some(began) = self.ambient_since {
            if let Some(left) = AMBIENT_HINT_TIME.checked_sub(began.elapsed()) {
                context.request_repaint_after(left);
                let hint = "Click, or press A or Escape, to get the controls back.";
                card(context, area, Align2::CENTER_BOTTOM, false, |ui| ui.label(hint));
            }
            return 0.0;
        }
        if self.ui_state.message.is_none() {
            tour_controls(context, area, panel, self.tab, self.board.viewport.navigation.is_directed);
        }
        self.bottom_card(context, area, panel).map_or(0.0, |card| area.bottom() - card.top())
    }

    fn bottom_card(&self, context: &Context, area: Rect, panel: &mut PanelContext) -> Option<Rect> {
        let BoardOnShow { document, viewport, settings } = self.board;
        // The legend keeps clear of the minimap.
        let beside_map = area.with_max_x(area.max.x - if self.board.has_minimap() { MINIMAP_POINTS } else { 0.0 });
        let is_empty = viewport.pictures.main.shown.is_some() && viewport.summary().population == 0;
        let is_floating = self.ui_state.tools.floating.is_some();
        Some(if self.ui_state.shows_gallery {
            return None;
        } else if self.progress.is_some() || is_floating || document.selection().is_some() {
            let contents = |ui: &mut Ui| self.progress_or_piece(ui, panel);
            card(context, area, Align2::CENTER_BOTTOM, true, |ui| row_of_a_card(ui, contents))
        } else if settings.neighbour_counts {
            card(context, beside_map, Align2::LEFT_BOTTOM, false, |ui| lesson(ui, self.board))
        } else if let Some(legend) = legend(self.board) {
            let contents = |ui: &mut Ui| swatches(ui, &legend);
            card(context, beside_map, Align2::LEFT_BOTTOM, false, |ui| ui.horizontal_wrapped(contents))
        } else if is_empty && document.universe().pastes().list.is_empty() && !self.ui_state.is_embedded {
            card(context, area, Align2::CENTER_BOTTOM, true, |ui| how_to_start(ui, panel))
        } else {
            return None;
        })
    }

    /// Shows the progress of long work, or else the tools for the floating or selected cells.
    fn progress_or_piece(&self, ui: &mut Ui, panel: &mut PanelContext) {
        let BoardOnShow { document, viewport, settings } = self.board;
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        if let Some((label, done)) = &self.progress {
            ui.label(label);
            ui.add(ProgressBar::new(*done as f32).desired_width(160.0).desired_height(8.0));
            return panel.ask_if(&ui.button("Cancel").on_hover_text("Escape"), Action::CancelWork);
        }
        menus::piece_tools(ui, panel);
        ui.separator();
        if self.ui_state.tools.floating.is_some() {
            ui.label("Click to place");
            let mode = ui
                .button(format!("Mode: {:?}", settings.paste_mode))
                .on_hover_text("Or adds cells, Copy replaces the area, Xor flips, And keeps what both have   V");
            panel.ask_if(&mode, Action::Set(Setting::NextPasteMode));
        } else if let Some(area) = document.selection() {
            let cells = viewport.selected_population(area).map(|count| format!(", {} alive", grouped(count)));
            ui.label(format!("{}{}", area.size(), cells.unwrap_or_default()));
        }
        panel.button(ui, plain_icon(Icon::X), Action::Escape);
    }
}

/// Offers what a tour can do next. `is_directed` is whether the tour has the camera.
fn tour_controls(context: &Context, board: Rect, panel: &mut PanelContext, tab: &Tab, is_directed: bool) {
    let Some(player) = &tab.tour.player else { return };
    let script = &player.tour.script;
    let moves = script.waypoints.len() > 1 || script.track.is_some();
    let is_over = moves && player.is_over() && !matches!(script.endings.first(), Some(TourEnding::Loop(_)));
    let offers = [
        (moves && !is_over && !is_directed, "Back to the tour  Z", Action::OnTour(TourRequest::Resume)),
        (is_over, "Play the tour", Action::OnTour(TourRequest::Play)),
        (is_over && tab.showpiece.is_some(), "More to watch", Action::ToggleGallery),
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

fn show_message(ui: &mut Ui, message: &Message, higher_limit: Option<u64>, panel: &mut PanelContext) {
    if let Some(left) = message.time_left() {
        ui.ctx().request_repaint_after(left);
    }
    let icon = if message.is_error { Icon::TriangleAlert } else { Icon::Info };
    let tint = if message.is_error { ui.visuals().error_fg_color } else { ui.visuals().hyperlink_color };
    ui.colored_label(tint, icon.unicode().to_string());
    ui.scope(|ui| {
        let buttons = if message.offer.is_some() && !is_narrow(ui.ctx()) { 240.0 } else { 60.0 };
        ui.set_max_width((ui.available_size_before_wrap().x - buttons).max(80.0));
        ui.add(Label::new(RichText::new(printable(&message.text)).strong()).wrap());
    });
    if message.offer.is_some() && is_narrow(ui.ctx()) {
        ui.end_row();
    }
    if let Some(limit) = higher_limit.filter(|_| message.offer == Some(Offer::MoreMemory))
        && ui.button(format!("Allow {} and go on", bytes(limit))).clicked()
    {
        panel.asked.extend([Action::Dismiss, Action::Do(Command::RaiseLimit(limit))]);
    }

    if let Some(Offer::Actions(text, _)) = &message.offer {
        panel.ask_if(&ui.button(*text), Action::TakeOffer);
    }
    panel.ask_if(&ui.button("OK"), Action::Dismiss);
}

fn how_to_start(ui: &mut Ui, panel: &mut PanelContext) {
    ui.horizontal_wrapped(|ui| {
        ui.label("Draw some cells and press Enter, or");
        panel.ask_if(&ui.button("open a pattern"), Action::TogglePanel(SidePanel::Library));
        panel.ask_if(&ui.button("paste"), Action::AskWindow(Request::Paste));
        panel.ask_if(&ui.button("make a soup"), Action::FreshSoup);
    });
}

fn lesson(ui: &mut Ui, board: BoardOnShow<'_>) {
    let theme = board.theme();
    let navigation = &board.viewport.navigation;
    ui.set_max_width(ui.available_width().min(470.0));
    ui.add(Label::new(in_words(board.document.universe().rule())).wrap());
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
            let fill = if fate == Fate::IsBorn { theme.background } else { theme.live };
            ui.painter().rect_filled(swatch, 0.0, colour(fill));
            draw_fate(ui.painter(), swatch.center(), 23.0, (count, fate), theme);
            ui.label(meaning);
        }
    });
}

fn legend(board: BoardOnShow<'_>) -> Option<Vec<(&'static str, Rgb)>> {
    let theme = board.theme();
    match board.settings.colours {
        ColourMode::Next if board.document.universe().rule().states() > 2 => {
            Some(vec![("stays", theme.live), ("changes", theme.dying), ("is born", theme.hot)])
        }
        ColourMode::Next => Some(theme.legend().to_vec()),
        ColourMode::Activity => Some(vec![("settled", theme.faint), ("still changing (H flies there)", theme.hot)]),
        ColourMode::Exposure => {
            Some(vec![("changed long ago", theme.ramp[1]), ("lately", theme.ramp[2]), ("now", theme.ramp[4])])
        }
        ColourMode::Plain | ColourMode::Trails | ColourMode::Auto => None,
    }
}

fn swatches(ui: &mut Ui, legend: &[(&str, Rgb)]) {
    for &(meaning, rgb) in legend {
        let (swatch, _) = ui.allocate_exact_size(egui::Vec2::splat(14.0), egui::Sense::hover());
        ui.painter().rect_filled(swatch, 3.0, colour(rgb));
        ui.add(Label::new(meaning).extend());
    }
}

/// Gives a higher limit on memory to offer, if an open board has run into its own.
fn higher_limit(board: BoardOnShow<'_>, largest_buffer: u64) -> Option<u64> {
    let taken = board.viewport.pictures.bytes;
    let limit = board.document.universe().max_memory();
    let higher = taken.max(limit).saturating_mul(2).min(largest_buffer);
    (board.document.universe().grid().size().is_none() && 2 * taken > limit && higher > limit).then_some(higher)
}
