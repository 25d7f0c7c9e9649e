//! Browsing the built-in patterns, and the user's own folders.

use std::path::{Path, PathBuf};

use egui::{RichText, Ui};

use super::thumbnails::Thumbnails;
use crate::app::input::{Action, Leaving, Purpose, Setting};
use crate::app::panels::context::PanelContext;
use crate::app::panels::fields::{choose_by_arrows, take_key};
use crate::app::source::Source;
use crate::files::patterns_under;
use crate::formats::Reading;
use crate::library::{self, Entry};
use crate::words::printable;

/// So many patterns of each folder are listed at a time.
const MOST_SHOWN: usize = 300;

#[derive(Default)]
pub struct Library {
    search: String,
    is_open: bool,
    /// The line that Enter opens.
    chosen: usize,
    /// Each folder with its patterns, as they were when the panel opened.
    folders: Vec<(PathBuf, Vec<PathBuf>)>,
    thumbnails: Thumbnails,
}

/// The lines of a frame, as they are laid out.
struct Lines<'a, 'b> {
    panel: &'a mut PanelContext<'b>,
    /// Those that are left before the chosen one, if that is marked.
    until_chosen: Option<usize>,
    has_moved: bool,
}

impl Lines<'_, '_> {
    fn name(&mut self, ui: &mut Ui, name: &str, source: &Source, is_clicked: bool) {
        let is_chosen = self.until_chosen == Some(0);
        self.until_chosen = self.until_chosen.and_then(|lines| lines.checked_sub(1));
        ui.horizontal(|ui| {
            let stamp = |ui: &mut Ui| ui.small_button("Stamp").on_hover_text("Place it on this board   Shift+Enter");
            let open = |ui: &mut Ui| {
                ui.add(
                    egui::Button::new(RichText::new(name).strong())
                        .small()
                        .selected(is_chosen)
                        .frame_when_inactive(is_chosen)
                        .truncate(),
                )
            };
            let (open, stamp) = egui::Sides::new().shrink_left().show(ui, open, stamp);
            if is_chosen && self.has_moved {
                open.scroll_to_me(Some(egui::Align::Center));
            }
            self.panel.ask_if(&stamp, Action::Float(source.clone()));
            self.panel
                .asked
                .extend((open.clicked() || is_clicked).then(|| Action::Leave(Leaving::Open(source.clone()))));
        });
    }
}

impl Library {
    pub fn close(&mut self) {
        self.is_open = false;
        self.folders = Vec::new();
    }

    pub fn show(&mut self, ui: &mut Ui, panel: &mut PanelContext<'_>) {
        let folders: &[PathBuf] = &panel.workbench.settings.folders;
        if !self.folders.iter().map(|(folder, _)| folder).eq(folders) {
            self.folders = folders.iter().map(|folder| (folder.clone(), patterns_under(folder))).collect();
        }
        ui.add_space(6.0);
        let id = egui::Id::unique("library search");
        // The click that opens the library would take the focus away again.
        if !ui.input(|input| input.pointer.any_released()) && !std::mem::replace(&mut self.is_open, true) {
            (self.search, self.chosen) = Default::default();
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        let has_focus = ui.memory(|memory| memory.has_focus(id));
        let step = if has_focus { choose_by_arrows(ui) } else { 0 };
        let stamps = has_focus && ui.input_mut(|input| input.consume_key(egui::Modifiers::SHIFT, egui::Key::Enter));
        let opens = has_focus && take_key(ui, egui::Key::Enter);
        let field =
            egui::TextEdit::singleline(&mut self.search).id(id).hint_text("Search; Enter opens, Shift+Enter stamps");
        let field = ui.add(field.desired_width(f32::INFINITY));

        let mut entries = library::search(&self.search);
        let exact = library::find(&self.search).map(|entry| entry.id);
        let words = self.search.trim().to_lowercase();
        entries.sort_by_key(|entry| (Some(entry.id) != exact, !entry.name.to_lowercase().contains(&words)));
        let files: Vec<Vec<&PathBuf>> =
            self.folders.iter().map(|(folder, paths)| matching(folder, paths, &self.search)).collect();
        let own = files.iter().flat_map(|paths| paths.iter().take(MOST_SHOWN)).map(|&path| Source::Named(path.clone()));
        let sources: Vec<Source> = entries.iter().map(|entry| Source::BuiltIn(entry.id)).chain(own).collect();
        self.chosen = if field.changed() {
            0
        } else {
            self.chosen.saturating_add_signed(step).min(sources.len().saturating_sub(1))
        };
        match sources.get(self.chosen).cloned() {
            Some(source) if stamps || opens => {
                field.surrender_focus();
                panel.asked.push(if stamps { Action::Float(source) } else { Action::Leave(Leaving::Open(source)) });
            }
            Some(_) => {}
            None => drop(ui.weak("No pattern mentions that. Try a shorter word.")),
        }

        panel.button(ui, egui::Button::new("Add a folder of your own…").small(), Action::Choose(Purpose::Folder));
        let mut lines = Lines { panel, until_chosen: has_focus.then_some(self.chosen), has_moved: step != 0 };
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for entries in entries.chunk_by(|a, b| a.category == b.category) {
                // What a search finds is in another order.
                if self.search.is_empty() {
                    heading(ui, entries[0].category);
                }
                for entry in entries.iter() {
                    show_entry(ui, entry, &mut self.thumbnails, &mut lines);
                }
            }
            for ((folder, _), paths) in self.folders.iter().zip(&files) {
                show_folder(ui, folder, paths, &mut lines);
            }
        });
    }
}

fn name_within(folder: &Path, path: &Path) -> String {
    printable(&path.strip_prefix(folder).unwrap_or(path).to_string_lossy())
}

fn matching<'a>(folder: &Path, paths: &'a [PathBuf], search: &str) -> Vec<&'a PathBuf> {
    let plain = |text: &str| -> String { text.trim().to_lowercase().replace(['-', '_'], " ") };
    paths
        .iter()
        .filter(|path| search.is_empty() || plain(&name_within(folder, path)).contains(&plain(search)))
        .collect()
}

fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(4.0);
    ui.label(RichText::new(text.to_uppercase()).small().weak());
}

fn show_entry(ui: &mut Ui, entry: &Entry, thumbnails: &mut Thumbnails, lines: &mut Lines<'_, '_>) {
    ui.horizontal_top(|ui| {
        let cells =
            || entry.pattern(&Reading::default()).and_then(|mut pattern| pattern.cells.collect_within(u64::MAX));
        let picture = thumbnails.show(ui, entry.id, 64.0, lines.panel.workbench.settings.theme(), || {
            cells().ok().flatten().unwrap_or_default()
        });
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            lines.name(ui, entry.name, &Source::BuiltIn(entry.id), picture.clicked());
            ui.small(entry.description);
            let credit = entry.discoverer.map_or_else(String::new, |name| format!(" · {name}"));
            ui.label(RichText::new(format!("{}{credit}", entry.behaviour)).small().weak());
        });
    });
}

fn show_folder(ui: &mut Ui, folder: &Path, paths: &[&PathBuf], lines: &mut Lines<'_, '_>) {
    ui.horizontal(|ui| {
        heading(ui, &printable(&folder.file_name().unwrap_or(folder.as_os_str()).to_string_lossy()));
        let remove = ui.small_button("Remove").on_hover_text("Stop listing this folder; its files stay");
        lines.panel.ask_if(&remove, Action::Set(Setting::DropFolder(folder.to_owned())));
    });
    ui.spacing_mut().item_spacing.y = 1.0;
    for path in paths.iter().take(MOST_SHOWN) {
        lines.name(ui, &name_within(folder, path), &Source::Named(path.to_path_buf()), false);
    }
    if paths.len() > MOST_SHOWN {
        ui.weak(format!("Search to see the other {}.", paths.len() - MOST_SHOWN));
    }
}
