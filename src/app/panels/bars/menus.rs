//! Shows the menus and tabs above the board, and the strip of tools beside it.

use std::path::PathBuf;

use egui::{Align, Button, Layout, RichText, ScrollArea, Ui};
use lucide_icons::Icon;

use crate::app::input::{Action, Dialog, Gesture, Group, Leaving, Look, MENUS, Purpose, Request, SidePanel, Tool};
use crate::app::panels::context::{BUTTON_POINTS, PanelContext, button_row, is_narrow, plain_icon};
use crate::app::session::{OtherTabs, Tab};
use crate::app::source::Source;
use crate::app::storage::Setting;
use crate::document::Command;
use crate::life::{Rule, Transform};
use crate::words::printable;

pub fn bar(ui: &mut Ui, panel: &mut PanelContext, tab: &Tab, other_tabs: &OtherTabs, recent: &[PathBuf]) {
    let is_stacked = is_narrow(ui.ctx());
    ui.spacing_mut().item_spacing = egui::vec2(2.0, 0.0);
    ui.spacing_mut().button_padding.x = if is_stacked { 5.5 } else { 7.0 };
    button_row(ui, |ui| {
        ui.scope(|ui| menu_buttons(ui, panel, recent));
        if !is_stacked {
            ui.separator();
            tabs_and_rule(ui, panel, tab, other_tabs);
        }
    });
    if is_stacked {
        button_row(ui, |ui| tabs_and_rule(ui, panel, tab, other_tabs));
    }
}

fn menu_buttons(ui: &mut Ui, panel: &mut PanelContext, recent: &[PathBuf]) {
    ui.visuals_mut().widgets.inactive.weak_bg_fill = egui::Color32::TRANSPARENT;
    for menu in MENUS.iter() {
        ui.menu_button(menu.name, |ui| {
            let room = ui.ctx().content_rect().height() - 60.0;
            let scrolling = ScrollArea::vertical().max_height(room).min_scrolled_height(room);
            scrolling.show(ui, |ui| items(ui, &menu.groups, recent, panel));
        });
    }
}

fn tabs_and_rule(ui: &mut Ui, panel: &mut PanelContext, tab: &Tab, other_tabs: &OtherTabs) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        panel.icon(ui, Action::Show(Dialog::Commands));
        let name = rule_name(tab.document.universe().rule());
        if ui.available_width() > 8.0 * name.len() as f32 {
            panel.button(ui, Button::new(name).wrap_mode(egui::TextWrapMode::Extend), Action::Show(Dialog::Rule));
        }
        ui.add_space(8.0);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ScrollArea::horizontal()
                .scroll_bar_visibility(egui::scroll_area::ScrollBarVisibility::AlwaysHidden)
                .show(ui, |ui| tabs(ui, panel, tab, other_tabs));
        });
    });
}

fn rule_name(rule: &Rule) -> String {
    match (rule.name(), rule.to_string()) {
        (Some(name), _) => name.to_owned(),
        (None, text) if text.len() <= 36 => text,
        (None, text) => if text.starts_with("MAP") { "A MAP rule" } else { "A long rule" }.to_owned(),
    }
}

fn items(ui: &mut Ui, groups: &[Group], recent: &[PathBuf], panel: &mut PanelContext) {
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
        if group.controls[0].action == Action::ChooseFile(Purpose::Open) && !recent.is_empty() {
            ui.menu_button((blank.clone(), "Open recent"), |ui| {
                for path in recent {
                    let open = Action::open(Source::Named(path.clone()));
                    panel.ask_if(&ui.button(printable(&path.to_string_lossy())), open);
                }
            });
        }
    }
}

fn tabs(ui: &mut Ui, panel: &mut PanelContext, shown: &Tab, other_tabs: &OtherTabs) {
    let id = egui::Id::unique("tab on show");
    let last_place = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(id), other_tabs.place));
    for (place, tab) in other_tabs.around(shown).enumerate() {
        let is_shown = place == other_tabs.place;
        let title: String =
            tab.title().chars().take(28).chain(tab.document.has_unsaved_edits().then_some('*')).collect();
        let text = if is_shown { RichText::new(title).strong() } else { RichText::new(title).weak() };
        let response = ui.add(Button::new(text).frame_when_inactive(is_shown));
        panel.ask_if(&response, Action::ShowTab(place));
        if is_shown && !other_tabs.tabs.is_empty() {
            panel.button(ui, plain_icon(Icon::X), Action::Leave(Leaving::CloseTab));
        }
        if is_shown && place != last_place {
            response.scroll_to_me(Some(Align::Center));
        }
    }
    panel.button(ui, plain_icon(Icon::Plus), Action::NewTab);
}

pub fn tool_strip(ui: &mut Ui, panel: &mut PanelContext) {
    let groups: [&[Action]; 4] = [
        &[Tool::Draw, Tool::Select, Tool::Move].map(|tool| Action::Edit(Gesture::UseTool(tool))),
        &[Action::Do(Command::Undo), Action::Do(Command::Redo), Action::Copy, Action::AskWindow(Request::Paste)],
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
    // A low window first loses the gaps between the buttons, and then the editing buttons, which the menus also have.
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

/// Shows the buttons that turn, flip and step the floating or selected cells.
pub fn piece_tools(ui: &mut Ui, panel: &mut PanelContext) {
    ui.spacing_mut().button_padding.x = 6.5;
    let turns = [Transform::Clockwise, Transform::FlipLeftRight, Transform::FlipTopBottom].map(Gesture::Transform);
    for gesture in turns.into_iter().chain([Gesture::Rewind, Gesture::Advance]) {
        panel.icon(ui, Action::Edit(gesture));
    }
}

pub fn view_tools(ui: &mut Ui, panel: &mut PanelContext) {
    for look in [Look::ToggleAutoFit, Look::Fit] {
        panel.icon(ui, Action::Look(look));
    }
}
