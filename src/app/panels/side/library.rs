//! Lets the user browse the showpieces, the built-in patterns, and folders of pattern files.

use std::path::{Path, PathBuf};
use std::time::Duration;

use egui::{RichText, Ui};

use super::previews::Previews;
use super::thumbnails::Thumbnails;
use crate::app::input::{Action, Purpose};
use crate::app::panels::context::PanelContext;
use crate::app::panels::fields::{choose_by_arrows, take_key};
use crate::app::session::RuleFolders;
use crate::app::source::Source;
use crate::app::storage::{Setting, Settings};
use crate::files::patterns_under;
use crate::formats::Reading;
use crate::library::{self, BuiltInPattern};
use crate::showpieces::Showpiece;
use crate::words::printable;

/// At most this many patterns of each folder are listed at a time.
const MOST_SHOWN: usize = 600;
const SHOWPIECES_HEADING: &str = "showpieces";
const FILE_POINTS: f32 = 44.0;

#[derive(Default)]
pub struct Library {
    search: String,
    is_open: bool,
    /// Enter opens the line with this index.
    chosen: usize,
    /// Lists each folder with its patterns, as they were when the panel opened.
    folders: Vec<(PathBuf, Vec<PathBuf>)>,
    /// The settings had these folders when `folders` was last filled.
    listed: Option<Vec<PathBuf>>,
    thumbnails: Thumbnails,
    previews: Previews,
}

/// Lays out the library's lines during one frame.
struct Lines<'a> {
    panel: &'a mut PanelContext,
    settings: &'a Settings,
    rule_folders: &'a RuleFolders,
    /// Counts the lines still to come before the chosen one, or is `None` if no line is left to highlight.
    until_chosen: Option<usize>,
    has_moved: bool,
    /// The user has asked to jump to this heading.
    goal: Option<String>,
    thumbnails: &'a mut Thumbnails,
}

impl Lines<'_> {
    fn heading(&self, ui: &mut Ui, text: &str) {
        ui.add_space(4.0);
        let response = ui.label(RichText::new(text.to_uppercase()).small().weak());
        if self.goal.as_deref() == Some(text) {
            response.scroll_to_me_animation(Some(egui::Align::Min), egui::style::ScrollAnimation::none());
        }
    }

    fn name(&mut self, ui: &mut Ui, name: &str, source: &Source, is_clicked: bool) {
        let is_chosen = self.until_chosen == Some(0);
        self.until_chosen = self.until_chosen.and_then(|lines| lines.checked_sub(1));
        ui.horizontal(|ui| {
            let stamp = |ui: &mut Ui| {
                let is_pattern = !matches!(source, Source::Showpiece(..));
                is_pattern && ui.small_button("Stamp").on_hover_text("Place it on this board   Shift+Enter").clicked()
            };
            let button = egui::Button::new(RichText::new(name).strong()).small().truncate();
            let open = |ui: &mut Ui| ui.add(button.selected(is_chosen).frame_when_inactive(is_chosen));
            let (open, stamp) = egui::Sides::new().shrink_left().show(ui, open, stamp);
            if is_chosen && self.has_moved {
                open.scroll_to_me(Some(egui::Align::Center));
            }
            if stamp {
                self.panel.asked.push(Action::Float(source.clone()));
            }
            if open.clicked() || is_clicked {
                self.panel.asked.push(Action::open(source.clone()));
            }
        });
    }
}

impl Library {
    pub fn close(&mut self) {
        self.is_open = false;
        self.listed = None;
    }

    pub fn show(&mut self, ui: &mut Ui, panel: &mut PanelContext, settings: &Settings, rule_folders: &RuleFolders) {
        if self.listed.replace(settings.folders.clone()) != self.listed {
            let folders = settings.library_folders().into_iter();
            self.folders = folders.map(|folder| (folder.clone(), patterns_under(&folder))).collect();
        }
        ui.add_space(6.0);
        let id = egui::Id::unique("library search");
        // The search field takes the focus only after the click that opened the library, which would take it away.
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
        let showpieces: Vec<&'static Showpiece> = Showpiece::search(&self.search).collect();
        // A search is more often for a plain pattern, so its showpieces come after the built-in patterns.
        let (first, later) = showpieces.split_at(if self.search.is_empty() { showpieces.len() } else { 0 });
        let source_of = |&showpiece: &&'static Showpiece| Source::Showpiece(showpiece, panel.class);
        let built_in = entries.iter().map(|entry| Source::BuiltIn(entry.id));
        let sources: Vec<Source> =
            first.iter().map(source_of).chain(built_in).chain(later.iter().map(source_of)).chain(own).collect();
        let moved = self.chosen.saturating_add_signed(step).min(sources.len().saturating_sub(1));
        self.chosen = if field.changed() { 0 } else { moved };
        match sources.get(self.chosen).cloned() {
            Some(source) if stamps || opens => {
                field.surrender_focus();
                let floats = stamps && !matches!(source, Source::Showpiece(..));
                panel.asked.push(if floats { Action::Float(source) } else { Action::open(source) });
            }
            Some(_) => {}
            None => drop(ui.weak("No pattern mentions that. Try a shorter word.")),
        }

        let goal = self.tools(ui, panel);
        let until_chosen = has_focus.then_some(self.chosen);
        let thumbnails = &mut self.thumbnails;
        let mut lines = Lines { panel, settings, rule_folders, until_chosen, has_moved: step != 0, goal, thumbnails };
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            show_showpieces(ui, first, &mut lines);
            for entries in entries.chunk_by(|a, b| a.category == b.category) {
                // The results of a search are not sorted by category, so they get no headings.
                if self.search.is_empty() {
                    lines.heading(ui, entries[0].category);
                }
                for entry in entries {
                    show_entry(ui, entry, &mut lines);
                }
            }
            show_showpieces(ui, later, &mut lines);
            for ((folder, _), paths) in self.folders.iter().zip(&files) {
                show_folder(ui, folder, paths, &mut self.previews, &mut lines);
            }
        });
    }

    /// Shows the buttons above the list, and gives any heading that the user asks to jump to.
    fn tools(&self, ui: &mut Ui, panel: &mut PanelContext) -> Option<String> {
        let mut goal = None;
        let jump = |ui: &mut Ui| {
            let categories =
                library::all().chunk_by(|a, b| a.category == b.category).map(|entries| entries[0].category);
            let folders = self.folders.iter().map(|(folder, _)| folder_title(folder));
            for heading in [SHOWPIECES_HEADING].into_iter().chain(categories).map(str::to_owned).chain(folders) {
                if ui.button(&heading).clicked() {
                    goal = Some(heading);
                }
            }
        };
        ui.horizontal(|ui| {
            ui.add_enabled_ui(self.search.is_empty(), |ui| ui.menu_button("Jump to…", jump));
            panel.button(ui, egui::Button::new("Add a folder…"), Action::ChooseFile(Purpose::Folder));
        });
        goal
    }
}

/// Names a folder. Golly's is only called Patterns, so that name comes with its parent's.
fn folder_title(folder: &Path) -> String {
    let levels = if folder.ends_with("Patterns") { 2 } else { 1 };
    name_within(folder.ancestors().nth(levels).unwrap_or(Path::new("")), folder)
}

fn name_within(folder: &Path, path: &Path) -> String {
    printable(&path.strip_prefix(folder).unwrap_or(path).to_string_lossy())
}

fn matching<'a>(folder: &Path, paths: &'a [PathBuf], search: &str) -> Vec<&'a PathBuf> {
    let plain = |text: &str| -> String { text.trim().to_lowercase().replace(['-', '_'], " ") };
    let matches = |path: &&PathBuf| search.is_empty() || plain(&name_within(folder, path)).contains(&plain(search));
    paths.iter().filter(matches).collect()
}

fn show_showpieces(ui: &mut Ui, showpieces: &[&'static Showpiece], lines: &mut Lines<'_>) {
    if !showpieces.is_empty() {
        lines.heading(ui, SHOWPIECES_HEADING);
    }
    for &showpiece in showpieces {
        ui.horizontal_top(|ui| {
            let picture = lines.thumbnails.show_showpiece(ui, showpiece, 96.0);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                let source = Source::Showpiece(showpiece, lines.panel.class);
                lines.name(ui, showpiece.name(), &source, picture.clicked());
                ui.small(showpiece.description());
            });
        });
    }
}

fn show_entry(ui: &mut Ui, entry: &BuiltInPattern, lines: &mut Lines<'_>) {
    ui.horizontal_top(|ui| {
        let cells =
            || entry.pattern(&Reading::default()).and_then(|mut pattern| pattern.cells.collect_within(u64::MAX));
        let theme = lines.panel.theme;
        let picture = lines.thumbnails.show(ui, entry.id, 64.0, theme, || cells().ok().flatten().unwrap_or_default());
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            lines.name(ui, entry.name, &Source::BuiltIn(entry.id), picture.clicked());
            ui.small(entry.description);
            let credit = entry.discoverer.map_or_else(String::new, |name| format!(" · {name}"));
            ui.label(RichText::new(format!("{}{credit}", entry.behaviour)).small().weak());
        });
    });
}

fn show_folder(ui: &mut Ui, folder: &Path, paths: &[&PathBuf], previews: &mut Previews, lines: &mut Lines<'_>) {
    let is_own = lines.settings.folders.iter().any(|own| own == folder);
    ui.horizontal(|ui| {
        lines.heading(ui, &folder_title(folder));
        if is_own {
            let remove = ui.small_button("Remove").on_hover_text("Stop listing this folder; its files stay");
            lines.panel.ask_if(&remove, Action::Set(Setting::DropFolder(folder.to_owned())));
        }
    });
    for path in paths.iter().take(MOST_SHOWN) {
        let row = egui::vec2(ui.available_width(), FILE_POINTS);
        if lines.until_chosen == Some(0) || ui.is_rect_visible(egui::Rect::from_min_size(ui.cursor().min, row)) {
            ui.horizontal_top(|ui| show_file(ui, folder, path, previews, lines));
        } else {
            ui.allocate_space(row);
            lines.until_chosen = lines.until_chosen.map(|before| before - 1);
        }
    }
    if paths.len() > MOST_SHOWN {
        ui.weak(format!("Search to see the other {}.", paths.len() - MOST_SHOWN));
    }
}

fn show_file(ui: &mut Ui, folder: &Path, path: &Path, previews: &mut Previews, lines: &mut Lines<'_>) {
    let preview = previews.of(path, || lines.rule_folders.for_files(lines.settings));
    let theme = lines.panel.theme;
    let key = path.to_string_lossy();
    let picture = match preview {
        Some(preview) => lines.thumbnails.show(ui, &key, FILE_POINTS, theme, || preview.cells.clone()),
        None => {
            ui.ctx().request_repaint_after(Duration::from_millis(20));
            ui.allocate_response(egui::Vec2::splat(FILE_POINTS), egui::Sense::click())
        }
    };
    let own_name = || printable(&path.file_prefix().unwrap_or_default().to_string_lossy()).replace(['-', '_'], " ");
    let name = preview.and_then(|preview| preview.name.clone()).unwrap_or_else(own_name);
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        lines.name(ui, &name, &Source::Named(path.to_owned()), picture.clicked());
        ui.add(egui::Label::new(RichText::new(name_within(folder, path)).small().weak()).truncate());
    });
}
