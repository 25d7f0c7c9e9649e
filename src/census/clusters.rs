//! What small groups of cells come to when they are left alone. Each is worked out once.

use std::sync::Arc;

use foldhash::HashMap;
use parking_lot::Mutex;

use super::plane::Plane;
use super::separation::{Phases, separate};
use crate::analysis::{Cycle, Namer, Species};
use crate::engines::cpu::BitRule;
use crate::life::{Binary, Point, Rect};

const WIDEST_CLUSTER: i64 = 200;
const MOST_CELLS: usize = 4096;
const MOST_REMEMBERED: usize = 50_000;

/// One object of a cluster, with its cells counted from the cluster's corner.
pub struct Member {
    pub species: Arc<Species>,
    /// The live cells in each generation of the object's own period, each in reading order.
    pub phases: Phases,
    pub displacement: Point,
    /// The box around all that the object covers in one period.
    pub reach: Rect,
}

/// Cells that repeat together.
pub struct Cluster {
    pub period: u64,
    pub displacement: Point,
    pub reach: Rect,
    pub members: Vec<Member>,
}

/// A cluster, and the corner that its cells count from.
pub type Placed = (Arc<Cluster>, Point);

/// 16 × 16 cells, a number for each row.
type Window = [u16; 16];

#[derive(Default)]
struct Known {
    /// The clusters that have been worked out, keyed by the length of the run and the cells.
    clusters: HashMap<(usize, Vec<Point>), Option<Arc<Cluster>>>,
    /// The species that have been named, keyed by the object's cells as offsets from its first.
    species: HashMap<Vec<Point>, Arc<Species>>,
}

/// Clones share what they work out, so each thread can have its own.
#[derive(Clone)]
pub struct ClusterBook {
    pub rule: Binary,
    pub tile_rule: BitRule,
    /// The generation that the cells are at, or any other that the rule cannot tell from it.
    pub generation: u64,
    /// The offsets at which one cell can affect another.
    pub contacts: Vec<Point>,
    namer: Namer,
    known: Arc<Mutex<Known>>,
    /// The windows that have been looked up, as indices into `in_windows`, where each cluster is placed in its window.
    windows: HashMap<(usize, u128, u128), usize>,
    in_windows: Vec<Option<Placed>>,
}

impl ClusterBook {
    pub fn new(rule: Binary, generation: u64) -> Self {
        Self {
            rule,
            tile_rule: BitRule::new(rule),
            generation,
            contacts: rule.contacts(),
            namer: Namer::new(rule),
            known: Arc::default(),
            windows: HashMap::default(),
            in_windows: Vec::new(),
        }
    }

    pub fn may_repeat_after(&self, generations: usize) -> bool {
        generations.is_multiple_of(2) || !self.rule.alternates()
    }

    /// Finds the cluster that some cells are, if they come back within `horizon` generations.
    pub fn look_up(&self, cells: &[Point], horizon: usize) -> Option<Placed> {
        let area = box_if_small(cells)?;
        let mut key = (horizon, cells.iter().map(|&at| at - area.corner()).collect::<Vec<Point>>());
        key.1.sort_unstable();
        if let Some(known) = self.known.lock().clusters.get(&key) {
            return Some((Arc::clone(known.as_ref()?), area.corner()));
        }
        let cluster = self.work_out(&key.1, horizon).map(Arc::new);
        let mut known = self.known.lock();
        if known.clusters.len().max(known.species.len()) > MOST_REMEMBERED {
            *known = Known::default();
        }
        known.clusters.insert(key, cluster.clone());
        Some((cluster?, area.corner()))
    }

    /// Does what [`Self::look_up`] does, and far more quickly.
    #[inline]
    pub fn look_up_window(&mut self, cells: Window, horizon: usize) -> Option<&Placed> {
        let [upper, lower]: [u128; 2] = bytemuck::cast(cells);
        let key = (horizon, upper, lower);
        let index = self.windows.get(&key).copied().unwrap_or_else(|| {
            if self.windows.len() > MOST_REMEMBERED {
                self.windows.clear();
                self.in_windows.clear();
            }
            let found = self.look_up(&cells_in(cells).collect::<Vec<Point>>(), horizon);
            self.in_windows.push(found);
            *self.windows.entry(key).or_insert(self.in_windows.len() - 1)
        });
        self.in_windows[index].as_ref()
    }

    /// If some cells are a ship but for the sparks that are dying behind it, returns the cells of those sparks.
    pub fn sparks_behind(&self, cells: &[Point], horizon: usize) -> Option<Vec<Point>> {
        let area = box_if_small(cells)?;
        let mut plane = Plane::of(cells.iter().copied(), self.tile_rule.clone(), self.generation);
        plane.advance(horizon as u64);
        let later = plane.cells();
        // A ship has left its rear edge behind, and has not spread.
        let later_area = Rect::bounding(later.iter().copied()).filter(|later| !later.encloses(area))?;
        if later.len() > 2 * cells.len() || later_area.width.max(later_area.height) > WIDEST_CLUSTER {
            return None;
        }
        let (phases, displacement) = self.cycle_of(&later, horizon).filter(|(_, moved)| *moved != Point::ZERO)?;
        let periods = horizon.div_ceil(phases.len());
        let whole = phases[periods * phases.len() - horizon].iter().map(|&at| at - displacement * periods as i64);
        let (own, sparks): (Vec<Point>, Vec<Point>) = whole.partition(|at| cells.contains(at));
        (own.len() == cells.len()).then_some(sparks)
    }

    fn work_out(&self, cells: &[Point], horizon: usize) -> Option<Cluster> {
        let (phases, displacement) = self.cycle_of(cells, horizon)?;
        let tables = [0, 1].map(|later| self.rule.tables()[((self.generation + later) % 2) as usize]);
        let parts = separate(&phases, displacement, &tables, &self.contacts);
        Some(Cluster {
            period: phases.len() as u64,
            displacement,
            reach: reach_of(&phases),
            members: parts.into_iter().map(|phases| self.member(phases, displacement)).collect(),
        })
    }

    /// The phases of cells that come back within `horizon` generations, and how far they have moved.
    fn cycle_of(&self, cells: &[Point], horizon: usize) -> Option<(Phases, Point)> {
        // With this inset, most clusters stay within one tile.
        const INSET: Point = Point::new(20, 20);
        let mut plane = Plane::of(cells.iter().map(|&at| at + INSET), self.tile_rule.clone(), self.generation);
        let listed = |plane: &Plane| -> Vec<Point> { plane.cells().into_iter().map(|at| at - INSET).collect() };
        for period in 1..=horizon {
            plane.advance(1);
            if plane.population() == cells.len() as u64
                && self.may_repeat_after(period)
                && let Some(displacement) = move_between(cells, &listed(&plane))
            {
                let mut phases = vec![cells.to_vec()];
                for _ in 1..period {
                    plane.advance(1);
                    phases.push(listed(&plane).into_iter().map(|at| at - displacement).collect());
                }
                return Some((phases, displacement));
            }
        }
        None
    }

    fn member(&self, mut phases: Phases, displacement: Point) -> Member {
        // An object's own period may be shorter than its cluster's.
        let repeats_after = |period: usize| {
            let moved = move_between(&phases[0], &phases[period])?;
            // Under two rules in turn, an odd period must be seen in every phase.
            let is_throughout = self.rule.is_two_rules()
                && phases.len().is_multiple_of(period)
                && (period..phases.len())
                    .all(|late| move_between(&phases[late - period], &phases[late]) == Some(moved));
            (self.may_repeat_after(period) || is_throughout).then_some((period, moved))
        };
        let (period, displacement) = (1..phases.len()).find_map(repeats_after).unwrap_or((phases.len(), displacement));
        phases.truncate(period);
        let cycle = Cycle { period: period as u64, displacement, from_generation: self.generation };
        let shape = phases[0].iter().map(|&at| at - phases[0][0]).collect();
        let mut known = self.known.lock();
        let species = known.species.entry(shape).or_insert_with(|| Arc::new(self.namer.species(&phases, cycle)));
        Member { species: Arc::clone(species), reach: reach_of(&phases), phases, displacement }
    }
}

/// Lists the live cells of a window in reading order.
pub fn cells_in(window: Window) -> impl Iterator<Item = Point> {
    (0..).zip(window).flat_map(|(y, row)| {
        let rests = std::iter::successors(Some(row), |rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).map(move |rest| Point::new(rest.trailing_zeros().into(), y))
    })
}

/// The box around some cells, unless they are too many or too far apart to be a cluster.
fn box_if_small(cells: &[Point]) -> Option<Rect> {
    Rect::bounding(cells.iter().copied())
        .filter(|area| cells.len() <= MOST_CELLS && area.width.max(area.height) <= WIDEST_CLUSTER)
}

fn reach_of(phases: &Phases) -> Rect {
    Rect::bounding(phases.iter().flatten().copied()).unwrap_or_default()
}

/// Finds the move that turns one list of cells into another. Both must be in reading order.
fn move_between(before: &[Point], after: &[Point]) -> Option<Point> {
    let by = *after.first()? - *before.first()?;
    before.iter().map(|&at| at + by).eq(after.iter().copied()).then_some(by)
}
