//! The menus and tabs above the board, and the strip of tools beside it.

use egui::{Align, Button, Layout, RichText, ScrollArea, Ui};
use lucide_icons::Icon;

use crate::app::input::{
    Action, Dialog, Gesture, Group, Leaving, Look, MENUS, Purpose, Request, Setting, SidePanel, Tool,
};
use crate::app::panels::context::{BUTTON_POINTS, PanelContext};
use crate::app::source::Source;
use crate::document::Command;
use crate::life::{Rule, Transform};
use crate::words::printable;

pub fn bar(ui: &mut Ui, panel: &mut PanelContext<'_>) {
    let row = egui::vec2(ui.available_width(), BUTTON_POINTS);
    ui.allocate_ui_with_layout(row, Layout::left_to_right(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 7.0;
        ui.scope(|ui| {
            ui.visuals_mut().widgets.inactive.weak_bg_fill = egui::Color32::TRANSPARENT;
            for menu in MENUS.iter() {
                ui.menu_button(menu.name, |ui| {
                    let room = ui.ctx().content_rect().height() - 60.0;
                    ScrollArea::vertical()
                        .max_height(room)
                        .min_scrolled_height(room)
                        .show(ui, |ui| items(ui, &menu.groups, panel));
                });
            }
        });
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            panel.icon(ui, Action::Show(Dialog::Commands));
            let name = rule_name(panel.workbench.tab.document.universe().rule());
            if ui.available_width() > 8.0 * name.len() as f32 {
                panel.button(ui, Button::new(name).wrap_mode(egui::TextWrapMode::Extend), Action::Show(Dialog::Rule));
            }

            ui.add_space(8.0);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.separator();
                ScrollArea::horizontal()
                    .scroll_bar_visibility(egui::scroll_area::ScrollBarVisibility::AlwaysHidden)
                    .show(ui, |ui| tabs(ui, panel));
            });
        });
    });
}

fn rule_name(rule: Rule) -> String {
    match (rule.name(), rule.to_string()) {
        (Some(name), _) => name.to_owned(),
        (None, text) if text.len() <= 36 => text,
        (None, text) => if text.starts_with("MAP") { "A MAP rule" } else { "A long rule" }.to_owned(),
    }
}

fn items(ui: &mut Ui, groups: &[Group], panel: &mut PanelContext<'_>) {
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.spacing_mut().interact_size.y = 23.0;
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    let blank = RichText::new(Icon::Check.unicode()).color(egui::Color32::TRANSPARENT);
    for (index, group) in groups.iter().enumerate() {
        let mut lines = |ui: &mut Ui| {
            for control in &group.controls {
                panel.line(ui, control, &control.label, false);
            }
        };
        match group.title {
            Some(title) => drop(ui.menu_button((blank.clone(), title), lines)),
            None if index == 0 => lines(ui),
            None => {
                ui.separator();
                lines(ui);
            }
        }
        if group.controls[0].action == Action::Choose(Purpose::Open) && !panel.workbench.settings.recent.is_empty() {
            ui.menu_button((blank.clone(), "Open recent"), |ui| {
                for path in &panel.workbench.settings.recent {
                    let open = Action::Leave(Leaving::Open(Source::Named(path.clone())));
                    panel.ask_if(&ui.button(printable(&path.to_string_lossy())), open);
                }
            });
        }
    }
}

fn tabs(ui: &mut Ui, panel: &mut PanelContext<'_>) {
    let workbench = panel.workbench;
    let id = egui::Id::unique("tab on show");
    let is_new = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(id), workbench.other_tabs.place))
        != workbench.other_tabs.place;
    for (place, tab) in workbench.other_tabs.around(&workbench.tab).enumerate() {
        let is_shown = place == workbench.other_tabs.place;
        let title: String =
            tab.title().chars().take(28).chain(tab.document.has_unsaved_edits().then_some('*')).collect();
        let text = if is_shown { RichText::new(title).strong() } else { RichText::new(title).weak() };
        let response = ui.add(Button::new(text).frame_when_inactive(is_shown));
        panel.ask_if(&response, Action::ShowTab(place));
        if is_shown && !workbench.other_tabs.tabs.is_empty() {
            panel.button(
                ui,
                Button::new(Icon::X.unicode().to_string()).frame_when_inactive(false),
                Action::Leave(Leaving::CloseTab),
            );
        }
        if is_shown && is_new {
            response.scroll_to_me(Some(Align::Center));
        }
    }
    panel.button(ui, Button::new(Icon::Plus.unicode().to_string()).frame_when_inactive(false), Action::NewTab);
}

pub fn tool_strip(ui: &mut Ui, panel: &mut PanelContext<'_>) {
    let groups: [&[Action]; 4] = [
        &[Tool::Draw, Tool::Select, Tool::Move].map(|tool| Action::Hand(Gesture::UseTool(tool))),
        &[Action::Do(Command::Undo), Action::Do(Command::Redo), Action::Copy, Action::Ask(Request::Paste)],
        &[
            Action::ToggleGallery,
            Action::TogglePanel(SidePanel::Library),
            Action::FreshSoup,
            Action::TogglePanel(SidePanel::Census),
            Action::TogglePanel(SidePanel::Finds),
            Action::TogglePanel(SidePanel::About),
            Action::Set(Setting::ToggleGraph),
        ],
        &[Action::Set(Setting::ToggleCounts), Action::Set(Setting::NextColours), Action::ToggleAmbient],
    ];
    // In a low window the buttons close ranks, and then the commands for editing go, which the menus have too.
    let room = ui.available_height() / BUTTON_POINTS;
    let gap = if room > 20.0 { 2.0 } else { 0.0 };
    let groups = groups.into_iter().enumerate().filter(|&(index, _)| room > 18.0 || index != 1);
    ScrollArea::vertical().scroll_bar_visibility(egui::scroll_area::ScrollBarVisibility::AlwaysHidden).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = gap;
        ui.spacing_mut().button_padding = egui::vec2(6.5, 2.0);
        for (index, actions) in groups {
            if index > 0 {
                ui.separator();
            }
            for action in actions.iter() {
                panel.icon(ui, action.clone());
            }
        }
    });
}

/// What can be done with the cells that float or are selected.
pub fn piece_tools(ui: &mut Ui, panel: &mut PanelContext<'_>) {
    ui.spacing_mut().button_padding.x = 6.5;
    let turns = [Transform::Clockwise, Transform::FlipLeftRight, Transform::FlipTopBottom].map(Gesture::Transform);
    for gesture in turns.into_iter().chain([Gesture::Rewind, Gesture::Advance]) {
        panel.icon(ui, Action::Hand(gesture));
    }
}

pub fn view_tools(ui: &mut Ui, panel: &mut PanelContext<'_>) {
    for look in [Look::ToggleAutoFit, Look::Fit] {
        panel.icon(ui, Action::Look(look));
    }
}
