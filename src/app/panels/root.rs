//! The layout of the window, and the way from keys to actions.

use super::dialogs::Dialogs;
use super::library::Library;
use super::remote::{BUTTON_POINTS, Remote};
use super::thumbnails::Thumbnails;
use super::{about, census, graph, menus, notices, states, transport};
use crate::app::actions::{Action, Dialog, Leaving, SidePanel};
use crate::app::board_view::BoardView;
use crate::app::source::Source;
use crate::app::workbench::Workbench;
use crate::app::{keys, style};
use crate::life::Rule;
use egui::{CentralPanel, Context, Event, Frame, Margin, Panel, Ui};
use std::time::Duration;

/// In full screen, the seconds for which the controls stay after the pointer has moved.
const LINGERING: f64 = 2.5;

#[derive(Default)]
pub struct Panels {
    pub board: BoardView,
    dialogs: Dialogs,
    library: Library,
    specimens: Thumbnails,
    /// The theme that egui's style was last made from.
    styled: &'static str,
    /// By egui's clock.
    pointer_moved: Option<f64>,
}

impl Panels {
    /// `register` tells egui of the picture in a slot.
    pub fn take_textures(
        &mut self,
        bench: &Workbench,
        mut register: impl FnMut(usize, &wgpu::TextureView) -> egui::TextureId,
    ) {
        self.board.textures =
            std::array::from_fn(|slot: usize| register(slot, bench.viewport.pictures.textures()[slot]));
        if let Some(exhibit) = &bench.gallery.exhibit {
            self.dialogs.texture = register(self.board.textures.len(), &exhibit.painter.picture.view);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        let context: Context = ui.ctx().clone();
        if self.styled.is_empty() {
            style::add_icons(&context);
        }
        take_keys(&context, bench);
        if std::mem::replace(&mut self.styled, bench.settings.theme().name) != self.styled {
            style::apply(&context, bench.settings.theme());
            ui.set_style(context.global_style());
        }
        bench.desk.message.take_if(|message| message.time_left() == Some(Duration::ZERO));

        let is_covered: bool = bench.desk.dialog.as_ref().is_some_and(Dialog::fills_window);
        let mut asked: Vec<Action> = if is_covered { Vec::new() } else { self.board_and_controls(ui, bench) };
        asked.extend(self.dialogs.show(&context, bench));
        for action in asked {
            bench.act(action);
            context.request_repaint();
        }
        if let Some(text) = bench.desk.copied.take() {
            context.copy_text(text);
        }
    }

    fn board_and_controls(&mut self, ui: &mut Ui, bench: &mut Workbench) -> Vec<Action> {
        let mut remote: Remote<'_> = Remote { bench, asked: Vec::new() };
        if self.shows_controls(ui.ctx(), remote.bench) {
            self.bars(ui, &mut remote);
        }
        if remote.bench.ambient.is_none() {
            self.side_panels(ui, &mut remote);
        }
        let asked: Vec<Action> = remote.asked;
        let board: egui::Rect =
            CentralPanel::no_frame().show(ui, |ui: &mut Ui| (ui.max_rect(), self.board.show(ui, bench)).0).inner;
        let mut remote: Remote<'_> = Remote { bench, asked };
        notices::show(ui.ctx(), board, &mut remote, self.board.explanation.as_deref());
        remote.asked
    }

    fn shows_controls(&mut self, context: &Context, bench: &Workbench) -> bool {
        if !bench.desk.is_full_screen || bench.ambient.is_some() {
            self.pointer_moved = None;
            return bench.ambient.is_none();
        }
        let (now, has_moved): (f64, bool) =
            context.input(|input| (input.time, input.pointer.delta() != egui::Vec2::ZERO));
        let is_in_use: bool =
            self.pointer_moved.is_some() && (egui::Popup::is_any_open(context) || !self.board.pointer.is_on_board());
        if has_moved || is_in_use {
            self.pointer_moved = Some(now);
        }
        self.pointer_moved.take_if(|moved: &mut f64| now >= *moved + LINGERING);
        self.pointer_moved
            .inspect(|moved: &f64| context.request_repaint_after(Duration::from_secs_f64(moved + LINGERING - now)))
            .is_some()
    }

    fn bars(&self, ui: &mut Ui, remote: &mut Remote<'_>) {
        let frame = |ui: &Ui, x: i8, y: i8| Frame::side_top_panel(ui.style()).inner_margin(Margin::symmetric(x, y));
        Panel::top("menus").frame(frame(ui, 6, 4)).show(ui, |ui: &mut Ui| menus::bar(ui, remote));
        Panel::bottom("transport").frame(frame(ui, 6, 5)).show(ui, |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            transport::bar(ui, remote);
            transport::status(ui, remote, self.board.pointer.cell);
        });
        let strip: Panel =
            Panel::left("tools").frame(frame(ui, 5, 6)).resizable(false).exact_size(BUTTON_POINTS + 11.0);
        strip.show(ui, |ui: &mut Ui| menus::tool_strip(ui, remote));
        let (bench, rule): (&Workbench, Rule) = (remote.bench, remote.bench.tab.document.universe().rule());
        if rule.states() > 2 {
            let palette = |ui: &mut Ui| states::show(ui, rule, bench.settings.theme(), bench.desk.hand.pen(rule));
            remote.asked.extend(Panel::top("states").show(ui, palette).inner);
        }
    }

    fn side_panels(&mut self, ui: &mut Ui, remote: &mut Remote<'_>) {
        let side: Panel = Panel::left("side").default_size(320.0).max_size(ui.available_width() * 0.6);
        match remote.bench.desk.side_panel {
            Some(SidePanel::Library) => drop(side.show(ui, |ui: &mut Ui| self.library.show(ui, remote))),
            Some(SidePanel::About) => drop(side.show(ui, |ui: &mut Ui| about::show(ui, remote))),
            Some(SidePanel::Census) => drop(side.show(ui, |ui: &mut Ui| census::show(ui, remote, &mut self.specimens))),
            None => {}
        }
        if remote.bench.desk.side_panel != Some(SidePanel::Library) {
            self.library.close();
        }
        if remote.bench.settings.graph {
            Panel::bottom("graph")
                .resizable(true)
                .default_size(150.0)
                .show(ui, |ui: &mut Ui| graph::show(ui, remote.bench));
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
        input.events.retain(|event: &Event| {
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
