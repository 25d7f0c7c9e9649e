//! What a panel is given: a view of the workbench, and buttons that ask for its actions.

use egui::{Button, Response, RichText, Role, Ui, Vec2, WidgetInfo};
use lucide_icons::Icon;

use crate::app::input::{Action, Control, keys};
use crate::app::session::{Workbench, applies, is_on};

pub const BUTTON_POINTS: f32 = 30.0;

pub struct PanelContext<'a> {
    pub workbench: &'a Workbench,
    /// To be carried out when the frame has been laid out.
    pub asked: Vec<Action>,
}

impl PanelContext<'_> {
    pub fn ask_if(&mut self, response: &Response, action: Action) {
        self.asked.extend(response.clicked().then_some(action));
    }

    /// The action's own icon, lit if it is on and greyed if it does not apply.
    pub fn icon(&mut self, ui: &mut Ui, action: Action) {
        let icon = control_for(&action).and_then(|control| control.icon);
        let is_lit = is_on(self.workbench, &action) == Some(true);
        self.button(
            ui,
            icon_button(icon.unwrap_or(Icon::CircleQuestionMark)).selected(is_lit).frame_when_inactive(is_lit),
            action,
        );
    }

    /// Any button, with the action's name and key as its tooltip.
    pub fn button(&mut self, ui: &mut Ui, button: Button<'_>, action: Action) {
        let Some(control) = control_for(&action) else { return };
        let is_enabled = applies(self.workbench, &action);
        let key = control.key_text(ui.ctx());
        let response = ui.add_enabled(is_enabled, button);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, is_enabled, &control.label));
        let tip = if key.is_empty() { control.label.clone() } else { format!("{}   {key}", control.label) };
        self.ask_if(&response.on_hover_text(&tip).on_disabled_hover_text(&tip), action);
    }

    /// A line of a menu, with a tick if it is on.
    pub fn line(&mut self, ui: &mut Ui, control: &Control, label: &str, is_chosen: bool) -> Response {
        let is_ticked = is_on(self.workbench, &control.action) == Some(true);
        let tick = RichText::new(Icon::Check.unicode()).color(if is_ticked {
            ui.visuals().hyperlink_color
        } else {
            egui::Color32::TRANSPARENT
        });
        let button = Button::new((tick, label)).shortcut_text(control.key_text(ui.ctx()));
        let is_enabled = applies(self.workbench, &control.action);
        let response = ui.add_enabled(is_enabled, button.selected(is_chosen).frame_when_inactive(is_chosen));
        response.widget_info(|| WidgetInfo::selected(Role::MenuItem, is_enabled, is_ticked, label));
        self.ask_if(&response, control.action.clone());
        response
    }
}

fn control_for(action: &Action) -> Option<&'static Control> {
    keys::controls().find(|control| control.action == *action)
}

pub fn icon_button(icon: Icon) -> Button<'static> {
    Button::new(RichText::new(icon.unicode()).size(17.0)).min_size(Vec2::splat(BUTTON_POINTS))
}
