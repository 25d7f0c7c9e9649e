//! The layout of the window, and the way from keys to actions.

use super::dialogs::Dialogs;
use super::library::Library;
use super::{about, bars, graph, notices, states};
use crate::app::actions::{Action, Leaving, SidePanel};
use crate::app::board_view::BoardView;
use crate::app::source::Source;
use crate::app::workbench::Workbench;
use crate::app::{keys, style};
use crate::life::Rule;
use egui::{CentralPanel, Context, Frame, Margin, Panel, Ui};

#[derive(Default)]
pub struct Panels {
    pub board: BoardView,
    dialogs: Dialogs,
    library: Library,
    /// The theme that egui's style was last made from.
    styled: &'static str,
}

impl Panels {
    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        let context: Context = ui.ctx().clone();
        if std::mem::replace(&mut self.styled, bench.settings.theme().name) != self.styled {
            style::apply(&context, bench.settings.theme());
            ui.set_style(context.global_style());
        }
        take_keys(&context, bench);

        let roomy: Frame = Frame::side_top_panel(ui.style()).inner_margin(Margin::symmetric(8, 7));
        Panel::top("menus").frame(roomy).show(ui, |ui: &mut Ui| bars::menus_and_tools(ui, bench));
        let rule: Rule = bench.document.universe().rule();
        if rule.states() > 2 {
            let palette = |ui: &mut Ui| states::show(ui, rule, bench.settings.theme(), bench.desk.pen(rule));
            Panel::top("states").show(ui, palette).inner.map(|action: Action| bench.act(action));
        }
        Panel::bottom("status").show(ui, |ui: &mut Ui| bars::status(ui, bench, self.board.cell_under_pointer));
        match bench.desk.side_panel {
            Some(SidePanel::Library) => {
                drop(Panel::left("side").default_size(330.0).show(ui, |ui: &mut Ui| self.library.show(ui, bench)))
            }
            Some(SidePanel::About) => {
                drop(Panel::left("side").default_size(330.0).show(ui, |ui: &mut Ui| about::show(ui, bench)))
            }
            None => {}
        }
        if bench.desk.side_panel != Some(SidePanel::Library) {
            self.library.close();
        }
        if bench.settings.graph {
            Panel::bottom("graph").resizable(true).default_size(160.0).show(ui, |ui: &mut Ui| graph::show(ui, bench));
        }
        CentralPanel::no_frame().show(ui, |ui: &mut Ui| {
            self.board.show(ui, bench);
            notices::show(&context, ui.max_rect(), bench);
        });
        self.dialogs.show(&context, bench);
        if let Some(text) = bench.desk.copied.take() {
            context.copy_text(text);
        }
    }
}

/// Keys and dropped files go to the board, unless a dialog, a menu or a text field wants them.
fn take_keys(context: &Context, bench: &mut Workbench) {
    if bench.desk.dialog.is_some() || context.text_edit_focused() || egui::Popup::is_any_open(context) {
        return;
    }
    // Tab and the arrows are the board's, and must not also walk the focus through the buttons.
    context.memory_mut(|memory: &mut egui::Memory| memory.move_focus(egui::FocusDirection::None));
    let mut actions: Vec<Action> = Vec::new();
    context.input_mut(|input: &mut egui::InputState| {
        // What is typed after a key that opens a dialog or the library is for its text field.
        let opens =
            |action: &Action| -> bool { matches!(action, Action::Show(_) | Action::TogglePanel(SidePanel::Library)) };
        input.events.retain(|event: &egui::Event| {
            actions.last().is_some_and(opens)
                || keys::action_for(event).map(|action: Action| actions.push(action)).is_none()
        });
        let dropped = input.raw.dropped_files.first();
        actions.extend(dropped.map(|file| Action::Leave(Leaving::Open(Source::Named(file.path().to_owned())))));
    });
    for action in actions {
        bench.act(action);
    }
}
