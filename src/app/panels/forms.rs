//! Dialogs with several fields: a new board, the rule, an export.

use crate::app::actions::{Action, Export, Leaving, Purpose};
use crate::app::source::{Source, fresh_seed};
use crate::app::workbench::Workbench;
use crate::document::Command;
use crate::life::{Edges, Grid, NAMED_RULES, Rule, Size, Soup};
use crate::simulation::{EdgeChoice, Options};
use crate::words::{bytes, ungrouped};
use egui::text::{CCursor, CCursorRange};
use egui::{Button, DragValue, Response, TextEdit, Ui};
use std::path::PathBuf;

pub enum Answer {
    Pending,
    Dismissed,
    Act(Box<Action>),
}

/// A labelled line of text. With `focus` it takes the keyboard, and typing replaces what it holds.
pub fn text_field(ui: &mut Ui, label: &str, text: &mut String, focus: bool) {
    let id: egui::Id = egui::Id::unique(label);
    if focus {
        let mut state: egui::text_edit::TextEditState = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
        state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()))));
        state.store(ui.ctx(), id);
    }
    // A dialog's first frame only measures it, and can give nothing the focus.
    let wanted: egui::Id = id.with("wants focus");
    if focus || ui.data_mut(|data| data.remove_temp::<bool>(wanted)).is_some() {
        ui.memory_mut(|memory: &mut egui::Memory| memory.request_focus(id));
        if ui.is_sizing_pass() {
            ui.data_mut(|data| data.insert_temp(wanted, true));
        }
    }
    ui.horizontal(|ui: &mut Ui| {
        let name: Response = row_label(ui, label);
        ui.add(TextEdit::singleline(text).id(id).return_key(None).desired_width(320.0)).labelled_by(name.id);
    });
}

/// Whether a key was pressed. It is used up, so that it cannot also answer a dialog that it opens.
pub fn take_key(ui: &Ui, key: egui::Key) -> bool {
    ui.input_mut(|input: &mut egui::InputState| input.consume_key(egui::Modifiers::NONE, key))
}

fn row_label(ui: &mut Ui, label: &str) -> Response {
    let name: Response = ui.weak(label);
    ui.add_space((84.0 - name.rect.width()).max(0.0));
    name
}

fn row(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui: &mut Ui| {
        row_label(ui, label);
        contents(ui);
    });
}

/// The confirming button, which Enter also presses, or in its place what is wrong with the form.
pub fn buttons(ui: &mut Ui, verb: &str, action: Result<Action, String>) -> Answer {
    if let Some(problem) = action.as_ref().err().filter(|problem: &&String| !problem.is_empty()) {
        ui.colored_label(ui.visuals().error_fg_color, problem);
    }
    ui.add_space(6.0);
    let row: egui::InnerResponse<Answer> = ui.horizontal(|ui: &mut Ui| {
        let confirmed: bool = ui.add_enabled(action.is_ok(), Button::new(verb).selected(true)).clicked();
        let cancelled: bool = ui.button("Cancel").clicked();
        match action {
            _ if cancelled => Answer::Dismissed,
            Ok(action) if confirmed || take_key(ui, egui::Key::Enter) => Answer::Act(Box::new(action)),
            _ => Answer::Pending,
        }
    });
    row.inner
}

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
            *self = Self { text: bench.document.universe().rule().to_string(), folder, found: None };
        }
        ui.heading("Rule");
        text_field(ui, "Rule", &mut self.text, fresh);
        text_field(ui, "Rule files in", &mut self.folder, false);
        let fields: [String; 2] = [self.text.clone(), self.folder.clone()];
        self.found.take_if(|(known, _)| *known != fields);
        let typed: Result<Rule, String> =
            self.found.get_or_insert_with(|| (fields, find_rule(&self.text, &self.folder, bench))).1.clone();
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
}

impl NewBoard {
    pub fn new() -> Self {
        let (size, seed): (String, String) = ("2048".to_owned(), fresh_seed().to_string());
        Self { size, edges: EdgeChoice::Bounded(Edges::TORUS), percent: 100.0 * Soup::DEFAULT_DENSITY, seed }
    }

    pub fn show(&mut self, ui: &mut Ui, bench: &Workbench, fresh: bool) -> Answer {
        ui.heading("New board");
        ui.horizontal_wrapped(|ui: &mut Ui| {
            ui.selectable_value(&mut self.edges, EdgeChoice::Open, "empty open plane");
            for edges in [Edges::TORUS, Edges::Dead, Edges::KLEIN, Edges::Cross, Edges::Sphere] {
                ui.selectable_value(&mut self.edges, EdgeChoice::Bounded(edges), edges.name());
            }
        });
        let rule: Rule = bench.document.universe().rule();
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
            (options.size, options.edges) = (size.clone().ok(), Some(self.edges));
            (options.density, options.seed) = (Some(self.percent / 100.0), ungrouped(&self.seed));
            checked = size
                .and_then(|size: Size| {
                    Grid::bounded(size, edges).and(bench.engine.admit(size, rule)).map_err(|error| error.to_string())
                })
                .and(options.seed.map(drop).ok_or("The seed must be a whole number.".to_owned()));
        }
        buttons(ui, "Create", checked.map(|()| Action::Leave(Leaving::Open(Source::Soup(Box::new(options))))))
    }
}

pub fn usual_export() -> Export {
    Export { extension: "gif", frame: [960, 540], generations: 120, every: 1, follow: false, zoom_in: false }
}

pub fn export(ui: &mut Ui, export: &mut Export) -> Answer {
    ui.heading("Export a picture or film");
    ui.weak("The present view, colours and theme. A picture shows the last generation, and an MP4 needs ffmpeg.");
    row(ui, "Kind", |ui: &mut Ui| {
        for (extension, name) in [("png", "PNG picture"), ("gif", "GIF film"), ("mp4", "MP4 film")] {
            ui.selectable_value(&mut export.extension, extension, name);
        }
    });
    row(ui, "Pixels", |ui: &mut Ui| {
        export.frame.iter_mut().for_each(|side: &mut u32| drop(ui.add(DragValue::new(side).range(16..=8192))))
    });
    row(ui, "Generations", |ui: &mut Ui| {
        ui.add(DragValue::new(&mut export.generations).range(0..=u32::MAX));
        ui.weak("with a frame every");
        ui.add(DragValue::new(&mut export.every).range(1..=u32::MAX));
    });
    row(ui, "Camera", |ui: &mut Ui| {
        ui.add_enabled(!export.zoom_in, egui::Checkbox::new(&mut export.follow, "Follow the pattern"));
        ui.checkbox(&mut export.zoom_in, "Zoom in from afar");
    });
    buttons(ui, "Export…", Ok(Action::Choose(Purpose::Export(*export))))
}
