//! Shows the dialogs that have several fields: a new board and the notes.

use egui::Ui;

use crate::app::input::Action;
use crate::app::panels::fields::{Answer, buttons, row, text_field};
use crate::app::source::{Source, fresh_seed};
use crate::document::Command;
use crate::engines::gpu::GpuContext;
use crate::formats::Notes;
use crate::life::{Edges, Grid, Rule, Size, Soup, Symmetry, Variation};
use crate::simulation::{EdgeChoice, Setup};
use crate::words::{bytes, printable, ungrouped};

pub struct NewBoard {
    size: String,
    edges: EdgeChoice,
    percent: f64,
    seed: String,
    symmetry: Symmetry,
    vary: Option<Variation>,
}

impl NewBoard {
    pub fn new() -> Self {
        let edges = EdgeChoice::Bounded(Edges::TORUS);
        let percent = 100.0 * Soup::DEFAULT_DENSITY;
        Self {
            size: "2048".to_owned(),
            edges,
            percent,
            seed: fresh_seed().to_string(),
            symmetry: Symmetry::NONE,
            vary: None,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, rule: &Rule, gpu_context: &GpuContext, fresh: bool) -> Answer {
        ui.heading("New board");
        ui.horizontal_wrapped(|ui| {
            ui.selectable_value(&mut self.edges, EdgeChoice::Open, "empty open plane");
            for edges in [Edges::TORUS, Edges::Dead, Edges::KLEIN, Edges::Cross, Edges::Sphere] {
                ui.selectable_value(&mut self.edges, EdgeChoice::Bounded(edges), edges.name());
            }
        });
        let mut options = Setup { rule: Some((rule.clone(), None)), ..Setup::default() };
        let mut checked = Ok(());
        if let EdgeChoice::Bounded(edges) = self.edges {
            text_field(ui, "Size", &mut self.size, fresh);
            let size: Result<Size, String> = self.size.parse();
            let takes = size.as_ref().map_or(String::new(), |&size| {
                format!("Takes about {}. ", bytes(size.cells() / 4 * rule.planes() as u64))
            });
            row(ui, "", |ui| ui.weak(format!("{takes}Largest: {}.", Size::square(gpu_context.largest_square(rule)))));
            row(ui, "Density", |ui| ui.add(egui::Slider::new(&mut self.percent, 0.0..=100.0).integer().suffix("%")));
            row(ui, "Spread", |ui| {
                ui.selectable_value(&mut self.vary, None, "even");
                for variation in Variation::ALL {
                    ui.selectable_value(&mut self.vary, Some(variation), variation.to_string());
                }
            });
            text_field(ui, "Seed", &mut self.seed, false);
            row(ui, "Symmetry", |ui| {
                for symmetry in Symmetry::ALL {
                    ui.selectable_value(&mut self.symmetry, symmetry, symmetry.to_string());
                }
            });
            options.symmetry = Some(self.symmetry);
            options.vary = self.vary;
            options.size = size.clone().ok();
            options.edges = Some(self.edges);
            options.density = Some(self.percent / 100.0);
            options.seed = ungrouped(&self.seed);
            checked = size
                .and_then(|size| {
                    Grid::bounded(size, edges)
                        .and(gpu_context.admit(size, rule))
                        .map_err(|error| error.to_string())
                        .and(self.symmetry.admit(size))
                })
                .and(options.seed.map(drop).ok_or("The seed must be a whole number.".to_owned()));
        }
        buttons(ui, "Create", checked.map(|()| Action::open(Source::Soup(Box::new(options)))))
    }
}

#[derive(Default)]
pub struct NotesForm([String; 3]);

impl NotesForm {
    pub fn show(&mut self, ui: &mut Ui, notes: &Notes, fresh: bool) -> Answer {
        if fresh {
            let Notes { name, author, comments } = notes.clone();
            self.0 = [name.unwrap_or_default(), author.unwrap_or_default(), comments.join("\n")];
        }
        let [name, author, comments]: &mut [String; 3] = &mut self.0;
        ui.heading("Name and comments");
        text_field(ui, "Name", name, fresh);
        text_field(ui, "Author", author, false);
        let label = ui.weak("Comments");
        let area = egui::TextEdit::multiline(comments).desired_rows(6).desired_width(f32::INFINITY).char_limit(1 << 20);
        if ui.add(area).labelled_by(label.id).has_focus() {
            // In the comments Enter starts a new line, and must not confirm the dialog.
            crate::app::panels::fields::take_key(ui, egui::Key::Enter);
        }
        let given = |text: &str| Some(printable(text.trim())).filter(|text| !text.is_empty());
        let comments = comments.trim_end().lines().map(printable).collect();
        let notes = Notes { name: given(name), author: given(author), comments };
        buttons(ui, "Apply", Ok(Action::Do(Command::SetNotes(notes))))
    }
}
