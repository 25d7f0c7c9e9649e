//! How a soup's density varies from place to place. `shaders/cells/mapped_density.wgsl` must give the same levels, so
//! all the arithmetic fits 32-bit integers.

use std::fmt;

use super::geometry::{Point, Rect, Size};

/// The level at which a soup has all of its density. At level 0 it is empty.
pub const FULL_LEVEL: u16 = 1 << 15;

/// A position between two neighbouring levels is counted in this many steps.
const STEPS: u32 = 256;

/// A small grid of levels, each from 0 to [`FULL_LEVEL`].
#[derive(Clone, PartialEq, Eq)]
pub struct Levels {
    size: Size,
    rows: Vec<u16>,
}

impl Levels {
    pub fn from_fn(size: Size, level_at: impl FnMut(Point) -> u16) -> Self {
        Self { size, rows: size.at(Point::ZERO).points().map(level_at).collect() }
    }

    /// Shrinks a grid of `size` until neither side passes that of `most`, by averaging the levels that merge.
    pub fn averaged(size: Size, most: Size, level_at: impl Fn(Point) -> u16) -> Self {
        let small = Size::new(size.width.min(most.width), size.height.min(most.height));
        let source_of = |at: Point| Point::new(at.x * size.width / small.width, at.y * size.height / small.height);
        Self::from_fn(small, |at| {
            let (first, end) = (source_of(at), source_of(at + Point::new(1, 1)));
            let merged = Rect::new(first.x, first.y, end.x - first.x, end.y - first.y);
            let total: u64 = merged.points().map(|point| u64::from(level_at(point))).sum();
            (total / merged.size().cells()) as u16
        })
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn at(&self, point: Point) -> u16 {
        self.rows[(point.y * self.size.width + point.x) as usize]
    }

    pub fn rows(&self) -> &[u16] {
        &self.rows
    }
}

impl fmt::Debug for Levels {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} levels", self.size)
    }
}

/// How one axis of a map lies over the cells. Distances are in half cells, which puts a cell's middle on a whole
/// number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scale {
    /// The map's first edge, counted from the middle of cell 0, modulo 2³².
    pub start: u32,
    pub length: u32,
    /// The steps in half a cell: their whole number, and the rest in units of 2⁻³².
    pub whole: u32,
    pub fraction: u32,
}

impl Scale {
    fn new(first_cell: i64, cells: i64, levels: i64) -> Self {
        let steps: u64 = ((levels as u64 * u64::from(STEPS / 2)) << 32).div_ceil(cells as u64);
        Self {
            start: (2 * first_cell - 1) as u32,
            length: (2 * cells) as u32,
            whole: (steps >> 32) as u32,
            fraction: steps as u32,
        }
    }

    /// Finds the last level before a cell, and the steps from there to the cell. A cell off the map has none.
    fn locate(self, doubled: u32) -> Option<(i64, u32)> {
        let halves: u32 = doubled.wrapping_sub(self.start);
        if halves >= self.length {
            return None;
        }
        let steps: u32 = halves * self.whole + high_product(halves, self.fraction) + STEPS / 2;
        Some(((steps / STEPS).into(), steps % STEPS))
    }
}

/// Levels that are stretched over an area of cells, and blended in between. Outside the area the level is 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DensityMap {
    pub area: Rect,
    /// The scales across and down.
    pub scales: [Scale; 2],
    /// The levels inside a border of one more, so that every cell lies between four.
    pub bordered: Levels,
}

impl DensityMap {
    /// Stretches levels over an area, whose sides are under 2³¹. If the map `wraps`, opposite edges blend together.
    pub fn new(levels: &Levels, area: Rect, wraps: bool) -> Self {
        let Size { width, height } = levels.size;
        let inside = |along: i64, side: i64| if wraps { along.rem_euclid(side) } else { along.clamp(0, side - 1) };
        let level_at = |at: Point| levels.at(Point::new(inside(at.x - 1, width), inside(at.y - 1, height)));
        Self {
            area,
            scales: [Scale::new(area.x, area.width, width), Scale::new(area.y, area.height, height)],
            bordered: Levels::from_fn(Size::new(width + 2, height + 2), level_at),
        }
    }

    /// Scales a soup's threshold by the level at a cell, which is given by twice its coordinates.
    pub fn threshold_at(&self, doubled: Point, threshold: u32) -> u32 {
        let [across, down] = self.scales;
        let Some(((x, right), (y, below))) = across.locate(doubled.x as u32).zip(down.locate(doubled.y as u32)) else {
            return 0;
        };
        let level = |x: i64, y: i64| u32::from(self.bordered.at(Point::new(x, y)));
        let row = |y: i64| blend(level(x, y), level(x + 1, y), right);
        // A full level comes out of the two blends as 2³¹.
        high_product(blend(row(y), row(y + 1), below), 2 * threshold)
    }

    pub fn bytes(&self) -> u64 {
        size_of_val(self.bordered.rows()) as u64
    }
}

fn blend(first: u32, second: u32, steps: u32) -> u32 {
    first * (STEPS - steps) + second * steps
}

fn high_product(a: u32, b: u32) -> u32 {
    ((u64::from(a) * u64::from(b)) >> 32) as u32
}

/// The largest size with the proportions of `size` that fits `room`. Each side is at least 1.
pub fn scaled_to_fit(size: Size, room: Size) -> Size {
    let scaled = |side: i64, to: i64, from: i64| ((side * to + from / 2) / from).max(1);
    if size.width * room.height >= size.height * room.width {
        Size::new(room.width, scaled(size.height, room.width, size.width))
    } else {
        Size::new(scaled(size.width, room.height, size.height), room.height)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Interpolates in floating point, straight from the definition.
    fn exact_share(levels: &Levels, area: Rect, wraps: bool, at: Point) -> f64 {
        let neighbours = |offset: i64, cells: i64, side: i64| -> [(i64, f64); 2] {
            let place = (offset as f64 + 0.5) * side as f64 / cells as f64 - 0.5;
            let (first, past) = (place.floor() as i64, place - place.floor());
            [(first, 1.0 - past), (first + 1, past)]
                .map(|(index, weight)| (if wraps { index.rem_euclid(side) } else { index.clamp(0, side - 1) }, weight))
        };
        let mut total = 0.0;
        for (y, down) in neighbours(at.y - area.y, area.height, levels.size.height) {
            for (x, across) in neighbours(at.x - area.x, area.width, levels.size.width) {
                total += down * across * f64::from(levels.at(Point::new(x, y)));
            }
        }
        total / f64::from(FULL_LEVEL)
    }

    #[test]
    fn a_map_is_bilinear_at_any_size_and_empty_outside() {
        let levels = Levels::from_fn(Size::new(37, 5), |at| ((at.x * 7 + at.y * 3) % 5) as u16 * (FULL_LEVEL / 4));
        let longest = i64::from(i32::MAX);
        for (width, height) in [(1, 1), (9, 2), (37, 5), (1001, 333), (90_368, 65_537), (longest, longest - 1)] {
            for wraps in [false, true] {
                let area = Size::new(width, height).centred();
                let map = DensityMap::new(&levels, area, wraps);
                let share = |at: Point| f64::from(map.threshold_at(at + at, 1 << 24)) / f64::from(1 << 24);
                for step in Rect::new(0, 0, 41, 41).points() {
                    let at = area.corner() + Point::new(step.x * (width - 1) / 40, step.y * (height - 1) / 40);
                    let error = (share(at) - exact_share(&levels, area, wraps, at)).abs();
                    let allowed = if width == 37 { 0.0 } else { 2.0 / 256.0 };
                    assert!(error <= allowed, "{at} of {}: {error}", area.size());
                }
                assert_eq!(share(Point::new(area.x - 1, 0)) + share(Point::new(0, area.bottom())), 0.0);
            }
        }
    }
}
