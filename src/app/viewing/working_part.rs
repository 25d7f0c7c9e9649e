//! Finds the part of a huge, thin machine that is worth opening on. Seen whole, such a machine is only a line.

use crate::life::Rect;

/// A pattern is huge and thin if it is this many cells long, and this many times as long as it is wide.
const LEAST_LENGTH: i64 = 4096;
const LEAST_SLENDERNESS: i64 = 16;
/// The view takes in at least this many cells of the machine's length.
const SHORTEST_PART: i64 = 128;

pub fn is_huge_and_thin(bounds: Rect) -> bool {
    let length = bounds.width.max(bounds.height);
    length >= LEAST_LENGTH && length / LEAST_SLENDERNESS >= bounds.width.min(bounds.height)
}

/// Gives the stretch of a thin pattern that holds the first of the busy `spots` and those near it, at its full width.
pub fn working_part(bounds: Rect, spots: &[Rect]) -> Option<Rect> {
    if bounds.height > bounds.width {
        let spots: Vec<Rect> = spots.iter().copied().map(transposed).collect();
        return working_part(transposed(bounds), &spots).map(transposed);
    }
    let least = (2 * bounds.height).max(SHORTEST_PART);
    let near = spots.first()?.grown(least);
    let busy = spots.iter().copied().filter(|&spot| near.intersection(spot).is_some()).reduce(Rect::union)?;
    let width = busy.width.max(least).min(bounds.width);
    // At an end of the machine the view slides inward, so that it is not half empty.
    let x = (busy.centre().x - width / 2).clamp(bounds.x, bounds.x + bounds.width - width);
    Some(Rect { x, width, ..bounds })
}

fn transposed(area: Rect) -> Rect {
    Rect::new(area.y, area.x, area.height, area.width)
}
