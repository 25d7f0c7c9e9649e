//! The modal dialogs, and those that are only a question.

use super::forms::{self, Answer, NewBoard, RuleForm, buttons, take_key, text_field};
use crate::app::actions::{Action, Dialog, Export, Leaving, Purpose};
use crate::app::keys::{CONTROLS, Control, MENUS};
use crate::app::source::Source;
use crate::app::workbench::Workbench;
use crate::document::Command;
use crate::words::{printable, ungrouped};
use egui::{Context, Ui};
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Dialogs {
    /// The dialog that was open in the last frame.
    open: Option<Dialog>,
    text: String,
    new_board: Option<NewBoard>,
    rule: RuleForm,
    export: Option<Export>,
}

impl Dialogs {
    pub fn show(&mut self, context: &Context, bench: &mut Workbench) {
        let fresh: bool = std::mem::replace(&mut self.open, bench.desk.dialog.clone()) != bench.desk.dialog;
        let Some(dialog) = bench.desk.dialog.clone() else { return };
        if fresh {
            self.text = match &dialog {
                Dialog::TypePath(purpose) if *purpose != Purpose::Open => bench.suggested_name(purpose),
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
                Dialog::Export => forms::export(ui, self.export.get_or_insert_with(forms::usual_export)),
                Dialog::Rule => self.rule.show(ui, bench, fresh),
                Dialog::GoTo => self.go_to(ui, fresh),
                Dialog::TypePath(purpose) => self.type_path(ui, purpose, fresh),
                Dialog::Replace(purpose, path) => replace(ui, purpose, path),
                Dialog::Pick(paths) => pick(ui, &paths),
                Dialog::Rescued(path) => rescued(ui, path),
                Dialog::Unsaved(leaving) => unsaved(ui, leaving, bench),
            }
        });
        if modal.should_close() || !matches!(modal.inner, Answer::Pending) {
            (bench.desk.dialog, self.open) = (None, None);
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

    fn type_path(&mut self, ui: &mut Ui, purpose: Purpose, fresh: bool) -> Answer {
        let (heading, verb, advice): (&str, &str, &str) = match purpose {
            Purpose::Open => ("Open", "Open", "Type a path, a built-in pattern's name or an apgcode."),
            Purpose::Save(_) => {
                ("Save as", "Save", "Type a path ending in .rle, .mc, .cells, .lif, .json or, for a huge board, .pbm.")
            }
            Purpose::Export(_) => ("Export", "Export", "Type a path ending in .png, .gif or .mp4."),
        };
        ui.heading(heading);
        ui.weak(advice);
        text_field(ui, "File", &mut self.text, fresh);
        buttons(ui, verb, self.typed_path().map(|path: PathBuf| Action::UseFile(purpose, path)))
    }
}

/// A question with two answers that act: the first takes Enter, and the second its own initial.
fn either(ui: &mut Ui, (verb, action): (&str, Action), (other_verb, other): (&str, Action)) -> Answer {
    ui.add_space(6.0);
    let row: egui::InnerResponse<Answer> = ui.horizontal(|ui: &mut Ui| {
        let (answer, initial): (Answer, &str) = (buttons(ui, verb, Ok(action)), &other_verb[..1]);
        let chosen: bool = ui.add(egui::Button::new(other_verb).shortcut_text(initial)).clicked()
            || egui::Key::from_name(initial).is_some_and(|key: egui::Key| take_key(ui, key));
        if chosen { Answer::Act(Box::new(other)) } else { answer }
    });
    row.inner
}

fn unsaved(ui: &mut Ui, leaving: Leaving, bench: &Workbench) -> Answer {
    let (heading, work): (&str, &str) = match bench.document.has_unsaved_edits() {
        true => ("Save your edits?", "edits that are"),
        false => ("Save this run?", "had a long run that is"),
    };
    ui.heading(heading);
    ui.label(format!("{} has {work} not saved.", bench.title()));
    either(ui, ("Save", Action::Save(Some(leaving.clone()))), ("Discard", Action::LeaveAnyway(leaving)))
}

fn replace(ui: &mut Ui, purpose: Purpose, path: PathBuf) -> Answer {
    ui.heading("Replace this file?");
    ui.label(format!("{} already exists.", printable(&path.to_string_lossy())));
    either(
        ui,
        ("Choose another name", Action::Choose(purpose.clone())),
        ("Replace", Action::UseFileAnyway(purpose, path)),
    )
}

fn rescued(ui: &mut Ui, path: PathBuf) -> Answer {
    ui.heading("Open your unsaved work?");
    ui.label("A window ended before its board was saved. If you cancel, the next start asks again.");
    ui.weak(printable(&path.to_string_lossy()));
    let open: Action = Action::Leave(Leaving::Open(Source::Rescued(path.clone())));
    either(ui, ("Open", open), ("Discard", Action::DiscardRescued(path)))
}

fn pick(ui: &mut Ui, paths: &[PathBuf]) -> Answer {
    ui.heading(format!("Which of the {} patterns?", paths.len()));
    let zip: &Path = paths[0].ancestors().find(|parent: &&Path| parent.is_file()).unwrap_or(Path::new(""));
    let id: egui::Id = egui::Id::unique(zip);
    let mut index: usize = ui.data(|data| data.get_temp(id)).unwrap_or(0);
    let moved: isize = isize::from(take_key(ui, egui::Key::ArrowDown)) - isize::from(take_key(ui, egui::Key::ArrowUp));
    index = index.saturating_add_signed(moved).min(paths.len() - 1);
    egui::ScrollArea::vertical().max_height(ui.ctx().content_rect().height() - 220.0).show(ui, |ui: &mut Ui| {
        for (number, path) in paths.iter().enumerate() {
            let name: String = printable(&path.strip_prefix(zip).unwrap_or(path).to_string_lossy());
            let response: egui::Response = ui.selectable_value(&mut index, number, name);
            if moved != 0 && number == index {
                response.scroll_to_me(None);
            }
        }
    });
    ui.data_mut(|data| data.insert_temp(id, index));
    buttons(ui, "Open", Ok(Action::UseFile(Purpose::Open, paths[index].clone())))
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
