//! How the plane is cut into pages: a pure function of the grid and the kernel's shape.

use std::ops::Deref;

use crate::engines::gpu::kernels::{BLOCK_BYTES, BLOCK_CELLS, PageKind, Shape};
use crate::engines::world::PageLayout;
use crate::life::{Edges, Grid, Point, Rect, Size};

/// Each page starts at a multiple of this many bytes, the most that an adapter may ask of a binding's offset.
const ALIGNMENT: u64 = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Paging {
    pub shape: Shape,
    pub layout: PageLayout,
}

impl Deref for Paging {
    type Target = PageLayout;

    fn deref(&self) -> &PageLayout {
        &self.layout
    }
}

impl Paging {
    pub fn new(grid: Grid, PageKind { shape, planes }: PageKind) -> Self {
        // What lives on an open plane is mostly sparse, and a strip pays for its whole width.
        let shape = match shape {
            Shape::Strips { rows, .. } if grid == Grid::OPEN => Shape::Strips { blocks: 2, rows },
            _ => shape,
        };
        let width = BLOCK_CELLS * i64::from(shape.page_blocks());
        let most_rows: i64 = shape.page_rows().into();
        let rows = grid.height.map_or(most_rows, |height| {
            let step = (1..).find(|rows| (rows * shape.page_blocks() as u64 * BLOCK_BYTES).is_multiple_of(ALIGNMENT));
            let step = step.unwrap_or(1).max(4) as i64;
            // A halo must reach into one neighbour at most.
            step * divide_up(height, step * divide_up(height, most_rows))
                .max(divide_up(shape.halo().max(64).into(), step))
        });
        // On an open axis the middle of a page lies at 0, where most patterns start.
        let start = |length: Option<i64>, page: i64| -> i64 { -(length.unwrap_or(page) / 2) };
        let origin = Point::new(start(grid.width, width), start(grid.height, rows));
        Self { shape, layout: PageLayout { grid, planes, size: Size::new(width, rows), origin } }
    }

    /// Whether the board is so small that looking for empty pages would cost more than it saves.
    pub fn keeps_all_pages(&self) -> bool {
        self.pages_over(Rect::PLANE).size().cells() <= 64
    }

    pub fn blocks(&self) -> i32 {
        self.shape.page_blocks()
    }

    pub fn kind(&self) -> PageKind {
        PageKind { shape: self.shape, planes: self.planes }
    }

    /// The blocks in one plane of a page.
    pub fn plane_blocks(&self) -> i32 {
        self.size.height as i32 * self.blocks()
    }

    pub fn page_bytes(&self) -> u64 {
        (self.planes * self.plane_blocks()) as u64 * BLOCK_BYTES
    }

    /// The pages that hold the part of `area` that is on the board.
    pub fn pages_over(&self, area: Rect) -> Rect {
        let on_board = area.intersection(self.grid.area());
        on_board.map(|area| Rect::spanning(self.page_at(area.corner()), self.page_at(area.last()))).unwrap_or_default()
    }

    /// The index, in its segment, of the block that holds a cell in the first plane of the page in `slot`.
    pub fn block_index(&self, slot: u32, cell: Point) -> i32 {
        let Point { x, y } = cell - self.area_of(self.page_at(cell)).corner();
        ((i64::from(slot) * i64::from(self.planes) * self.size.height + y) * i64::from(self.blocks()) + x / BLOCK_CELLS)
            as i32
    }

    /// The board with the ghost cells beyond its joined edges, of which some define only the first ring.
    pub fn with_ghosts(&self) -> Rect {
        self.grid.area().grown(match self.grid.edges {
            Edges::Dead => 0,
            Edges::Cross | Edges::Sphere => 1,
            Edges::Torus { .. } | Edges::Klein { .. } => self.shape.halo().into(),
        })
    }
}

pub fn divide_up(count: i64, each: i64) -> i64 {
    (count + each - 1) / each
}
