//! The GPU against the CPU reference, cell for cell.

mod counting;
mod families;
mod paging;
pub mod shaders;
mod sleeping;
mod stepping;
mod subgroups;

use super::*;
use crate::life::{Bitmap, Cells, Edges, Grid, Point, Rect, Rule, Size, Soup, reference};
use crate::world::{Paint, Reference, World};
use std::sync::LazyLock;

pub(crate) use shaders::{assert_mirrors, validate};

const MAIN_SHAPES: [Shape; 3] = [Shape::FOR_SOFTWARE, Shape::FOR_GPUS, Shape::NARROW];
const PLAIN: kernel::Flavour = kernel::Flavour { tiles_sleep: true, three_input_gates: false, busy_workgroups: None };
const SOFTWARE: kernel::Flavour = kernel::Flavour { busy_workgroups: Some(2), ..PLAIN };
const THREE_INPUT: kernel::Flavour = kernel::Flavour { three_input_gates: true, ..PLAIN };

/// One device for all tests, as creating them in parallel crashes some drivers. It has WebGPU's
/// default limits. With no adapter this fails, saying what to install.
pub fn engine() -> Engine {
    static ENGINE: LazyLock<Result<Engine, String>> = LazyLock::new(|| {
        crate::gpu::pick_adapter(&crate::gpu::instance(None), None, None)
            .and_then(|adapter| crate::gpu::Gpu::open_with_limits(&adapter, wgpu::Limits::default()))
            .map(Engine::new)
            .map_err(|error| error.to_string())
    });
    ENGINE.clone().unwrap_or_else(|advice| panic!("{advice}"))
}

fn leaping(shape: Shape, length: i32) -> Engine {
    let mut engine = engine();
    probe::check(&engine.gpu, shape).unwrap();
    (engine.shape, engine.compiling) = (shape, Compiling::Always(length));
    engine
}

/// Limits so small that a shelf holds a page or two besides its ghosts, and work is cut into many submissions.
pub fn cramped(mut engine: Engine, grid: Grid) -> Engine {
    engine.limits.binding = 14 * Paging::new(grid, engine.shape.into()).page_bytes();
    engine.least_budget = 1 << 28;
    engine
}

pub fn grid(size: Size, edges: Edges) -> Grid {
    Grid::bounded(size, edges).unwrap()
}

/// A board of the bitmap's size, which must lie around the origin.
fn board_with(engine: &Engine, cells: &Bitmap, edges: Edges, rule: Rule) -> Board {
    let mut board = Board::new(engine, grid(cells.area().size(), edges), rule, 0).unwrap();
    write(&mut board, cells);
    board
}

/// Replaces the cells that the bitmap covers.
fn write(world: &mut dyn World, cells: &Bitmap) {
    world.paint(&Paint::clear(cells.area())).unwrap();
    world.paint(&Paint::Add(Cells::from(cells).into())).unwrap();
}

fn read_bit(board: &mut Board, area: Rect, bit: u32) -> Cells {
    let ticket = board.read_bit(&[area], bit);
    board.finish().unwrap();
    (*ticket.get().unwrap()).clone()
}

#[track_caller]
fn assert_has(board: &mut Board, expected: &Cells) {
    let (engine, rule) = (board.engine(), board.stepper.rule());
    let case = format!("{rule}{}, {} {:?}", board.paging().grid, engine.shape, engine.compiling);
    assert_eq!(
        read_bit(board, Rect::PLANE, 0).first_difference(expected),
        None,
        "{case}, generation {}",
        board.generation()
    );
    let survey = board.survey().unwrap();
    board.finish().unwrap();
    assert_eq!(survey.get().unwrap().summary, expected.summary(), "{case}");
}

#[track_caller]
fn assert_holds(board: &mut Board, expected: &Bitmap) {
    assert_has(board, &expected.into());
}

/// Runs both engines on from `cells`, which the board holds.
#[track_caller]
fn assert_agrees(board: &mut Board, cells: &mut Bitmap, generations: u64) {
    *cells = reference::run(cells, board.stepper.rule(), board.paging().grid.edges, board.generation(), generations);
    board.run(generations).unwrap();
    assert_holds(board, cells);
}

#[track_caller]
fn cross_check(engine: &Engine, size: Size, edges: Edges, rule: Rule, generations: u64) {
    let mut cells = Soup::new(0.4, size.cells()).bitmap(size.centred());
    assert_agrees(&mut board_with(engine, &cells, edges, rule), &mut cells, generations);
}

/// It flies right and down.
pub fn glider(at: Point) -> Bitmap {
    Bitmap::from_fn(Rect::new(0, 0, 3, 3), |p| [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].contains(&(p.x, p.y))).moved(at)
}
