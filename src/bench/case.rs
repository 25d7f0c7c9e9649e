//! A kernel at work on a soup: checked, and then timed.

use std::time::Instant;

use crate::device::Class;
use crate::engines::gpu::{Board, Compiling, GpuContext, PageKind};
use crate::engines::{CellBuffer, Engine, Paint, World};
use crate::error::{Error, Result};
use crate::files;
use crate::formats::Rulebook;
use crate::life::{Cells, Edges, Grid, Point, Rect, Rule, Size, Soup, reference};
use crate::platform::{Block, Watch};
use crate::simulation::{Setup, Start, Universe};

/// The cases are timed in turn this many times, and each keeps its best, so that a busy moment spoils none.
pub const ROUNDS: usize = 5;
/// Stands for the longest leap that a shape has.
pub const LONGEST: i32 = i32::MAX;

pub struct Case {
    pub board: Board,
    generations: u64,
    pub best: f64,
}

impl Case {
    pub fn new(context: &GpuContext, side: i64, rule: &str, edges: Edges, leap: i32) -> Result<Self> {
        let mut context = context.clone();
        let grid = Grid::bounded(Size::square(side), edges)?;
        let rule = Rulebook::default().find_or_read(rule)?;
        let leap = leap.min(PageKind::new(context.shape_for(grid, true), &rule).shape.longest_leap());
        context.compiling = Compiling::Always(leap);
        // A round takes some tenths of a second, and too few generations for any tile of a soup to settle.
        let updates = if context.gpu.class == Class::Software { 6 << 30 } else { 1 << 40 } * leap as u64 / 24;
        let leaps = (updates / Size::square(side).cells() / leap as u64).clamp(1, 20.min(480 / leap as u64));
        let board = Board::new(&context, grid, &rule, 0)?;
        let mut case = Self { board, generations: leaps * leap as u64, best: 0.0 };
        case.check(&rule, edges, leap)?;
        Ok(case)
    }

    fn soup(&self) -> Soup {
        Soup::new(Soup::lively_density(self.board.rule()), 1)
    }

    fn fill(&mut self) -> Result<Rect> {
        let area = self.board.paging().grid.area();
        self.board.paint(&Paint::Fill(area, self.soup()))?;
        self.board.finish().block()?;
        Ok(area)
    }

    /// Checks one leap of the very board that is timed, at its corners and across a seam.
    fn check(&mut self, rule: &Rule, edges: Edges, leap: i32) -> Result<()> {
        let grid = self.board.paging().grid;
        let area = self.fill()?;
        self.board.run(leap as u64).block()?;
        let seam: Point = self.board.seams().pop().unwrap_or_default();
        for centre in [area.corner(), seam, Point::ZERO, Point::new(area.right(), area.bottom())] {
            let Some(sample) = Size::square(0).at(centre).grown(150).intersection(area) else { continue };
            let wide = sample.grown(i64::from(leap) * rule.range());
            let cone = wide.intersection(area).filter(|_| edges == Edges::Dead).unwrap_or(wide);
            let start: Cells =
                Cells::from_fn(cone, |at| self.soup().state_at(grid.wrapped(at), rule.highest_in_soup()));
            let expected = reference::run_cells(&start, cone, rule, Edges::Dead, 0, leap as u64).cropped(sample);
            let found = self.board.read(&[sample]);
            self.board.finish().block()?;
            if let Some(at) = found.get().unwrap_or_default().first_difference(&expected) {
                return Err(Error::Mismatch(format!(
                    "a leap of {leap} under {rule} differs from the CPU reference at {at}"
                )));
            }
        }
        Ok(())
    }

    /// Times some rounds, and returns the best rate so far.
    pub fn best_of(&mut self, rounds: usize) -> Result<f64> {
        for _ in 0..rounds {
            self.time()?;
        }
        Ok(self.best)
    }

    pub fn time(&mut self) -> Result<()> {
        let area = self.fill()?;
        let started = Instant::now();
        self.board.run(self.generations).block()?;
        let updates = area.size().cells() as f64 * self.generations as f64;
        self.best = self.best.max(updates / started.elapsed().as_secs_f64());
        Ok(())
    }
}

pub fn life(context: &GpuContext, side: i64) -> Result<Case> {
    Case::new(context, side, "Life", Edges::Dead, LONGEST)
}

/// Builds a built-in pattern, or else a soup, on the GPU.
pub fn universe_on(context: &GpuContext, pattern: Option<&str>, setup: &Setup) -> Result<Universe> {
    let pattern = pattern.map(|name| files::open(name.as_ref(), &Default::default())).transpose()?;
    Ok(Start::new(pattern, setup)?.build(&Engine::Gpu(context.clone()), Watch::NONE).block()?.0)
}
