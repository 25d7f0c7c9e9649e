//! Where ghost cells come from. [`crate::life::Grid::source_of`] is the engine's only account of how edges join; this
//! module turns it into ghost copies, which are all that `shaders/leap/ghosts.wgsl` knows.

use super::layout::Paging;
use super::table::{PageTable, Place, around};
use crate::engines::gpu::kernels::{BLOCK_CELLS, GhostCopy};
use crate::life::{Edges, Point, Rect, Size};

/// Ghost cells within one column of blocks of one page, which copy another such area, perhaps mirrored.
struct Stretch {
    area: Rect,
    /// The cell that the area's top-left cell copies, and which way the source runs across and down.
    source: Point,
    direction: Point,
}

/// Cuts an area of ghosts into stretches, wherever it or its source leaves a block, a page or a lap of the board.
fn stretches(paging: &Paging, area: Rect) -> impl Iterator<Item = Stretch> {
    let board = paging.grid.area();
    let block = Size::new(BLOCK_CELLS, paging.size.height);
    let mut waiting: Vec<Rect> = vec![area];
    // `room` counts the cells from `at`, going in `direction`, to the first such boundary on each axis.
    let room = move |at: Point, direction: Point| -> Size {
        let along = |from: i64, period: i64, way: i64| {
            if way > 0 { period - from.rem_euclid(period) } else { from.rem_euclid(period) + 1 }
        };
        let in_page = at - paging.origin;
        let on_board = at - board.corner();
        Size::new(
            along(in_page.x, block.width, direction.x).min(along(on_board.x, board.width, direction.x)),
            along(in_page.y, block.height, direction.y).min(along(on_board.y, board.height, direction.y)),
        )
    };
    std::iter::from_fn(move || {
        let rest = waiting.pop()?;
        let source_of = |x: i64, y: i64| -> Point { paging.grid.wrapped(rest.corner() + Point::new(x, y)) };
        let source = source_of(0, 0);
        // Where neighbouring ghosts do not copy neighbouring cells, the stretch is one cell long.
        let across = source_of(1, 0) - source;
        let down = source_of(0, 1) - source;
        let is_in_line = [across.x.abs() == 1 && across.y == 0, down.y.abs() == 1 && down.x == 0];
        let direction = Point::new(if is_in_line[0] { across.x } else { 1 }, if is_in_line[1] { down.y } else { 1 });
        let here = room(rest.corner(), Point::new(1, 1));
        let there = room(source, direction);
        let width = if is_in_line[0] { rest.width.min(here.width).min(there.width) } else { 1 };
        let height = if is_in_line[1] { rest.height.min(here.height).min(there.height) } else { 1 };
        let below = Rect::new(rest.x, rest.y + height, rest.width, rest.height - height);
        let beside = Rect::new(rest.x + width, rest.y, rest.width - width, height);
        waiting.extend([below, beside].into_iter().filter(|part| part.size().cells() > 0));
        Some(Stretch { area: Size::new(width, height).at(rest.corner()), source, direction })
    })
}

/// The parts of `area` that are off the board.
fn off_board(paging: &Paging, area: Rect) -> impl Iterator<Item = Rect> + use<> {
    area.around(paging.grid.area())
}

/// The parts of the board that cells in `area` can affect across joined edges, within a margin.
pub fn reach_across_edges(paging: &Paging, area: Rect, margin: i64) -> Vec<Rect> {
    // A cross-surface or a sphere maps only the first ring beyond its edges, so take all that is near its sources.
    let (mapped, beyond): (Rect, i64) = match paging.grid.edges {
        Edges::Dead => return Vec::new(),
        Edges::Cross | Edges::Sphere => (paging.with_ghosts(), margin),
        _ => (area.grown(margin), 0),
    };
    let parts = area.grown(margin).intersection(mapped).into_iter().flat_map(|reach| off_board(paging, reach));
    let source = |Stretch { area, source, direction }: Stretch| -> Rect {
        Rect::spanning(source, source + Point::new(direction.x * (area.width - 1), direction.y * (area.height - 1)))
    };
    parts.flat_map(|part| stretches(paging, part)).map(|stretch| source(stretch).grown(beyond)).collect()
}

pub struct GhostCopies {
    /// Each segment exports rows to the staging buffer, and imports the rows that fill its ghost cells.
    pub exports: Vec<Vec<GhostCopy>>,
    pub imports: Vec<Vec<GhostCopy>>,
    pub staging_rows: i32,
}

impl GhostCopies {
    pub fn of(table: &PageTable) -> Self {
        let paging = &table.paging;
        let none: Vec<Vec<GhostCopy>> = vec![Vec::new(); table.segments.len()];
        let mut ghost_copies = Self { exports: none.clone(), imports: none, staging_rows: 0 };
        if table.segments.len() == 1 && !paging.grid.is_joined() {
            return ghost_copies;
        }
        for (page, Place { segment, slot }) in table.pages() {
            let mut add = |area: Rect, slot: u32| {
                for stretch in stretches(paging, area) {
                    ghost_copies.add(table, &stretch, Place { segment, slot });
                }
            };
            // A page that the board's edge runs through has ghost cells of its own.
            let own = paging.area_of(page).intersection(paging.with_ghosts());
            for area in own.into_iter().flat_map(|area| off_board(paging, area)) {
                add(area, slot);
            }

            let halo = paging.area_of(page).grown(paging.shape.halo().into()).intersection(paging.with_ghosts());
            let neighbours = around(page).zip(table.segments[segment].records[slot as usize].around);
            for (ghost, slot) in neighbours.filter(|&(_, slot)| slot != 0 && !table.segments[segment].is_real(slot)) {
                if let Some(area) = halo.and_then(|halo| halo.intersection(paging.area_of(ghost))) {
                    add(area, slot);
                }
            }
        }
        ghost_copies
    }

    fn add(&mut self, table: &PageTable, &Stretch { area, source, direction }: &Stretch, to: Place) {
        let paging = &table.paging;
        let from = table.place_of(paging.page_at(source)).unwrap_or(Place { slot: 0, ..to });
        let [first, source_column] = [area.x, source.x].map(|x| (x - paging.origin.x).rem_euclid(BLOCK_CELLS));
        let is_mirrored = direction.x < 0;
        let turn = first - if is_mirrored { BLOCK_CELLS - 1 - source_column } else { source_column };
        for plane in (0..paging.planes).map(|plane| plane * paging.plane_blocks()) {
            let ghost_copy = GhostCopy {
                source: plane + paging.block_index(from.slot, source),
                step: direction.y as i32 * paging.blocks(),
                staging: if from.segment == to.segment { -1 } else { self.staging_rows },
                destination: plane + paging.block_index(to.slot, area.corner()),
                slot: to.slot,
                rows: area.height as i32,
                columns: [first, first + area.width, turn.rem_euclid(BLOCK_CELLS), is_mirrored.into()]
                    .map(|byte| byte as u8),
            };
            self.imports[to.segment].push(ghost_copy);
            if from.segment != to.segment {
                self.exports[from.segment].push(ghost_copy);
                self.staging_rows += ghost_copy.rows;
            }
        }
    }
}
