//! Cuts a pattern on the open plane into clusters, and proves that they will never touch again.

use std::ops::Range;

use foldhash::HashSet;

use super::clusters::{ClusterBook, Member, Placed};
use super::patch_map::PatchMap;
use super::plane::Plane;
use super::windows::{Record, strip_small_clusters};
use crate::life::{Point, Rect};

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
        let live = PatchMap::of(plane.tiles.iter());
        let mut envelope = envelope_of(plane, &live, span);
        let horizon = SHORT_HORIZON.max(span as usize);
        let mut ash = Self { clusters: Vec::new(), restless: Vec::new(), span };
        let record = Record { live: &live, envelope: &envelope, horizon };
        let rest = strip_small_clusters(record, Rect::PLANE, book, |(cluster, offset), window| {
            ash.clusters.push((cluster.clone(), window.corner() + *offset));
        });
        let whole_envelope = (span == 2 && !rest.is_empty()).then(|| envelope.clone());
        for seed in rest {
            if envelope.contains(seed) {
                let cells = envelope.take_cluster(seed, &live);
                match book.look_up(&cells, horizon) {
                    Some(placed) => ash.clusters.push(placed),
                    None => ash.restless.push(cells),
                }
            }
        }
        if span == 2 {
            ash.doubt_new_oscillators(whole_envelope.as_ref().unwrap_or(&envelope));
        }
        ash
    }

    /// A span of 2 sees only the generation before, which is not the other phase of a blinker that has just formed.
    /// This counts such a cluster as restless.
    fn doubt_new_oscillators(&mut self, envelope: &PatchMap) {
        let is_new = |(cluster, corner): &mut Placed| {
            let mut others =
                cluster.members.iter().filter_map(|member| Some((member.phases.get(1)?, member.displacement)));
            cluster.period == 2
                && !others.all(|(cells, moved)| cells.iter().all(|&at| envelope.contains(at + *corner - moved)))
        };
        for (cluster, corner) in self.clusters.extract_if(.., is_new) {
            let cells = cluster.members.iter().flat_map(|member| &member.phases[0]);
            self.restless.push(cells.map(|&at| at + corner).collect());
        }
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

/// Finds the cells that are alive at some time in a span of generations.
fn envelope_of(plane: &mut Plane, live: &PatchMap, span: u64) -> PatchMap {
    let mut envelope = live.clone();
    for (corner, before) in plane.tiles.previous().filter(|(_, before)| **before != [0; 64]) {
        envelope.add(corner, before);
    }
    if span > 2 {
        let mut later = plane.clone();
        later.advance_covering(span, &mut envelope);
        plane.work = later.work;
    }
    envelope
}
