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
        let now = PatchMap::of(chart.draw(board).patches());
        let (tile_rule, generation) = (self.book.tile_rule.clone(), self.book.generation);
        let run_to = |horizon: usize| {
            let mut plane = Plane::within(chart.walls(), &now, tile_rule.clone(), generation);
            let mut envelope = now.clone();
            plane.advance_covering(horizon as u64, &mut envelope);
            (plane, envelope)
        };
        let (later, mut envelope) = run_to(LONGEST);
        let contacts = self.book.contacts.clone();
        let is_true = |member: &Member, corner: Point| {
            let reach = member.reach.moved(corner);
            reach.intersection(chart.core).is_some()
                && chart.is_true_near(reach)
                && is_intact(member, corner, &later, &contacts)
        };

        let record = Record { live: &now, envelope: &envelope, horizon: LONGEST };
        let near_core = chart.core.grown(LARGEST_SMALL);
        let mut unexplained = strip_small_clusters(record, near_core, &mut self.book, |(cluster, offset), window| {
            let corner = window.corner() + *offset;
            // Nothing has come near the cluster in the longest run, so away from the edges it is sure to be intact.
            let is_plain = chart.is_plain_within(window);
            for member in &cluster.members {
                if is_plain || is_true(member, corner) {
                    visit(member, corner);
                }
            }
        });
        for horizon in HORIZONS.into_iter().rev() {
            unexplained.retain(|&at| chart.core.contains(at));
            if horizon != LONGEST && !unexplained.is_empty() {
                envelope = run_to(horizon).1;
            }
            for seed in std::mem::take(&mut unexplained) {
                if !envelope.contains(seed) {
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
    fn with_sparks(&self, cells: &[Point], horizon: usize, live: &PatchMap) -> Option<Placed> {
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
