//! Draws the population graph, for its panel and for a file.

use std::io::Write;
use std::ops::RangeInclusive;
use std::path::Path;

use egui_plot::{FilledArea, GridInput, GridMark, Line, Plot, PlotUi};

use super::style;
use crate::device::{Gpu, PICTURE_FORMAT, Picture};
use crate::document::Graph;
use crate::error::{Error, Result};
use crate::export::{self, Target};
use crate::files::AtomicFile;
use crate::overlay::{EguiOverlay, colour};
use crate::view::Theme;
use crate::words::{grouped, rounded};

const PICTURE_SIZE: [u32; 2] = [1600, 900];

pub fn plot_population(ui: &mut egui::Ui, graph: &Graph, theme: &Theme) {
    let tint = colour(theme.live);
    let line = |name: &str, points: Vec<[f64; 2]>| Line::new(name, points).color(tint).width(1.5_f32);
    let draw = |plot: &mut PlotUi<'_>| match graph.band() {
        None => plot.line(line("Population", graph.samples().to_vec()).fill(0.0_f32).fill_alpha(0.12_f32)),
        Some(band) => {
            let [generations, least, most]: [Vec<f64>; 3] =
                [0, 1, 2].map(|part| band.iter().map(|point| point[part]).collect());
            plot.add(FilledArea::new("Population", &generations, &least, &most).fill_color(tint.gamma_multiply(0.35)));
            for (name, part) in [("Least counted", 1), ("Most counted", 2)] {
                let points: Vec<[f64; 2]> = band.iter().map(|point| [point[0], point[part]]).collect();
                plot.line(line(name, points));
            }
        }
    };
    let whole = |mark: GridMark, _: &RangeInclusive<f64>| -> String {
        if mark.value >= 0.0 && mark.value.fract() == 0.0 { grouped(mark.value as u64) } else { String::new() }
    };
    Plot::new("population")
        .grid_color(ui.visuals().widgets.active.bg_fill)
        .include_x(graph.samples().first().map_or(0.0, |sample| sample[0]) + 10.0)
        .include_y(0.0)
        .y_grid_spacer(few_marks)
        .y_axis_min_width(44.0)
        .x_axis_formatter(whole)
        .y_axis_formatter(|mark, range| {
            let is_round = mark.value >= 1e6 && mark.step_size >= mark.value / 100.0;
            if is_round { rounded(mark.value) } else { whole(mark, range) }
        })
        .set_margin_fraction(egui::vec2(0.01, 0.06))
        .show(ui, draw);
}

/// Picks a few round populations for the axis. In a graph this low, powers of ten are often too close or too few.
fn few_marks(GridInput { bounds: (low, high), .. }: GridInput) -> Vec<GridMark> {
    let least = ((high - low) / 4.0).max(1.0);
    let power = 10_f64.powf(least.log10().floor());
    let step_size = power * [1.0, 2.0, 5.0].into_iter().find(|factor| power * factor >= least).unwrap_or(10.0);
    let mark = |index: i32| -> GridMark {
        GridMark { value: ((low / step_size).ceil() + f64::from(index)) * step_size, step_size }
    };
    (0..5).map(mark).filter(|mark| mark.value <= high).collect()
}

/// A plot that has been drawn, and has yet to be read back and saved.
pub struct DrawnGraph(Picture, Target);

impl DrawnGraph {
    pub async fn save(self) -> Result<()> {
        self.1.save_picture(&self.0.pixels().await?, PICTURE_SIZE)
    }
}

/// Writes the samples as CSV, or draws the plot for a PNG, by the path's extension.
pub fn save_graph(graph: &Graph, theme: &Theme, gpu: &Gpu, path: &Path) -> Result<Option<DrawnGraph>> {
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("csv")) {
        let rows: String =
            graph.samples().iter().map(|[generation, population]| format!("{generation},{population}\n")).collect();
        let mut file = AtomicFile::create(path)?;
        write!(file, "generation,population\n{rows}").map_err(|error| Error::from(error).in_file(path.display()))?;
        return file.commit().map(|()| None);
    }
    if !matches!(export::Kind::of(path), Ok(export::Kind::Png)) {
        return Err(Error::Input("a graph is saved as .csv or .png".to_owned()).in_file(path.display()));
    }
    let target = Target::create(path)?;
    let mut picture = Picture::new(gpu, PICTURE_FORMAT);
    picture.resize(PICTURE_SIZE)?;
    let mut egui_overlay = EguiOverlay::new(gpu);
    style::apply(&egui_overlay.context, theme);
    // The first pass finds out how wide the axes' numbers are.
    for _ in 0..2 {
        egui_overlay.draw(&picture.view, 2.0, |ui| {
            egui::CentralPanel::default().show(ui, |ui| {
                ui.label("Population by generation");
                plot_population(ui, graph, theme);
            });
        })?;
    }
    Ok(Some(DrawnGraph(picture, target)))
}
