//! Runs a universe while checking it against the CPU reference.

use super::{Backend, Universe, Watch};
use crate::engine::Layout;
use crate::error::{Error, Result};
use crate::life::{Bitmap, CellSource, Edges, Grid, Point, Rect, Size, Soup, reference};
use crate::words::grouped;
use std::collections::hash_map::{Entry, HashMap};

/// The most cell updates that the reference is asked for: about a minute's worth.
const MOST_UPDATES: u64 = 20_000_000_000;
const MOST_CELLS: u64 = 1 << 28;

/// A sampled run checks this many stretches of generations, the first and last among them.
const STRETCHES: u64 = 4;
const STRETCH_GENERATIONS: u64 = 48;
const SAMPLE_SIDE: i64 = 96;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verified {
    EveryCell,
    Sampled { regions: usize },
}

/// Advances to `target`, failing with the first cell that differs from the reference.
pub fn run_verified(universe: &mut Universe, target: u64, watch: Watch<'_>) -> Result<Verified> {
    let (start, cells): (u64, u64) = (universe.generation(), universe.area().size().cells());
    if cells > MOST_CELLS || cells.saturating_mul(target - start) > MOST_UPDATES {
        return run_sampled(universe, target, watch);
    }
    let mut twin: Universe = universe.duplicate(&Backend::Cpu, u64::MAX)?;
    // Comparing along the way catches a wrong cell that would die out before the end.
    let stride: u64 = (target - start).div_ceil(8).next_multiple_of(STRETCH_GENERATIONS).min(5 * STRETCH_GENERATIONS);
    loop {
        let stop: u64 = target.min(universe.generation() + stride);
        let done: f64 = (universe.generation() - start) as f64;
        let mut report = |share: f64| -> Result<()> { watch((done + share * stride as f64) / (target - start) as f64) };
        twin.run_to(stop, &mut report)?;
        universe.run_to(stop, &mut |_| report(1.0))?;
        let bounds: Option<Rect> =
            [universe.census()?.bounds, twin.census()?.bounds].into_iter().flatten().reduce(Rect::union);
        for chunk in bounds.into_iter().flat_map(Rect::chunks) {
            compare(universe, &twin.read(chunk)?)?;
        }
        if stop == target {
            return Ok(Verified::EveryCell);
        }
        // An open board may have grown past what its start promised.
        if twin.cell_updates() > MOST_UPDATES as f64 {
            let share: f64 = (stop - start) as f64 / (target - start) as f64;
            return run_sampled(universe, target, &mut |rest: f64| watch(share + rest * (1.0 - share)));
        }
    }
}

/// Advances to `target`, checking small regions through their light cones.
pub fn run_sampled(universe: &mut Universe, target: u64, watch: Watch<'_>) -> Result<Verified> {
    let start: u64 = universe.generation();
    let unrolls: bool = universe.grid().edges.unrolls_under(universe.rule());
    let length: u64 = if unrolls { STRETCH_GENERATIONS } else { 1 }.min(target - start);
    let mut run_to = |universe: &mut Universe, stop: u64| -> Result<()> {
        let (from, all): (u64, f64) = (universe.generation(), (target - start) as f64);
        universe.run_to(stop, &mut |share: f64| watch(((from - start) as f64 + share * (stop - from) as f64) / all))
    };
    let mut regions: usize = 0;
    for stretch in 0..STRETCHES {
        let spread: u64 =
            (u128::from(target - start - length) * u128::from(stretch) / u128::from(STRETCHES - 1)) as u64;
        let from: u64 = (start + spread).max(universe.generation());
        if stretch > 0 && from == target {
            break;
        }
        run_to(universe, from)?;
        let generations: u64 = length.min(target - from);
        let samples: Vec<Rect> = choose_samples(universe, stretch)?;
        let expected: Vec<Bitmap> =
            samples.iter().map(|&area: &Rect| predict(universe, area, generations)).collect::<Result<_>>()?;
        run_to(universe, from + generations)?;
        expected.iter().try_for_each(|cells: &Bitmap| compare(universe, cells))?;
        regions += samples.len();
    }
    Ok(Verified::Sampled { regions })
}

/// Regions at the corners and edges of the live cells, across band and tile seams, and at random.
fn choose_samples(universe: &mut Universe, seed: u64) -> Result<Vec<Rect>> {
    let board: Rect = universe.area();
    let live: Rect = universe.census()?.bounds.unwrap_or(board);
    let noise: Bitmap = Soup::new(0.5, seed).bitmap(Rect::new(0, 0, 128, 64));
    let random = |number: usize| -> Point {
        let words: &[u64] = noise.row(number as i64 % 64);
        live.corner() + Point::new((words[0] % live.width as u64) as i64, (words[1] % live.height as u64) as i64)
    };
    let mut centres: Vec<Point> = (0..4).map(random).collect();
    centres.extend(
        Rect::new(0, 0, 3, 3)
            .points()
            .map(|at: Point| live.corner() + Point::new(at.x * live.width / 2, at.y * live.height / 2)),
    );
    if let Ok(gpu_board) = universe.gpu_board() {
        let layout: &Layout = gpu_board.layout();
        let seams = layout.bands.iter().skip(1).step_by(layout.bands.len().div_ceil(16));
        let rows = seams.map(|band| board.y + i64::from(band.rows.start));
        centres.extend((4..).zip(rows).map(|(number, y)| Point::new(random(number).x, y)));
        let tile: Size = Size::new(64 * i64::from(layout.tile_blocks), layout.tile_rows.into());
        centres.extend(
            (32..36)
                .map(random)
                .map(|at: Point| at - Point::new((at.x - board.x) % tile.width, (at.y - board.y) % tile.height)),
        );
    }
    Ok(centres
        .into_iter()
        .filter_map(|at: Point| Size::square(0).at(at).grown(SAMPLE_SIDE / 2).intersection(board))
        .collect())
}

/// What the reference makes of `area`, from every cell that can affect it in that time.
fn predict(universe: &mut Universe, area: Rect, generations: u64) -> Result<Bitmap> {
    let (grid, board): (Grid, Rect) = (universe.grid(), universe.area());
    let wide: Rect = area.grown(generations as i64);
    // The board with its open axes stretched over the cone.
    let world: Rect = grid.area_over(board.union(wide));
    let cone: Rect = if grid.edges == Edges::Dead { wide.intersection(world).unwrap_or(area) } else { wide };

    let mut patches: HashMap<Point, Bitmap> = HashMap::new();
    let mut cells: Bitmap = Bitmap::empty(cone);
    for at in cone.points() {
        let joined =
            || grid.edges.beyond(world.size(), at - world.corner()).map(|source: Point| source + world.corner());
        let Some(source) = Some(at).filter(|&at: &Point| world.contains(at)).or_else(joined) else { continue };
        let corner: Point = Point::new(source.x & !127, source.y & !127);
        let patch: &Bitmap = match patches.entry(corner) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(unknown) => unknown.insert(universe.read(Size::square(128).at(corner))?),
        };
        cells.set(at, patch.get(source));
    }
    Ok(reference::run(&cells, universe.rule(), Edges::Dead, universe.generation(), generations).cropped(area))
}

pub(super) fn compare(universe: &mut Universe, expected: &Bitmap) -> Result<()> {
    let Some(at) = universe.read(expected.area())?.first_difference(expected) else { return Ok(()) };
    let (gpu, cpu): (&str, &str) = if expected.get(at) { ("dead", "alive") } else { ("alive", "dead") };
    Err(Error::Mismatch(format!(
        "at generation {} the cell {at} is {gpu} on the GPU and {cpu} in the CPU reference",
        grouped(universe.generation())
    )))
}
