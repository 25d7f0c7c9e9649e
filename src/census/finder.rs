//! Finds the objects in a chart.
//!
//! The chart is run ahead, and cut into clusters that stay out of each other's reach. A cluster that repeats is
//! separated into objects. One that does not is cut again, by a shorter run.

use foldhash::HashMap;

use super::chart::Chart;
use super::clusters::{ClusterBook, Member, Placed};
use super::plane::Plane;
use crate::life::{Binary, BitPlane, Bitmap, Point, Rect, Size};

/// The lengths of the runs. The last is the longest period, and an object must be intact after it.
const HORIZONS: [usize; 3] = [4, 30, 240];
const LONGEST: usize = HORIZONS[2];
const MOST_REMEMBERED: usize = 50_000;

/// 16 × 16 cells, a number for each row. Nearly every cluster of ash fits in one, and is then found by bit operations.
type Window = [u16; 16];
/// A window is placed so that the cell that it is opened for lies here.
const SEED: Point = Point::new(7, 4);

#[derive(Clone)]
pub struct Finder {
    pub book: ClusterBook,
    /// The cluster that each window's live cells have turned out to be, placed within the window.
    windows: HashMap<Window, Option<Placed>>,
}

impl Finder {
    pub fn new(rule: Binary, generation: u64) -> Self {
        Self { book: ClusterBook::new(rule, generation), windows: HashMap::default() }
    }

    pub fn suits(&self, rule: Binary, generation: u64) -> bool {
        self.book.rule == rule && self.book.may_repeat_after(generation.abs_diff(self.book.generation) as usize)
    }

    /// Visits every object that has a cell in the chart's core, and perhaps some near it, with the place that its cells
    /// count from. `board` has the chart's sources.
    pub fn find(&mut self, chart: &Chart, board: &BitPlane, mut visit: impl FnMut(&Member, Point)) {
        let cells = chart.draw(board);
        let now = cells.bitmap(chart.area());
        let mut later = Plane::within(chart.walls(), &cells, self.book.tile_rule.clone(), self.book.generation);
        let envelopes = envelopes_of(&mut later, &now);
        let mut unexplained: Vec<Point> = cells.live_cells().filter(|&at| chart.core.contains(at)).collect();
        for (horizon, mut envelope) in envelopes.into_iter().rev() {
            for seed in std::mem::take(&mut unexplained) {
                if !envelope.get(seed) {
                    continue;
                }
                let window = Size::square(16).at(seed - SEED);
                if horizon == LONGEST
                    && chart.is_plain_within(window)
                    && let Some((cluster, corner)) = self.take_small_cluster(&mut envelope, window.corner(), &now)
                {
                    for member in &cluster.members {
                        visit(member, window.corner() + *corner);
                    }
                    continue;
                }
                let cells = take_cluster(&mut envelope, seed, &now);
                let found = self.book.look_up(&cells, horizon);
                let Some((cluster, corner)) = found.or_else(|| self.with_sparks(&cells, horizon, &now)) else {
                    unexplained.extend(cells.into_iter().filter(|&at| chart.core.contains(at)));
                    continue;
                };
                for member in &cluster.members {
                    if chart.is_true_near(member.reach.moved(corner)) && self.is_intact(member, corner, &later) {
                        visit(member, corner);
                    }
                }
            }
        }
    }

    /// Takes the cluster at a window's seed out of the envelope, if it fits the window and repeats. Nothing has come
    /// near it in the longest run, so it is sure to be intact.
    fn take_small_cluster(&mut self, envelope: &mut Bitmap, corner: Point, live: &Bitmap) -> Option<&Placed> {
        let row_at = |y: usize| corner + Point::new(0, y as i64);
        let part = part_at_seed(&std::array::from_fn(|y| envelope.word_at(row_at(y)) as u16))?;
        let cells: Window =
            std::array::from_fn(|y| if part[y] == 0 { 0 } else { live.word_at(row_at(y)) as u16 & part[y] });
        if self.windows.len() > MOST_REMEMBERED {
            self.windows.clear();
        }
        let look_up = || {
            let is_alive = |at: &Point| cells[at.y as usize] >> at.x & 1 == 1;
            self.book.look_up(&Rect::new(0, 0, 16, 16).points().filter(is_alive).collect::<Vec<Point>>(), LONGEST)
        };
        let found = self.windows.entry(cells).or_insert_with(look_up).as_ref()?;
        for (y, &row) in part.iter().enumerate().filter(|(_, row)| **row != 0) {
            envelope.put_word(row_at(y), 0, row.into());
        }
        Some(found)
    }

    /// Looks cells up together with any sparks that are dying behind them, which a ship's envelope misses.
    fn with_sparks(&mut self, cells: &[Point], horizon: usize, live: &Bitmap) -> Option<Placed> {
        if horizon != LONGEST {
            return None;
        }
        let sparks = self.book.sparks_behind(cells, horizon).filter(|sparks| sparks.iter().all(|&at| live.get(at)))?;
        self.book.look_up(&[cells, &sparks].concat(), horizon)
    }

    /// Whether the cells in and next to an object are what they should be after the longest run.
    fn is_intact(&self, member: &Member, corner: Point, later: &Plane) -> bool {
        let period = member.phases.len();
        let last = &member.phases[LONGEST % period];
        let shift = corner + member.displacement * (LONGEST / period) as i64;
        let mut near = last.iter().flat_map(|&at| self.book.contacts.iter().map(move |&by| at + by));
        near.all(|at| later.is_alive(at + shift) == last.binary_search(&at).is_ok())
    }
}

/// Runs a chart to each horizon, and gives every cell that has been alive by then.
fn envelopes_of(plane: &mut Plane, now: &Bitmap) -> Vec<(usize, Bitmap)> {
    let mut envelope = now.clone();
    let mut envelopes = Vec::new();
    for elapsed in 1..=LONGEST {
        plane.step_showing(|corner, patch| envelope.add_column(corner, patch));
        if HORIZONS.contains(&elapsed) {
            envelopes.push((elapsed, envelope.clone()));
        }
    }
    envelopes
}

/// The part of an envelope that holds the seed, unless it comes so near the window's edge that it may go on beyond.
fn part_at_seed(envelope: &Window) -> Option<Window> {
    const RIM: u16 = 0b1100_0000_0000_0011;
    let mut part = [0; 16];
    part[SEED.y as usize] = 1 << SEED.x;
    loop {
        let mut wide = [0; 20];
        for y in 0..16 {
            let three = part[y] << 1 | part[y] | part[y] >> 1;
            wide[y + 2] = three << 1 | three | three >> 1;
        }
        let mut grown = [0; 16];
        for y in 0..16 {
            grown[y] = (wide[y] | wide[y + 1] | wide[y + 2] | wide[y + 3] | wide[y + 4]) & envelope[y];
        }
        if grown == part {
            let at_rim = part.iter().fold(0, |any, row| any | row) & RIM | part[0] | part[1] | part[14] | part[15];
            return (at_rim == 0).then_some(part);
        }
        part = grown;
    }
}

/// Removes the part of an envelope that holds `seed`, and gives its `live` cells. Two cells can act on each other if
/// they share a neighbour.
fn take_cluster(envelope: &mut Bitmap, seed: Point, live: &Bitmap) -> Vec<Point> {
    let mut cluster = Vec::new();
    let mut waiting = vec![seed];
    while let Some(cell) = waiting.pop() {
        for start in (-2..=2).map(|y| cell + Point::new(-2, y)) {
            let found = envelope.word_at(start) & 0b11111;
            if found != 0 {
                envelope.put_word(start, 0, found);
                for at in (0..5).filter(|x| found >> x & 1 == 1).map(|x| start + Point::new(x, 0)) {
                    waiting.push(at);
                    if live.get(at) {
                        cluster.push(at);
                    }
                }
            }
        }
    }
    cluster
}
