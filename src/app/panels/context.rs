//! Provides the buttons and menu lines with which a panel asks for actions.

use egui::{Button, Response, RichText, Role, Ui, Vec2, WidgetInfo};
use lucide_icons::Icon;

use crate::app::input::{Action, Control, keys};
use crate::app::session::{Workbench, applies, is_on};
use crate::app::storage::Settings;
use crate::app::viewing::Viewport;
use crate::device::Class;
use crate::document::Document;
use crate::view::Theme;

pub const BUTTON_POINTS: f32 = 30.0;

/// Whether the window is as narrow as a phone's, so that what would lie side by side must be stacked.
pub fn is_narrow(context: &egui::Context) -> bool {
    context.content_rect().width() < 470.0
}

/// Lays out a row of buttons across the whole width.
pub fn button_row(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let row = egui::vec2(ui.available_width(), BUTTON_POINTS);
    ui.allocate_ui_with_layout(row, egui::Layout::left_to_right(egui::Align::Center), contents);
}

/// Lends a panel the board on show, with the view and the settings through which it is seen.
#[derive(Clone, Copy)]
pub struct BoardOnShow<'a> {
    pub document: &'a Document,
    pub viewport: &'a Viewport,
    pub settings: &'a Settings,
}

impl BoardOnShow<'_> {
    pub fn theme(self) -> &'static Theme {
        self.viewport.theme(self.settings)
    }

    pub fn has_minimap(self) -> bool {
        self.viewport.scenes(self.document, self.settings).1.is_some()
    }
}

/// Knows which controls are enabled and ticked, and collects the actions that the panels ask for.
pub struct PanelContext {
    states: Vec<ControlState>,
    /// These actions are carried out once the frame has been laid out.
    pub asked: Vec<Action>,
    pub theme: &'static Theme,
    /// The adapter's class decides the size in which a showpiece opens.
    pub class: Class,
}

#[derive(Clone, Copy)]
struct ControlState {
    control: &'static Control,
    is_enabled: bool,
    is_on: bool,
}

impl PanelContext {
    pub fn new(workbench: &Workbench) -> Self {
        let state = |control: &'static Control| -> ControlState {
            let is_on = is_on(workbench, &control.action) == Some(true);
            ControlState { control, is_enabled: applies(workbench, &control.action), is_on }
        };
        let (theme, class) = (workbench.settings.theme(), workbench.gpu_context.gpu.class);
        Self { states: keys::controls().map(state).collect(), asked: Vec::new(), theme, class }
    }

    fn state(&self, action: &Action) -> Option<ControlState> {
        self.states.iter().find(|state| state.control.action == *action).copied()
    }

    pub fn is_enabled(&self, action: &Action) -> bool {
        self.state(action).is_some_and(|state| state.is_enabled)
    }

    pub fn ask_if(&mut self, response: &Response, action: Action) {
        if response.clicked() {
            self.asked.push(action);
        }
    }

    /// Shows an action's icon, which is lit if the action is on and greyed if it does not apply.
    pub fn icon(&mut self, ui: &mut Ui, action: Action) {
        let Some(ControlState { control, is_on, .. }) = self.state(&action) else { return };
        let button = icon_button(control.icon.unwrap_or(Icon::CircleQuestionMark));
        self.button(ui, button.selected(is_on).frame_when_inactive(is_on), action);
    }

    /// Shows a button for an action, with the action's name and key as its tooltip.
    pub fn button(&mut self, ui: &mut Ui, button: Button<'_>, action: Action) {
        let Some(ControlState { control, is_enabled, .. }) = self.state(&action) else { return };
        let key = control.key_text(ui.ctx());
        let response = ui.add_enabled(is_enabled, button);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, is_enabled, &control.label));
        let tip = if key.is_empty() { control.label.clone() } else { format!("{}   {key}", control.label) };
        self.ask_if(&response.on_hover_text(&tip).on_disabled_hover_text(&tip), action);
    }

    /// Shows a line of a menu, with a tick if its control is on.
    pub fn line(&mut self, ui: &mut Ui, control: &Control, label: &str, is_chosen: bool) {
        let Some(ControlState { is_enabled, is_on: is_ticked, .. }) = self.state(&control.action) else { return };
        let tint = if is_ticked { ui.visuals().hyperlink_color } else { egui::Color32::TRANSPARENT };
        let tick = RichText::new(Icon::Check.unicode()).color(tint);
        let button = Button::new((tick, label)).shortcut_text(control.key_text(ui.ctx()));
        let response = ui.add_enabled(is_enabled, button.selected(is_chosen).frame_when_inactive(is_chosen));
        response.widget_info(|| WidgetInfo::selected(Role::MenuItem, is_enabled, is_ticked, label));
        self.ask_if(&response, control.action.clone());
    }
}

pub fn icon_button(icon: Icon) -> Button<'static> {
    Button::new(RichText::new(icon.unicode()).size(17.0)).min_size(Vec2::splat(BUTTON_POINTS))
}

/// Makes a button with an icon of the text's size, and no frame until the pointer is on it.
pub fn plain_icon(icon: Icon) -> Button<'static> {
    Button::new(icon.unicode().to_string()).frame_when_inactive(false)
}
