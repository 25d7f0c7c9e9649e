//! Lays out the window, hands each panel its part of the workbench, and carries out the actions of keys and panels.

use std::time::Duration;

use egui::{CentralPanel, Context, Event, Frame, Key, Margin, Panel, TextureId, Ui};
use wgpu::TextureView;

use super::bars::{menus, states, transport};
use super::board::{BoardArea, BoardView, Notices, gallery};
use super::context::{BUTTON_POINTS, BoardOnShow, PanelContext, is_narrow};
use super::dialogs::{DialogParts, Dialogs};
use super::side::{Library, Thumbnails, about, census, finds, graph};
use crate::app::input::{Action, Dialog, KeyboardLayout, SidePanel, keys};
use crate::app::jobs::JobKind;
use crate::app::modes::Mode;
use crate::app::session::Workbench;
use crate::app::style;
use crate::overlay::add_system_fonts;

/// In full screen, the controls stay for this many seconds after the pointer has moved.
const LINGERING: f64 = 2.5;

#[derive(Default)]
pub struct Panels {
    pub board: BoardView,
    dialogs: Dialogs,
    library: Library,
    specimens: Thumbnails,
    cards: Thumbnails,
    /// Names the theme that egui's style was last made from.
    styled: &'static str,
    /// The pointer last moved at this time, by egui's clock.
    pointer_moved: Option<f64>,
    has_shown_board: bool,
}

impl Panels {
    /// Fetches egui's ids for the GPU's pictures. `id_for` gives the id for the picture in a slot.
    pub fn take_textures(&mut self, workbench: &Workbench, mut id_for: impl FnMut(usize, &TextureView) -> TextureId) {
        self.board.textures = std::array::from_fn(|slot| id_for(slot, workbench.viewport.pictures.textures()[slot]));
        if let Some(running) = &workbench.atlas.running {
            self.dialogs.texture = id_for(self.board.textures.len(), &running.painter.picture.view);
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
        if workbench.ui_state.dialog.is_none() && !egui::Popup::is_any_open(&context) {
            for action in take_keys(&context) {
                workbench.act(action);
            }
        }
        if std::mem::replace(&mut self.styled, workbench.settings.theme().name) != self.styled {
            style::apply(&context, workbench.settings.theme());
            ui.set_style(context.global_style());
        }
        workbench.ui_state.message.take_if(|message| message.time_left() == Some(Duration::ZERO));

        let is_covered = workbench.ui_state.dialog.as_ref().is_some_and(Dialog::fills_window);
        let mut asked: Vec<Action> = if is_covered { Vec::new() } else { self.board_and_controls(ui, workbench) };
        let panel = PanelContext::new(workbench);
        let Workbench {
            tab,
            viewport,
            gpu_context,
            rule_folders,
            settings,
            atlas: runner,
            export_preview,
            ui_state,
            ..
        } = workbench;
        let cursor = ui_state.tools.cursor;
        let parts =
            DialogParts { tab, viewport, gpu_context, rule_folders, settings, runner, export_preview, panel, cursor };
        asked.extend(self.dialogs.show(&context, &mut ui_state.dialog, parts));
        for action in asked {
            workbench.act(action);
            context.request_repaint();
        }
        if let Some(text) = workbench.ui_state.copied.take() {
            context.copy_text(text);
        }
    }

    fn board_and_controls(&mut self, ui: &mut Ui, workbench: &mut Workbench) -> Vec<Action> {
        let mut panel = PanelContext::new(workbench);
        if self.shows_controls(ui.ctx(), workbench.ui_state.is_full_screen, workbench.mode.is_ambient()) {
            self.bars(ui, &mut panel, workbench);
        }
        if !workbench.mode.is_ambient() {
            self.side_panels(ui, &mut panel, workbench);
        }
        let mut asked = panel.asked;
        let area = CentralPanel::no_frame().show(ui, |ui| self.show_board(ui, workbench)).inner;

        // The pointer's actions may have changed which controls apply.
        let mut panel = PanelContext::new(workbench);
        let Workbench { tab, ui_state, settings, gpu_context, scheduler, mode, .. } = &*workbench;
        let notices = Notices {
            board: board_on_show(workbench),
            tab,
            ui_state,
            explanation: self.board.explanation.as_deref(),
            progress: scheduler.progress().or_else(|| tab.journey()),
            ambient_since: if let Mode::Ambient(ambient) = mode { Some(ambient.began) } else { None },
            is_quiet: mode.is_quiet(),
            largest_buffer: gpu_context.largest_buffer(),
        };
        let covered = notices.show(ui.ctx(), area, &mut panel);
        if std::mem::replace(&mut self.board.covered, covered) != covered {
            ui.ctx().request_repaint();
        }
        if ui_state.shows_gallery {
            let loading = ui_state.opening.filter(|_| scheduler.jobs.main_kind() == Some(JobKind::Opening));
            gallery::show(ui.ctx(), area, &mut panel, &mut self.cards, settings.gallery, loading);
        }
        asked.extend(panel.asked);
        asked
    }

    /// Shows the board in the room that the panels have left, and gives that room.
    fn show_board(&mut self, ui: &mut Ui, workbench: &mut Workbench) -> egui::Rect {
        let room = ui.max_rect();
        let Workbench { tab, viewport, ui_state, gpu_context, .. } = workbench;
        let navigation = &mut viewport.navigation;
        let largest = gpu_context.gpu.device.limits().max_texture_dimension_2d;
        let area = BoardArea::allocate(ui, navigation, ui_state.is_full_screen, largest);
        // The opening soup's zoom was set in pixels, before the display's density was known.
        let is_first = !std::mem::replace(&mut self.has_shown_board, true);
        if is_first && tab.soup.is_some() && !navigation.wants_fit && tab.tour.player.is_none() {
            navigation.zoom(None, navigation.density.round().into());
        }
        self.take_pointer(ui, &area, workbench);

        let board = board_on_show(workbench);
        let has_minimap = board.has_minimap();
        self.board.show_picture(ui, &area, board, &workbench.tab, &workbench.mode);
        let Workbench { tab, viewport, ui_state, settings, mode, .. } = workbench;
        if mode.is_ambient() {
            viewport.nearby.question = None;
            return room;
        }
        self.board.show_aids(ui, &area, &tab.document, viewport, settings, &ui_state.tools);
        if has_minimap {
            self.board.show_minimap(ui, area.minimap_frame(), viewport, settings.theme());
        }
        room
    }

    /// Carries out the pointer's actions one by one, since each event depends on what the last one did.
    fn take_pointer(&mut self, ui: &Ui, area: &BoardArea, workbench: &mut Workbench) {
        let has_minimap = board_on_show(workbench).has_minimap();
        let Workbench { tab, viewport, ui_state, scheduler, mode, .. } = workbench;
        let pointer = &mut self.board.pointer;
        let placed = area.place(viewport.navigation.camera);
        pointer.track(ui, &area.response, placed, &mut ui_state.tools);
        if mode.is_ambient() {
            ui.ctx().set_cursor_icon(egui::CursorIcon::None);
            if area.response.drag_stopped() {
                workbench.act(Action::ToggleAmbient);
            }
            return;
        }
        let is_free = ui_state.dialog.is_none() && !scheduler.is_occupied() && !egui::Popup::is_any_open(ui.ctx());
        let takes_press = |position: egui::Pos2| is_free && area.is_on_cells(ui, position, has_minimap);
        if let Some(fingers) = ui.input(|input| input.multi_touch()) {
            if takes_press(fingers.center_pos) {
                area.follow_fingers(fingers, &mut viewport.navigation);
            }
            if let Some(action) = pointer.let_go(&mut ui_state.tools, &tab.document) {
                workbench.act(action);
            }
            return;
        }
        if area.response.hovered() {
            area.zoom(ui, &mut viewport.navigation);
            ui.ctx().set_cursor_icon(pointer.icon(&ui_state.tools, &tab.document));
        }
        for event in pointer.events(ui, takes_press) {
            let Workbench { tab, viewport, ui_state, .. } = workbench;
            if let Some(action) =
                pointer.follow(event, placed, &mut viewport.navigation, &mut ui_state.tools, &tab.document)
            {
                workbench.act(action);
            }
        }
        if let Some(action) = pointer.end_lost_drag(ui, &mut workbench.ui_state.tools, &workbench.tab.document) {
            workbench.act(action);
        }
    }

    fn shows_controls(&mut self, context: &Context, is_full_screen: bool, is_ambient: bool) -> bool {
        if !is_full_screen || is_ambient {
            self.pointer_moved = None;
            return !is_ambient;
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

    fn bars(&self, ui: &mut Ui, panel: &mut PanelContext, workbench: &Workbench) {
        let Workbench { tab, other_tabs, settings, ui_state, gpu_context, .. } = workbench;
        let board = board_on_show(workbench);
        let frame = |ui: &Ui, x: i8, y: i8| Frame::side_top_panel(ui.style()).inner_margin(Margin::symmetric(x, y));
        if !ui_state.is_embedded {
            let menus = |ui: &mut Ui| menus::bar(ui, panel, tab, other_tabs, &settings.recent);
            Panel::top("menus").frame(frame(ui, 6, 4)).show(ui, menus);
        }
        Panel::bottom("transport").frame(frame(ui, 6, 5)).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            transport::bar(ui, panel, &tab.document);
            transport::status(ui, panel, board, &gpu_context.gpu.name(), self.board.pointer.cell);
        });
        if ui_state.is_embedded {
            return;
        }
        let strip = Panel::left("tools").frame(frame(ui, 5, 6)).resizable(false).exact_size(BUTTON_POINTS + 11.0);
        strip.show(ui, |ui| menus::tool_strip(ui, panel));
        let rule = tab.document.universe().rule();
        if rule.states() > 2 {
            let palette = |ui: &mut Ui| states::show(ui, rule, board.theme(), ui_state.tools.pen(rule));
            panel.asked.extend(Panel::top("states").show(ui, palette).inner);
        }
    }

    fn side_panels(&mut self, ui: &mut Ui, panel: &mut PanelContext, workbench: &Workbench) {
        let Workbench { tab, viewport, settings, ui_state, hunting, rule_folders, .. } = workbench;
        let rule = tab.document.universe().rule();
        if let Some(side_panel) = ui_state.side_panel {
            let side = match is_narrow(ui.ctx()) {
                true => Panel::bottom("sheet").resizable(false).exact_size(ui.available_height() * 0.55),
                false => Panel::left("side").default_size(320.0).max_size(ui.available_width() * 0.6),
            };
            side.show(ui, |ui| match side_panel {
                SidePanel::Library => self.library.show(ui, panel, settings, rule_folders),
                SidePanel::About => about::show(ui, panel, tab, viewport),
                SidePanel::Census => census::show(ui, panel, tab, &mut self.specimens),
                SidePanel::Finds => finds::show(ui, panel, hunting, rule, &mut self.specimens),
            });
        }
        if ui_state.side_panel != Some(SidePanel::Library) {
            self.library.close();
        }
        if settings.graph {
            let bottom = Panel::bottom("graph").resizable(true).default_size(150.0);
            bottom.show(ui, |ui| graph::show(ui, panel, &tab.document.graph));
        }
    }
}

fn board_on_show(workbench: &Workbench) -> BoardOnShow<'_> {
    BoardOnShow { document: &workbench.tab.document, viewport: &workbench.viewport, settings: &workbench.settings }
}

/// Turns the keys and dropped files of a frame into actions, and leaves to a text field the keys that it wants.
fn take_keys(context: &Context) -> Vec<Action> {
    if context.text_edit_focused() {
        // A text field has no use for the function keys.
        let is_function_key =
            |event: &&Event| matches!(event, Event::Key { key, .. } if (Key::F1..=Key::F12).contains(key));
        return context
            .input(|input| input.events.iter().filter(is_function_key).filter_map(keys::action_for).collect());
    }
    // Tab and the arrows are the board's, and must not also walk the focus through the buttons.
    context.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
    let mut actions: Vec<Action> = Vec::new();
    context.input_mut(|input| {
        // What is typed after a key that opens a dialog or the library is for its text field.
        let opens =
            |action: &Action| -> bool { matches!(action, Action::Show(_) | Action::TogglePanel(SidePanel::Library)) };
        let mut layout = KeyboardLayout::default();
        input.events.retain(|event| {
            let action = keys::action_for(&layout.in_latin(event)).filter(|_| !actions.last().is_some_and(opens));
            let is_left = action.is_none();
            actions.extend(action);
            is_left
        });
        actions.extend(Action::open_all(input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect()));
    });
    actions
}
