//! Which squares of the plane differ between two looks at a world. The long exposure is made of these.

use foldhash::HashMap;

use super::buffer::{Level, PageLayout};
use crate::life::{Point, Rect, low_bits};

/// A rectangle of square bins, which are numbered row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BinArea {
    pub level: Level,
    /// The cells that the bins cover. Each side is a whole number of bins.
    pub cells: Rect,
}

impl BinArea {
    pub fn across(self) -> i64 {
        self.cells.width >> self.level.0
    }

    pub fn down(self) -> i64 {
        self.cells.height >> self.level.0
    }

    pub fn count(self) -> u64 {
        (self.across() as u64).saturating_mul(self.down() as u64)
    }

    /// The number of the bin that holds a cell, if any does.
    pub fn index_of(self, cell: Point) -> Option<u32> {
        let Point { x, y } = cell - self.cells.corner();
        self.cells.contains(cell).then(|| ((y >> self.level.0) * self.across() + (x >> self.level.0)) as u32)
    }
}

/// The bins in which an engine on the CPU has found a change.
pub struct ChangedBins {
    pub area: BinArea,
    /// The numbers of the bins, each listed once.
    pub indices: Vec<u32>,
    /// A bit for each bin says whether it is in the list.
    listed: Vec<u64>,
}

impl ChangedBins {
    pub fn new(area: BinArea) -> Self {
        Self { area, indices: Vec::new(), listed: vec![0; area.count().div_ceil(64) as usize] }
    }

    /// Notes a change in one cell.
    pub fn mark(&mut self, cell: Point) {
        let Some(index) = self.area.index_of(cell) else { return };
        let (word, bit) = (&mut self.listed[index as usize / 64], 1 << (index % 64));
        if *word & bit == 0 {
            *word |= bit;
            self.indices.push(index);
        }
    }

    /// Notes changes in some rows of cells from `corner` down, each given as bits with its leftmost cell lowest.
    pub fn mark_rows(&mut self, corner: Point, rows: &[u64]) {
        let mut changes = 0;
        for (y, row) in (corner.y..).zip(rows) {
            changes |= row;
            // The rows of one bin are marked together.
            let ends_bin = (y + 1 - self.area.cells.y) & (self.area.level.side() - 1) == 0;
            if ends_bin || y + 1 == corner.y + rows.len() as i64 {
                self.mark_row(Point::new(corner.x, y), std::mem::take(&mut changes));
            }
        }
    }

    fn mark_row(&mut self, start: Point, mut changes: u64) {
        let side = self.area.level.side();
        while changes != 0 {
            let column: i64 = changes.trailing_zeros().into();
            self.mark(start + Point::new(column, 0));
            let left_in_bin = side - ((start.x + column - self.area.cells.x) & (side - 1));
            changes &= !low_bits(column + left_in_bin);
        }
    }
}

/// What a world on the GPU remembers of one area of bins from one look to the next: a hash of each bin's cells.
pub struct Fingerprints {
    pub area: BinArea,
    pub layout: PageLayout,
    /// Each page has a record of hashes in this buffer. Empty cells hash to 0.
    pub buffer: wgpu::Buffer,
    pub records: HashMap<Point, u32>,
    /// The records that no page has, which are all zeros.
    pub free: Vec<u32>,
    /// The number of each segment, how many of its pages lie under the bins, and their list.
    pub sources: Vec<(usize, usize, wgpu::BindGroup)>,
    /// The pool, and the state of its table, that the lists were made for.
    pub identity: u64,
    pub table: u64,
    /// The hashes include every change up to this stamp.
    pub stamp: u32,
}
