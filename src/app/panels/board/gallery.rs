//! Shows the showpieces as cards over the board.

use egui::{Align2, Button, Color32, Context, Label, RichText, Spinner, Ui, Vec2, vec2};
use lucide_icons::Icon;

use crate::app::input::Action;
use crate::app::panels::context::{PanelContext, is_narrow, plain_icon};
use crate::app::panels::side::Thumbnails;
use crate::app::source::Source;
use crate::app::storage::Setting;
use crate::showpieces::{SHOWPIECES, Showpiece, golly_shelf};

const CARD_POINTS: f32 = 120.0;
const GAP: f32 = 10.0;

/// `at_start` is whether the gallery opens with the window. `loading` is the showpiece that is being opened.
pub fn show(
    context: &Context,
    board: egui::Rect,
    panel: &mut PanelContext,
    pictures: &mut Thumbnails,
    at_start: bool,
    loading: Option<&Showpiece>,
) {
    let room = board.shrink(28.0);
    let columns = (((room.width() + GAP) / (CARD_POINTS + GAP)) as usize).clamp(1, SHOWPIECES.len().div_ceil(2));
    let place = Align2::CENTER_BOTTOM.pos_in_rect(&board.shrink(12.0));
    egui::Area::new(egui::Id::unique("gallery")).pivot(Align2::CENTER_BOTTOM).fixed_pos(place).show(context, |ui| {
        egui::Frame::popup(ui.style()).inner_margin(14).corner_radius(10).show(ui, |ui| {
            ui.set_width(columns as f32 * (CARD_POINTS + GAP) - GAP);
            heading(ui, panel, at_start);
            let height = (0.6 * room.height() - 60.0).max(110.0);
            egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
                let mut shelf = |ui: &mut Ui, showpieces: &[&'static Showpiece]| {
                    for row in showpieces.chunks(columns) {
                        ui.horizontal_top(|ui| {
                            ui.spacing_mut().item_spacing.x = GAP;
                            for &showpiece in row {
                                ui.vertical(|ui| card(ui, showpiece, panel, pictures, loading == Some(showpiece)));
                            }
                        });
                    }
                };
                shelf(ui, &SHOWPIECES.each_ref());
                if !golly_shelf().is_empty() {
                    ui.strong("Famous machines from Golly's collection");
                    shelf(ui, golly_shelf());
                }
            });
        });
    });
}

fn heading(ui: &mut Ui, panel: &mut PanelContext, mut at_start: bool) {
    let controls = |ui: &mut Ui| {
        if is_narrow(ui.ctx()) {
            return panel.ask_if(&ui.add(plain_icon(Icon::X)), Action::ToggleGallery);
        }
        panel.ask_if(&ui.add(Button::new("Close").shortcut_text("Esc")), Action::ToggleGallery);
        panel.ask_if(&ui.checkbox(&mut at_start, "Show at the start"), Action::Set(Setting::ToggleGallery));
    };
    egui::Sides::new().shrink_left().truncate().show(ui, |ui| ui.heading("Pick something to watch"), controls);
}

fn card(
    ui: &mut Ui,
    showpiece: &'static Showpiece,
    panel: &mut PanelContext,
    pictures: &mut Thumbnails,
    is_loading: bool,
) {
    ui.set_width(CARD_POINTS);
    ui.spacing_mut().item_spacing.y = 2.0;
    let picture = pictures.show_showpiece(ui, showpiece, CARD_POINTS);
    if is_loading {
        show_loading(ui, picture.rect);
    }
    let name =
        ui.add(Label::new(RichText::new(showpiece.name()).small().strong()).truncate().sense(egui::Sense::click()));
    let source = Source::Showpiece(showpiece, panel.class);
    panel.ask_if(&(picture | name).on_hover_text(showpiece.description()), Action::open(source));
}

/// Dims a card's picture, and says on it that its board is on the way.
fn show_loading(ui: &mut Ui, picture: egui::Rect) {
    ui.painter().rect_filled(picture, 6, Color32::from_black_alpha(190));
    let at = |down: f32, size: Vec2| egui::Rect::from_center_size(picture.center() + vec2(0.0, down), size);
    Spinner::new().color(Color32::WHITE).paint_at(ui, at(-10.0, Vec2::splat(20.0)));
    ui.place(at(15.0, vec2(picture.width(), 18.0)), Label::new(RichText::new("Loading…").color(Color32::WHITE)));
}
