//! Shows a universe to the painter, whichever engine it is on.

use std::sync::Arc;

use super::counts::{BinGrid, index_of, level_for};
use super::painter::Painter;
use super::scene::Scene;
use super::theme::ColourMode;
use crate::device::Gpu;
use crate::engines::gpu::{Board, GpuContext};
use crate::engines::{Paint, SquareCount, World};
use crate::error::Result;
use crate::life::{Point, Quadtree, Rect, Summary, Survey};
use crate::platform::until;
use crate::simulation::UniverseView;

/// This many cells beyond the view are copied, for the pixels at its edge and for the colours that look ahead.
const MARGIN: i64 = 32;

pub struct WorldRenderer {
    pub painter: Painter,
    context: GpuContext,
    /// The engines on the CPU have no buffer, so the cells in view are copied to this board.
    mirror: Option<Board>,
    /// The survey and the area of the cells in the mirror. A world has one survey for as long as it does not change.
    mirrored: Option<(Arc<Survey>, Rect)>,
}

impl WorldRenderer {
    pub fn new(context: &GpuContext) -> Result<Self> {
        Ok(Self { painter: Painter::new(&context.gpu)?, context: context.clone(), mirror: None, mirrored: None })
    }

    /// Does a short piece of the work that a scene needs, and says whether painting it would now be quick.
    pub fn prepare(&mut self, universe: &UniverseView, scene: &Scene) -> Result<bool> {
        let Some(mut buffer) = universe.cell_buffer() else { return Ok(true) };
        self.painter.prepare(&mut *buffer, scene)
    }

    /// Draws a scene, and waits for whatever has not been prepared.
    pub async fn paint(&mut self, universe: &UniverseView, scene: &Scene) -> Result<()> {
        until(|| self.try_paint(universe, scene)).await
    }

    /// Draws a scene and says so, or else does a short piece of the work that it still needs.
    pub fn try_paint(&mut self, universe: &UniverseView, scene: &Scene) -> Result<bool> {
        self.painter.ages = universe.ages().filter(|_| scene.colours.exposes()).cloned();
        if let Some(mut buffer) = universe.cell_buffer() {
            self.mirror = None;
            return self.painter.try_paint(&mut *buffer, scene);
        }
        let grid = universe.grid();
        let rule = universe.rule();
        let generation = universe.generation();
        let mirror = match self.mirror.take().filter(|mirror| mirror.paging().grid == grid && mirror.rule() == rule) {
            Some(mirror) => mirror,
            None => {
                self.mirrored = None;
                Board::new(&self.context, grid, rule, generation)?
            }
        };
        let mirror = self.mirror.insert(mirror);
        self.painter.resize(scene.camera.size)?;
        let survey = universe.ask_for_survey()?.get().unwrap_or_default();
        if Painter::is_far(&scene.camera) {
            let colours = if scene.colours.look_ahead().is_some() { ColourMode::Plain } else { scene.colours };
            mirror.renumber(generation);
            let bins = bins_of(universe, survey.summary, scene, &self.context.gpu)?;
            self.painter.paint_counted(mirror, &Scene { colours, ..*scene }, bins)?;
            return Ok(true);
        }

        let area = scene.seen(grid).grown(MARGIN);
        let is_current = |(known, held): &(Arc<Survey>, Rect)| Arc::ptr_eq(known, &survey) && held.encloses(area);
        if mirror.generation() != generation || !self.mirrored.as_ref().is_some_and(is_current) {
            self.mirrored = None;
            let mut areas = vec![area];
            if grid.is_joined() && !grid.area().encloses(area) && scene.colours.look_ahead().is_some() {
                areas.extend(grid.area().around(grid.area().grown(-MARGIN)));
            }
            mirror.reset(rule, generation)?;
            mirror.paint(&Paint::Add(universe.ask_for_cells(&areas).get().unwrap_or_default()))?;
            self.mirrored = Some((survey, area));
        }
        self.painter.try_paint(mirror, scene)
    }
}

/// The bins of live cells and, under a rule with more states, the main state of each.
fn bins_of(universe: &UniverseView, summary: Summary, scene: &Scene, gpu: &Gpu) -> Result<[Option<BinGrid>; 2]> {
    // The nodes of a tree are then whole bins.
    const ORIGIN: Point = Quadtree::CENTRE;
    let level = level_for(scene.camera.step()[1]);
    let live =
        summary.bounds.and_then(|live| live.intersection(scene.seen(universe.grid()))).unwrap_or(Rect::new(0, 0, 1, 1));
    let grid = level.bins_over(live, ORIGIN).grown(1);
    let mut populations: Vec<f32> = vec![0.0; grid.size().cells() as usize];
    let has_states = universe.rule().states() > 2;
    let mut fullest = vec![(0, 0); if has_states { populations.len() } else { 0 }];
    universe.count_squares(level.0 as u8, live, &mut |SquareCount { area, population, state }| {
        let bin = level.bins_over(Rect::spanning(area.centre(), area.centre()), ORIGIN).corner();
        if grid.contains(bin) {
            let index = index_of(bin, grid);
            populations[index] += population as f32;
            if has_states {
                fullest[index] = fullest[index].max((population, state));
            }
        }
    })?;
    let bins = BinGrid::of_populations(gpu, &populations, level, grid, ORIGIN)?;
    let states = fullest.into_iter().map(|(_, state)| state.into());
    let states = has_states.then(|| bins.with_states(gpu, &states.collect::<Vec<u32>>())).transpose()?;
    Ok([Some(bins), states])
}
