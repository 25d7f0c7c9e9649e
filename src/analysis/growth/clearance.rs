//! Shows that two parts of a growing pattern never come near each other, except as they lie in the recordings.

use super::parts::Part;
use crate::life::{Point, Rect};

/// Whether every copy of one part stays out of reach of every copy of another, unless the two have moved alike.
pub fn stay_clear(one: &Part, other: &Part, reach: i64) -> bool {
    let mut drifts: Vec<Point> = one.steps.iter().flat_map(|&ours| other.steps.map(|theirs| ours - theirs)).collect();
    drifts.retain(|&drift| drift != Point::ZERO);
    drifts.sort_unstable();
    drifts.dedup();
    drifts
        .iter()
        .all(|&first| Wedge::new(first, &drifts, reach).misses(&mut one.cells.clone(), &mut other.cells.clone()))
}

/// Whether each copy of a link is out of reach of all the others but its two neighbours.
pub fn touches_only_neighbours(link: &Part, reach: i64) -> bool {
    let pitch = link.steps[1] - link.steps[0];
    Wedge::new(pitch * 2, &[pitch], reach).misses(&mut link.cells.clone(), &mut link.cells.clone())
}

/// All the ways that one part may move against another: by a first drift, and then by any amount of each drift.
struct Wedge {
    first: Point,
    /// The directions in which no drift moves backward.
    outward: Vec<Point>,
    reach: i64,
}

impl Wedge {
    fn new(first: Point, drifts: &[Point], reach: i64) -> Self {
        let sideways = drifts.iter().map(|drift| Point::new(-drift.y, drift.x));
        let directions = sideways.chain([Point::new(1, 0), Point::new(0, 1)]).flat_map(|way| [way, way * -1]);
        let outward = directions.filter(|&way| drifts.iter().all(|&drift| along(way, drift) >= 0)).collect();
        Self { first, outward, reach }
    }

    /// Whether a line separates the moving cells from the resting ones for ever. Failing that, halves are tried.
    fn misses(&self, moving: &mut [Point], resting: &mut [Point]) -> bool {
        let is_parted_along = |&way: &Point| {
            let rearmost = moving.iter().map(|&at| along(way, at + self.first)).min();
            let foremost = resting.iter().map(|&at| along(way, at)).max();
            let margin = i128::from(self.reach * (way.x.abs() + way.y.abs()));
            rearmost.zip(foremost).is_none_or(|(rearmost, foremost)| rearmost - foremost > margin)
        };
        if self.outward.iter().any(is_parted_along) {
            return true;
        }
        let [moving_area, resting_area] =
            [&*moving, &*resting].map(|cells| Rect::bounding(cells.iter().copied()).unwrap_or_default());
        let length = |area: Rect| area.width.max(area.height);
        if length(moving_area).max(length(resting_area)) <= 1 {
            false
        } else if length(moving_area) >= length(resting_area) {
            halves(moving, moving_area).into_iter().all(|half| self.misses(half, resting))
        } else {
            halves(resting, resting_area).into_iter().all(|half| self.misses(moving, half))
        }
    }
}

/// Splits cells in two across the longer side of their `area`.
fn halves(cells: &mut [Point], area: Rect) -> [&mut [Point]; 2] {
    let middle = cells.len() / 2;
    cells.select_nth_unstable_by_key(middle, |at| if area.width > area.height { at.x } else { at.y });
    cells.split_at_mut(middle).into()
}

fn along(way: Point, at: Point) -> i128 {
    i128::from(way.x) * i128::from(at.x) + i128::from(way.y) * i128::from(at.y)
}
