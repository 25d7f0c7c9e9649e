//! Finds the objects in a chart.
//!
//! The chart is run ahead, and cut into clusters that stay out of each other's reach. A cluster that repeats is
//! separated into objects. One that does not is cut again, by a shorter run.

use super::chart::Chart;
use super::clusters::{ClusterBook, Member, Placed};
use super::patch_map::PatchMap;
use super::plane::Plane;
use super::windows::{LARGEST_SMALL, Record, strip_small_clusters};
use crate::life::{Binary, BitPlane, Point};

/// The lengths of the runs. The last is the longest period, and an object must be intact after it.
const HORIZONS: [usize; 3] = [4, 30, 240];
const LONGEST: usize = HORIZONS[2];

#[derive(Clone)]
pub struct Finder {
    pub book: ClusterBook,
}

impl Finder {
    pub fn new(rule: Binary, generation: u64) -> Self {
        Self { book: ClusterBook::new(rule, generation) }
    }

    pub fn suits(&self, rule: Binary, generation: u64) -> bool {
        self.book.rule == rule && self.book.may_repeat_after(generation.abs_diff(self.book.generation) as usize)
    }

    /// Visits every object that has a cell in the chart's core, and perhaps some near it, with the place that its cells
    /// count from. `board` has the chart's sources.
    pub fn find(&mut self, chart: &Chart, board: &BitPlane, mut visit: impl FnMut(&Member, Point)) {
        let cells = chart.draw(board);
        let now = PatchMap::of(cells.patches());
        let mut later = Plane::within(chart.walls(), &cells, self.book.tile_rule.clone(), self.book.generation);
        let envelopes = envelopes_of(&mut later, &now);
        let contacts = self.book.contacts.clone();
        let is_true = |member: &Member, corner: Point| {
            chart.is_true_near(member.reach.moved(corner)) && is_intact(member, corner, &later, &contacts)
        };

        let record = Record { live: &now, envelope: &envelopes[HORIZONS.len() - 1], horizon: LONGEST };
        let near_core = chart.core.grown(LARGEST_SMALL);
        let mut unexplained = strip_small_clusters(record, near_core, &mut self.book, |(cluster, offset), window| {
            let corner = window.corner() + *offset;
            // Nothing has come near the cluster in the longest run, so away from the edges it is sure to be intact.
            for member in
                cluster.members.iter().filter(|member| chart.is_plain_within(window) || is_true(member, corner))
            {
                visit(member, corner);
            }
        });
        for (horizon, mut envelope) in HORIZONS.into_iter().zip(envelopes).rev() {
            for seed in std::mem::take(&mut unexplained) {
                if !chart.core.contains(seed) || !envelope.contains(seed) {
                    continue;
                }
                let cells = envelope.take_cluster(seed, &now);
                let found = self.book.look_up(&cells, horizon);
                let Some((cluster, corner)) = found.or_else(|| self.with_sparks(&cells, horizon, &now)) else {
                    unexplained.extend(cells);
                    continue;
                };
                for member in cluster.members.iter().filter(|member| is_true(member, corner)) {
                    visit(member, corner);
                }
            }
        }
    }

    /// Looks cells up together with any sparks that are dying behind them, which a ship's envelope misses.
    fn with_sparks(&mut self, cells: &[Point], horizon: usize, live: &PatchMap) -> Option<Placed> {
        if horizon != LONGEST {
            return None;
        }
        let are_alive = |sparks: &Vec<Point>| sparks.iter().all(|&at| live.contains(at));
        let sparks = self.book.sparks_behind(cells, horizon).filter(are_alive)?;
        self.book.look_up(&[cells, &sparks].concat(), horizon)
    }
}

/// Whether the cells in and next to an object are what they should be after the longest run.
fn is_intact(member: &Member, corner: Point, later: &Plane, contacts: &[Point]) -> bool {
    let period = member.phases.len();
    let last = &member.phases[LONGEST % period];
    let shift = corner + member.displacement * (LONGEST / period) as i64;
    let mut near = last.iter().flat_map(|&at| contacts.iter().map(move |&by| at + by));
    near.all(|at| later.is_alive(at + shift) == last.binary_search(&at).is_ok())
}

/// Runs a chart to each horizon, and gives every cell that has been alive by then.
fn envelopes_of(plane: &mut Plane, now: &PatchMap) -> Vec<PatchMap> {
    let mut envelopes: Vec<PatchMap> = Vec::new();
    let start = plane.generation;
    for horizon in HORIZONS {
        let mut envelope = envelopes.last().unwrap_or(now).clone();
        plane.advance_covering(start + horizon as u64 - plane.generation, &mut envelope);
        envelopes.push(envelope);
    }
    envelopes
}
