//! Larger than Life on the CPU. Each group of cells that is out of the others' range is an island, a dense rectangle of
//! bytes. A table of running sums gives the total of any box of an island in four lookups.

use std::ops::Range;

use internment::Intern;

use crate::circuits::with_simd;
use crate::life::{Cells, Grid, Point, RangeRule, Rect, Run};

/// An island whose parts have drifted apart is split once in this many generations.
const BETWEEN_SPLITS: u64 = 32;

#[derive(Clone)]
struct Island {
    area: Rect,
    /// The state of each cell of the area, row by row.
    states: Vec<u8>,
}

impl Island {
    fn of(cells: &Cells, area: Rect) -> Self {
        Self { area, states: cells.matrix(area).concat() }
    }

    fn row(&self, y: i64) -> &[u8] {
        &self.states[((y - self.area.y) * self.area.width) as usize..][..self.area.width as usize]
    }

    /// Builds an island from the cells that `islands` have in `area`.
    fn gathered(islands: &[Self], area: Rect) -> Self {
        let mut states = vec![0; area.size().cells() as usize];
        for (island, part) in islands.iter().filter_map(|island| Some((island, island.area.intersection(area)?))) {
            for y in part.rows() {
                let from = &island.row(y)[(part.x - island.area.x) as usize..][..part.width as usize];
                states[((y - area.y) * area.width + part.x - area.x) as usize..][..from.len()].copy_from_slice(from);
            }
        }
        Self { area, states }
    }

    /// The boxes around the island's live cells, cut wherever at least `gap` rows or columns are empty.
    #[inline(always)]
    fn live_parts(&self, gap: usize) -> Vec<Rect> {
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
        let stretches = |used: &[u8]| -> Vec<Range<i64>> {
            let places: Vec<usize> = (0..used.len()).filter(|&place| used[place] != 0).collect();
            places.chunk_by(|a, b| b - a <= gap).map(|run| run[0] as i64..run[run.len() - 1] as i64 + 1).collect()
        };
        let [across, down] = [&columns, &rows].map(|used| stretches(used));
        let part = |x: &Range<i64>, y: &Range<i64>| {
            Rect::new(x.start, y.start, x.end - x.start, y.end - y.start).moved(self.area.corner())
        };
        down.iter().flat_map(|y| across.iter().map(move |x| part(x, y))).collect()
    }
}

pub struct Islands {
    rule: Intern<RangeRule>,
    grid: Grid,
    islands: Vec<Island>,
    /// The neighbourhood, as boxes around the origin with a weight each.
    boxes: Vec<(Rect, i32)>,
    /// The table of running sums, which is kept to save allocating it for each island.
    sums: Vec<i32>,
}

impl Islands {
    /// Groups cells into islands. Returns `None` if those would have more than `most_cells`, or the grid is a tube.
    pub fn of(cells: &Cells, rule: Intern<RangeRule>, grid: Grid, most_cells: u64) -> Option<Self> {
        let areas = match grid.size() {
            _ if !grid.is_joined() => {
                Rect::kept_apart(cells.live().regions().map(|region| region.area), 2 * rule.range)
            }
            size => vec![size?.centred()],
        };
        let cost = areas.iter().map(|area| area.grown(2 * rule.range).size().cells()).fold(0, u64::saturating_add);
        let islands = (cost <= most_cells).then(|| areas.into_iter().map(|area| Island::of(cells, area)).collect())?;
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
        Some(Self { rule, grid, islands, boxes, sums: Vec::new() })
    }

    pub fn areas(&self) -> impl Iterator<Item = Rect> {
        self.islands.iter().map(|island| island.area)
    }

    pub fn cells(&self) -> Cells {
        let mut cells = Cells::default();
        for island in &self.islands {
            let rows: Vec<Vec<u8>> = island.area.rows().map(|y| island.row(y).to_vec()).collect();
            cells.add(&Cells::from_matrix(island.area.corner(), &rows));
        }
        cells
    }

    /// Advances the islands by one generation, from the one numbered `generation`.
    pub fn step(&mut self, generation: u64) {
        let range = self.rule.range;
        let gap = if generation.is_multiple_of(BETWEEN_SPLITS) { 4 * range as usize } else { usize::MAX };
        let mut stepped = Vec::new();
        let mut areas = Vec::new();
        with_simd(
            #[inline(always)]
            || {
                for island in std::mem::take(&mut self.islands) {
                    let next = self.next_of(island, generation % 2 == 1);
                    areas.extend(if self.grid.is_joined() { vec![next.area] } else { next.live_parts(gap) });
                    stepped.push(next);
                }
            },
        );
        // No cell may be within range of two islands.
        self.islands =
            Rect::kept_apart(areas, 2 * range).into_iter().map(|area| Island::gathered(&stepped, area)).collect();
    }

    #[inline(always)]
    fn next_of(&mut self, island: Island, is_odd: bool) -> Island {
        let area = island.area.grown(self.rule.range).intersection(self.grid.area()).unwrap_or(island.area);
        let mut around = Island::gathered(std::slice::from_ref(&island), area.grown(self.rule.range));
        for at in around.area.around(area).filter(|_| self.grid.is_joined()).flat_map(Rect::points) {
            let source = self.grid.wrapped(at);
            around.states[((at.y - around.area.y) * around.area.width + at.x - around.area.x) as usize] =
                island.row(source.y)[(source.x - area.x) as usize];
        }
        self.add_up(&around);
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
                let sums = |x: i64, y: i64| &self.sums[(y * pitch + x) as usize..][..width];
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
        Island { area, states }
    }

    /// Fills the table of running sums, in which each entry counts the live cells above it and to its left.
    #[inline(always)]
    fn add_up(&mut self, island: &Island) {
        let pitch = island.area.width as usize + 1;
        self.sums.clear();
        self.sums.resize(pitch * (island.area.height as usize + 1), 0);
        for (y, row) in island.states.chunks(pitch - 1).enumerate() {
            let (above, sums) = self.sums[y * pitch..][..2 * pitch].split_at_mut(pitch);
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
    }
}
