//! Follows things that fly in straight lines, on a plane or a torus, to find when two of them first come near.

use num_integer::Integer;

use crate::life::{BitPlane, Edges, Grid, Point, Rect};

/// The search for a meeting ends after this many moves, and the two things are then taken to meet.
const MOST_MOVES: u32 = 1 << 16;

/// An object that is the same again after each stride of generations, though perhaps in another place.
#[derive(Clone, Copy)]
pub struct Flier<'a> {
    /// The cells of `envelope` in this area are the ones that the flier covers in its first stride.
    pub area: Rect,
    pub envelope: &'a BitPlane,
    /// How far the flier moves in a stride.
    pub step: Point,
}

/// The grid that things fly over.
pub struct Sky {
    grid: Grid,
    /// Cells that are further apart than this share no neighbour.
    reach: i64,
    /// The moves that lead from a cell to itself and to its nearest images across the seams.
    images: Vec<Point>,
}

impl Sky {
    pub fn new(grid: Grid, range: i64) -> Self {
        let mut images = vec![Point::ZERO];
        if let Edges::Torus { shift } = grid.edges {
            let [width, height] = [grid.width, grid.height].map(|side| side.unwrap_or(0));
            let laps = Rect::new(0, 0, 1, 1).grown(if shift == Point::ZERO { 1 } else { 2 });
            let after = |lap: Point| Point::new(lap.x * width - lap.y * shift.x, lap.y * height - lap.x * shift.y);
            images = laps.points().map(after).collect();
            images.sort_unstable();
            images.dedup();
        }
        Self { grid, reach: 2 * range, images }
    }

    /// Whether something that covers `area` and moves by `step` does just what it would do on the open plane.
    pub fn has_room_for(&self, area: Rect, step: Point) -> bool {
        let Grid { width, height, edges } = self.grid;
        let around = area.grown(self.reach);
        if matches!(edges, Edges::Torus { .. }) {
            return width.is_none_or(|width| around.width <= width)
                && height.is_none_or(|height| around.height <= height);
        }
        let flies_along_open_axes = (step.x == 0 || width.is_none()) && (step.y == 0 || height.is_none());
        flies_along_open_axes && self.grid.area().encloses(if self.grid.is_joined() { around } else { area })
    }

    /// Whether something in `area` that moves by `drift` is clear of `other` for good, along an open axis.
    pub fn has_passed(&self, area: Rect, drift: Point, other: Rect) -> bool {
        let near = other.grown(self.reach);
        let across = drift.x >= 0 && area.x >= near.right() || drift.x <= 0 && area.right() <= near.x;
        let down = drift.y >= 0 && area.y >= near.bottom() || drift.y <= 0 && area.bottom() <= near.y;
        across && self.grid.width.is_none() || down && self.grid.height.is_none()
    }

    /// The first stride, of those before `limit`, in which two things may come within reach of each other.
    pub fn first_meeting(&self, one: Flier<'_>, other: Flier<'_>, limit: u64) -> Option<u64> {
        let drift = one.step - other.step;
        if self.has_passed(one.area, drift, other.area) {
            return None;
        }
        let limit = limit.min(self.strides_to_return(drift));
        let speed = drift.x.abs().max(drift.y.abs()).max(1);
        let target = self.wrapped(other.area);
        let mut area = one.area;
        let mut stride: u64 = 0;
        for _ in 0..MOST_MOVES {
            area = self.wrapped(area);
            if stride >= limit || self.has_passed(area, drift, target) {
                return None;
            }
            let mut least_gap = i64::MAX;
            for image in self.images.iter().map(|&lap| area.moved(lap)) {
                let gap = distance(image, target);
                let shift = (image.corner() - one.area.corner()) - (target.corner() - other.area.corner());
                if gap <= self.reach && self.touches(one, shift, other) {
                    return Some(stride);
                }
                least_gap = least_gap.min(gap);
            }
            // No image is nearer than the nearest, so these strides cannot bring the two within reach.
            let strides = ((least_gap - self.reach) / speed).max(1);
            stride += strides as u64;
            area = area.moved(drift * strides);
        }
        Some(stride).filter(|&stride| stride < limit)
    }

    fn wrapped(&self, area: Rect) -> Rect {
        area.size().at(self.grid.wrapped(area.corner()))
    }

    fn touches(&self, one: Flier<'_>, shift: Point, other: Flier<'_>) -> bool {
        let Some(near) = one.area.moved(shift).grown(self.reach).intersection(other.area) else { return false };
        let is_reached = |at: Point| {
            let around = Rect::spanning(at, at).grown(self.reach).moved(Point::ZERO - shift);
            around.intersection(one.area).is_some_and(|around| !one.envelope.cropped(around).is_empty())
        };
        other.envelope.cropped(near).live_cells().any(is_reached)
    }

    /// The strides after which a drift has led back to where it began, or `u64::MAX` if it never does.
    fn strides_to_return(&self, drift: Point) -> u64 {
        let Grid { width, height, edges } = self.grid;
        if drift.x != 0 && width.is_none() || drift.y != 0 && height.is_none() {
            return u64::MAX;
        }
        let shift = if let Edges::Torus { shift } = edges { shift } else { Point::ZERO };
        let [width, height] = [width, height].map(|side| i128::from(side.unwrap_or(1)));
        // A shift disturbs only one axis, so the other comes round first.
        let (first, first_side, second, second_side, slip) = if shift.y == 0 {
            (drift.y, height, drift.x, width, shift.x)
        } else {
            (drift.x, width, drift.y, height, shift.y)
        };
        let strides = first_side / first_side.gcd(&first.into());
        let laps = strides * i128::from(first) / first_side;
        let rest = strides * i128::from(second) + laps * i128::from(slip);
        (strides * (second_side / second_side.gcd(&rest))) as u64
    }
}

/// Counts the king's moves between two rectangles, which is 0 or less if they overlap.
fn distance(one: Rect, other: Rect) -> i64 {
    let [after, before] = [one.corner() - other.last(), other.corner() - one.last()];
    after.x.max(after.y).max(before.x).max(before.y)
}
