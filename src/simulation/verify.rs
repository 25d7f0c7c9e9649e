//! Runs a universe while checking it against the CPU reference.

use std::collections::hash_map::{Entry, HashMap};

use super::universe::Universe;
use crate::engines::Engine;
use crate::error::{Error, Result};
use crate::life::{Cells, Edges, PATCH_SIDE, Point, Rect, Rule, Size, Soup, reference};
use crate::platform::Watch;
use crate::words::grouped;

/// The most cell updates that the reference is asked for, which take it about a minute.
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
pub async fn run_verified(universe: &mut Universe, target: u64, watch: Watch<'_>) -> Result<Verified> {
    let in_patches = universe.survey().await?.patches_in(Rect::PLANE) * Size::square(PATCH_SIDE).cells();
    let start = universe.generation();
    let cells = in_patches.min(universe.cells_held());
    let most_updates =
        MOST_UPDATES / if let Rule::Binary(_) = universe.rule() { 1 } else { 4 + universe.rule().range() as u64 / 2 };
    if cells > MOST_CELLS || cells.saturating_mul(target - start) > most_updates {
        return run_sampled(universe, target, watch).await;
    }
    let first_cells = universe.read(Rect::PLANE).await?;
    let mut twin = Universe::holding(first_cells.into(), &Engine::Reference, universe.header(), u64::MAX).await?;
    // Comparing along the way catches a wrong cell that would die out before the end.
    let stride = (target - start).div_ceil(8).next_multiple_of(STRETCH_GENERATIONS).min(5 * STRETCH_GENERATIONS);
    loop {
        let stop = target.min(universe.generation() + stride);
        let share = |generation: u64| (generation - start) as f64 / (target - start).max(1) as f64;
        let done = share(universe.generation());
        universe.run_to(stop, watch.at(done)).await?;
        twin.run_to(stop, watch.part(done, share(stop))).await?;
        compare(universe, Rect::PLANE, &twin.read(Rect::PLANE).await?).await?;
        if stop == target {
            return Ok(Verified::EveryCell);
        }
        // The pattern may have grown past what its start promised.
        if twin.cell_updates() > most_updates as f64 {
            return run_sampled(universe, target, watch.part(share(stop), 1.0)).await;
        }
    }
}

/// Advances to `target`, checking small regions through their light cones.
pub async fn run_sampled(universe: &mut Universe, target: u64, watch: Watch<'_>) -> Result<Verified> {
    let start = universe.generation();
    let unrolls = universe.grid().edges.unrolls_under(universe.rule());
    let length =
        if unrolls { STRETCH_GENERATIONS.div_ceil(universe.rule().range() as u64) } else { 1 }.min(target - start);
    let run_to = async |universe: &mut Universe, stop: u64| -> Result<()> {
        let share = |generation: u64| (generation - start) as f64 / (target - start).max(1) as f64;
        universe.run_to(stop, watch.part(share(universe.generation()), share(stop))).await
    };
    let mut regions: usize = 0;
    for stretch in 0..STRETCHES {
        let spread = (u128::from(target - start - length) * u128::from(stretch) / u128::from(STRETCHES - 1)) as u64;
        let from = (start + spread).max(universe.generation());
        if stretch > 0 && from == target {
            break;
        }
        run_to(universe, from).await?;
        let generations = length.min(target - from);
        let samples: Vec<Rect> = choose_samples(universe, stretch).await?;
        let mut expected: Vec<Cells> = Vec::new();
        for &area in &samples {
            expected.push(predict(universe, area, generations).await?);
        }
        run_to(universe, from + generations).await?;
        for (&area, cells) in samples.iter().zip(&expected) {
            compare(universe, area, cells).await?;
        }
        regions += samples.len();
    }
    Ok(Verified::Sampled { regions })
}

/// Chooses squares to check: at the corners and edges of the live cells, across the seams of segments and pages, and at
/// random among the cells.
async fn choose_samples(universe: &Universe, seed: u64) -> Result<Vec<Rect>> {
    let survey = universe.survey().await?;
    let live = survey.summary.bounds.unwrap_or(Size::square(1).centred());
    let noise = Soup::new(0.5, seed).bitmap(Rect::new(0, 0, 192, 16));
    let random = |row: i64| -> Point {
        let words = noise.row(row);
        let area =
            survey.regions.get(words[2] as usize % survey.regions.len().max(1)).map_or(live, |region| region.area);
        area.corner() + Point::new((words[0] % area.width as u64) as i64, (words[1] % area.height as u64) as i64)
    };
    // On a sparse plane the corners of the box are empty, so each is moved to the nearest cells.
    let nearest = |to: Point| -> Point {
        let within = |area: Rect| Point::new(to.x.clamp(area.x, area.right()), to.y.clamp(area.y, area.bottom()));
        let places = survey.regions.iter().map(|region| within(region.area));
        places.min_by_key(|at| (at.x - to.x).abs().max((at.y - to.y).abs())).unwrap_or(to)
    };
    let outposts = Rect::new(0, 0, 3, 3).points().map(|at| Point::new(at.x * live.width / 2, at.y * live.height / 2));
    let mut centres: Vec<Point> = (0..4).map(random).chain(outposts.map(|at| nearest(live.corner() + at))).collect();
    if let Some(buffer) = universe.cell_buffer() {
        let layout = buffer.layout();
        centres.extend(buffer.seams());
        centres.extend((4..8).map(|row| layout.area_of(layout.page_at(random(row))).corner()));
    }
    let squares = centres.into_iter().map(|at| Size::square(0).at(at).grown(SAMPLE_SIDE / 2));
    Ok(squares.filter_map(|square| square.intersection(universe.grid().area())).collect())
}

/// Runs the reference on every cell that can affect `area` within `generations`, and returns the area's cells.
async fn predict(universe: &Universe, area: Rect, generations: u64) -> Result<Cells> {
    let grid = universe.grid();
    let wide = area.grown(generations as i64 * universe.rule().range());
    let cone = if grid.is_joined() { wide } else { wide.intersection(grid.area()).unwrap_or(area) };
    let mut squares: HashMap<Point, Cells> = HashMap::new();
    let mut cells = Cells::default().matrix(cone);
    for (at, source) in cone.points().filter_map(|at| Some((at, grid.source_of(at)?))) {
        let corner = Point::new(source.x & !127, source.y & !127);
        let square = match squares.entry(corner) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(unknown) => unknown.insert(universe.read(Size::square(128).at(corner)).await?),
        };
        cells[(at.y - cone.y) as usize][(at.x - cone.x) as usize] = square.state_at(source);
    }
    for generation in (universe.generation()..).take(generations as usize) {
        reference::advance(&mut cells, universe.rule(), Edges::Dead, generation);
    }
    Ok(Cells::from_matrix(cone.corner(), &cells).cropped(area))
}

pub async fn compare(universe: &Universe, area: Rect, expected: &Cells) -> Result<()> {
    let found = universe.read(area).await?;
    let Some(at) = found.first_difference(expected) else { return Ok(()) };
    let [gpu, cpu] = [&found, expected].map(|cells| match cells.state_at(at) {
        0 => "dead".to_owned(),
        1 => "alive".to_owned(),
        state => format!("in state {state}"),
    });
    Err(Error::Mismatch(format!(
        "at generation {} the cell {at} is {gpu} on the GPU and {cpu} in the CPU reference",
        grouped(universe.generation())
    )))
}
