//! The menus and toolbar above the board, and the status line below it.

use super::states;
use crate::app::actions::{Action, Dialog, Leaving, Purpose, SidePanel, Tool};
use crate::app::keys::{CONTROLS, Control, MENUS};
use crate::app::source::Source;
use crate::app::style::colour;
use crate::app::workbench::Workbench;
use crate::document::{Command, Speed};
use crate::life::{Point, Rule};
use crate::view::{ColourMode, THEMES};
use crate::words::{grouped, rounded};
use egui::{Align, Button, ComboBox, Layout, Response, RichText, Ui};

pub fn menus_and_tools(ui: &mut Ui, bench: &mut Workbench) {
    ui.horizontal_wrapped(|ui: &mut Ui| {
        // Leaves room for a long rule name in a window of the opening size.
        ui.spacing_mut().button_padding.x = 7.0;
        ui.scope(|ui: &mut Ui| {
            ui.visuals_mut().widgets.inactive.weak_bg_fill = egui::Color32::TRANSPARENT;
            ui.spacing_mut().item_spacing.x = 0.0;
            for menu in MENUS {
                ui.menu_button(menu, |ui: &mut Ui| menu_items(ui, menu, bench));
            }
        });
        ui.separator();
        tool(ui, bench, "Reset", Action::Do(Command::Reset));
        tool(ui, bench, "Back", Action::Do(Command::StepBack));
        let run: Button<'_> = Button::new(if bench.document.is_running() { "Pause" } else { "Run" });
        tool_button(ui, bench, run.min_size(egui::vec2(64.0, 0.0)).selected(true), Action::Do(Command::RunOrPause));
        tool(ui, bench, "Step", Action::Do(Command::Step(1)));
        speed(ui, bench);
        ui.separator();
        for (label, choice) in [("Draw", Tool::Draw), ("Select", Tool::Select), ("Move", Tool::Move)] {
            tool(ui, bench, label, Action::UseTool(choice));
        }
        ui.separator();
        tool(ui, bench, "Fit", Action::Fit);
        tool(ui, bench, "Follow", Action::ToggleFollow);
        colour_mode(ui, bench);
        ui.separator();
        tool(ui, bench, "Library", Action::TogglePanel(SidePanel::Library));
        tool(ui, bench, "Graph", Action::ToggleGraph);
        let rule: Rule = bench.document.universe().rule();
        let name: String = rule.name().map_or_else(|| rule.to_string().chars().take(18).collect(), str::to_owned);
        tool(ui, bench, &format!("Rule: {name}"), Action::Show(Dialog::Rule));
    });
}

fn menu_items(ui: &mut Ui, menu: &str, bench: &mut Workbench) {
    ui.spacing_mut().item_spacing.y = 0.0;
    for control in CONTROLS.iter().filter(|control: &&Control| control.menu == menu) {
        let button: Button<'_> = Button::new(control.label).shortcut_text(control.key_text(ui.ctx()));
        if ui.add(button.selected(bench.is_on(&control.action))).clicked() {
            bench.act(control.action.clone());
        }
        if control.action == Action::Choose(Purpose::Open) && !bench.settings.recent.is_empty() {
            ui.menu_button("Open recent", |ui: &mut Ui| {
                for path in bench.settings.recent.clone() {
                    if ui.button(path.display().to_string()).clicked() {
                        bench.act(Action::Leave(Leaving::Open(Source::Named(path))));
                    }
                }
            });
        }
        if control.action == Action::NextColours {
            ui.menu_button("Theme", |ui: &mut Ui| {
                for theme in &THEMES {
                    ui.selectable_value(&mut bench.settings.theme, theme.name.to_owned(), theme.name);
                }
            });
        }
    }
}

fn tool(ui: &mut Ui, bench: &mut Workbench, label: &str, action: Action) {
    tool_button(ui, bench, Button::new(label).selected(bench.is_on(&action)), action);
}

fn tool_button(ui: &mut Ui, bench: &mut Workbench, button: Button<'_>, action: Action) {
    let mut response: Response = ui.add(button);
    if let Some(control) = CONTROLS.iter().find(|control: &&Control| control.action == action) {
        response = response.on_hover_text(format!("{} ({})", control.label, control.key_text(ui.ctx())));
    }
    if response.clicked() {
        bench.act(action);
    }
}

fn speed(ui: &mut Ui, bench: &mut Workbench) {
    let current: Speed = bench.document.speed();
    let choices = |ui: &mut Ui| {
        for step in Speed::steps() {
            if ui.selectable_label(step == current, step.to_string()).clicked() {
                bench.act(Action::Do(Command::SetSpeed(step)));
            }
        }
    };
    let combo: ComboBox = ComboBox::from_id_salt("speed").width(112.0).height(500.0).selected_text(current.to_string());
    combo.show_ui(ui, choices).response.on_hover_text("Speed (+ and -)");
}

fn colour_mode(ui: &mut Ui, bench: &mut Workbench) {
    let combo: ComboBox =
        ComboBox::from_id_salt("colours").width(84.0).selected_text(format!("{:?}", bench.settings.colours));
    let choices = |ui: &mut Ui| {
        for mode in ColourMode::ALL {
            let help: String = clap::ValueEnum::to_possible_value(&mode)
                .and_then(|value| value.get_help().map(ToString::to_string))
                .unwrap_or_default();
            ui.selectable_value(&mut bench.settings.colours, mode, format!("{mode:?}")).on_hover_text(help);
        }
    };
    combo.show_ui(ui, choices).response.on_hover_text("Colour mode (C)");
}

pub fn status(ui: &mut Ui, bench: &mut Workbench, pointer: Option<Point>) {
    ui.horizontal(|ui: &mut Ui| {
        // Fixed widths keep changing numbers from shaking the line.
        let field = |ui: &mut Ui, width: f32, text: RichText| {
            ui.allocate_ui_with_layout(egui::vec2(width, 24.0), Layout::left_to_right(Align::Center), |ui: &mut Ui| {
                ui.set_min_width(width);
                ui.add(egui::Label::new(text).extend());
            });
        };
        field(ui, 150.0, RichText::new(format!("Generation {}", grouped(bench.viewport.pictures.generation))).strong());
        let population: String = format!("Population {}", grouped(bench.viewport.pictures.summary.population));
        field(ui, 165.0, RichText::new(population).color(colour(bench.settings.theme().live)));
        timeline(ui, bench);
        let rate: String = match bench.viewport.rate().filter(|_| bench.document.is_running()) {
            Some(rate) if bench.document.speed() == Speed::Max => {
                format!(
                    "{} gen/s, {} cells/s",
                    grouped(rate as u64),
                    rounded(rate * bench.viewport.pictures.cells_held as f64)
                )
            }
            Some(rate) if rate >= 1000.0 => format!("{} gen/s", grouped(rate as u64)),
            Some(rate) => format!("{} gen/s", rounded(rate)),
            None => if bench.document.is_running() { "running" } else { "paused" }.to_owned(),
        };
        field(ui, 80.0, RichText::new(rate).weak());

        ui.with_layout(Layout::right_to_left(Align::Center), |ui: &mut Ui| {
            let scale: f64 = bench.viewport.navigation.camera.scale();
            let zoom: String = if scale >= 1.0 {
                format!("zoom {}:1", rounded(scale))
            } else {
                format!("zoom 1:{}", rounded(1.0 / scale))
            };
            let adapter: String = bench.engine.gpu.name();
            let adapter: &str = adapter.split(" (").next().unwrap_or_default();
            let cell: Option<String> = pointer.map(|cell: Point| match bench.viewport.probe.state() {
                Some(state) => format!("{cell} {}", states::describe(bench.document.universe().rule(), state)),
                None => cell.to_string(),
            });
            let parts: Vec<String> = cell
                .into_iter()
                .chain([zoom, bench.document.universe().grid().describe(), adapter.to_owned()])
                .collect();
            ui.add(egui::Label::new(RichText::new(parts.join("   ·   ")).weak()).truncate());
        });
    });
}

/// A slider over every generation that the board has been through.
fn timeline(ui: &mut Ui, bench: &mut Workbench) {
    let Some(range) = bench.document.reach().filter(|range| range.start() < range.end()) else { return };
    let mut generation: u64 =
        bench.document.progress().map_or(bench.document.generation(), |(target, _)| target.min(*range.end()));
    ui.spacing_mut().slider_width = 150.0;
    let slider: egui::Slider<'_> = egui::Slider::new(&mut generation, range)
        .show_value(false)
        .smart_aim(false)
        .clamping(egui::SliderClamping::Edits);
    if ui.add(slider).on_hover_text("Drag to rewind").changed() {
        bench.act(Action::Do(Command::GoTo(generation)));
    }
}
