//! Draws on a film's frames what the window draws over the board.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::overlay::{Facts, TourPainter};
use super::whole::Tour;
use crate::device::Gpu;
use crate::error::Result;
use crate::export::FrameOverlay;
use crate::life::{Fate, FateFinder, Point};
use crate::overlay::{
    EguiOverlay, MOST_COUNTED_RANGE, PlacedCamera, areas_around, draw_caption, draw_fate, draw_scale_bar, ink,
};
use crate::simulation::Reader;
use crate::view::{Camera, Rgb, Scene, Theme, mix};

/// Neighbour counts could not be read in cells of fewer pixels than this.
const SMALLEST_COUNTED: f64 = 8.0;
/// A GIF's palette has room for this many colours of words and marks.
const MOST_INKS: usize = 12;

/// Says what is drawn over the cells. The default is nothing.
#[derive(Clone, Default)]
pub struct Lettering {
    /// The labels, arrows and polygons of this tour are drawn.
    pub tour: Option<Arc<Tour>>,
    /// The tour's own count of generations, if that is known more finely than the board's.
    pub elapsed: Option<f64>,
    /// The tour's caption is this.
    pub message: Option<String>,
    pub has_scale_bar: bool,
    pub has_generation: bool,
    /// Neighbours are counted once a cell is this many of a usual display's pixels wide.
    pub counts_from: Option<f64>,
}

pub struct FilmOverlay {
    pub lettering: Lettering,
    gpu: Gpu,
    /// The canvas is made for the first frame that has something on it.
    canvas: Option<EguiOverlay>,
}

impl FilmOverlay {
    pub fn new(gpu: &Gpu, lettering: Lettering) -> Self {
        Self { lettering, gpu: gpu.clone(), canvas: None }
    }
}

impl FrameOverlay for FilmOverlay {
    fn inks(&self, theme: &Theme) -> Vec<Rgb> {
        let Lettering { tour, has_scale_bar, counts_from, .. } = &self.lettering;
        let [red, green, blue, _] = ink(theme).to_array();
        let mut inks: Vec<Rgb> = Vec::new();
        if tour.is_some() || *has_scale_bar || counts_from.is_some() {
            inks.push([red, green, blue]);
        }
        if counts_from.is_some() {
            inks.extend([theme.hot, theme.dying]);
        }
        if let Some(Tour { script, .. }) = tour.as_deref() {
            let marks: BTreeSet<Rgb> =
                script.annotations.iter().map(|mark| mark.style.colour.unwrap_or(theme.hot)).collect();
            inks.extend(script.colours.text.into_iter().chain(marks));
        }
        let shades = |colour: Rgb| [1.0, 0.75, 0.5, 0.25].map(|share| mix(theme.background, colour, share));
        inks.into_iter().take(MOST_INKS).flat_map(shades).collect()
    }

    async fn draw(&mut self, frame: &wgpu::TextureView, universe: &Reader, scene: &Scene) -> Result<()> {
        let Lettering { tour, elapsed, message, has_scale_bar, has_generation, counts_from } = &self.lettering;
        let Scene { camera, theme, density, .. } = *scene;
        let is_counted = counts_from.is_some_and(|least| camera.scale() >= SMALLEST_COUNTED.max(least * density));
        if tour.is_none() && !has_scale_bar && !has_generation && !is_counted {
            return Ok(());
        }
        let fates = if is_counted { fates_in_view(universe, &camera).await? } else { Vec::new() };
        let population = if tour.is_some() { universe.summary().await?.population } else { 0 };
        let generation = universe.generation();
        // A small frame keeps a pixel to a point, so that its captions stay large enough to read.
        let placed = PlacedCamera { camera, corner: egui::Pos2::ZERO, density: density.max(1.0) as f32 };
        let canvas = self.canvas.get_or_insert_with(|| EguiOverlay::new(&self.gpu));
        canvas.draw(frame, placed.density, |ui| {
            let painter = ui.painter();
            for &(cell, fate) in &fates {
                draw_fate(painter, placed.middle_of(cell), placed.points_a_cell(), fate, theme);
            }
            if let Some(Tour { script, anchor, .. }) = tour.as_deref() {
                let facts = Facts { notes: universe.notes(), rule: universe.rule().clone(), generation, population };
                let generation = elapsed.unwrap_or(generation.saturating_sub(anchor.first_generation) as f64);
                let overlay = TourPainter { painter, placed, density, script, theme, facts, generation };
                overlay.draw_annotations();
                if let Some(message) = message {
                    overlay.draw_message(message, 0.0);
                }
            }
            if *has_scale_bar {
                draw_scale_bar(painter, placed, scene);
            }
            if *has_generation {
                draw_caption(painter, generation, theme);
            }
        })
    }
}

/// Gives each cell in view with its number of neighbours and its fate, if the rule is one that counts neighbours.
async fn fates_in_view(universe: &Reader, camera: &Camera) -> Result<Vec<(Point, (i32, Fate))>> {
    let (rule, grid) = (universe.rule(), universe.grid());
    let judge = FateFinder::new(rule, grid, universe.generation()).filter(|_| rule.range() <= MOST_COUNTED_RANGE);
    let Some((judge, area)) = judge.zip(camera.visible().intersection(grid.area())) else { return Ok(Vec::new()) };
    let cells = universe.wait_for(&universe.ask_for_cells(&areas_around(area, rule.range(), grid))).await?;
    Ok(area.points().zip(judge.fates(&cells, area)).collect())
}
