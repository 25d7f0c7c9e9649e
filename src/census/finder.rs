//! Finds the objects in a chart.
//!
//! The chart is run ahead, and cut into clusters that stay out of each other's reach. A cluster that
//! repeats is separated into objects. One that does not is cut again, by a shorter run.

use std::sync::Arc;

use foldhash::HashMap;

use super::chart::Chart;
use super::separation::{Phases, separate};
use crate::analysis::{Cycle, Namer, Species};
use crate::engines::cpu::{BitRule, Tiles, read_tiles};
use crate::life::{Binary, BitPlane, Bitmap, Cells, Patch, Point, Rect, Table};

/// The lengths of the runs. The last is the longest period, and an object must be intact after it.
const HORIZONS: [usize; 3] = [4, 30, 240];
const LONGEST: usize = HORIZONS[2];
const WIDEST_CLUSTER: i64 = 200;
const MOST_CELLS: usize = 4096;
const MOST_REMEMBERED: usize = 20_000;

#[derive(Clone)]
pub struct Object {
    pub species: Arc<Species>,
    pub cells: Vec<Point>,
}

/// An object, from the corner of its cluster.
struct Member {
    object: Object,
    /// The box around all that it covers in a period.
    reach: Rect,
    /// Each cell in or next to it after the longest run, and whether that should be alive.
    outcome: Vec<(Point, bool)>,
}

#[derive(Clone)]
pub struct Finder {
    pub rule: Binary,
    /// The one that the cells are at.
    generation: u64,
    tables: [Table; 2],
    tile_rule: BitRule,
    contacts: Vec<Point>,
    namer: Namer,
}

/// What each cluster has come to, by the length of its run and its cells.
type Known = HashMap<(usize, Vec<Point>), Vec<Member>>;

impl Finder {
    pub fn new(rule: Binary, generation: u64) -> Self {
        let tables = [0, 1].map(|later| rule.tables()[((generation + later) % 2) as usize]);

        Self {
            rule,
            generation,
            tables,
            tile_rule: BitRule::new(rule),
            contacts: rule.contacts(),
            namer: Namer::new(rule),
        }
    }

    pub fn suits(&self, rule: Binary, generation: u64) -> bool {
        self.rule == rule && self.may_repeat_after(generation.abs_diff(self.generation) as usize)
    }

    /// Visits every object that has a cell in the chart's core, and perhaps some near it. `board` has the chart's sources.
    pub fn find(&mut self, chart: &Chart, board: &BitPlane, mut visit: impl FnMut(Object)) {
        let cells = chart.draw(board);
        let mut tiles = tiles_of(&cells, chart.walls());
        // It has every cell that has been alive.
        let mut envelope = cells.clone();
        let mut envelopes = Vec::new();
        for elapsed in 1..=LONGEST {
            let is_odd = self.is_odd_after(elapsed - 1);
            tiles.step(&mut self.tile_rule, is_odd, |corner, patch| envelope.add_column(corner, patch));
            if HORIZONS.contains(&elapsed) {
                envelopes.push((elapsed, envelope.bitmap(chart.area())));
            }
        }
        let now = cells.bitmap(chart.area());
        let later = read_tiles(&tiles, &[chart.area()], 1).bitmap(chart.area());
        let mut unexplained = cells.cropped(chart.core);
        let mut known = Known::default();
        for (horizon, mut envelope) in envelopes.into_iter().rev() {
            for seed in std::mem::take(&mut unexplained).live_cells() {
                let cluster = take_cluster(&mut envelope, seed, &now);
                let Some(area) = Rect::bounding(cluster.iter().copied()) else { continue };
                let members = self.members(&cluster, area, horizon, &mut known);
                if members.is_empty() {
                    for &at in cluster.iter().filter(|&&at| chart.core.contains(at)) {
                        unexplained.add_column(at, &[1]);
                    }
                }
                for Member { object, reach, outcome } in members {
                    if chart.is_true_near(reach.moved(area.corner()))
                        && outcome.iter().all(|&(at, is_alive)| later.get(at + area.corner()) == is_alive)
                    {
                        let cells: Vec<Point> = object.cells.iter().map(|&at| at + area.corner()).collect();
                        visit(Object { species: Arc::clone(&object.species), cells });
                    }
                }
            }
        }
    }

    fn members<'a>(&mut self, cluster: &[Point], area: Rect, horizon: usize, known: &'a mut Known) -> &'a [Member] {
        if cluster.len() > MOST_CELLS || area.width.max(area.height) > WIDEST_CLUSTER {
            return &[];
        }
        if known.len() > MOST_REMEMBERED {
            known.clear();
        }
        let mut cells: Vec<Point> = cluster.iter().map(|&at| at - area.corner()).collect();
        cells.sort_unstable();
        known.entry((horizon, cells)).or_insert_with_key(|(_, cells)| {
            let Some((phases, displacement)) = self.cycle_of(cells, horizon) else { return Vec::new() };
            let parts = separate(&phases, displacement, &self.tables, &self.contacts);
            parts.into_iter().map(|phases| self.member(phases, displacement)).collect()
        })
    }

    fn may_repeat_after(&self, generations: usize) -> bool {
        generations.is_multiple_of(2) || !self.rule.alternates()
    }

    /// The phases of cells that come back within `horizon` generations, and how far they have moved.
    fn is_odd_after(&self, generations: usize) -> bool {
        (self.generation + generations as u64) % 2 == 1
    }

    /// The phases of cells that come back within `horizon` generations, and how far they have moved.
    fn cycle_of(&mut self, cells: &[Point], horizon: usize) -> Option<(Phases, Point)> {
        // Most clusters then stay within one tile.
        const INSET: Point = Point::new(20, 20);
        let first: Cells = cells.iter().map(|&at| at + INSET).collect();
        let listed = |tiles: &Tiles<Patch>| {
            let cells = read_tiles(tiles, &[Rect::PLANE], 1);
            let mut listed: Vec<Point> = cells.live().live_cells().map(|at| at - INSET).collect();
            listed.sort_unstable();
            listed
        };
        let mut replay = tiles_of(&first.live(), Rect::PLANE);
        let mut tiles = replay.clone();
        for period in 1..=horizon {
            self.step(&mut tiles, period - 1);
            let population: u32 = tiles.iter().flat_map(|(_, patch)| patch).map(|row| row.count_ones()).sum();
            if population as usize == cells.len()
                && self.may_repeat_after(period)
                && let Some(displacement) = move_between(cells, &listed(&tiles))
            {
                let mut phases = Vec::new();
                for elapsed in 0..period {
                    phases.push(listed(&replay));
                    self.step(&mut replay, elapsed);
                }
                return Some((phases, displacement));
            }
        }
        None
    }

    fn step(&mut self, tiles: &mut Tiles<Patch>, elapsed: usize) {
        let is_odd = self.is_odd_after(elapsed);
        tiles.step(&mut self.tile_rule, is_odd, |_, _| {});
    }

    fn member(&self, mut phases: Phases, displacement: Point) -> Member {
        // Its own period may be a part of its cluster's.
        let (period, displacement) = (1..phases.len())
            .filter(|&period| self.may_repeat_after(period))
            .find_map(|period| Some((period, move_between(&phases[0], &phases[period])?)))
            .unwrap_or((phases.len(), displacement));
        phases.truncate(period);
        let cycle = Cycle { period: period as u64, displacement, from_generation: self.generation };
        let last: &[Point] = &phases[LONGEST % period];
        let mut near: Vec<Point> = last.iter().flat_map(|&at| self.contacts.iter().map(move |&by| at + by)).collect();
        near.sort_unstable();
        near.dedup();
        let outcome =
            near.into_iter().map(|at| (at + displacement * (LONGEST / period) as i64, last.binary_search(&at).is_ok()));
        Member {
            reach: Rect::bounding(phases.iter().flatten().copied()).unwrap_or_default(),
            outcome: outcome.collect(),
            object: Object { species: Arc::new(self.namer.species(&phases, cycle)), cells: phases[0].clone() },
        }
    }
}

/// Both are in reading order.
fn move_between(before: &[Point], after: &[Point]) -> Option<Point> {
    let by = *after.first()? - *before.first()?;
    before.iter().map(|&at| at + by).eq(after.iter().copied()).then_some(by)
}

fn tiles_of(cells: &BitPlane, walls: Rect) -> Tiles<Patch> {
    let mut tiles = Tiles::within(walls);
    for (corner, patch) in cells.patches() {
        tiles.replace(corner, *patch);
    }
    tiles
}

/// Removes the part of an envelope that holds `seed`, and gives its `live` cells. Two cells can act
/// on each other if they share a neighbour.
fn take_cluster(envelope: &mut Bitmap, seed: Point, live: &Bitmap) -> Vec<Point> {
    let (mut cluster, mut waiting): (Vec<Point>, Vec<Point>) = Default::default();
    waiting.extend(envelope.get(seed).then_some(seed));
    while let Some(cell) = waiting.pop() {
        for start in (-2..=2).map(|y| cell + Point::new(-2, y)) {
            let found = envelope.word_at(start) & 0b11111;
            if found != 0 {
                envelope.put_word(start, 0, found);
                for at in (0..5).filter(|x| found >> x & 1 == 1).map(|x| start + Point::new(x, 0)) {
                    waiting.push(at);
                    cluster.extend(live.get(at).then_some(at));
                }
            }
        }
    }
    cluster
}
