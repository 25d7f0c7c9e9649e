//! The population graph.

use std::ops::RangeInclusive;

use egui_plot::{GridInput, GridMark, Line, Plot};

use crate::app::session::Workbench;
use crate::app::style::colour;
use crate::words::{grouped, rounded};

pub fn show(ui: &mut egui::Ui, workbench: &Workbench) {
    let line = Line::new("Population", workbench.tab.document.graph.samples().to_vec())
        .color(colour(workbench.settings.theme().live));
    let whole = |mark: GridMark, _: &RangeInclusive<f64>| -> String {
        if mark.value >= 0.0 && mark.value.fract() == 0.0 { grouped(mark.value as u64) } else { String::new() }
    };
    ui.add_space(4.0);
    Plot::new("population")
        .grid_color(ui.visuals().widgets.active.bg_fill)
        .include_x(workbench.tab.document.graph.samples().first().map_or(0.0, |sample| sample[0]) + 10.0)
        .include_y(0.0)
        .y_grid_spacer(few_marks)
        .y_axis_min_width(44.0)
        .x_axis_formatter(whole)
        .y_axis_formatter(|mark, range| {
            let is_round = mark.value >= 1e6 && mark.step_size >= mark.value / 100.0;
            if is_round { rounded(mark.value) } else { whole(mark, range) }
        })
        .set_margin_fraction(egui::vec2(0.01, 0.06))
        .show(ui, |plot| plot.line(line.width(1.5_f32).fill(0.0_f32).fill_alpha(0.12_f32)));
}

/// A few round populations. In a graph this low, powers of ten are often too close or too few.
fn few_marks(GridInput { bounds: (low, high), .. }: GridInput) -> Vec<GridMark> {
    let least = ((high - low) / 4.0).max(1.0);
    let power = 10_f64.powf(least.log10().floor());
    let step_size = power * [1.0, 2.0, 5.0].into_iter().find(|factor| power * factor >= least).unwrap_or(10.0);
    let mark = |index: i32| -> GridMark {
        GridMark { value: ((low / step_size).ceil() + f64::from(index)) * step_size, step_size }
    };
    (0..5).map(mark).filter(|mark| mark.value <= high).collect()
}
