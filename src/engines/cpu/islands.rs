//! Larger than Life on the CPU. Each group of cells that is out of the others' range is an island, a dense rectangle of
//! bytes. A table of running sums gives the total of any box of an island in four lookups. An island is
//! stepped in bands of rows, which threads can share.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use parking_lot::Mutex;

use crate::circuits::with_simd;
use crate::life::{Cells, Grid, Point, RangeRule, Rect, Run};
use crate::platform::Threads;

/// An island whose parts have drifted apart is split once in this many generations.
const BETWEEN_SPLITS: u64 = 32;
/// A band has at least this many rows, and this many for each cell of the rule's range.
const LEAST_BAND_ROWS: i64 = 64;
const BAND_ROWS_A_RANGE: i64 = 8;
/// Narrow rows are stepped several at a time, as one stretch of about this many cells, so that vectors stay full.
const STRETCH: usize = 1024;
/// Fewer cells than this are not worth sharing among threads.
const LEAST_SHARED: u64 = 1 << 16;

/// Some whole rows of an island.
#[derive(Default)]
struct Band {
    area: Rect,
    /// The state of each cell of the area, row by row.
    states: Vec<u8>,
}

impl Band {
    fn row(&self, y: i64) -> &[u8] {
        &self.states[((y - self.area.y) * self.area.width) as usize..][..self.area.width as usize]
    }

    /// Becomes the cells that some other bands have in `area`.
    fn gather(&mut self, bands: &[Self], area: Rect) {
        let states = &mut self.states;
        states.clear();
        states.resize(area.size().cells() as usize, 0);
        for (band, part) in bands.iter().filter_map(|band| Some((band, band.area.intersection(area)?))) {
            for y in part.rows() {
                let from = &band.row(y)[(part.x - band.area.x) as usize..][..part.width as usize];
                states[((y - area.y) * area.width + part.x - area.x) as usize..][..from.len()].copy_from_slice(from);
            }
        }
        self.area = area;
    }

    /// Gives a byte for each column and then for each row, which is 0 if that has no live cell.
    #[inline(always)]
    fn shadows(&self) -> Shadows {
        let mut columns = vec![0; self.area.width as usize];
        let mut rows = Vec::new();
        for y in self.area.rows() {
            let mut any = 0;
            for (column, &state) in columns.iter_mut().zip(self.row(y)) {
                *column |= state;
                any |= state;
            }
            rows.push(any);
        }
        [columns, rows]
    }

    /// Fills the table of running sums, which has a row and an entry more at its start. The rows are taken as one long
    /// line. The sums may wrap, since only their differences are used.
    #[inline(always)]
    fn add_up(&self, table: &mut Vec<i32>) {
        let pitch = self.area.width as usize;
        table.resize(table.len().max(1 + pitch + self.states.len()), 0);
        table[..=pitch].fill(0);
        let mut in_line: i32 = 0;
        for (y, row) in self.states.chunks(pitch).enumerate() {
            let (above, sums) = table[1 + y * pitch..][..2 * pitch].split_at_mut(pitch);
            if row.iter().fold(0, |any, state| any | state) == 0 {
                for (sum, above) in sums.iter_mut().zip(above) {
                    *sum = above.wrapping_add(in_line);
                }
                continue;
            }
            for ((sum, above), &state) in sums.iter_mut().zip(above).zip(row) {
                in_line = in_line.wrapping_add(i32::from(state == 1));
                *sum = above.wrapping_add(in_line);
            }
        }
    }
}

type Shadows = [Vec<u8>; 2];

/// What one thread works in, which is kept to save allocating it for each band.
#[derive(Default)]
struct Scratch {
    around: Band,
    table: Vec<i32>,
    totals: Vec<i32>,
    lives: Vec<u8>,
}

/// The boxes around the live cells of an area, cut wherever at least `gap` rows or columns are empty. The `shadows`
/// are those of its bands, from the top.
fn live_parts(area: Rect, shadows: impl Iterator<Item = Shadows>, gap: usize) -> Vec<Rect> {
    let mut columns = vec![0; area.width as usize];
    let mut rows = Vec::new();
    for [own_columns, own_rows] in shadows {
        for (column, own) in columns.iter_mut().zip(own_columns) {
            *column |= own;
        }
        rows.extend(own_rows);
    }
    let stretches = |used: &[u8]| -> Vec<Range<i64>> {
        let places: Vec<usize> = (0..used.len()).filter(|&place| used[place] != 0).collect();
        places.chunk_by(|a, b| b - a <= gap).map(|run| run[0] as i64..run[run.len() - 1] as i64 + 1).collect()
    };
    let [across, down] = [&columns, &rows].map(|used| stretches(used));
    let part = |x: &Range<i64>, y: &Range<i64>| {
        Rect::new(x.start, y.start, x.end - x.start, y.end - y.start).moved(area.corner())
    };
    down.iter().flat_map(|y| across.iter().map(move |x| part(x, y))).collect()
}

pub struct Islands<'a> {
    rule: Arc<RangeRule>,
    grid: Grid,
    threads: &'a Threads,
    /// The box around each island. No cell is within range of two.
    areas: Vec<Rect>,
    /// The cells of all the islands. A band may reach beyond its island, but is empty there.
    bands: Vec<Band>,
    /// The neighbourhood, as boxes around the origin with a weight each.
    boxes: Vec<(Rect, i32)>,
    /// For even and for odd generations, the totals that give a birth and those that give a survival.
    living_totals: [[Vec<RangeInclusive<i32>>; 2]; 2],
    scratches: Vec<Mutex<Scratch>>,
}

impl<'a> Islands<'a> {
    /// Groups cells into islands. Returns `None` if those would have more than `most_cells`, or the grid is a tube.
    pub fn of(cells: &Cells, rule: Arc<RangeRule>, grid: Grid, most_cells: u64, threads: &'a Threads) -> Option<Self> {
        let areas = match grid.size() {
            _ if !grid.is_joined() => {
                Rect::kept_apart(cells.live().regions().map(|region| region.area), 2 * rule.range)
            }
            size => vec![size?.centred()],
        };
        let cost = areas.iter().map(|area| area.grown(2 * rule.range).size().cells()).fold(0, u64::saturating_add);
        if cost > most_cells {
            return None;
        }
        let mut boxes: Vec<(Rect, i32)> = Vec::new();
        for Run { row, columns, weight } in &rule.runs {
            let line = Rect::new(columns.start, *row, columns.end - columns.start, 1);
            match boxes
                .iter_mut()
                .find(|(known, own)| (known.columns(), known.bottom(), own) == (line.columns(), line.y, weight))
            {
                Some((known, _)) => known.height += 1,
                None => boxes.push((line, *weight)),
            }
        }
        let living_totals =
            [false, true].map(|is_odd| [false, true].map(|is_alive| rule.living_totals(is_alive, is_odd)));
        let scratches = (0..threads.count()).map(|_| Mutex::default()).collect();
        let mut islands = Self { rule, grid, threads, areas, bands: Vec::new(), boxes, living_totals, scratches };
        let parts = islands.areas().flat_map(|area| islands.bands_of(area));
        islands.bands = islands.helpers().each(parts, |area| Band { area, states: cells.matrix(area).concat() });
        Some(islands)
    }

    pub fn areas(&self) -> impl Iterator<Item = Rect> {
        self.areas.iter().copied()
    }

    fn helpers(&self) -> &'a Threads {
        let cells: u64 = self.areas().map(|area| area.size().cells()).sum();
        if cells < LEAST_SHARED { &Threads::NONE } else { self.threads }
    }

    /// Cuts an area into bands of about equal height.
    fn bands_of(&self, area: Rect) -> impl Iterator<Item = Rect> + use<> {
        let count = (area.height / LEAST_BAND_ROWS.max(BAND_ROWS_A_RANGE * self.rule.range)).max(1);
        let top = move |band: i64| area.y + area.height * band / count;
        (0..count).map(move |band| Rect::new(area.x, top(band), area.width, top(band + 1) - top(band)))
    }

    pub fn cells(&self) -> Cells {
        let packed = |band: &Band| {
            let rows: Vec<Vec<u8>> = band.area.rows().map(|y| band.row(y).to_vec()).collect();
            Cells::from_matrix(band.area.corner(), &rows)
        };
        let mut cells = Cells::default();
        for part in self.helpers().each(&self.bands, packed) {
            cells.add(&part);
        }
        cells
    }

    /// Advances the islands by one generation, from the one numbered `generation`.
    pub fn step(&mut self, generation: u64) {
        let range = self.rule.range;
        let grown = |area: Rect| area.grown(range).intersection(self.grid.area()).unwrap_or(area);
        let areas: Vec<Rect> = self.areas().map(grown).collect();
        let helpers = self.helpers();
        let step_band = |area: Rect| {
            let scratch = &mut *self.scratches[helpers.index()].lock();
            self.gather_surroundings(area, &mut scratch.around);
            with_simd(
                #[inline(always)]
                || {
                    let next = self.next_of(area, generation % 2 == 1, scratch);
                    let shadows = next.shadows();
                    (next, shadows)
                },
            )
        };
        let stepped = helpers.each(areas.iter().flat_map(|&area| self.bands_of(area)), step_band);
        let shadows: Vec<Shadows>;
        (self.bands, shadows) = stepped.into_iter().unzip();
        if !self.grid.is_joined() {
            let gap = if generation.is_multiple_of(BETWEEN_SPLITS) { 4 * range as usize } else { usize::MAX };
            let mut shadows = shadows.into_iter();
            let parts = |area: Rect| live_parts(area, shadows.by_ref().take(self.bands_of(area).count()), gap);
            self.areas = Rect::kept_apart(areas.into_iter().flat_map(parts), 2 * range);
        }
    }

    /// Gathers the cells that are within range of an area, also from across a joined edge.
    fn gather_surroundings(&self, area: Rect, around: &mut Band) {
        around.gather(&self.bands, area.grown(self.rule.range));
        if !self.grid.is_joined() {
            return;
        }
        for beyond in around.area.around(self.grid.area()) {
            let mut band = &self.bands[0];
            for at in beyond.points() {
                let source = self.grid.wrapped(at);
                if !band.area.contains(source) {
                    band = &self.bands[self.bands.partition_point(|band| band.area.bottom() <= source.y)];
                }
                around.states[((at.y - around.area.y) * around.area.width + at.x - around.area.x) as usize] =
                    band.row(source.y)[(source.x - band.area.x) as usize];
            }
        }
    }

    /// Steps an area whose surroundings are in the scratch.
    #[inline(always)]
    fn next_of(&self, area: Rect, is_odd: bool, Scratch { around, table, totals, lives }: &mut Scratch) -> Band {
        around.add_up(table);
        let pitch = around.area.width as usize;
        let width = area.width as usize;
        let mut states = Vec::with_capacity(area.size().cells() as usize);
        let rows_at_once = (STRETCH / pitch).max(1);
        for y in area.rows().step_by(rows_at_once) {
            // A stretch runs on through the margins between its rows, where its results mean nothing.
            let length = (rows_at_once.min((area.bottom() - y) as usize) - 1) * pitch + width;
            let index_of = |offset: Point| {
                let at = Point::new(area.x, y) + offset - around.area.corner();
                at.y as usize * pitch + at.x as usize
            };
            totals.clear();
            totals.resize(length, 0);
            for &(part, weight) in &self.boxes {
                let sums = |x: i64, y: i64| &table[index_of(Point::new(x, y))..][..length];
                let above = sums(part.x, part.y).iter().zip(sums(part.right(), part.y));
                let below = sums(part.x, part.bottom()).iter().zip(sums(part.right(), part.bottom()));
                for (total, ((a, b), (c, d))) in totals.iter_mut().zip(above.zip(below)) {
                    let in_box = d.wrapping_sub(*c).wrapping_sub(b.wrapping_sub(*a));
                    *total = total.wrapping_add(weight.wrapping_mul(in_box));
                }
            }
            let own = &around.states[index_of(Point::ZERO)..][..length];
            lives.clear();
            lives.resize(length, 0);
            for (state, listed) in (0..).zip(&self.living_totals[usize::from(is_odd)]) {
                for (first, last) in listed.iter().map(|listed| (*listed.start(), *listed.end())) {
                    for ((lives, &own), &total) in lives.iter_mut().zip(own).zip(&*totals) {
                        *lives |= u8::from((own == state) & (total >= first) & (total <= last));
                    }
                }
            }
            let oldest = (self.rule.states - 1) as u8;
            for (next, &state) in lives.iter_mut().zip(own) {
                let older = if state == 0 || state == oldest { 0 } else { state + 1 };
                *next = if *next == 1 { 1 } else { older };
            }
            for row in lives.chunks(pitch) {
                states.extend_from_slice(&row[..width]);
            }
        }
        Band { area, states }
    }
}
