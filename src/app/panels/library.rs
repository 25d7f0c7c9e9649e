//! Browsing the built-in patterns.

use super::forms::take_key;
use crate::app::actions::{Action, Leaving};
use crate::app::source::Source;
use crate::app::style::colour;
use crate::app::workbench::Workbench;
use crate::formats::{Pattern, Reading};
use crate::library::{self, Entry};
use crate::life::{Point, Rect};
use egui::{Color32, ColorImage, Response, RichText, TextureHandle, Ui};
use std::collections::HashMap;

const THUMBNAIL_POINTS: f32 = 64.0;
const THUMBNAIL_PIXELS: i64 = 128;

#[derive(Default)]
pub struct Library {
    search: String,
    is_open: bool,
    thumbnails: HashMap<&'static str, TextureHandle>,
}

impl Library {
    pub fn close(&mut self) {
        self.is_open = false;
    }

    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        ui.add_space(6.0);
        let id: egui::Id = egui::Id::unique("library search");
        // The click that opens the library would take the focus away again.
        if !ui.input(|input| input.pointer.any_released()) && !std::mem::replace(&mut self.is_open, true) {
            self.search.clear();
            ui.memory_mut(|memory: &mut egui::Memory| memory.request_focus(id));
        }
        let field: egui::TextEdit<'_> =
            egui::TextEdit::singleline(&mut self.search).id(id).hint_text("Search; Enter opens the first");
        let field: Response = ui.add(field.desired_width(f32::INFINITY));
        let mut found: Vec<&Entry> = library::search(&self.search);
        let exact: Option<&str> = library::find(&self.search).map(|entry: &Entry| entry.id);
        found.sort_by_key(|entry: &&Entry| Some(entry.id) != exact);
        match found.first() {
            Some(first) if field.lost_focus() && take_key(ui, egui::Key::Enter) => open(first, bench),
            Some(_) => {}
            None => drop(ui.weak("No pattern mentions that.")),
        }
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui: &mut Ui| {
            for entries in found.chunk_by(|a: &&Entry, b: &&Entry| a.category == b.category) {
                ui.add_space(4.0);
                ui.label(RichText::new(entries[0].category.to_uppercase()).small().weak());
                entries.iter().for_each(|entry: &&Entry| self.show_entry(ui, entry, bench));
            }
        });
    }

    fn show_entry(&mut self, ui: &mut Ui, entry: &Entry, bench: &mut Workbench) {
        ui.horizontal_top(|ui: &mut Ui| {
            let (frame, picture): (egui::Rect, egui::Response) =
                ui.allocate_exact_size(egui::Vec2::splat(THUMBNAIL_POINTS), egui::Sense::click());
            if ui.is_rect_visible(frame) {
                let load = || -> TextureHandle {
                    ui.ctx().load_texture(entry.id, thumbnail(entry), egui::TextureOptions::LINEAR)
                };
                let texture: &TextureHandle = self.thumbnails.entry(entry.id).or_insert_with(load);
                ui.painter().rect_filled(frame, 5.0, colour(bench.settings.theme().background));
                egui::Image::new(texture).tint(colour(bench.settings.theme().live)).paint_at(ui, frame.shrink(5.0));
            }
            ui.vertical(|ui: &mut Ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                ui.horizontal(|ui: &mut Ui| {
                    if ui.link(RichText::new(entry.name).strong()).on_hover_text("Open").clicked() || picture.clicked()
                    {
                        open(entry, bench);
                    }
                    if ui.small_button("Stamp").on_hover_text("Place it on this board").clicked() {
                        bench.act(Action::Float(Source::BuiltIn(entry.id)));
                    }
                });
                ui.small(entry.description);
                let credit: String = entry.discoverer.map_or_else(String::new, |name: &str| format!(" · {name}"));
                ui.label(RichText::new(format!("{}{credit}", entry.behaviour)).small().weak());
            });
        });
    }
}

fn open(entry: &Entry, bench: &mut Workbench) {
    bench.act(Action::Leave(Leaving::Open(Source::BuiltIn(entry.id))));
}

/// The pattern in white on nothing, centred in a square.
fn thumbnail(entry: &Entry) -> ColorImage {
    let mut image: ColorImage = ColorImage::filled([THUMBNAIL_PIXELS as usize; 2], Color32::TRANSPARENT);
    let Ok(Pattern { mut cells, extent: Some(area), .. }) = entry.pattern(&Reading::default()) else { return image };
    let Ok(Some(cells)) = cells.collect_within(u64::MAX) else { return image };
    let span: i64 = area.width.max(area.height).max(6);
    let side: i64 = (THUMBNAIL_PIXELS / span - i64::from(span < 20) * 2).max(2);
    for cell in cells.live().live_cells().map(|cell: Point| cell - area.corner()) {
        let pixel = |along: i64, length: i64| -> i64 { (2 * along + span - length) * THUMBNAIL_PIXELS / (2 * span) };
        for at in Rect::new(pixel(cell.x, area.width), pixel(cell.y, area.height), side, side).points() {
            image[(at.x.min(THUMBNAIL_PIXELS - 1) as usize, at.y.min(THUMBNAIL_PIXELS - 1) as usize)] = Color32::WHITE;
        }
    }
    image
}
