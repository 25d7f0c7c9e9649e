//! How many pages an adapter can hold.

use super::layout::Paging;
use crate::engines::gpu::kernels::PageKind;
use crate::error::{Error, Result};
use crate::life::{Edges, Grid, Size};
use crate::words::bytes;

/// However little memory is allowed, the pool gets this many slots: enough for a small pattern and its margin.
const LEAST_SLOTS: u64 = 17;

/// The bytes that the adapter allows a buffer and a binding.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub buffer: u64,
    pub binding: u64,
}

/// The slots that the pool and one segment of it may have.
#[derive(Clone, Copy, Debug)]
pub struct Room {
    pub pool: usize,
    pub segment: usize,
}

impl Limits {
    pub fn of(limits: &wgpu::Limits) -> Self {
        // Shaders index words with `i32`, and side buffers of a 16th of the pool are bound whole.
        let binding = limits.max_storage_buffer_binding_size.min(1 << 31);
        Self { buffer: limits.max_buffer_size.min(16 * binding), binding }
    }

    pub fn room(self, paging: &Paging, max_memory: u64) -> Room {
        let slots = |bytes: u64| -> u64 { bytes / paging.page_bytes() };
        let pool = slots(max_memory).max(LEAST_SLOTS).min(slots(self.buffer));
        Room { pool: pool as usize, segment: slots(self.binding) as usize }
    }

    /// Whether every page of a board fits, with ghost pages all around each segment.
    pub fn holds(self, size: Size, kind: PageKind) -> bool {
        let grid = Grid { width: Some(size.width), height: Some(size.height), edges: Edges::Dead };
        let paging = Paging::new(grid, kind);
        let pages = paging.pages_over(grid.area());
        let room = self.room(&paging, u64::MAX);
        let segments = room.pool.div_ceil(room.segment);
        slots_of_a_segment(pages.width as f64, pages.height as f64, segments) <= (room.pool / segments) as f64
    }

    /// The side of the largest square that can be full, whatever its edges.
    pub fn largest_square(self, kind: PageKind) -> i64 {
        let roughly = (4 * self.buffer / kind.planes as u64).isqrt() as i64 / 64;
        (1..=roughly).rev().map(|blocks| 64 * blocks).find(|&side| self.holds(Size::square(side), kind)).unwrap_or(0)
    }

    /// Refuses a board that may not fit when it is full.
    pub fn admit(self, size: Size, kind: PageKind) -> Result<()> {
        if self.holds(size, kind) { Ok(()) } else { Err(self.refusal(size, kind)) }
    }

    pub fn refusal(self, size: Size, kind: PageKind) -> Error {
        Error::TooLarge(format!(
            "a full {size} board is too large: the adapter's limit is {}. The largest square that fits is {}",
            bytes(self.buffer),
            Size::square(self.largest_square(kind))
        ))
    }
}

/// The most slots that a segment needs, when `PageTable::plan` divides a rectangle of pages among `segments`.
fn slots_of_a_segment(across: f64, down: f64, segments: usize) -> f64 {
    // The spare slots are for the dead slot, and for a step in each side where a cut falls within a row.
    const SPARE: f64 = 7.0;
    if segments == 1 {
        return (across + 2.0) * (down + 2.0) + SPARE;
    }
    let half =
        |part: usize| slots_of_a_segment(across.max(down) * part as f64 / segments as f64, across.min(down), part);
    half(segments / 2).max(half(segments - segments / 2))
}
