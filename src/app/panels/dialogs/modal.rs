//! Opens and closes the modal dialogs, and shows those that ask only one question.

use std::path::{Path, PathBuf};

use egui::{Context, Ui};

use super::atlas::{Atlas, RuleFinder};
use super::commands::Commands;
use super::export::ExportForm;
use super::forms::{NewBoard, NotesForm};
use super::help;
use crate::app::input::{Action, Dialog, Export, Leaving, Purpose, TourRequest};
use crate::app::modes::AtlasRunner;
use crate::app::panels::context::PanelContext;
use crate::app::panels::fields::{Answer, buttons, choose_by_arrows, take_key, text_field};
use crate::app::session::{ExportPreview, RuleFolders, Tab};
use crate::app::source::Source;
use crate::app::storage::{Setting, Settings};
use crate::app::viewing::Viewport;
use crate::document::Command;
use crate::engines::gpu::GpuContext;
use crate::life::Point;
use crate::platform::disk;
use crate::words::{count_or_power, printable};

#[derive(Default)]
pub struct Dialogs {
    /// This dialog was open in the last frame.
    open: Option<Dialog>,
    text: String,
    new_board: Option<NewBoard>,
    atlas: Option<Atlas>,
    /// This is egui's id for the atlas's picture.
    pub texture: egui::TextureId,
    notes: NotesForm,
    commands: Commands,
    export: Option<ExportForm>,
}

/// Holds what any of the dialogs may need. Each dialog is handed only its own part.
pub struct DialogParts<'a> {
    pub tab: &'a Tab,
    pub viewport: &'a Viewport,
    pub gpu_context: &'a GpuContext,
    pub rule_folders: &'a RuleFolders,
    pub settings: &'a mut Settings,
    pub runner: &'a mut AtlasRunner,
    pub export_preview: &'a mut ExportPreview,
    pub panel: PanelContext,
    /// A new label goes on this cell.
    pub cursor: Point,
}

impl Dialogs {
    /// Shows the dialog in `slot`, if there is one. When it ends, this empties the slot and gives the dialog's action.
    pub fn show(&mut self, context: &Context, slot: &mut Option<Dialog>, mut parts: DialogParts<'_>) -> Option<Action> {
        let fresh = std::mem::replace(&mut self.open, slot.clone()) != *slot;
        if fresh {
            (*parts.runner, *parts.export_preview) = Default::default();
        }
        let dialog = slot.clone()?;
        if fresh {
            let Tab { saving, document, tour, .. } = parts.tab;
            self.text = match &dialog {
                Dialog::TypePath(purpose) if purpose.extension().is_some() => {
                    saving.suggested_name(purpose, document, tour, parts.viewport.summary())
                }
                Dialog::StepSize => parts.settings.step.to_string(),
                _ => String::new(),
            };
        }
        let mut frame = egui::Frame::popup(&context.global_style()).inner_margin(16);
        let id = egui::Id::unique(std::mem::discriminant(&dialog));
        let mut room = context.content_rect().size() - egui::Vec2::splat(56.0);
        let mut modal = egui::Modal::new(id);
        if dialog.fills_window() {
            frame = egui::Frame::new().fill(frame.fill).inner_margin(16);
            room += egui::Vec2::splat(24.0);
            modal = modal.backdrop_color(egui::Color32::TRANSPARENT);
        }
        let modal = modal.frame(frame).show(context, |ui| {
            ui.set_width(match dialog {
                Dialog::Rule | Dialog::AcrossRules(..) => room.x,
                Dialog::Help => room.x.min(1040.0),
                Dialog::Checked(_) => room.x.min(640.0),
                _ => room.x.min(470.0),
            });
            ui.set_min_height(if dialog.fills_window() { room.y } else { 0.0 });
            let scrolling = egui::ScrollArea::vertical().max_height(room.y).min_scrolled_height(room.y);
            scrolling.show(ui, |ui| self.contents(ui, dialog, &mut parts, fresh)).inner
        });
        // egui hears Escape only from a dialog's second frame on.
        let is_escaped = fresh && context.input(|input| input.key_pressed(egui::Key::Escape));
        if is_escaped || modal.should_close() || !matches!(modal.inner, Answer::Pending) {
            (*slot, self.open, *parts.runner, *parts.export_preview) = Default::default();
            context.memory_mut(egui::Memory::stop_text_input);
            context.request_repaint();
        }
        if let Answer::Act(action) = modal.inner { Some(*action) } else { None }
    }

    fn contents(&mut self, ui: &mut Ui, dialog: Dialog, parts: &mut DialogParts<'_>, fresh: bool) -> Answer {
        let DialogParts { tab, viewport, gpu_context, rule_folders, cursor, .. } = *parts;
        let rule = tab.document.universe().rule();
        match dialog {
            Dialog::Help => help::show(ui),
            Dialog::Checked(report) => help::show_report(ui, &report),
            Dialog::Commands => self.commands.show(ui, &mut parts.panel, fresh),
            Dialog::NewBoard => self.new_board.get_or_insert_with(NewBoard::new).show(ui, rule, gpu_context, fresh),
            Dialog::Export => {
                let form = self.export.get_or_insert_with(ExportForm::new);
                if fresh {
                    form.start(viewport.navigation.is_directed);
                }
                form.show(ui, parts.export_preview, tab.tour.player.is_some())
            }
            Dialog::Waypoint => {
                ui.heading("Add this view as a waypoint");
                ui.weak("A caption shows on the way here. Leave it empty for none.");
                text_field(ui, "Caption", &mut self.text, fresh);
                buttons(ui, "Add", Ok(Action::OnTour(TourRequest::AddWaypoint(self.text.clone()))))
            }
            Dialog::Label => {
                ui.heading("Add a label");
                ui.weak("It goes on the cell that you last pointed at, and shows at about this zoom.");
                text_field(ui, "Text", &mut self.text, fresh);
                let label = TourRequest::AddLabel(cursor, self.text.clone());
                let action = if self.text.trim().is_empty() { Err(String::new()) } else { Ok(Action::OnTour(label)) };
                buttons(ui, "Add", action)
            }
            Dialog::Rule | Dialog::AcrossRules(..) => {
                let room = ui.ctx().content_rect().size();
                let atlas = self.atlas.get_or_insert_with(|| Atlas::new(gpu_context.gpu.class, room));
                if fresh {
                    atlas.start(rule, parts.settings, &dialog);
                }
                let mut finder = RuleFinder { tab, folders: rule_folders, settings: parts.settings };
                atlas.texture = self.texture;
                atlas.show(ui, &mut finder, parts.runner, gpu_context, fresh)
            }
            Dialog::Notes => self.notes.show(ui, tab.document.universe().notes(), fresh),
            Dialog::GoTo => {
                let advice = "Type a number such as 1,000, 1e6 or 2^20, or a step such as +100 or -100.";
                self.number(ui, ["Go to generation", advice, "Generation", "Go"], fresh, |text| {
                    generation_meant(text, tab.document.heading()).map(Command::GoTo).map(Action::Do)
                })
            }
            Dialog::SetGeneration => {
                let advice = "The cells stay as they are. Undo and rewind start afresh from here.";
                self.number(ui, ["Set the generation", advice, "Generation", "Set"], fresh, |text| {
                    count_or_power(text).map(Command::SetGeneration).map(Action::Do)
                })
            }
            Dialog::StepSize => {
                let advice = "How far Tab goes. A multiple of 120 is the quickest.";
                self.number(ui, ["Size of a long step", advice, "Generations", "Set"], fresh, |text| {
                    count_or_power(text).filter(|&step| step > 0).map(Setting::StepSize).map(Action::Set)
                })
            }
            Dialog::TypePath(purpose) => self.type_path(ui, purpose, fresh),
            Dialog::Replace(purpose, path) => replace(ui, purpose, path),
            Dialog::PickFromZip(paths) => pick(ui, &paths),
            Dialog::Rescued(path) => rescued(ui, path),
            Dialog::Unsaved(leaving) => unsaved(ui, leaving, tab),
        }
    }

    fn number(&mut self, ui: &mut Ui, words: [&str; 4], fresh: bool, read: impl Fn(&str) -> Option<Action>) -> Answer {
        let [heading, advice, label, verb] = words;
        ui.heading(heading);
        ui.weak(advice);
        text_field(ui, label, &mut self.text, fresh);
        let problem = if self.text.is_empty() { "" } else { "That is not a whole number that can be used here" };
        buttons(ui, verb, read(self.text.trim()).ok_or(problem.to_owned()))
    }

    fn typed_path(&self) -> Result<PathBuf, String> {
        let home = self.text.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
        if self.text.is_empty() { Err(String::new()) } else { Ok(home.unwrap_or_else(|| PathBuf::from(&self.text))) }
    }

    fn type_path(&mut self, ui: &mut Ui, purpose: Purpose, fresh: bool) -> Answer {
        let (heading, verb, advice) = match purpose {
            Purpose::Open => ("Open", "Open", "Type a path, a built-in pattern's name or an apgcode."),
            Purpose::Save(_) => {
                ("Save as", "Save", "End the name in .rle, .mc, .cells, .lif, .json or, for a huge board, .pbm.")
            }
            Purpose::Folder => ("Add a folder to the library", "Add", "Type the path of a folder that holds patterns."),
            Purpose::Graph(_) => ("Save the graph", "Save", "Type a path ending in .csv or .png."),
            Purpose::Export(Export { numbered: true, .. }) => {
                ("Export", "Export", "Type the path of a new or empty folder for the frames.")
            }
            Purpose::Export(_) => ("Export", "Export", "Type a path ending in .png, .gif or .mp4."),
        };
        ui.heading(heading);
        ui.weak(advice);
        text_field(ui, "File", &mut self.text, fresh);
        buttons(ui, verb, self.typed_path().map(|path| Action::UseFile(purpose, path)))
    }
}

/// Shows two buttons that act, and Cancel. Enter presses the first, and the second's initial presses the second.
fn either(ui: &mut Ui, (verb, action): (&str, Action), (other_verb, other): (&str, Action)) -> Answer {
    ui.add_space(6.0);
    let row = ui.horizontal(|ui| {
        let answer = buttons(ui, verb, Ok(action));
        let initial: &str = &other_verb[..1];
        let chosen = ui.add(egui::Button::new(other_verb).shortcut_text(initial)).clicked()
            || egui::Key::from_name(initial).is_some_and(|key| take_key(ui, key));
        if chosen { Answer::Act(Box::new(other)) } else { answer }
    });
    row.inner
}

fn unsaved(ui: &mut Ui, leaving: Leaving, tab: &Tab) -> Answer {
    let (heading, work) = match tab.document.has_unsaved_edits() {
        true => ("Save your edits?", "edits that are"),
        false => ("Save this run?", "had a long run that is"),
    };
    ui.heading(heading);
    ui.label(format!("{} has {work} not saved.", tab.title()));
    either(ui, ("Save", Action::Save(Some(leaving.clone()))), ("Discard", Action::LeaveAnyway(leaving)))
}

fn replace(ui: &mut Ui, purpose: Purpose, path: PathBuf) -> Answer {
    ui.heading("Replace this file?");
    ui.label(format!("{} already exists.", printable(&path.to_string_lossy())));
    let choose = Action::ChooseFile(purpose.clone());
    either(ui, ("Choose another name", choose), ("Replace", Action::UseFileAnyway(purpose, path)))
}

fn rescued(ui: &mut Ui, path: PathBuf) -> Answer {
    ui.heading("Open your unsaved work?");
    ui.label("A window ended before its board was saved. If you cancel, the next start asks again.");
    ui.weak(printable(&path.to_string_lossy()));
    let open = Action::open(Source::Rescued(path));
    either(ui, ("Open", open), ("Discard", Action::DiscardRescued))
}

fn pick(ui: &mut Ui, paths: &[PathBuf]) -> Answer {
    ui.heading(format!("Which of the {} patterns?", paths.len()));
    let zip = paths[0].ancestors().find(|parent| disk().is_file(parent)).unwrap_or(Path::new(""));
    let id = egui::Id::unique(zip);
    let mut index: usize = ui.data(|data| data.get_temp(id)).unwrap_or(0);
    let moved: isize = choose_by_arrows(ui);
    index = index.saturating_add_signed(moved).min(paths.len() - 1);
    egui::ScrollArea::vertical().max_height(ui.ctx().content_rect().height() - 220.0).show(ui, |ui| {
        for (number, path) in paths.iter().enumerate() {
            let name = printable(&path.strip_prefix(zip).unwrap_or(path).to_string_lossy());
            let response = ui.selectable_value(&mut index, number, name);
            if moved != 0 && number == index {
                response.scroll_to_me(None);
            }
        }
    });
    ui.data_mut(|data| data.insert_temp(id, index));
    buttons(ui, "Open", Ok(Action::UseFile(Purpose::Open, paths[index].clone())))
}

fn generation_meant(text: &str, now: u64) -> Option<u64> {
    match (text.strip_prefix('+'), text.strip_prefix(['-', '−'])) {
        (Some(step), _) => now.checked_add(count_or_power(step)?),
        (_, Some(step)) => now.checked_sub(count_or_power(step)?),
        _ => count_or_power(text),
    }
}
