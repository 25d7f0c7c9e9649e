//! A rectangle cut from a board, to be turned and put down again.

use std::sync::Arc;

use super::geometry::{Point, Rect};
use super::grid::Grid;
use super::reference;
use super::rule::Rule;
use super::storage::{BitPlane, Cells, Patch};
use crate::error::{Error, Result};

/// A piece may have this many cells, times the range, to be advanced. That takes some hundredths of a second.
const MOST_ADVANCED: u64 = 1 << 22;

/// The search for a period may step this many cells, which takes some tenths of a second.
const MOST_REWOUND: u64 = 1 << 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transform {
    Clockwise,
    Anticlockwise,
    FlipLeftRight,
    FlipTopBottom,
}

impl Transform {
    /// Where an area lies once it is turned about its middle. Four turns bring it back.
    pub fn area_after(self, area: Rect) -> Rect {
        let Rect { x, y, width, height } = area;
        match self {
            Self::Clockwise | Self::Anticlockwise => {
                Rect::new(x + (width - height) / 2, y + (height - width) / 2, height, width)
            }
            Self::FlipLeftRight | Self::FlipTopBottom => area,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    pub area: Rect,
    pub cells: Arc<Cells>,
}

impl Piece {
    pub fn moved(&self, by: Point) -> Self {
        Self { area: self.area.moved(by), cells: Arc::new(self.cells.moved(by)) }
    }

    /// Advances the piece alone on the plane by a generation, or two if the background flashes. Its area grows to fit.
    pub fn advanced(&self, rule: &Rule, generation: u64) -> Result<Self> {
        if self.cells.live().patches().count() as u64 * 64 * 64 * rule.range() as u64 > MOST_ADVANCED {
            let cause = "that is too large to advance by itself; paste it into a new tab and run it there";
            return Err(Error::TooLarge(cause.to_owned()));
        }
        let generations = generation..=generation + u64::from(rule.alternates());
        let step = |cells: Cells, now: u64| reference::step_cells(&cells, rule, Grid::OPEN, now);
        Ok(self.with_cells(generations.fold((*self.cells).clone(), step)))
    }

    fn with_cells(&self, cells: Cells) -> Self {
        Self { area: self.area.joined(cells.summary().bounds).unwrap_or(self.area), cells: Arc::new(cells) }
    }

    /// Steps a repeating piece back, by running it alone to the last phase of its period and undoing its travel.
    pub fn rewound(&self, rule: &Rule, generation: u64) -> Result<Self> {
        let corner = |piece: &Self| piece.cells.summary().bounds.map(Rect::corner);
        let start = corner(self).ok_or(Error::EmptySelection)?;
        let mut before = self.clone();
        let mut work = 0;
        let mut now = generation;
        while work < MOST_REWOUND {
            let after = before.advanced(rule, now)?;
            let Some(travel) = corner(&after).map(|corner| corner - start) else { break };
            if *after.cells == self.cells.moved(travel) {
                return Ok(self.with_cells(before.cells.moved(Point::ZERO - travel)));
            }
            for region in after.cells.survey().regions {
                work += region.area.grown(8 * rule.range()).size().cells();
            }
            now += 1 + u64::from(rule.alternates());
            before = after;
        }
        let cause = "only a spaceship or an oscillator can be rewound on its own, and this does not soon repeat";
        Err(Error::Input(cause.to_owned()))
    }

    pub fn transformed(&self, transform: Transform) -> Self {
        let area = transform.area_after(self.area);
        Self { area, cells: Arc::new(self.cells.by_plane(|plane| self.transformed_plane(plane, transform))) }
    }

    fn transformed_plane(&self, plane: &BitPlane, transform: Transform) -> BitPlane {
        let area = transform.area_after(self.area);
        let mut cells = BitPlane::default();
        for (corner, patch) in plane.patches() {
            let mut at = corner - self.area.corner();
            let mut patch = *patch;
            if matches!(transform, Transform::Clockwise | Transform::Anticlockwise) {
                at = Point::new(at.y, at.x);
                transpose(&mut patch);
            }
            if matches!(transform, Transform::Clockwise | Transform::FlipLeftRight) {
                at.x = area.width - 64 - at.x;
                patch = patch.map(u64::reverse_bits);
            } else {
                at.y = area.height - 64 - at.y;
                patch.reverse();
            }
            cells.add_column(area.corner() + at, &patch);
        }
        cells
    }
}

/// Transposes a patch, by swapping the off-diagonal quarters of ever smaller squares.
fn transpose(patch: &mut Patch) {
    for side in [32, 16, 8, 4, 2, 1] {
        let left_halves = u64::MAX / ((1 << side) + 1);
        for row in (0..64).filter(|row| row & side == 0) {
            let difference = (patch[row] >> side ^ patch[row + side]) & left_halves;
            patch[row] ^= difference << side;
            patch[row + side] ^= difference;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::soup::Soup;

    #[test]
    fn each_cell_goes_where_the_transform_sends_it() {
        let area = Rect::new(-70, 33, 131, 77);
        let piece = Piece { area, cells: Arc::new(Cells::from(&Soup::new(0.3, 1).bitmap(area))) };
        type Mapping = fn(Point) -> Point;
        let cases: [(Transform, Mapping); 4] = [
            (Transform::Clockwise, |at| Point::new(76 - at.y, at.x)),
            (Transform::Anticlockwise, |at| Point::new(at.y, 130 - at.x)),
            (Transform::FlipLeftRight, |at| Point::new(130 - at.x, at.y)),
            (Transform::FlipTopBottom, |at| Point::new(at.x, 76 - at.y)),
        ];
        for (transform, send) in cases {
            let Piece { area: after, cells } = piece.transformed(transform);
            assert_eq!(
                *cells,
                piece.cells.live().live_cells().map(|at| after.corner() + send(at - area.corner())).collect()
            );
        }
    }
}
