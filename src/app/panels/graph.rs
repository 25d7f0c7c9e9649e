//! The population graph.

use crate::app::style::colour;
use crate::app::workbench::Workbench;
use crate::words::grouped;
use egui_plot::{GridMark, Line, Plot, PlotUi};

pub fn show(ui: &mut egui::Ui, bench: &Workbench) {
    let line: Line<'_> =
        Line::new("Population", bench.document.samples().to_vec()).color(colour(bench.settings.theme().live));
    let whole = |mark: GridMark, _: &std::ops::RangeInclusive<f64>| -> String {
        if mark.value >= 0.0 && mark.value.fract() == 0.0 { grouped(mark.value as u64) } else { String::new() }
    };
    ui.add_space(4.0);
    Plot::new("population")
        .grid_color(ui.visuals().widgets.active.bg_fill)
        .include_y(0.0)
        .y_axis_min_width(44.0)
        .x_axis_formatter(whole)
        .y_axis_formatter(whole)
        .set_margin_fraction(egui::vec2(0.01, 0.06))
        .show(ui, |plot: &mut PlotUi<'_>| plot.line(line.width(1.5_f32).fill(0.0_f32).fill_alpha(0.12_f32)));
}
