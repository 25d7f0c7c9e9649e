//! The GPU against the CPU reference, cell for cell.

mod checking;
mod counting;
mod exhaustion;
mod families;
mod paging;
mod shaders;
mod sleeping;
mod stepping;
mod subgroups;
mod varied_soups;
pub(crate) use shaders::assert_mirrors;

use std::sync::LazyLock;

use super::board::Board;
use super::context::{Compiling, GpuContext};
use super::kernels::{KernelOptions, Shape};
use crate::device::{self, Gpu, Readback};
use crate::engines::CellBuffer;
use crate::engines::reference::Reference;
use crate::engines::world::{Paint, World};
use crate::life::{Bitmap, Cells, Edges, Grid, Point, Rect, Rule, Size, Soup, reference};
use crate::platform::Block;

pub use shaders::validate;

const PLAIN: KernelOptions = KernelOptions { tiles_sleep: true, three_input_gates: false, busy_workgroups: None };
const SOFTWARE: KernelOptions = KernelOptions { busy_workgroups: Some(2), ..PLAIN };
const THREE_INPUT: KernelOptions = KernelOptions { three_input_gates: true, ..PLAIN };

/// Returns the device that all tests share, as creating devices in parallel crashes some drivers. It has WebGPU's
/// default limits. With no adapter this fails, saying what to install.
pub fn context() -> GpuContext {
    static ENGINE: LazyLock<Result<GpuContext, String>> = LazyLock::new(|| {
        device::pick_adapter(&device::instance(None), None, None)
            .block()
            .and_then(|adapter| Gpu::open_with_limits(&adapter, wgpu::Limits::default()).block())
            .map(GpuContext::new)
            .map_err(|error| error.to_string())
    });
    limit_this_test();
    let mut context = ENGINE.clone().unwrap_or_else(|advice| panic!("{advice}"));
    // Falling back on a plainer kernel would hide a wrong one from the tests.
    context.checks_kernels = false;
    context
}

/// Ends the run if this thread is still at its test in ten minutes, as many wait for the GPU in a loop.
fn limit_this_test() {
    use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
    thread_local!(static AT_WORK: std::cell::Cell<Option<Sender<()>>> = const { std::cell::Cell::new(None) });
    let (sender, receiver) = channel();
    AT_WORK.set(Some(sender));
    let name = std::thread::current().name().unwrap_or_default().to_owned();
    std::thread::spawn(move || {
        if receiver.recv_timeout(std::time::Duration::from_secs(600)) == Err(RecvTimeoutError::Timeout) {
            let _ = std::io::Write::write_all(&mut std::io::stderr(), format!("{name} does not end\n").as_bytes());
            std::process::abort();
        }
    });
}

/// Returns a shape of each kernel. An adapter whose subgroups are too narrow gets a second shape of slabs instead.
fn main_shapes() -> [Shape; 3] {
    let has_subgroups = Shape::NARROW.admit(&context().gpu).is_ok();
    let third = if has_subgroups { Shape::NARROW } else { Shape::Slabs { blocks: 8, rows: 3, lanes: 64 } };
    [Shape::FOR_SOFTWARE, Shape::FOR_GPUS, third]
}

fn leaping(shape: Shape, length: i32) -> GpuContext {
    let mut context = context();
    shape.admit(&context.gpu).unwrap();
    (context.shape, context.compiling) = (shape, Compiling::Always(length));
    context
}

/// Limits so small that a segment holds a page or two besides its ghosts, and work is cut into many submissions.
pub fn cramped(context: GpuContext, grid: Grid) -> GpuContext {
    let mut context = context.with_small_bindings(grid);
    context.least_budget = 1 << 28;
    context
}

pub fn grid(size: Size, edges: Edges) -> Grid {
    Grid::bounded(size, edges).unwrap()
}

/// A board of the bitmap's size, which must lie around the origin.
fn board_with(context: &GpuContext, cells: &Bitmap, edges: Edges, rule: &Rule) -> Board {
    let mut board = Board::new(context, grid(cells.area().size(), edges), rule, 0).unwrap();
    write(&mut board, cells);
    board
}

/// Makes a board of Life that is full of a soup, and returns it with its cells.
fn soup_board(context: &GpuContext, size: Size, edges: Edges) -> (Board, Bitmap) {
    let cells = Soup::new(0.4, 1).bitmap(size.centred());
    (board_with(context, &cells, edges, &Rule::life()), cells)
}

/// Replaces the cells that the bitmap covers.
fn write(world: &mut dyn World, cells: &Bitmap) {
    world.paint(&Paint::clear(cells.area())).unwrap();
    world.paint(&Paint::Add(Cells::from(cells).into())).unwrap();
}

fn read_bit(board: &mut Board, area: Rect, bit: u32) -> Cells {
    let ticket = board.read_bit(&[area], bit);
    board.finish().block().unwrap();
    (*ticket.get().unwrap()).clone()
}

#[track_caller]
fn assert_has(board: &mut Board, expected: &Cells) {
    let (context, rule) = (board.context(), board.state.rule());
    let case = format!("{rule}{}, {} {:?}", board.paging().grid, context.shape, context.compiling);
    let difference = read_bit(board, Rect::PLANE, 0).first_difference(expected);
    assert_eq!(difference, None, "{case}, generation {}", board.generation());
    let survey = board.survey().unwrap();
    board.finish().block().unwrap();
    assert_eq!(survey.get().unwrap().summary, expected.summary(), "{case}");
}

#[track_caller]
fn assert_holds(board: &mut Board, expected: &Bitmap) {
    assert_has(board, &expected.into());
}

/// Runs both engines on from `cells`, which the board holds.
#[track_caller]
fn assert_agrees(board: &mut Board, cells: &mut Bitmap, generations: u64) {
    *cells = reference::run(cells, board.state.rule(), board.paging().grid.edges, board.generation(), generations);
    board.run(generations).block().unwrap();
    assert_holds(board, cells);
}

#[track_caller]
fn cross_check(context: &GpuContext, size: Size, edges: Edges, rule: &Rule, generations: u64) {
    let mut cells = Soup::new(0.4, size.cells()).bitmap(size.centred());
    assert_agrees(&mut board_with(context, &cells, edges, rule), &mut cells, generations);
}

/// Makes a glider that flies right and down.
pub fn glider(at: Point) -> Bitmap {
    Bitmap::from_fn(Rect::new(0, 0, 3, 3), |p| [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].contains(&(p.x, p.y))).moved(at)
}
