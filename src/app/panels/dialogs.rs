//! The modal dialogs, and those that are only a question.

use super::forms::{self, Answer, NewBoard, buttons, take_key, text_field};
use crate::app::actions::{Action, Dialog, Leaving};
use crate::app::files::{Export, Source};
use crate::app::keys::{CONTROLS, Control, MENUS};
use crate::app::workbench::Workbench;
use crate::document::Command;
use crate::words::ungrouped;
use egui::{Context, Ui};
use std::path::PathBuf;

#[derive(Default)]
pub struct Dialogs {
    /// The dialog that was open in the last frame.
    open: Option<Dialog>,
    text: String,
    new_board: Option<NewBoard>,
    export: Option<Export>,
}

impl Dialogs {
    pub fn show(&mut self, context: &Context, bench: &mut Workbench) {
        let fresh: bool = std::mem::replace(&mut self.open, bench.dialog.clone()) != bench.dialog;
        let Some(dialog) = bench.dialog.clone() else { return };
        if fresh {
            self.text = match dialog {
                Dialog::Rule => bench.document.universe.rule().to_string(),
                Dialog::SavePath(_) => bench.suggested_name(),
                _ => String::new(),
            };
        }
        let frame: egui::Frame = egui::Frame::popup(&context.global_style()).inner_margin(18);
        let id: egui::Id = egui::Id::unique(std::mem::discriminant(&dialog));
        let modal: egui::ModalResponse<Answer> = egui::Modal::new(id).frame(frame).show(context, |ui: &mut Ui| {
            ui.set_max_width(if dialog == Dialog::Help { 1000.0 } else { 460.0 });
            match dialog {
                Dialog::Help => help(ui),
                Dialog::NewBoard => self.new_board.get_or_insert_with(NewBoard::new).show(ui, bench, fresh),
                Dialog::Export => forms::export(ui, self.export.get_or_insert_with(forms::usual_export), fresh),
                Dialog::Rule => forms::rule(ui, &mut self.text, fresh),
                Dialog::GoTo => self.go_to(ui, fresh),
                Dialog::OpenPath => self.open_path(ui, fresh),
                Dialog::SavePath(then) => self.save_path(ui, then, fresh),
                Dialog::Unsaved(leaving) => unsaved(ui, leaving, bench),
            }
        });
        if modal.should_close() || !matches!(modal.inner, Answer::Pending) {
            (bench.dialog, self.open) = (None, None);
            context.memory_mut(egui::Memory::stop_text_input);
        }
        if let Answer::Act(action) = modal.inner {
            bench.act(*action);
        }
    }

    fn go_to(&mut self, ui: &mut Ui, fresh: bool) -> Answer {
        ui.heading("Go to generation");
        text_field(ui, "Generation", &mut self.text, fresh);
        let generation: Option<u64> = ungrouped(&self.text);
        let problem: &str = if self.text.is_empty() { "" } else { "Type a whole number, earlier or later than now." };
        buttons(ui, "Go", generation.map(|to: u64| Action::Do(Command::GoTo(to))).ok_or(problem.to_owned()))
    }

    fn typed_path(&self) -> Result<PathBuf, String> {
        let home: Option<PathBuf> =
            self.text.strip_prefix("~/").and_then(|rest: &str| Some(std::env::home_dir()?.join(rest)));
        if self.text.is_empty() { Err(String::new()) } else { Ok(home.unwrap_or_else(|| PathBuf::from(&self.text))) }
    }

    fn open_path(&mut self, ui: &mut Ui, fresh: bool) -> Answer {
        ui.heading("Open");
        ui.weak("This desktop has no file dialog. Type a path, a built-in pattern's name or an apgcode.");
        text_field(ui, "File", &mut self.text, fresh);
        buttons(ui, "Open", self.typed_path().map(|path: PathBuf| Action::Leave(Leaving::Open(Source::Named(path)))))
    }

    fn save_path(&mut self, ui: &mut Ui, then: Option<Leaving>, fresh: bool) -> Answer {
        ui.heading("Save as");
        ui.weak("This desktop has no file dialog. Type a path ending in .rle, .cells, .lif, .json or, for a huge board, .pbm.");
        text_field(ui, "File", &mut self.text, fresh);
        let path: Result<PathBuf, String> = self
            .typed_path()
            .map(|path: PathBuf| if path.extension().is_none() { path.with_extension("rle") } else { path });
        let verb: &str =
            if path.as_ref().is_ok_and(|path: &PathBuf| path.exists()) { "Replace the existing file" } else { "Save" };
        buttons(ui, verb, path.map(|path: PathBuf| Action::SaveTo(path, then)))
    }
}

fn unsaved(ui: &mut Ui, leaving: Leaving, bench: &Workbench) -> Answer {
    ui.heading("Save your edits?");
    ui.label(format!("{} has edits that are not saved.", bench.title()));
    ui.add_space(6.0);
    let row: egui::InnerResponse<Answer> = ui.horizontal(|ui: &mut Ui| {
        let answer: Answer = buttons(ui, "Save", Ok(Action::Save(Some(leaving.clone()))));
        let discard: bool =
            ui.add(egui::Button::new("Discard").shortcut_text("D")).clicked() || take_key(ui, egui::Key::D);
        if discard { Answer::Act(Box::new(Action::LeaveAnyway(leaving))) } else { answer }
    });
    row.inner
}

fn help(ui: &mut Ui) -> Answer {
    ui.heading("Keys and mouse");
    ui.label("Drag or use the arrows to pan; the middle and right buttons pan in any tool. The wheel or a pinch zooms at the pointer.");
    egui::ScrollArea::both().max_height(ui.ctx().content_rect().height() - 190.0).show(ui, |ui: &mut Ui| {
        ui.spacing_mut().interact_size.y = 16.0;
        ui.horizontal_top(|ui: &mut Ui| {
            for menus in [&MENUS[2..3], &MENUS[3..], &MENUS[1..2], &MENUS[..1]] {
                egui::Grid::new(menus[0]).spacing([10.0, 5.0]).show(ui, |ui: &mut Ui| {
                    ui.label("");
                    ui.colored_label(ui.visuals().hyperlink_color, menus[0]);
                    ui.end_row();
                    for control in CONTROLS.iter().filter(|control: &&Control| menus.contains(&control.menu)) {
                        ui.strong(control.key_text(ui.ctx()));
                        ui.weak(control.label.trim_end_matches('…'));
                        ui.end_row();
                    }
                });
                ui.add_space(24.0);
            }
        });
    });
    if ui.button("Close").clicked() || take_key(ui, egui::Key::Enter) { Answer::Dismissed } else { Answer::Pending }
}
