//! Shows the transport bar and the status line, below the board.

use egui::{Align, Label, Layout, RichText, Role, Slider, Ui, WidgetInfo};
use lucide_icons::Icon;

use super::{menus, states};
use crate::app::input::{Action, Dialog};
use crate::app::panels::context::{BoardOnShow, PanelContext, button_row, icon_button, is_narrow};
use crate::app::viewing::Viewport;
use crate::document::{Command, Document, Speed};
use crate::life::Point;
use crate::overlay::colour;
use crate::words::{grouped, rounded};

/// Shows text at a fixed width, so that a changing number does not shake the line.
fn field(ui: &mut Ui, width: f32, text: RichText) -> egui::Response {
    let layout = Layout::left_to_right(Align::Center);
    let cell = ui.allocate_ui_with_layout(egui::vec2(width, ui.available_height()), layout, |ui| {
        ui.set_min_width(width);
        ui.add(Label::new(text).extend().sense(egui::Sense::click()))
    });
    cell.inner
}

pub fn bar(ui: &mut Ui, panel: &mut PanelContext, document: &Document) {
    let is_stacked = is_narrow(ui.ctx());
    button_row(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 6.5;
        for command in [Command::Reset, Command::StepBack] {
            panel.icon(ui, Action::Do(command));
        }
        let play = icon_button(if document.is_running() { Icon::Pause } else { Icon::Play });
        ui.spacing_mut().button_padding.x = 16.0;
        panel.button(ui, play.selected(true), Action::Do(Command::RunOrPause));
        ui.spacing_mut().button_padding.x = 6.5;
        for action in [Action::Do(Command::Step(1)), Action::LongStep] {
            panel.icon(ui, action);
        }
        ui.spacing_mut().item_spacing.x = 8.0;
        if !is_stacked {
            ui.separator();
            speed(ui, panel, document);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            menus::view_tools(ui, panel);
            ui.spacing_mut().item_spacing.x = 8.0;
            if !is_stacked && ui.available_width() > 140.0 {
                ui.separator();
                timeline(ui, panel, document);
            }
        });
    });
    if is_stacked {
        button_row(ui, |ui| {
            ui.add_space(6.0);
            speed(ui, panel, document);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| timeline(ui, panel, document));
        });
    }
}

fn speed(ui: &mut Ui, panel: &mut PanelContext, document: &Document) {
    let now = document.speed();
    let steps = now.steps();
    let mut place = steps.partition_point(|&step| step < now);
    ui.spacing_mut().slider_width = if ui.available_width() > 700.0 { 130.0 } else { 84.0 };
    let slider = ui.add(Slider::new(&mut place, 0..=steps.len() - 1).show_value(false));
    let slider = slider.on_hover_text("Speed   + and -, and 0 for the maximum");
    slider.widget_info(|| WidgetInfo::slider(true, place as f64, "Speed"));
    if slider.changed() {
        panel.asked.push(Action::Do(Command::SetSpeed(steps[place])));
    }
    let label = field(ui, if is_narrow(ui.ctx()) { 64.0 } else { 104.0 }, RichText::new(now.label()));
    let tip = "Change between generations a second and a fixed step a frame   ^";
    panel.ask_if(&label.on_hover_text(tip), Action::Do(Command::ToggleFixedStep));
}

/// Shows a slider over every generation that the board has been through. It is laid out from the right.
fn timeline(ui: &mut Ui, panel: &mut PanelContext, document: &Document) {
    let (first, last) =
        document.reach().map_or((document.generation(), document.generation()), |reach| reach.into_inner());
    let [start, end] = [first, last]
        .map(|generation| if generation < 10_000_000_000 { grouped(generation) } else { format!("{generation:.2e}") });
    let [start_width, end_width] = [&start, &end].map(|text| 7.2 * text.len() as f32);
    field(ui, end_width, RichText::new(&end).small().weak());
    let mut generation = document.heading().clamp(first, last);
    ui.spacing_mut().slider_width = (ui.available_width() - start_width - 24.0).max(20.0);
    let slider = Slider::new(&mut generation, first..=last.max(first + 1));
    let slider = slider.show_value(false).smart_aim(false).clamping(egui::SliderClamping::Edits);
    let tip = format!("Generation {}. Drag to rewind", grouped(document.heading()));
    let slider = ui.add_enabled(first < last, slider).on_hover_text(tip);
    slider.widget_info(|| WidgetInfo { label: Some("Timeline".to_owned()), ..WidgetInfo::new(Role::Slider) });
    if slider.changed() {
        panel.asked.push(Action::Do(Command::GoTo(generation)));
    }
    field(ui, start_width, RichText::new(&start).small().weak());
    ui.separator();
}

pub fn status(ui: &mut Ui, panel: &mut PanelContext, board: BoardOnShow<'_>, adapter: &str, pointer: Option<Point>) {
    let BoardOnShow { document, viewport, settings, .. } = board;
    ui.allocate_ui_with_layout(egui::vec2(ui.available_width(), 18.0), Layout::left_to_right(Align::Center), |ui| {
        ui.add_space(6.0);
        let generation = format!("Generation {}", grouped(viewport.pictures.generation));
        let has_room = !is_narrow(ui.ctx());
        let fact = |ui: &mut Ui, width: f32, text: RichText| {
            if has_room { field(ui, width, text) } else { field(ui, 100.0, text.small()) }
        };
        let generation = fact(ui, 140.0, RichText::new(generation).strong());
        panel.ask_if(&generation.on_hover_text("Go to generation   G"), Action::Show(Dialog::GoTo));
        let population = format!("Population {}", grouped(viewport.summary().population));
        fact(ui, 150.0, RichText::new(population).color(colour(settings.theme().live)));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.available_width() > 64.0 {
                engine_button(ui, panel, document);
            }
            // The least important facts are dropped first when there is little room.
            let mut facts = facts(document, viewport, adapter, pointer);
            while 6.0 * facts.iter().map(|fact| fact.chars().count() + 5).sum::<usize>() as f32 > ui.available_width()
                && facts.pop().is_some()
            {}
            ui.add(Label::new(RichText::new(facts.join("   ·   ")).small().weak()).truncate());
        });
    });
}

/// Names the engine that has the board, and says whether it is pinned there.
fn engine_button(ui: &mut Ui, panel: &mut PanelContext, document: &Document) {
    let universe = document.universe();
    let choice = if universe.engine().pinned().is_some() { "pinned" } else { "auto" };
    let text = RichText::new(format!("{} ({choice})", universe.kind().title())).small();
    panel.button(ui, egui::Button::new(text).small(), Action::SwitchEngine);
}

fn facts(document: &Document, viewport: &Viewport, adapter: &str, pointer: Option<Point>) -> Vec<String> {
    let scale = viewport.navigation.camera.scale();
    let rule = document.universe().rule();
    let cell = pointer.map(|cell| match viewport.nearby.answer() {
        Some((question, cells)) if rule.states() > 2 && question.subject.contains(cell) => {
            format!("{cell} {}", states::describe(rule, cells.state_at(cell)))
        }
        _ => cell.to_string(),
    });
    let cells_held = viewport.pictures.cells_held as f64;
    let rate = viewport.rate().filter(|_| document.is_running()).map(|rate| match document.speed() {
        _ if rate >= 1e6 || document.universe().skips_repeats() => format!("{} gen/s", rounded(rate)),
        Speed::Max => {
            format!("{} gen/s, {} cells/s", grouped(rate as u64), rounded(rate * cells_held))
        }
        _ => format!("{} gen/s", grouped(rate.round() as u64)),
    });
    let zoom =
        if scale >= 1.0 { format!("zoom {}:1", rounded(scale)) } else { format!("zoom 1:{}", rounded(1.0 / scale)) };
    let adapter = adapter.split(" (").next().unwrap_or_default().to_owned();
    cell.into_iter().chain(rate).chain([zoom, document.universe().grid().describe(), adapter]).collect()
}
