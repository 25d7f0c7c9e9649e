//! Finds the small clusters of an envelope with bit operations. Nearly every cluster of ash fits in a window of
//! 16 × 16 cells, which is one vector, and is then known by that vector's value.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x16};

use super::clusters::{ClusterBook, Placed, cells_in};
use super::patch_map::PatchMap;
use crate::life::{PATCH_SIDE, Point, Rect, Size, box_of};

const SIDE: i64 = 16;
/// A cluster is small if it is no wider or higher than this, which leaves a rim of two empty cells in a window.
pub const LARGEST_SMALL: i64 = SIDE - 4;
const RIM: [u16; 16] = {
    let mut rim = [0b1100_0000_0000_0011; 16];
    (rim[0], rim[1], rim[14], rim[15]) = (u16::MAX, u16::MAX, u16::MAX, u16::MAX);
    rim
};
const ROW_NUMBERS: [u16; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
/// A window is first placed so that the cell that it is opened for lies here.
const SEED: Point = Point::new(7, 4);
/// The patch in the middle of a sheet.
const OWN: Rect = Rect::new(SIDE, SIDE, PATCH_SIDE, PATCH_SIDE);

/// The live cells of a pattern, and all the cells that it covers in a run of `horizon` generations or so.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    pub live: &'a PatchMap,
    pub envelope: &'a PatchMap,
    pub horizon: usize,
}

/// Shows `visit` each small cluster that repeats and whose first live cell is in a patch that meets `area`, with a
/// window around its envelope. Returns the live cells of those patches that are in other clusters.
pub fn strip_small_clusters(
    record: Record<'_>,
    area: Rect,
    book: &mut ClusterBook,
    mut visit: impl FnMut(&Placed, Rect),
) -> Vec<Point> {
    let mut rest = Vec::new();
    for (corner, _) in
        record.live.patches().filter(|&(at, _)| Size::square(PATCH_SIDE).at(at).intersection(area).is_some())
    {
        dispatch!(Level::new(), simd => strip_patch(simd, record, corner, book, &mut visit, &mut rest));
    }
    rest
}

#[inline(always)]
fn strip_patch<S: Simd>(
    simd: S,
    record: Record<'_>,
    corner: Point,
    book: &mut ClusterBook,
    visit: &mut impl FnMut(&Placed, Rect),
    rest: &mut Vec<Point>,
) {
    let origin = corner - OWN.corner();
    let mut live = Sheet::around(corner, record.live);
    let envelope = Sheet::around(corner, record.envelope);
    for (strip, top) in (1..5).flat_map(|strip| (1..5).map(move |band| (strip, band * SIDE as usize))) {
        while let Some(first) = first_cell(u16x16::from_slice(simd, &live.0[strip][top..top + SIDE as usize])) {
            let seed = first + Point::new(strip as i64 * SIDE, top as i64);
            let (place, part, is_whole) = envelope.cluster_at(simd, seed);
            let cells = live.window(simd, place) & part;
            live.remove(simd, place, cells);
            let found = if is_whole { book.look_up_window(cells.to_array(), record.horizon) } else { None };
            let window = Size::square(SIDE).at(origin + place);
            match found {
                // The patch that has a cluster's first cell is the one to show it.
                Some(placed) if first_cell(cells).is_some_and(|first| OWN.contains(place + first)) => {
                    visit(placed, window)
                }
                Some(_) => {}
                None => {
                    let own = cells_in(cells.to_array()).filter(|&at| OWN.contains(place + at));
                    rest.extend(own.map(|at| window.corner() + at));
                }
            }
        }
    }
}

#[inline(always)]
fn first_cell<S: Simd>(cells: u16x16<S>) -> Option<Point> {
    let y = cells.simd_ne(0).to_bitmask().trailing_zeros();
    cells.as_slice().get(y as usize).map(|row| Point::new(row.trailing_zeros().into(), y.into()))
}

/// A patch with 16 more cells all round, in upright strips that are 16 cells wide.
struct Sheet([[u16; 96]; 6]);

impl Sheet {
    #[inline(always)]
    fn around(corner: Point, cells: &PatchMap) -> Self {
        let mut strips = [[0; 96]; 6];
        for (down, from, to, rows) in [(-1, 48, 0, 16), (0, 0, 16, 64), (1, 0, 80, 16)] {
            for (across, own_strips, skipped) in [(-1, 0..1, 3), (0, 1..5, 0), (1, 5..6, 0)] {
                let Some(patch) = cells.patch_at(corner + Point::new(across, down) * PATCH_SIDE) else { continue };
                for (index, strip) in (skipped..).zip(&mut strips[own_strips]) {
                    for (cells, row) in strip[to..to + rows].iter_mut().zip(&patch[from..from + rows]) {
                        *cells = (row >> (SIDE * index)) as u16;
                    }
                }
            }
        }
        Self(strips)
    }

    #[inline(always)]
    fn window<S: Simd>(&self, simd: S, corner: Point) -> u16x16<S> {
        let (strip, shift, top) = split(corner);
        let left = u16x16::from_slice(simd, &self.0[strip][top..top + SIDE as usize]);
        let right = u16x16::from_slice(simd, &self.0[strip + 1][top..top + SIDE as usize]);
        left >> shift | right << 1 << (15 - shift)
    }

    #[inline(always)]
    fn remove<S: Simd>(&mut self, simd: S, corner: Point, cells: u16x16<S>) {
        let (strip, shift, top) = split(corner);
        for (strip, dead) in [(strip, cells << shift), (strip + 1, cells >> 1 >> (15 - shift))] {
            let rows = &mut self.0[strip][top..top + SIDE as usize];
            (u16x16::from_slice(simd, rows) & !dead).store_slice(rows);
        }
    }

    /// Finds the cluster that holds `seed`. Returns the corner of a window, the cells in it that are known to be of the
    /// cluster, and whether those are all. They are all exactly if the cluster is small.
    #[inline(always)]
    fn cluster_at<S: Simd>(&self, simd: S, seed: Point) -> (Point, u16x16<S>, bool) {
        let mut corner = seed - SEED;
        loop {
            let part = part_at(simd, self.window(simd, corner), seed - corner);
            if (part & u16x16::load_array(simd, RIM)).simd_eq(0).all_true() {
                return (corner, part, true);
            }
            let area = box_of(part.as_slice()).unwrap_or_default();
            if area.width.max(area.height) > LARGEST_SMALL {
                return (corner, part, false);
            }
            corner = corner + area.corner() - Point::new((SIDE - area.width) / 2, (SIDE - area.height) / 2);
        }
    }
}

/// Gives the strip of a sheet that holds a cell, the cell's place in the strip's row, and that row.
#[inline(always)]
fn split(at: Point) -> (usize, u32, usize) {
    (at.x as usize / SIDE as usize, at.x as u32 % SIDE as u32, at.y as usize)
}

/// The part of a window's envelope that holds `seed`. Two cells can act on each other if they share a neighbour.
#[inline(always)]
fn part_at<S: Simd>(simd: S, envelope: u16x16<S>, seed: Point) -> u16x16<S> {
    let is_its_row = u16x16::load_array(simd, ROW_NUMBERS).simd_eq(seed.y as u16);
    let mut part = is_its_row.select(u16x16::splat(simd, 1 << seed.x), u16x16::splat(simd, 0));
    loop {
        let wide = part << 2 | part << 1 | part | part >> 1 | part >> 2;
        let above = wide.shift_elements_left::<1>(0) | wide.shift_elements_left::<2>(0);
        let below = wide.shift_elements_right::<1>(0) | wide.shift_elements_right::<2>(0);
        let grown = (above | wide | below) & envelope;
        if grown.simd_eq(part).all_true() {
            return part;
        }
        part = grown;
    }
}
