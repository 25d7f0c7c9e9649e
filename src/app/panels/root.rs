//! The layout of the window, and the way from keys to actions.

use std::time::Duration;

use egui::{CentralPanel, Context, Event, Frame, Key, Margin, Panel, Ui};

use super::bars::{menus, states, transport};
use super::board::{BoardView, gallery, notices};
use super::context::{BUTTON_POINTS, PanelContext};
use super::dialogs::Dialogs;
use super::side::{Library, Thumbnails, about, census, finds, graph};
use crate::app::input::{Action, Dialog, Layout, Leaving, SidePanel, keys};
use crate::app::session::Workbench;
use crate::app::source::Source;
use crate::app::style;
use crate::view::add_system_fonts;

/// In full screen, the seconds for which the controls stay after the pointer has moved.
const LINGERING: f64 = 2.5;

#[derive(Default)]
pub struct Panels {
    pub board: BoardView,
    dialogs: Dialogs,
    library: Library,
    specimens: Thumbnails,
    cards: Thumbnails,
    /// The theme that egui's style was last made from.
    styled: &'static str,
    /// When the pointer last moved, by egui's clock.
    pointer_moved: Option<f64>,
}

impl Panels {
    /// `register` tells egui of the picture in a slot.
    pub fn take_textures(
        &mut self,
        workbench: &Workbench,
        mut register: impl FnMut(usize, &wgpu::TextureView) -> egui::TextureId,
    ) {
        self.board.textures = std::array::from_fn(|slot| register(slot, workbench.viewport.pictures.textures()[slot]));
        if let Some(running) = &workbench.atlas.running {
            self.dialogs.texture = register(self.board.textures.len(), &running.painter.picture.view);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, workbench: &mut Workbench) {
        let context = ui.ctx().clone();
        if self.styled.is_empty() {
            style::add_icons(&context);
            add_system_fonts(&context);
            context.options_mut(|options| options.zoom_with_keyboard = false);
        }
        context.set_zoom_factor(workbench.settings.zoom_factor());
        take_keys(&context, workbench);
        if std::mem::replace(&mut self.styled, workbench.settings.theme().name) != self.styled {
            style::apply(&context, workbench.settings.theme());
            ui.set_style(context.global_style());
        }
        workbench.ui_state.message.take_if(|message| message.time_left() == Some(Duration::ZERO));

        let is_covered = workbench.ui_state.dialog.as_ref().is_some_and(Dialog::fills_window);
        let mut asked: Vec<Action> = if is_covered { Vec::new() } else { self.board_and_controls(ui, workbench) };
        asked.extend(self.dialogs.show(&context, workbench));
        for action in asked {
            workbench.act(action);
            context.request_repaint();
        }
        if let Some(text) = workbench.ui_state.copied.take() {
            context.copy_text(text);
        }
    }

    fn board_and_controls(&mut self, ui: &mut Ui, workbench: &mut Workbench) -> Vec<Action> {
        let mut panel = PanelContext { workbench, asked: Vec::new() };
        if self.shows_controls(ui.ctx(), panel.workbench) {
            self.bars(ui, &mut panel);
        }
        if panel.workbench.ambient.is_none() {
            self.side_panels(ui, &mut panel);
        }
        let asked = panel.asked;
        let show_board = |ui: &mut Ui| {
            let place = ui.max_rect();
            self.board.show(ui, workbench);
            place
        };
        let board = CentralPanel::no_frame().show(ui, show_board).inner;
        let mut panel = PanelContext { workbench, asked };
        let covered = notices::show(ui.ctx(), board, &mut panel, self.board.explanation.as_deref());
        if std::mem::replace(&mut self.board.covered, covered) != covered {
            ui.ctx().request_repaint();
        }
        if panel.workbench.ui_state.shows_gallery {
            gallery::show(ui.ctx(), board, &mut panel, &mut self.cards);
        }
        panel.asked
    }

    fn shows_controls(&mut self, context: &Context, workbench: &Workbench) -> bool {
        if !workbench.ui_state.is_full_screen || workbench.ambient.is_some() {
            self.pointer_moved = None;
            return workbench.ambient.is_none();
        }
        let (now, has_moved) = context.input(|input| (input.time, input.pointer.delta() != egui::Vec2::ZERO));
        let is_in_use =
            self.pointer_moved.is_some() && (egui::Popup::is_any_open(context) || !self.board.pointer.is_on_board());
        if has_moved || is_in_use {
            self.pointer_moved = Some(now);
        }
        self.pointer_moved.take_if(|moved| now >= *moved + LINGERING);
        if let Some(moved) = self.pointer_moved {
            context.request_repaint_after(Duration::from_secs_f64(moved + LINGERING - now));
        }
        self.pointer_moved.is_some()
    }

    fn bars(&self, ui: &mut Ui, panel: &mut PanelContext<'_>) {
        let frame = |ui: &Ui, x: i8, y: i8| Frame::side_top_panel(ui.style()).inner_margin(Margin::symmetric(x, y));
        Panel::top("menus").frame(frame(ui, 6, 4)).show(ui, |ui| menus::bar(ui, panel));
        Panel::bottom("transport").frame(frame(ui, 6, 5)).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            transport::bar(ui, panel);
            transport::status(ui, panel, self.board.pointer.cell);
        });
        let strip = Panel::left("tools").frame(frame(ui, 5, 6)).resizable(false).exact_size(BUTTON_POINTS + 11.0);
        strip.show(ui, |ui| menus::tool_strip(ui, panel));
        let workbench = panel.workbench;
        let rule = panel.workbench.tab.document.universe().rule();
        if rule.states() > 2 {
            let palette = |ui: &mut Ui| {
                states::show(
                    ui,
                    rule,
                    workbench.viewport.theme(&workbench.settings),
                    workbench.ui_state.tools.pen(rule),
                )
            };
            panel.asked.extend(Panel::top("states").show(ui, palette).inner);
        }
    }

    fn side_panels(&mut self, ui: &mut Ui, panel: &mut PanelContext<'_>) {
        let side = Panel::left("side").default_size(320.0).max_size(ui.available_width() * 0.6);
        match panel.workbench.ui_state.side_panel {
            Some(SidePanel::Library) => drop(side.show(ui, |ui| self.library.show(ui, panel))),
            Some(SidePanel::About) => drop(side.show(ui, |ui| about::show(ui, panel))),
            Some(SidePanel::Census) => drop(side.show(ui, |ui| census::show(ui, panel, &mut self.specimens))),
            Some(SidePanel::Finds) => drop(side.show(ui, |ui| finds::show(ui, panel, &mut self.specimens))),
            None => {}
        }
        if panel.workbench.ui_state.side_panel != Some(SidePanel::Library) {
            self.library.close();
        }
        if panel.workbench.settings.graph {
            Panel::bottom("graph").resizable(true).default_size(150.0).show(ui, |ui| graph::show(ui, panel));
        }
    }
}

/// Keys and dropped files go to the board, unless a dialog, a menu or a text field wants them.
fn take_keys(context: &Context, workbench: &mut Workbench) {
    if workbench.ui_state.dialog.is_some() || egui::Popup::is_any_open(context) {
        return;
    }
    if context.text_edit_focused() {
        // A text field has no use for the function keys.
        let is_function_key =
            |event: &&Event| matches!(event, Event::Key { key, .. } if (Key::F1..=Key::F12).contains(key));
        let actions: Vec<Action> =
            context.input(|input| input.events.iter().filter(is_function_key).filter_map(keys::action_for).collect());
        for action in actions {
            workbench.act(action);
        }
        return;
    }
    // Tab and the arrows are the board's, and must not also walk the focus through the buttons.
    context.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
    let mut actions: Vec<Action> = Vec::new();
    context.input_mut(|input| {
        // What is typed after a key that opens a dialog or the library is for its text field.
        let opens =
            |action: &Action| -> bool { matches!(action, Action::Show(_) | Action::TogglePanel(SidePanel::Library)) };
        let mut layout = Layout::default();
        input.events.retain(|event| {
            let action = keys::action_for(&layout.in_latin(event)).filter(|_| !actions.last().is_some_and(opens));
            let is_left = action.is_none();
            actions.extend(action);
            is_left
        });
        actions.extend(match &input.raw.dropped_files[..] {
            [only] => vec![Action::Leave(Leaving::Open(Source::Named(only.path().to_owned())))],
            files => files.iter().map(|file| Action::OpenInTab(file.path().to_owned())).collect(),
        });
    });
    for action in actions {
        workbench.act(action);
    }
}
