//! Rates of the kernels: by rule and edges, by size, by shape, and with tiles asleep.

use super::baseline::Baseline;
use super::{Record, Row, UPDATES, is_hopper, on_software};
use crate::engine::{Board, Compiling, Engine, Kernel, Shape};
use crate::error::{Error, Result};
use crate::files;
use crate::gpu::Class;
use crate::life::{Bitmap, Cells, Edges, Grid, Point, Rect, Rule, Size, Soup, reference};
use crate::simulation::{Backend, Options, Start, Universe};
use crate::words::grouped;
use crate::world::{Paint, Ticket, World};
use std::time::Instant;

/// Rows take turns, and each keeps its best round, so that a busy moment spoils none of them.
const ROUNDS: usize = 5;
/// Stands for the longest leap that a shape has.
const LONGEST: i32 = i32::MAX;

/// A kernel at work on a soup.
struct Case {
    board: Board,
    generations: u64,
    best: f64,
}

impl Case {
    fn new(engine: &Engine, side: i64, rule: &str, edges: Edges, leap: i32) -> Result<Self> {
        let mut engine: Engine = engine.clone();
        let grid: Grid = Grid::bounded(Size::square(side), edges)?;
        let leap: i32 = leap.min(engine.shape_for(grid, true).halo());
        engine.compiling = Compiling::Always(leap);
        let rule: Rule = rule.parse()?;
        // Some tenths of a second, and too few generations for any tile of a soup to settle.
        let updates: u64 = if engine.gpu.class == Class::Software { 6 << 30 } else { 1 << 40 } * leap as u64 / 24;
        let leaps: u64 = (updates / Size::square(side).cells() / leap as u64).clamp(1, 20.min(480 / leap as u64));
        let board: Board = Board::new(&engine, grid, rule, 0)?;
        let mut case: Self = Self { board, generations: leaps * leap as u64, best: 0.0 };
        case.check(rule, edges, leap)?;
        Ok(case)
    }

    fn soup() -> Soup {
        Soup::new(Soup::DEFAULT_DENSITY, 1)
    }

    fn fill(&mut self) -> Result<Rect> {
        let area: Rect = self.board.paging().grid.area();
        self.board.paint(&Paint::Fill(area, Self::soup()))?;
        self.board.finish().map(|()| area)
    }

    /// One leap of the very board that is timed, checked at its corners and across a seam.
    fn check(&mut self, rule: Rule, edges: Edges, leap: i32) -> Result<()> {
        let (grid, area): (Grid, Rect) = (self.board.paging().grid, self.fill()?);
        self.board.run(leap as u64)?;
        let seam: Point = self.board.seams().pop().unwrap_or_default();
        for centre in [area.corner(), seam, Point::ZERO, Point::new(area.right(), area.bottom())] {
            let Some(sample) = Size::square(0).at(centre).grown(150).intersection(area) else { continue };
            let wide: Rect = sample.grown(leap.into());
            let cone: Rect = wide.intersection(area).filter(|_| edges == Edges::Dead).unwrap_or(wide);
            let start: Bitmap = Bitmap::from_fn(cone, |at: Point| Self::soup().is_alive(grid.wrapped(at)));
            let expected: Cells =
                Cells::from(&reference::run(&start, rule, Edges::Dead, 0, leap as u64)).cropped(sample);
            let found: Ticket<Cells> = self.board.read(&[sample]);
            self.board.finish()?;
            if let Some(at) = found.get().unwrap_or_default().first_difference(&expected) {
                return Err(Error::Mismatch(format!(
                    "a leap of {leap} under {rule} differs from the CPU reference at {at}"
                )));
            }
        }
        Ok(())
    }

    fn time(&mut self) -> Result<()> {
        let area: Rect = self.fill()?;
        let started: Instant = Instant::now();
        self.board.run(self.generations)?;
        let updates: f64 = area.size().cells() as f64 * self.generations as f64;
        self.best = self.best.max(updates / started.elapsed().as_secs_f64());
        Ok(())
    }
}

fn life(engine: &Engine, side: i64) -> Result<Case> {
    Case::new(engine, side, "Life", Edges::Dead, LONGEST)
}

pub fn squared(side: i64) -> String {
    format!("{}²", grouped(side))
}

pub fn leap_source(engine: &Engine) -> String {
    let shape: Shape = engine.shape_for(Grid::OPEN, false);
    engine.source(Kernel::evolving(Rule::life(), shape, shape.halo()), shape)
}

pub fn kernels(engine: &Engine, side: i64, record: Record<'_>) -> Result<()> {
    engine.admit(Size::square(side))?;
    Baseline::check(&engine.gpu)?;
    let baseline: Baseline = Baseline::new(&engine.gpu, side)?;
    let mut cases: [Case; 6] = [
        life(engine, side)?,
        Case::new(engine, side, "Life", Edges::Dead, 1)?,
        Case::new(engine, side, "Life", Edges::TORUS, LONGEST)?,
        Case::new(engine, side, "Day & Night", Edges::Dead, LONGEST)?,
        Case::new(engine, side, "B2-a/S12", Edges::Dead, LONGEST)?,
        life(&engine.sleepless(), side)?,
    ];
    let mut plain: f64 = 0.0;
    for _ in 0..ROUNDS {
        plain = plain.max(baseline.run(if engine.gpu.class == Class::Software { 1 } else { 20 })?);
        cases.iter_mut().try_for_each(Case::time)?;
    }

    let [life, single, torus, day_and_night, hensel, sleepless]: [f64; 6] = cases.map(|case: Case| case.best);
    record(Row::new("Plain baseline", plain, UPDATES))?;
    for (name, rate, other, to, target) in [
        (&*format!("Life, dead edges, {}", squared(side)), life, plain, "the baseline", 400.0),
        ("Life, one generation a leap", single, plain, "the baseline", 35.0),
        ("Life, torus", torus, life, "Life", 0.9),
        ("Day & Night", day_and_night, life, "Life", 0.6),
        ("Hensel rule B2-a/S12", hensel, life, "Life", 0.25),
        ("Life, keeping account of sleeping tiles", life, sleepless, "without", 0.95),
    ] {
        record(Row::new(name, rate, UPDATES).compared(rate / other, to, on_software(engine, target)))?;
    }
    Ok(())
}

/// A board eight times as wide, and a lone gun on one twice as wide, where the adapter has room.
pub fn scale(engine: &Engine, side: i64, record: Record<'_>) -> Result<()> {
    let mut usual: Case = life(engine, side)?;
    match life(engine, 8 * side) {
        Ok(mut large) => {
            for _ in 0..2 {
                usual.time().and_then(|()| large.time())?;
            }
            let name: String = format!("Life, dead edges, {}", squared(8 * side));
            record(Row::new(name, large.best, UPDATES).compared(
                large.best / usual.best,
                "the main size",
                on_software(engine, 0.8),
            ))?;
            if is_hopper(engine) && 8 * side == 65_536 {
                hopper_aims(engine, record)?;
            }
        }
        Err(Error::TooLarge(cause)) => log::warn!("left out the largest board: {cause}"),
        Err(error) => return Err(error),
    }

    let size: Size = Size::square(2 * side);
    let mut soup: Case = life(engine, size.width)?;
    (0..2).try_for_each(|_| soup.time())?;
    let options: Options = Options { size: Some(size), ..Options::default() };
    let start: Start = Start::new(Some(files::open("gosper-gun".as_ref())?), &options)?;
    let (gun, _): (Universe, Vec<String>) = start.build(&Backend::Gpu(soup.board.engine().clone()), &mut |_| Ok(()))?;
    gun.gpu_board()?.run(0)?;
    let started: Instant = Instant::now();
    gun.gpu_board()?.run(5000)?;
    let rate: f64 = 5000.0 / started.elapsed().as_secs_f64();
    let row: Row = Row::new(format!("Gosper gun on {}, 5,000 generations", squared(size.width)), rate, "generations/s");
    record(row.compared(rate * size.cells() as f64 / soup.best, "a full soup", on_software(engine, 30.0)))
}

/// The rates that the project aims for on 65,536².
fn hopper_aims(engine: &Engine, record: Record<'_>) -> Result<()> {
    let rate = |rule: &str, edges: Edges, leap: i32| -> Result<f64> {
        let mut case: Case = Case::new(engine, 65_536, rule, edges, leap)?;
        (0..ROUNDS).try_for_each(|_| case.time()).map(|()| case.best)
    };
    let life: f64 = rate("Life", Edges::Dead, LONGEST)?;
    for (name, rate, (other, to), target) in [
        ("Life, dead edges", life, (1e12, "a trillion"), Some(28.0)),
        ("Life, torus", rate("Life", Edges::TORUS, LONGEST)?, (1e12, "a trillion"), Some(28.0)),
        ("Day & Night", rate("Day & Night", Edges::Dead, LONGEST)?, (life, "Life"), Some(0.7)),
        ("Hensel rule B2-a/S12", rate("B2-a/S12", Edges::Dead, LONGEST)?, (life, "Life"), Some(0.55)),
        (
            "One generation a leap",
            rate("Life", Edges::Dead, 1)?,
            (1e12, "a trillion"),
            engine.gpu.name().contains("H200").then_some(3.2),
        ),
    ] {
        record(Row::new(format!("At that size: {name}"), rate, UPDATES).compared(rate / other, to, target))?;
    }
    Ok(())
}

/// Times Life in every shape, and returns the fastest.
pub fn sweep(engine: &Engine, side: i64, record: Record<'_>) -> Result<Shape> {
    let mut best: (f64, Shape) = (0.0, engine.shape);
    // Strips spill hundreds of registers on a GPU, and its compiler can take minutes over them.
    let suits =
        |shape: &Shape| -> bool { engine.gpu.class == Class::Software || !matches!(shape, Shape::Strips { .. }) };
    for engine in Shape::ALL.into_iter().filter(suits).filter_map(|shape: Shape| engine.with_shape(shape).ok()) {
        let shape: Shape = engine.shape;
        let mut case: Case = life(&engine, side)?;
        (0..ROUNDS).try_for_each(|_| case.time())?;
        record(Row::new(shape.to_string(), case.best, UPDATES))?;
        if case.best > best.0 {
            best = (case.best, shape);
        }
    }
    Ok(best.1)
}
