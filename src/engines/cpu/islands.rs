//! Larger than Life on the CPU. Each group of cells that is out of the others' range is an island, a dense rectangle of
//! bytes. A table of running sums gives the total of any box of an island in four lookups. An island is
//! stepped in bands of rows, which threads can share.

use std::ops::Range;

use internment::Intern;

use crate::circuits::with_simd;
use crate::life::{Cells, Grid, Point, RangeRule, Rect, Run};
use crate::platform::Threads;

/// An island whose parts have drifted apart is split once in this many generations.
const BETWEEN_SPLITS: u64 = 32;
/// A band has at least this many rows, and this many for each cell of the rule's range.
const LEAST_BAND_ROWS: i64 = 64;
const BAND_ROWS_A_RANGE: i64 = 8;
/// Fewer cells than this are not worth sharing among threads.
const LEAST_SHARED: u64 = 1 << 16;

/// Some whole rows of an island.
struct Band {
    area: Rect,
    /// The state of each cell of the area, row by row.
    states: Vec<u8>,
}

impl Band {
    fn row(&self, y: i64) -> &[u8] {
        &self.states[((y - self.area.y) * self.area.width) as usize..][..self.area.width as usize]
    }

    /// Builds a band from the cells that some others have in `area`.
    fn gathered(bands: &[Self], area: Rect) -> Self {
        let mut states = vec![0; area.size().cells() as usize];
        for (band, part) in bands.iter().filter_map(|band| Some((band, band.area.intersection(area)?))) {
            for y in part.rows() {
                let from = &band.row(y)[(part.x - band.area.x) as usize..][..part.width as usize];
                states[((y - area.y) * area.width + part.x - area.x) as usize..][..from.len()].copy_from_slice(from);
            }
        }
        Self { area, states }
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

    /// Makes the table of running sums, in which each entry counts the live cells above it and to its left.
    #[inline(always)]
    fn running_sums(&self) -> Vec<i32> {
        let pitch = self.area.width as usize + 1;
        let mut table = vec![0; pitch * (self.area.height as usize + 1)];
        for (y, row) in self.states.chunks(pitch - 1).enumerate() {
            let (above, sums) = table[y * pitch..][..2 * pitch].split_at_mut(pitch);
            if row.iter().fold(0, |any, state| any | state) == 0 {
                sums.copy_from_slice(above);
                continue;
            }
            let mut in_row = 0;
            for ((sum, above), &state) in sums[1..].iter_mut().zip(&above[1..]).zip(row) {
                in_row += i32::from(state == 1);
                *sum = above + in_row;
            }
        }
        table
    }
}

type Shadows = [Vec<u8>; 2];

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
    rule: Intern<RangeRule>,
    grid: Grid,
    threads: &'a Threads,
    /// The box around each island. No cell is within range of two.
    areas: Vec<Rect>,
    /// The cells of all the islands. A band may reach beyond its island, but is empty there.
    bands: Vec<Band>,
    /// The neighbourhood, as boxes around the origin with a weight each.
    boxes: Vec<(Rect, i32)>,
}

impl<'a> Islands<'a> {
    /// Groups cells into islands. Returns `None` if those would have more than `most_cells`, or the grid is a tube.
    pub fn of(
        cells: &Cells,
        rule: Intern<RangeRule>,
        grid: Grid,
        most_cells: u64,
        threads: &'a Threads,
    ) -> Option<Self> {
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
        let mut islands = Self { rule, grid, threads, areas, bands: Vec::new(), boxes };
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
        let step_band = |area: Rect| {
            let around = self.surroundings(area);
            with_simd(
                #[inline(always)]
                || {
                    let next = self.next_of(&around, area, generation % 2 == 1);
                    let shadows = next.shadows();
                    (next, shadows)
                },
            )
        };
        let stepped = self.helpers().each(areas.iter().flat_map(|&area| self.bands_of(area)), step_band);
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
    fn surroundings(&self, area: Rect) -> Band {
        let mut around = Band::gathered(&self.bands, area.grown(self.rule.range));
        for beyond in around.area.around(self.grid.area()).filter(|_| self.grid.is_joined()) {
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
        around
    }

    #[inline(always)]
    fn next_of(&self, around: &Band, area: Rect, is_odd: bool) -> Band {
        let table = around.running_sums();
        let pitch = around.area.width + 1;
        let width = area.width as usize;
        let [births, survivals] = [false, true].map(|is_alive| self.rule.living_totals(is_alive, is_odd));
        let mut states = Vec::with_capacity(area.size().cells() as usize);
        let mut totals = vec![0; width];
        let mut lives = vec![0; width];
        for y in area.rows() {
            totals.fill(0);
            for &(part, weight) in &self.boxes {
                let part = part.moved(Point::new(area.x, y) - around.area.corner());
                let sums = |x: i64, y: i64| &table[(y * pitch + x) as usize..][..width];
                let corners = [
                    sums(part.x, part.y),
                    sums(part.right(), part.y),
                    sums(part.x, part.bottom()),
                    sums(part.right(), part.bottom()),
                ];
                for x in 0..width {
                    totals[x] += weight * (corners[3][x] - corners[2][x] - (corners[1][x] - corners[0][x]));
                }
            }
            let own = &around.row(y)[(area.x - around.area.x) as usize..][..width];
            lives.fill(0);
            for (state, listed) in [(0, &births), (1, &survivals)] {
                for (first, last) in listed.iter().map(|listed| (*listed.start(), *listed.end())) {
                    for x in 0..width {
                        lives[x] |= u8::from((own[x] == state) & (totals[x] >= first) & (totals[x] <= last));
                    }
                }
            }
            let oldest = (self.rule.states - 1) as u8;
            let older = |state: u8| if state == 0 || state == oldest { 0 } else { state + 1 };
            states.extend(own.iter().zip(&lives).map(|(&state, &lives)| if lives == 1 { 1 } else { older(state) }));
        }
        Band { area, states }
    }
}
