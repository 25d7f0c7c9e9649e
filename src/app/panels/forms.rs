//! Dialogs with several fields: a new board, the rule, the notes, an export.

use super::fields::{Answer, buttons, row, text_field};
use crate::app::actions::{Action, Export, Leaving, Purpose};
use crate::app::source::{Source, fresh_seed};
use crate::app::workbench::Workbench;
use crate::document::Command;
use crate::formats::Notes;
use crate::life::{Edges, Grid, NAMED_RULES, Rule, Size, Soup, Symmetry, in_words};
use crate::simulation::{EdgeChoice, Options};
use crate::words::{bytes, printable, ungrouped};
use egui::{Button, DragValue, Ui};
use std::path::PathBuf;

#[derive(Default)]
pub struct RuleForm {
    text: String,
    folder: String,
    /// What they came to last, since a rule file takes long to read.
    found: Option<([String; 2], Result<Rule, String>)>,
}

impl RuleForm {
    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench, fresh: bool) -> Answer {
        if fresh {
            let folder: String =
                bench.settings.rules.as_ref().map(|path| path.display().to_string()).unwrap_or_default();
            *self = Self { text: bench.tab.document.universe().rule().to_string(), folder, found: None };
        }
        ui.heading("Rule");
        text_field(ui, "Rule", &mut self.text, fresh);
        text_field(ui, "Rule files in", &mut self.folder, false);
        let fields: [String; 2] = [self.text.clone(), self.folder.clone()];
        self.found.take_if(|(known, _)| *known != fields);
        let typed: Result<Rule, String> =
            self.found.get_or_insert_with(|| (fields, find_rule(&self.text, &self.folder, bench))).1.clone();
        typed.iter().for_each(|&rule: &Rule| drop(ui.label(in_words(rule))));
        let canonical: String = typed.as_ref().map(Rule::to_string).unwrap_or_default();
        ui.horizontal_wrapped(|ui: &mut Ui| {
            for &(name, rule) in NAMED_RULES.iter().chain(&[("LifeHistory", "LifeHistory"), ("WireWorld", "WireWorld")])
            {
                if ui.add(Button::new(name).selected(rule == canonical)).on_hover_text(rule).clicked() {
                    self.text = rule.to_owned();
                }
            }
        });
        buttons(ui, "Use this rule", typed.map(|rule: Rule| Action::Do(Command::SetRule(rule))))
    }
}

/// A folder that exists becomes the setting.
fn find_rule(text: &str, folder: &str, bench: &mut Workbench) -> Result<Rule, String> {
    let folder: Option<PathBuf> = std::path::absolute(folder.trim()).ok();
    if folder != bench.settings.rules && folder.as_ref().is_some_and(|folder: &PathBuf| !folder.is_dir()) {
        return Err("There is no such folder.".to_owned());
    }
    bench.settings.rules = folder;
    if text.contains(':') {
        return Err("The grid belongs to the board; choose it with New board.".to_owned());
    }
    bench.rulebook().find(text).map_err(|error: crate::Error| error.to_string())
}

pub struct NewBoard {
    size: String,
    edges: EdgeChoice,
    percent: f64,
    seed: String,
    symmetry: Symmetry,
}

impl NewBoard {
    pub fn new() -> Self {
        let (size, seed): (String, String) = ("2048".to_owned(), fresh_seed().to_string());
        Self {
            size,
            edges: EdgeChoice::Bounded(Edges::TORUS),
            percent: 100.0 * Soup::DEFAULT_DENSITY,
            seed,
            symmetry: Symmetry::NONE,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, bench: &Workbench, fresh: bool) -> Answer {
        ui.heading("New board");
        ui.horizontal_wrapped(|ui: &mut Ui| {
            ui.selectable_value(&mut self.edges, EdgeChoice::Open, "empty open plane");
            for edges in [Edges::TORUS, Edges::Dead, Edges::KLEIN, Edges::Cross, Edges::Sphere] {
                ui.selectable_value(&mut self.edges, EdgeChoice::Bounded(edges), edges.name());
            }
        });
        let rule: Rule = bench.tab.document.universe().rule();
        let mut options: Options = Options { rule: Some((rule, None)), ..Options::default() };
        let mut checked: Result<(), String> = Ok(());
        if let EdgeChoice::Bounded(edges) = self.edges {
            text_field(ui, "Size", &mut self.size, fresh);
            let size: Result<Size, String> = self.size.parse();
            let takes: String = size.as_ref().map_or(String::new(), |&size: &Size| {
                format!("Takes about {}. ", bytes(size.cells() / 4 * rule.planes() as u64))
            });
            row(ui, "", |ui: &mut Ui| {
                drop(ui.weak(format!("{takes}Largest: {}.", Size::square(bench.engine.largest_square(rule)))))
            });
            row(ui, "Density", |ui: &mut Ui| {
                drop(ui.add(egui::Slider::new(&mut self.percent, 0.0..=100.0).integer().suffix("%")))
            });
            text_field(ui, "Seed", &mut self.seed, false);
            row(ui, "Symmetry", |ui: &mut Ui| {
                Symmetry::ALL
                    .into_iter()
                    .for_each(|symmetry| drop(ui.selectable_value(&mut self.symmetry, symmetry, symmetry.to_string())));
            });
            options.symmetry = Some(self.symmetry);
            (options.size, options.edges) = (size.clone().ok(), Some(self.edges));
            (options.density, options.seed) = (Some(self.percent / 100.0), ungrouped(&self.seed));
            checked = size
                .and_then(|size: Size| {
                    Grid::bounded(size, edges)
                        .and(bench.engine.admit(size, rule))
                        .map_err(|error| error.to_string())
                        .and(self.symmetry.admit(size))
                })
                .and(options.seed.map(drop).ok_or("The seed must be a whole number.".to_owned()));
        }
        buttons(ui, "Create", checked.map(|()| Action::Leave(Leaving::Open(Source::Soup(Box::new(options))))))
    }
}

pub fn usual_export() -> Export {
    Export {
        extension: "gif",
        frame: [960, 540],
        generations: 120,
        every: 1,
        follow: false,
        zoom_in: false,
        caption: false,
    }
}

pub fn export(ui: &mut Ui, export: &mut Export) -> Answer {
    ui.heading("Export a picture or film");
    ui.weak("The present view, colours and theme. An MP4 needs ffmpeg.");
    row(ui, "Kind", |ui: &mut Ui| {
        for (extension, name) in [("png", "PNG picture"), ("gif", "GIF film"), ("mp4", "MP4 film")] {
            ui.selectable_value(&mut export.extension, extension, name);
        }
    });
    row(ui, "Pixels", |ui: &mut Ui| {
        export.frame.iter_mut().for_each(|side: &mut u32| drop(ui.add(DragValue::new(side).range(16..=8192))))
    });
    if export.extension != "png" {
        row(ui, "Generations", |ui: &mut Ui| {
            ui.add(DragValue::new(&mut export.generations).range(0..=u32::MAX));
            ui.weak("with a frame every");
            ui.add(DragValue::new(&mut export.every).range(1..=u32::MAX));
        });
        row(ui, "Camera", |ui: &mut Ui| {
            ui.add_enabled(!export.zoom_in, egui::Checkbox::new(&mut export.follow, "Follow the pattern"));
            ui.checkbox(&mut export.zoom_in, "Zoom in from afar");
        });
    }
    row(ui, "Caption", |ui: &mut Ui| drop(ui.checkbox(&mut export.caption, "Show the generation")));
    buttons(ui, "Export…", Ok(Action::Choose(Purpose::Export(*export))))
}

#[derive(Default)]
pub struct NotesForm([String; 3]);

impl NotesForm {
    pub fn show(&mut self, ui: &mut Ui, notes: &Notes, fresh: bool) -> Answer {
        if fresh {
            self.0 = [
                notes.name.clone().unwrap_or_default(),
                notes.author.clone().unwrap_or_default(),
                notes.comments.join("\n"),
            ];
        }
        let [name, author, comments]: &mut [String; 3] = &mut self.0;
        ui.heading("Name and comments");
        text_field(ui, "Name", name, fresh);
        text_field(ui, "Author", author, false);
        let label: egui::Response = ui.weak("Comments");
        let area = egui::TextEdit::multiline(comments).desired_rows(6).desired_width(f32::INFINITY).char_limit(1 << 20);
        if ui.add(area).labelled_by(label.id).has_focus() {
            // There Enter starts a new line.
            super::fields::take_key(ui, egui::Key::Enter);
        }
        let given = |text: &str| Some(printable(text.trim())).filter(|text: &String| !text.is_empty());
        let notes: Notes = Notes {
            name: given(name),
            author: given(author),
            comments: comments.trim_end().lines().map(printable).collect(),
        };
        buttons(ui, "Apply", Ok(Action::Do(Command::SetNotes(notes))))
    }
}
