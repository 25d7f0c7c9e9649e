//! Shows a universe to the painter, whichever engine it is on.

use std::sync::Arc;

use super::Scene;
use super::counts::{BinGrid, index_of};
use super::painter::Painter;
use super::theme::ColourMode;
use crate::engines::gpu::{Board, GpuContext, Level};
use crate::engines::{Paint, World};
use crate::error::Result;
use crate::life::{Grid, Point, Quadtree, Rect, Survey};
use crate::simulation::Universe;

/// Beyond the view, for the pixels at its edge and for the colours that look ahead.
const MARGIN: i64 = 32;

pub struct WorldRenderer {
    pub painter: Painter,
    context: GpuContext,
    /// HashLife has no buffer, so the cells in view are copied to this one.
    mirror: Option<Board>,
    /// Which they are: a tree has one survey for as long as it does not change.
    mirrored: Option<(Arc<Survey>, Rect)>,
}

impl WorldRenderer {
    pub fn new(context: &GpuContext) -> Result<Self> {
        Ok(Self { painter: Painter::new(&context.gpu)?, context: context.clone(), mirror: None, mirrored: None })
    }

    /// As [`Painter::prepare`].
    pub fn prepare(&mut self, universe: &Universe, scene: &Scene) -> Result<bool> {
        if universe.engine().is_hashlife() {
            Ok(true)
        } else {
            self.painter.prepare(&mut *universe.gpu_board()?, scene)
        }
    }

    pub fn paint(&mut self, universe: &Universe, scene: &Scene) -> Result<()> {
        if !universe.engine().is_hashlife() {
            (self.mirror, self.mirrored) = (None, None);
            return self.painter.paint(&mut *universe.gpu_board()?, scene);
        }
        let (rule, generation): (_, u64) = (universe.rule(), universe.generation());
        let mirror: Board =
            self.mirror.take().map_or_else(|| Board::new(&self.context, Grid::OPEN, rule, generation), Ok)?;
        let mirror: &mut Board = self.mirror.insert(mirror);
        self.painter.resize(scene.camera.size)?;
        if Painter::is_far(&scene.camera) {
            let colours: ColourMode =
                if scene.colours.look_ahead().is_some() { ColourMode::Plain } else { scene.colours };
            mirror.renumber(generation);
            let bins: BinGrid = bins_of(universe, scene, &self.context)?;
            return self.painter.paint_counted(mirror, &Scene { colours, ..*scene }, [Some(bins), None]);
        }
        let (survey, area): (Arc<Survey>, Rect) = (universe.survey()?, scene.camera.visible().grown(MARGIN));
        let is_current = |(known, held): &(Arc<Survey>, Rect)| Arc::ptr_eq(known, &survey) && held.encloses(area);
        if mirror.rule() != rule || mirror.generation() != generation || !self.mirrored.as_ref().is_some_and(is_current)
        {
            self.mirrored = None;
            mirror.reset(rule, generation)?;
            mirror.paint(&Paint::Add(universe.wait_for(&universe.ask_for_cells(&[area]))?))?;
            self.mirrored = Some((survey, area));
        }
        self.painter.paint(mirror, scene)
    }
}

/// The bins are nodes of the tree.
fn bins_of(universe: &Universe, scene: &Scene, context: &GpuContext) -> Result<BinGrid> {
    let level: Level = Level::spanning(scene.camera.step()[1]);
    let live: Rect = universe
        .summary()?
        .bounds
        .and_then(|live| live.intersection(scene.camera.visible()))
        .unwrap_or(Rect::new(0, 0, 1, 1));
    let grid: Rect = level.bins_over(live, Quadtree::CENTRE).grown(1);
    let mut shares: Vec<f32> = vec![0.0; grid.size().cells() as usize];
    let note = |corner: Point, population: u64| {
        let bin: Point = level.bins_over(Rect::spanning(corner, corner), Quadtree::CENTRE).corner();
        if grid.contains(bin) {
            shares[index_of(bin, grid)] = population as f32 / (level.side() as f32).powi(2);
        }
    };
    if let Some(mut tree) = universe.hashlife() {
        tree.count_squares(level.0 as u8, live, note);
    }
    BinGrid::of_shares(&context.gpu, shares, level, grid, Quadtree::CENTRE, level > Level::COARSEST_COUNTED)
}
