//! Where an open board should lie. Nothing travels faster than a cell a generation, so with n dead
//! cells between the pattern and every open edge, n generations are those of the infinite plane.

use super::Backend;
use crate::life::{Grid, Rect};

/// The dead cells between `bounds` and the nearest open edge of `area`; negative if it sticks out.
pub fn margin(grid: Grid, area: Rect, bounds: Rect) -> i64 {
    let across: Option<i64> = grid.width.is_none().then(|| (bounds.x - area.x).min(area.right() - bounds.right()));
    let down: Option<i64> = grid.height.is_none().then(|| (bounds.y - area.y).min(area.bottom() - bounds.bottom()));
    across.into_iter().chain(down).min().unwrap_or(i64::MAX)
}

/// A board around `bounds` with as much of a generous margin as the limits allow, if any fits.
/// A margin in proportion to the pattern keeps the cost of moving small beside that of running.
pub fn roomy_area(grid: Grid, bounds: Rect, backend: &Backend, max_memory: u64) -> Option<Rect> {
    // Empty tiles sleep on the GPU, but cost the reference as much as any others.
    let (least, share): (i64, i64) = if matches!(backend, Backend::Cpu) { (96, 32) } else { (384, 4) };
    let [across, down]: [i64; 2] = [bounds.width, bounds.height].map(|length: i64| least.max(length / share));
    let candidates = (0..=across.max(down).ilog2() + 1).map(|halvings: u32| {
        let [x, y]: [i64; 2] = [across, down].map(|margin: i64| margin >> halvings);
        grid.area_over(Rect::new(bounds.x - x, bounds.y - y, bounds.width + 2 * x, bounds.height + 2 * y))
    });
    candidates
        .into_iter()
        .find(|area: &Rect| backend.bytes_for(area.size()) <= max_memory && backend.admit(area.size()).is_ok())
}
