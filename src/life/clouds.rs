//! Clouds: octaves of gradient noise on a torus, in integers. What a seed gives must never change.

use super::density::{FULL_LEVEL, Levels, scaled_to_fit};
use super::geometry::{Point, Size};
use super::soup::Soup;
use super::symmetry::Symmetry;

/// The number 1 in fixed point.
const ONE: i64 = 1 << 12;
/// The coarsest octave has this many squares along the longer side, and each of the others has twice as many.
const FIRST_SQUARES: i64 = 3;
/// The weight of each octave.
const WEIGHTS: [i64; 7] = [64, 48, 30, 18, 11, 7, 4];

/// Makes clouds that run from empty to full, with about the same share of each whatever the seed.
pub fn clouds(size: Size, seed: u64, symmetry: Symmetry) -> Levels {
    let area = size.at(Point::ZERO);
    let mut noise: Vec<i64> = vec![0; size.cells() as usize];
    for (number, weight) in (0..).zip(WEIGHTS) {
        let octave = Octave::new(size, seed, number);
        for (total, at) in noise.iter_mut().zip(area.points()) {
            *total += weight * octave.at(at);
        }
    }
    // Adding up a point's images gives the symmetry with no seam.
    let index = |at: Point| (at.y * size.width + at.x) as usize;
    let heights: Vec<i64> =
        area.points().map(|at| symmetry.images(at, size).map(|image| noise[index(image)]).sum()).collect();
    let count = heights.len() as i64;
    let mean = heights.iter().sum::<i64>() / count;
    let deviation = (heights.iter().map(|height| (height - mean).abs()).sum::<i64>() / count).max(1);
    let full = i64::from(FULL_LEVEL);
    Levels::from_fn(size, |at| {
        let share = (2 * full / 5 + (heights[index(at)] - mean) * full / (4 * deviation)).clamp(0, full);
        (share * share / full) as u16
    })
}

/// One scale of the noise: a lattice of squares with a random slope at each corner.
struct Octave {
    squares: Size,
    slopes: Vec<[i64; 2]>,
    columns: Vec<Place>,
    rows: Vec<Place>,
}

/// Where a row or a column lies in a lattice.
struct Place {
    /// The lines of the lattice on either side.
    lines: [i64; 2],
    /// The distance from the first line, and the weight of the second.
    past: i64,
    eased: i64,
}

impl Octave {
    fn new(size: Size, seed: u64, number: i64) -> Self {
        let squares = scaled_to_fit(size, Size::square(FIRST_SQUARES << number));
        // The dice are rolled away from the board's middle, each octave in rows of its own.
        let dice = Soup::new(0.0, seed);
        let roll = |at: Point| -> [i64; 2] {
            let hash = dice.hash(at + Point::new(1 << 30, number << 16));
            [hash & 0xffff, hash >> 16].map(|half| i64::from(half) * 2 * ONE / 0xffff - ONE)
        };
        // The noise is 0 at every corner, so each lattice is shifted to keep the corners apart.
        let [shift_x, shift_y] = roll(Point::new(-1, -1));
        Self {
            squares,
            slopes: squares.at(Point::ZERO).points().map(roll).collect(),
            columns: places(size.width, squares.width, shift_x),
            rows: places(size.height, squares.height, shift_y),
        }
    }

    fn at(&self, point: Point) -> i64 {
        let (column, row) = (&self.columns[point.x as usize], &self.rows[point.y as usize]);
        let corner = |x: usize, y: usize| -> i64 {
            let [across, down] = self.slopes[(row.lines[y] * self.squares.width + column.lines[x]) as usize];
            across * (column.past - x as i64 * ONE) + down * (row.past - y as i64 * ONE)
        };
        let blend = |first: i64, second: i64, weight: i64| first + (second - first) * weight / ONE;
        let along_row = |y: usize| blend(corner(0, y), corner(1, y), column.eased);
        blend(along_row(0), along_row(1), row.eased)
    }
}

fn places(length: i64, squares: i64, shift: i64) -> Vec<Place> {
    let place = |along: i64| -> Place {
        let position = along * squares * ONE / length + ONE + shift;
        let (line, past) = (position / ONE, position % ONE);
        let eased = past * past * (3 * ONE - 2 * past) / (ONE * ONE);
        Place { lines: [line % squares, (line + 1) % squares], past, eased }
    };
    (0..length).map(place).collect()
}
