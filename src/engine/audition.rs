//! Finds the fastest shapes on a real GPU by timing them against slabs, and remembers them. A shape
//! must also give the same cells as slabs to win.

use super::board::Board;
use super::context::{Compiling, Engine, LARGE_BOARD, Winners};
use super::probe;
use super::shape::Shape;
use crate::error::Result;
use crate::files::AtomicFile;
use crate::gpu::{Class, Gpu};
use crate::life::{Cells, Edges, Grid, Rect, Rule, Size, Soup, Survey};
use crate::world::{Paint, Ticket, World};
use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Instant;

/// The first also compiles the kernels, and is never the best.
const ROUNDS: usize = 4;
/// A challenger must take no more than this share of the time.
const TO_WIN: f64 = 0.97;
/// Gate operations in a cell update, times the seconds that a submission should take.
const BUDGET_A_RATE: f64 = 27.0 * 0.005;

/// The usual shape, the one for full boards and the budget, by adapter and driver.
type Records = BTreeMap<String, (String, String, u64)>;

/// Gives an engine the winners that were found before, if any were.
pub fn recall(engine: &Engine) {
    if let Some(winners) = usual_file().and_then(|path: PathBuf| read(&path, &engine.gpu)) {
        engine.winners.get_or_init(|| winners);
    }
}

/// Unless the engine has its winners, finds them, which takes a few seconds the first time.
pub fn hold(engine: &Engine) {
    if engine.gpu.class == Class::Software || engine.winners.get().is_some() {
        return;
    }
    let keep = |winners: Winners| {
        if let Some(Err(error)) = usual_file().map(|path: PathBuf| write(&path, &engine.gpu, winners)) {
            log::warn!("could not remember the fastest shape: {error}");
        }
    };
    // A driver that crashes on a challenger must not do so at every start.
    keep(Winners { usual: engine.shape, when_full: engine.shape, budget: 0 });
    // On a device of their own, nothing that the challengers do can harm a board.
    match Gpu::open(&engine.gpu.adapter).and_then(|gpu: Gpu| find(&Engine::new(gpu), LARGE_BOARD)) {
        Ok(winners) => keep(*engine.winners.get_or_init(|| winners)),
        Err(error) => log::warn!("could not find the fastest shape: {error}"),
    }
}

pub fn hold_in_background(engine: &Engine) {
    engine.in_background(|engine: Engine| hold(&engine));
}

pub(super) fn find(engine: &Engine, full: Size) -> Result<Winners> {
    let [slabs, narrow, wide]: [f64; 3] = race(
        engine,
        [Shape::FOR_GPUS, Shape::NARROW, Shape::WIDE],
        Grid::bounded(full, Edges::TORUS)?,
        Rect::PLANE,
        120,
    )?;
    let sparse: [f64; 2] =
        race(engine, [Shape::FOR_GPUS, Shape::NARROW], Grid::OPEN, Size::square(48).centred(), 1200)?;
    log::info!(
        "seconds for slabs, narrow and wide: {slabs}, {narrow} and {wide} when full, and {sparse:?} when sparse"
    );
    Ok(judge([slabs, narrow, wide], sparse, 120.0 * full.cells() as f64))
}

/// From the seconds that the shapes took, and the cell updates that they did on the full board.
pub(super) fn judge([slabs, narrow, wide]: [f64; 3], sparse: [f64; 2], updates: f64) -> Winners {
    let (best, when_full): (f64, Shape) = match narrow.min(wide) {
        best if best > TO_WIN * slabs => (slabs, Shape::FOR_GPUS),
        best => (best, if wide < narrow { Shape::WIDE } else { Shape::NARROW }),
    };
    let usual: Shape = if narrow <= TO_WIN * slabs && sparse[1] <= sparse[0] { Shape::NARROW } else { Shape::FOR_GPUS };
    Winners { usual, when_full, budget: (updates / best * BUDGET_A_RATE) as u64 }
}

/// Each shape's best time for some generations of a soup. One that cannot run, or that disagrees
/// with the first, takes for ever.
pub(super) fn race<const N: usize>(
    engine: &Engine,
    shapes: [Shape; N],
    grid: Grid,
    soup: Rect,
    generations: u64,
) -> Result<[f64; N]> {
    let mut boards: Vec<(usize, Board)> = Vec::new();
    for (place, shape) in shapes.into_iter().enumerate() {
        let Ok(mut engine) = engine.with_shape(shape) else { continue };
        engine.compiling = Compiling::LONGEST;
        let mut board: Board = Board::new(&engine, grid, Rule::life(), 0)?;
        board.paint(&Paint::Fill(soup, Soup::new(Soup::DEFAULT_DENSITY, 1)))?;
        boards.push((place, board));
    }
    let mut seconds: [f64; N] = [f64::INFINITY; N];
    for _ in 0..ROUNDS {
        for (place, board) in &mut boards {
            let started: Instant = Instant::now();
            board.run(generations)?;
            seconds[*place] = seconds[*place].min(started.elapsed().as_secs_f64());
        }
    }
    let mut first = None;
    for (place, board) in &mut boards {
        let (survey, cells): (Ticket<Survey>, Ticket<Cells>) =
            (board.survey()?, board.read(&[Size::square(2048).centred()]));
        board.finish()?;
        let outcome = (survey.get().map(|survey| survey.summary), cells.get());
        if *first.get_or_insert_with(|| outcome.clone()) != outcome {
            log::warn!("the shape {} gives wrong cells on this adapter", shapes[*place]);
            seconds[*place] = f64::INFINITY;
        }
    }
    Ok(seconds)
}

fn usual_file() -> Option<PathBuf> {
    Some(directories::ProjectDirs::from("", "", "lifeshift")?.cache_dir().join("shapes.json"))
}

fn key(gpu: &Gpu) -> String {
    let wgpu::AdapterInfo { name, backend, driver_info, .. } = gpu.adapter.get_info();
    format!("{name}, {backend}, {driver_info}, lifeshift {}", env!("CARGO_PKG_VERSION"))
}

/// The file can be made again, so one that is missing or damaged is as good as empty.
fn records(path: &Path) -> Records {
    std::fs::read(path).ok().and_then(|bytes: Vec<u8>| serde_json::from_slice(&bytes).ok()).unwrap_or_default()
}

pub(super) fn read(path: &Path, gpu: &Gpu) -> Option<Winners> {
    let (usual, when_full, budget): (String, String, u64) = records(path).remove(&key(gpu))?;
    let shape = |name: String| name.parse().ok().filter(|&shape: &Shape| probe::check(gpu, shape).is_ok());
    Some(Winners { usual: shape(usual)?, when_full: shape(when_full)?, budget })
}

pub(super) fn write(path: &Path, gpu: &Gpu, Winners { usual, when_full, budget }: Winners) -> Result<()> {
    let mut records: Records = records(path);
    records.insert(key(gpu), (usual.to_string(), when_full.to_string(), budget));
    path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    let mut file: AtomicFile = AtomicFile::create(path)?;
    writeln!(file, "{:#}", serde_json::json!(records))?;
    file.commit()
}
