//! Cells anywhere on the plane: the form in which they travel between files, engines and edits.
//! A live cell is one in any state but 0.

use std::borrow::Cow;
use std::ops::ControlFlow;

use super::bit_plane::{BitPlane, PATCH_SIDE, Patch};
use super::bitmap::Bitmap;
use super::region::{Region, Summary};
use super::survey::Survey;
use crate::life::geometry::{Point, Rect, Size};

pub const MOST_PLANES: usize = u8::BITS as usize;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cells {
    /// One plane for each binary digit of the states, lowest first. The last plane is never empty.
    planes: Vec<BitPlane>,
}

impl Cells {
    pub fn from_planes(planes: impl IntoIterator<Item = BitPlane>) -> Self {
        let mut planes: Vec<BitPlane> = planes.into_iter().collect();
        while planes.pop_if(|plane| plane.is_empty()).is_some() {}
        Self { planes }
    }

    pub fn from_fn(area: Rect, state_at: impl Fn(Point) -> u8) -> Self {
        let rows = area.rows().map(|y| area.columns().map(|x| state_at(Point::new(x, y))).collect());
        Self::from_matrix(area.corner(), &rows.collect::<Vec<Vec<u8>>>())
    }

    /// Builds cells from rows of states, which must be of equal length, with their top-left cell at `corner`.
    pub fn from_matrix(corner: Point, rows: &[Vec<u8>]) -> Self {
        let area = Size::new(rows.first().map_or(0, Vec::len) as i64, rows.len() as i64).at(corner);
        let highest: u8 = rows.iter().flatten().fold(0, |all: u8, state: &u8| all | state);
        let plane = |digit: u32| -> BitPlane {
            let word_at = |start: Point| {
                let cells = &rows[(start.y - area.y) as usize][(start.x - area.x) as usize..];
                digits_of(&cells[..cells.len().min(64)], digit as usize)
            };
            BitPlane::from(&Bitmap::from_words(area, word_at))
        };
        Self::from_planes((0..u8::BITS - highest.leading_zeros()).map(plane))
    }

    pub fn planes(&self) -> &[BitPlane] {
        &self.planes
    }

    pub fn live(&self) -> Cow<'_, BitPlane> {
        let mut live: Cow<'_, BitPlane> = self.planes.first().map(Cow::Borrowed).unwrap_or_default();
        for plane in self.planes.iter().skip(1) {
            live.to_mut().add(plane);
        }
        live
    }

    pub fn bytes(&self) -> u64 {
        self.planes.iter().map(BitPlane::bytes).sum()
    }

    pub fn state_at(&self, at: Point) -> u8 {
        state_in(&self.words_at(at), at.x)
    }

    fn words_at(&self, at: Point) -> [u64; MOST_PLANES] {
        std::array::from_fn(|digit| self.planes.get(digit).map_or(0, |plane| plane.word_at(at)))
    }

    /// Paints the live cells of `other` over these cells.
    pub fn add(&mut self, other: &Self) {
        if self.planes.len().max(other.planes.len()) > 1 {
            self.remove(other);
        }
        self.planes.resize_with(self.planes.len().max(other.planes.len()), BitPlane::default);
        for (plane, theirs) in self.planes.iter_mut().zip(&other.planes) {
            plane.add(theirs);
        }
    }

    /// Kills the cells that live in `other`, whatever their states.
    pub fn remove(&mut self, other: &Self) {
        let doomed: &BitPlane = &other.live();
        for plane in self.planes.iter_mut() {
            plane.remove(doomed);
        }
        *self = Self::from_planes(std::mem::take(&mut self.planes));
    }

    /// Returns the cells with `change` applied to every plane.
    pub fn by_plane(&self, change: impl Fn(&BitPlane) -> BitPlane) -> Self {
        Self::from_planes(self.planes.iter().map(change))
    }

    pub fn cropped(&self, area: Rect) -> Self {
        self.by_plane(|plane| plane.cropped(area))
    }

    /// Rectangles of whole patches that share no row, from the top down, each of a few megabytes.
    pub fn bands(&self) -> Vec<Rect> {
        let whole = |(corner, _): (Point, &Patch)| Region { area: Size::square(PATCH_SIDE).at(corner), population: 1 };
        Survey::new(self.live().patches().map(whole).collect()).bands()
    }

    /// The states of an area, row by row.
    pub fn matrix(&self, area: Rect) -> Vec<Vec<u8>> {
        let mut matrix: Vec<Vec<u8>> = vec![vec![0; area.width as usize]; area.height as usize];
        for (digit, bitmap) in self.planes.iter().map(|plane| plane.bitmap(area)).enumerate() {
            for (row, words) in matrix.iter_mut().zip(area.rows().map(|y| bitmap.row(y))) {
                for (cells, word) in row.chunks_mut(64).zip(words).filter(|(_, word)| **word != 0) {
                    for (x, cell) in cells.iter_mut().enumerate() {
                        *cell |= ((word >> x & 1) as u8) << digit;
                    }
                }
            }
        }
        matrix
    }

    /// Finds the population and bounding box of each patch.
    pub fn survey(&self) -> Survey {
        Survey::new(self.live().regions().collect())
    }

    pub fn summary(&self) -> Summary {
        Summary::of(self.live().regions())
    }

    /// The cells whose state differs in `other`.
    pub fn differences(&self, other: &Self) -> BitPlane {
        let mut differences = BitPlane::default();
        for (one, other) in [(self, other), (other, self)] {
            for (digit, plane) in one.planes.iter().enumerate() {
                let mut rest = plane.clone();
                if let Some(theirs) = other.planes.get(digit) {
                    rest.remove(theirs);
                }
                differences.add(&rest);
            }
        }
        differences
    }

    /// The first cell in reading order whose state differs in `other`.
    pub fn first_difference(&self, other: &Self) -> Option<Point> {
        if self == other {
            return None;
        }
        self.differences(other).try_for_each_run(|start, _| ControlFlow::Break(start)).break_value()
    }

    /// Builds cells from their positions and states. No position may come twice.
    pub fn from_states(cells: impl IntoIterator<Item = (Point, u8)>) -> Self {
        let mut planes: [BitPlane; MOST_PLANES] = Default::default();
        for (at, state) in cells {
            for (digit, plane) in planes.iter_mut().enumerate() {
                if state >> digit & 1 == 1 {
                    plane.add_column(at, &[1]);
                }
            }
        }
        Self::from_planes(planes)
    }

    pub fn is_empty(&self) -> bool {
        self.planes.is_empty()
    }

    pub fn moved(&self, by: Point) -> Self {
        self.by_plane(|plane| plane.moved(by))
    }

    /// Returns the cells with each live one in the state that `convert` gives for its own.
    pub fn converted(&self, convert: impl Fn(u8) -> u8) -> Self {
        let mut planes: [BitPlane; MOST_PLANES] = Default::default();
        for (corner, live) in self.live().patches() {
            let mut digits: [Patch; MOST_PLANES] = [[0; 64]; MOST_PLANES];
            for (row, mut rest) in live.iter().copied().enumerate().filter(|&(_, word)| word != 0) {
                let words = self.words_at(corner + Point::new(0, row as i64));
                while rest != 0 {
                    let state = state_in(&words, rest.trailing_zeros().into());
                    let alike: u64 = (0..)
                        .zip(words)
                        .fold(rest, |alike, (digit, word)| alike & if state >> digit & 1 == 1 { word } else { !word });
                    let converted = convert(state);
                    for (digit, patch) in (0..).zip(&mut digits) {
                        patch[row] |= alike * u64::from(converted >> digit & 1);
                    }
                    rest &= !alike;
                }
            }
            for (plane, patch) in planes.iter_mut().zip(&digits) {
                plane.add_column(corner, patch);
            }
        }
        Self::from_planes(planes)
    }

    pub fn has_states_from(&self, lowest: u16) -> bool {
        1 << self.planes.len() > lowest && !self.converted(|state| (u16::from(state) >= lowest).into()).is_empty()
    }

    /// Removes and returns the patches that lie wholly above row `y`.
    pub fn take_above(&mut self, y: i64) -> Self {
        let above = Self::from_planes(self.planes.iter_mut().map(|plane| plane.take_above(y)));
        *self = Self::from_planes(std::mem::take(&mut self.planes));
        above
    }

    pub fn bitmap(&self, area: Rect) -> Bitmap {
        self.live().bitmap(area)
    }

    /// Visits each stretch of live cells in one state, row by row, as its first cell, its length and that state.
    pub fn try_for_each_run<B>(&self, mut visit: impl FnMut(Point, i64, u8) -> ControlFlow<B>) -> ControlFlow<B> {
        if let [only] = &self.planes[..] {
            return only.try_for_each_run(|start, length| visit(start, length, 1));
        }
        let mut known: Option<(Point, [u64; MOST_PLANES])> = None;
        let mut state_at = |at: Point| -> u8 {
            let start = Point::new(at.x & !63, at.y);
            known.take_if(|(known, _)| *known != start);
            state_in(&known.get_or_insert_with(|| (start, self.words_at(at))).1, at.x)
        };
        self.live().try_for_each_run(|mut start, length| {
            let end = start.x + length;
            while start.x < end {
                let state = state_at(start);
                let next = (start.x + 1..end).find(|&x| state_at(Point::new(x, start.y)) != state).unwrap_or(end);
                visit(start, next - start.x, state)?;
                start.x = next;
            }
            ControlFlow::Continue(())
        })
    }

    /// The patch that holds the cell `at`, from each plane.
    pub fn patches_at(&self, at: Point) -> Vec<Patch> {
        self.planes.iter().map(|plane| *plane.patch_at(at)).collect()
    }
}

fn state_in(words: &[u64; MOST_PLANES], x: i64) -> u8 {
    words.iter().rfold(0, |state: u8, word: &u64| state << 1 | (word >> (x & 63) & 1) as u8)
}

/// One binary digit of a row of states, with the leftmost cell in the lowest bit.
#[inline]
pub fn digits_of(states: &[u8], digit: usize) -> u64 {
    states.iter().rfold(0, |row, state| row << 1 | u64::from(state >> digit & 1))
}

/// The live cells of a row of states, with the leftmost cell in the lowest bit.
#[inline]
pub fn live_in(states: &[u8]) -> u64 {
    states.iter().rfold(0, |row, &state| row << 1 | u64::from(state != 0))
}

/// Builds a row of states from `digits`, which gives the row's bits for each binary digit.
#[inline]
pub fn states_from<const N: usize>(digits: impl Fn(usize) -> u64) -> [u8; N] {
    let mut states = [0; N];
    for digit in 0..MOST_PLANES {
        let row = digits(digit);
        if row != 0 {
            for (x, state) in states.iter_mut().enumerate() {
                *state |= (row >> x & 1) as u8 * (1 << digit);
            }
        }
    }
    states
}

/// Returns the commonest live state, given states with their numbers of cells, or 0 if no cell is alive.
pub fn commonest_state(counts: impl Iterator<Item = (u8, u64)> + Clone) -> u8 {
    let mut totals = [0_u64; 1 << MOST_PLANES];
    for (state, count) in counts.clone().filter(|&(state, _)| state != 0) {
        totals[usize::from(state)] = totals[usize::from(state)].saturating_add(count);
    }
    counts.map(|(state, _)| state).max_by_key(|&state| totals[usize::from(state)]).unwrap_or(0)
}

impl From<&Bitmap> for Cells {
    fn from(bitmap: &Bitmap) -> Self {
        Self::from_planes([bitmap.into()])
    }
}

/// Collects points as cells in state 1.
impl FromIterator<Point> for Cells {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        let mut plane = BitPlane::default();
        for at in points {
            plane.add_column(at, &[1]);
        }
        Self::from_planes([plane])
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::life::soup::Soup;

    fn set(points: impl Iterator<Item = Point>) -> BTreeSet<(i64, i64)> {
        points.map(|at| (at.y, at.x)).collect()
    }

    #[test]
    fn every_operation_agrees_with_a_set_of_points_at_any_alignment() {
        for (seed, offset) in (0..).zip((-130..130).step_by(13)) {
            let area = Rect::new(offset, -offset / 2, 150, 70);
            let soup = Soup::new([0.01, 0.5, 0.99][seed as usize % 3], seed);
            let points = || area.points().filter(|&at| soup.is_alive(at));
            let cells = Cells::from(&soup.bitmap(area));
            assert_eq!((set(cells.live().live_cells()), &cells), (set(points()), &points().collect()));
            assert_eq!((cells.summary(), cells.bitmap(area)), (soup.bitmap(area).summary(), soup.bitmap(area)));

            let by = Point::new(offset * 7, 1 << 40);
            let window = Rect::new(-30, -20, 101, 65);
            assert_eq!(cells.moved(by), points().map(|at| at + by).collect());
            assert_eq!(cells.cropped(window), points().filter(|&at| window.contains(at)).collect());
            let mut rest = cells.clone();
            rest.remove(&cells.cropped(window));
            assert_eq!(rest, points().filter(|&at| !window.contains(at)).collect());
            assert_eq!(cells.first_difference(&rest), points().find(|&at| window.contains(at)));

            let mut runs = Vec::new();
            let _ = cells.try_for_each_run(|start, length, _| {
                runs.push((start, length));
                ControlFlow::<()>::Continue(())
            });
            assert!(runs.iter().all(|&(start, _)| cells.state_at(start - Point::new(1, 0)) == 0));
            assert!(runs.into_iter().flat_map(|(start, length)| Size::new(length, 1).at(start).points()).eq(points()));
        }
    }

    #[test]
    fn every_cell_keeps_its_state() {
        let area = Rect::new(-70, -3, 150, 70);
        let by = Point::new(33, -100);
        let state = |at: Point| (at.x.div_euclid(3) * at.y).rem_euclid(256) as u8;
        let cells = Cells::from_fn(area, state);
        let moved = cells.moved(by);
        assert!(area.points().all(|at| moved.state_at(at + by) == state(at)));
        assert_eq!(cells.summary().population, area.points().filter(|&at| state(at) != 0).count() as u64);
        assert_eq!(cells.converted(|state| state % 5), Cells::from_fn(area, |at| state(at) % 5));

        let mut painted = cells.clone();
        painted.add(&Cells::from_fn(area, |at| u8::from(at.x > 0)));
        assert_eq!(painted, Cells::from_fn(area, |at| if at.x > 0 { 1 } else { state(at) }));
        assert_eq!(painted.first_difference(&cells), Some(Point::new(1, -3)));

        let mut visited = Vec::new();
        let _ = cells.try_for_each_run(|start, length, state| {
            visited.extend(Size::new(length, 1).at(start).points().map(|at| (at, state)));
            ControlFlow::<()>::Continue(())
        });
        assert!(visited.into_iter().eq(area.points().map(|at| (at, state(at))).filter(|&(_, state)| state != 0)));
    }
}
