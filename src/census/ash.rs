//! Cuts a pattern on the open plane into clusters, and proves that they will never touch again.

use std::ops::Range;

use foldhash::HashSet;

use super::clusters::{ClusterBook, Member, Placed};
use super::plane::Plane;
use super::separation::Groups;
use crate::life::{BitPlane, Patch, Point, cells_of_patch};

/// A cluster is run for at least this many generations to see if it repeats, which covers the common objects.
const SHORT_HORIZON: usize = 12;

pub struct Ash {
    /// The clusters that repeat.
    pub clusters: Vec<Placed>,
    /// The cells of each cluster that does not repeat.
    pub restless: Vec<Vec<Point>>,
    /// The clusters are known to stay out of each other's reach for this many generations.
    span: u64,
}

impl Ash {
    /// Cuts a plane into clusters. A `span` of 2 is quick, and a longer one keeps the parts of an oscillator together.
    pub fn of(plane: &mut Plane, span: u64, book: &mut ClusterBook) -> Self {
        let mut envelope = envelope_of(plane, span);
        envelope.sort_unstable();
        let mut groups = Groups::apart(envelope.len());
        // For the cell's own row and the two above, this holds the first cell that may be within two of it.
        let mut firsts = [0; 3];
        for (index, &(cell, _)) in envelope.iter().enumerate() {
            for (up, first) in (0..).zip(&mut firsts) {
                while envelope[*first].0 < cell + Point::new(-2, -up) {
                    *first += 1;
                }
                for other in (*first..index).take_while(|&other| envelope[other].0 <= cell + Point::new(2, -up)) {
                    groups.join(index, other);
                }
            }
        }
        let live = envelope.iter().enumerate().filter(|(_, (_, is_alive))| *is_alive);
        let mut live: Vec<(usize, Point)> = live.map(|(index, &(cell, _))| (groups.of(index), cell)).collect();
        live.sort_unstable();
        let mut ash = Self { clusters: Vec::new(), restless: Vec::new(), span };
        for group in live.chunk_by(|a, b| a.0 == b.0) {
            let cells: Vec<Point> = group.iter().map(|&(_, cell)| cell).collect();
            // A span of 2 sees only the generation before, which is not the other phase of a blinker that just formed.
            let is_enveloped = |(cluster, corner): &Placed| {
                let mut others =
                    cluster.members.iter().filter_map(|member| Some((member.phases.get(1)?, member.displacement)));
                let is_covered = |at: Point| envelope.binary_search_by_key(&at, |&(cell, _)| cell).is_ok();
                cluster.period != 2
                    || others.all(|(cells, moved)| cells.iter().all(|&at| is_covered(at + *corner - moved)))
            };
            match book.look_up(&cells, SHORT_HORIZON.max(span as usize)).filter(|found| span > 2 || is_enveloped(found))
            {
                Some(placed) => ash.clusters.push(placed),
                None => ash.restless.push(cells),
            }
        }
        ash
    }

    /// Cuts as [`Self::of`] does, and cuts the restless clusters again with a span of 2, to part a gun from its
    /// gliders.
    pub fn cut_twice(plane: &mut Plane, span: u64, book: &mut ClusterBook) -> Self {
        let mut ash = Self::of(plane, span, book);
        let quick = Self::of(plane, 2, book);
        let restless: HashSet<Point> = ash.restless.drain(..).flatten().collect();
        let was_restless = |(cluster, corner): &Placed| restless.contains(&(cluster.members[0].phases[0][0] + *corner));
        ash.clusters.extend(quick.clusters.into_iter().filter(was_restless));
        ash.restless.extend(quick.restless.into_iter().filter(|cells| restless.contains(&cells[0])));
        ash
    }

    /// Lists each object, with the corner that its cells count from.
    pub fn objects(&self) -> impl Iterator<Item = (&Member, Point)> {
        self.clusters.iter().flat_map(|(cluster, corner)| cluster.members.iter().map(|member| (member, *corner)))
    }

    /// Whether every cluster repeats, and none can ever come within reach of another.
    pub fn is_final(&self) -> bool {
        let is_unproved =
            |(cluster, _): &&Placed| cluster.displacement != Point::ZERO || !self.span.is_multiple_of(cluster.period);
        let meets_another =
            |one: &Placed| self.clusters.iter().any(|other| !std::ptr::eq(one, other) && self.may_meet(one, other));
        self.restless.is_empty() && !self.clusters.iter().filter(is_unproved).any(meets_another)
    }

    fn may_meet(&self, (one, corner): &Placed, (other, other_corner): &Placed) -> bool {
        let drift = one.displacement * other.period as i64 - other.displacement * one.period as i64;
        // Two clusters that keep pace can do nothing new, once the span has covered a period of each.
        let are_in_step = one.displacement == Point::ZERO
            || self.span.is_multiple_of(one.period) && self.span.is_multiple_of(other.period);
        if drift == Point::ZERO && are_in_step && self.span >= one.period.max(other.period) {
            return false;
        }
        // A ship is never further than one period's travel from where a steady flight would have it.
        let slack: i64 =
            [one, other].iter().map(|cluster| cluster.displacement.x.abs().max(cluster.displacement.y.abs())).sum();
        let ours = one.reach.moved(*corner).grown(2 + slack);
        let theirs = other.reach.moved(*other_corner);
        let overlap = |ours: Range<i64>, theirs: Range<i64>, speed: i64| {
            // With no speed these times are infinite, and say whether the two ranges overlap always or never.
            let [first, second] = [(theirs.start - ours.end) as f64 + 0.5, (theirs.end - ours.start) as f64 - 0.5]
                .map(|way| way / speed as f64);
            first.min(second)..first.max(second)
        };
        let across = overlap(ours.columns(), theirs.columns(), drift.x);
        let down = overlap(ours.rows(), theirs.rows(), drift.y);
        across.start.max(down.start).max(0.0) < across.end.min(down.end)
    }

    /// The population that the objects would have had some generations ago, if they had been there.
    pub fn population_before(&self, generations: u64) -> u64 {
        let phase = |member: &Member| {
            let period = member.phases.len();
            member.phases[(period - (generations % period as u64) as usize) % period].len() as u64
        };
        self.objects().map(|(member, _)| phase(member)).sum()
    }
}

/// Lists the cells that are alive at some time in a span of generations, each with whether it is alive now.
fn envelope_of(plane: &mut Plane, span: u64) -> Vec<(Point, bool)> {
    let mut cells = Vec::new();
    let mut add = |corner: Point, now: &Patch, others: &Patch| {
        let is_alive = |at: Point| now[(at.y - corner.y) as usize] >> (at.x - corner.x) & 1 == 1;
        cells.extend(cells_of_patch(corner, std::array::from_fn(|y| now[y] | others[y])).map(|at| (at, is_alive(at))));
    };
    if span == 2 {
        for (corner, now, before) in plane.tiles.with_previous() {
            add(corner, now, before);
        }
        return cells;
    }
    let mut later = plane.clone();
    let mut envelope = BitPlane::default();
    for (corner, now, before) in plane.tiles.with_previous() {
        envelope.add_column(corner, now);
        envelope.add_column(corner, before);
    }
    for _ in 0..span {
        later.step_showing(|corner, patch| envelope.add_column(corner, patch));
    }
    plane.work = later.work;
    for (corner, patch) in envelope.patches() {
        add(corner, plane.tiles.tile_at(corner), patch);
    }
    cells
}
