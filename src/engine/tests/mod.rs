//! The GPU against the CPU reference, cell for cell.

mod counting;
mod shaders;
mod sleeping;
mod stepping;

use super::*;
use crate::life::{Bitmap, CellSource, Edges, Point, Rect, Rule, Size, Soup, reference};
use std::sync::LazyLock;

pub(crate) use shaders::{assert_mirrors, validate};

const PLAIN: kernel::Flavour = kernel::Flavour { tiles_sleep: true, three_input_gates: false, busy_workgroups: None };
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
    (engine.shape, engine.compiling) = (shape, Compiling::Always(length));
    engine
}

/// Limits so small that a board of this size has one row of tiles a band, cut into many submissions.
pub fn cramped(mut engine: Engine, size: Size) -> Engine {
    let layout = Layout::plan(size, engine.shape, engine.limits).unwrap();
    engine.limits.binding = layout.row_bytes() * (layout.tile_rows as u64 + 49) + engine.limits.alignment;
    engine.budget = 1 << 24;
    engine
}

fn board_with(engine: &Engine, cells: &Bitmap, edges: Edges, rule: Rule) -> Board {
    let mut board = Board::new(engine, cells.area(), edges, rule, 0).unwrap();
    board.write(cells).unwrap();
    board
}

#[track_caller]
fn assert_holds(board: &mut Board, expected: &Bitmap) {
    let (area, engine) = (board.area, &board.engine);
    let case = format!("{} on {} {:?}, {} {:?}", board.rule, area.size(), board.edges, engine.shape, engine.compiling);
    let difference = board.read(area).unwrap().first_difference(expected);
    assert_eq!(difference.map(|at| at - area.corner()), None, "{case}, generation {}", board.generation);
    assert_eq!(board.census().unwrap(), expected.census(), "{case}");
}

/// Runs both engines on from `cells`, which the board holds.
#[track_caller]
fn assert_agrees(board: &mut Board, cells: &mut Bitmap, generations: u64) {
    *cells = reference::run(cells, board.rule, board.edges, board.generation, generations);
    board.run(generations).unwrap();
    assert_holds(board, cells);
}

#[track_caller]
fn cross_check(engine: &Engine, size: Size, edges: Edges, rule: Rule, generations: u64) {
    let mut cells = Soup::new(0.4, size.cells()).bitmap(size.centred());
    assert_agrees(&mut board_with(engine, &cells, edges, rule), &mut cells, generations);
}

pub fn glider(at: Point) -> Bitmap {
    Bitmap::from_fn(Rect::new(0, 0, 3, 3), |p| [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].contains(&(p.x, p.y))).moved(at)
}
