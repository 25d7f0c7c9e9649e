//! Proves that a board has settled.
//!
//! The board is run a span of generations ahead. Whatever is then as it was is the background. Each other group of
//! cells must repeat when it is run alone, as a ship or an oscillator does, and no group may ever come within reach of
//! another or of the background. Only those groups are followed, however large the background is.

use std::collections::VecDeque;
use std::rc::Rc;

use foldhash::HashMap;
use num_integer::Integer;

use super::flight::{Flier, Sky};
use super::rhythm::Rhythm;
use crate::engines::cpu::{Conditions, Sandbox};
use crate::error::Result;
use crate::life::{BitPlane, Cells, Edges, Grid, Point, Rect};
use crate::platform::Watch;

/// A board on which more cells than this differ after the span is still burning.
const MOST_CHANGES: u64 = 1 << 20;
/// A group that covers more cells than this in the span is not followed.
const LARGEST_GROUP: usize = 1 << 20;
/// The ships' periods must have a common multiple of at most this.
const LONGEST_STRIDE: u64 = 1 << 16;

/// The limits on one attempt at a proof.
#[derive(Clone, Copy)]
pub struct Effort {
    /// The generations that are run first, to show which ship a detached spark belongs to. The proof holds from then.
    pub lead_in: u64,
    /// The generations after which the background must be as it was. The number must be even.
    pub span: u64,
    /// The most tiles that may be stepped in one run.
    pub work: u64,
}

pub enum Outlook {
    Settled(Rhythm),
    /// Everything repeats, and nothing meets before this generation.
    CalmUntil(u64),
    Unknown,
}

impl Outlook {
    pub async fn of(cells: &Cells, conditions: &Conditions, effort: Effort, watch: Watch<'_>) -> Result<Self> {
        let mut sandbox = Sandbox::new(cells, conditions)?;
        let Some(lead_in) = Run::of(&mut sandbox, cells, effort.lead_in, effort.work, watch).await? else {
            return Ok(Self::Unknown);
        };
        let cells = if effort.lead_in > 0 { &sandbox.cells() } else { cells };
        let conditions = sandbox.conditions();
        let Some(Run { envelope: mut background, mut populations }) =
            Run::of(&mut sandbox, cells, effort.span, effort.work, watch).await?
        else {
            return Ok(Self::Unknown);
        };
        let changes = cells.differences(&sandbox.cells());
        drop(sandbox);
        if changes.regions().map(|region| region.population).sum::<u64>() > MOST_CHANGES {
            return Ok(Self::Unknown);
        }
        let sky = Sky::new(conditions.grid, conditions.rule.range());
        let mut finder = MoverFinder {
            cells,
            conditions: conditions.clone(),
            effort,
            sky: &sky,
            watch,
            courses: HashMap::default(),
        };
        let mut envelope = lead_in.envelope;
        envelope.add(&background);
        let Some(movers) = finder.take_all(&changes, &mut envelope).await? else { return Ok(Self::Unknown) };
        background.keep_only(&envelope);

        let ships = movers.iter().filter(|mover| mover.course.step != Point::ZERO);
        let stride = ships.fold(1, |stride: u64, ship| stride.lcm(&ship.course.period()).min(LONGEST_STRIDE + 1));
        if stride > LONGEST_STRIDE {
            return Ok(Self::Unknown);
        }
        if let Some(strides) = first_meeting(&movers, stride, &background, &sky, watch).await? {
            return Ok(Self::CalmUntil(conditions.generation.saturating_add(strides.saturating_mul(stride))));
        }
        let mut rhythm = Rhythm::starting_at(conditions.generation);
        for mover in &movers {
            rhythm.add(&mover.course.populations);
        }
        for (generation, population) in (conditions.generation..).zip(&mut populations) {
            *population -= rhythm.population_at(generation);
        }
        rhythm.add(&populations);
        Ok(Self::Settled(rhythm))
    }
}

/// What a board did in some generations.
struct Run {
    /// Every cell that was alive.
    envelope: BitPlane,
    populations: Vec<u64>,
}

impl Run {
    /// Advances a sandbox that has these `cells`. Gives `None` if its work passes `most_work`.
    async fn of(
        sandbox: &mut Sandbox,
        cells: &Cells,
        generations: u64,
        most_work: u64,
        watch: Watch<'_>,
    ) -> Result<Option<Self>> {
        let mut run = Self { envelope: cells.live().into_owned(), populations: Vec::new() };
        for _ in 0..generations {
            watch.report(0.0).await?;
            if sandbox.work() > most_work {
                return Ok(None);
            }
            run.populations.push(sandbox.population());
            sandbox.step(Some(&mut run.envelope))?;
        }
        Ok(Some(run))
    }
}

/// One period of some cells that repeat alone on the open plane.
struct Course {
    populations: Vec<u64>,
    envelope: BitPlane,
    step: Point,
}

impl Course {
    /// Gives `None` for cells that do not repeat within two spans.
    async fn of(cells: &Cells, conditions: &Conditions, effort: Effort, watch: Watch<'_>) -> Result<Option<Self>> {
        let corner_of = |cells: &Cells| cells.summary().bounds.unwrap_or_default().corner();
        let mut sandbox = Sandbox::new(cells, &Conditions { grid: Grid::OPEN, ..conditions.clone() })?;
        let mut envelope = cells.live().into_owned();
        let mut populations = Vec::new();
        while (populations.len() as u64) < 2 * effort.span && sandbox.work() <= effort.work {
            watch.report(0.0).await?;
            populations.push(sandbox.population());
            sandbox.step(Some(&mut envelope))?;
            let has_same_rule = populations.len() % 2 == 0 || !conditions.rule.alternates();
            if has_same_rule && sandbox.population() == populations[0] {
                let later = sandbox.cells();
                let step = corner_of(&later) - corner_of(cells);
                if cells.moved(step) == later {
                    return Ok(Some(Self { populations, envelope, step }));
                }
            }
        }
        Ok(None)
    }

    fn period(&self) -> u64 {
        self.populations.len() as u64
    }
}

/// A ship, or an oscillator whose period does not divide the span.
struct Mover {
    course: Rc<Course>,
    /// Where on the board the course's origin lies.
    origin: Point,
}

impl Mover {
    /// Returns the cells that the mover covers in a stride, and how far it moves in that time.
    fn sweep(&self, stride: u64) -> (BitPlane, Point) {
        let Course { envelope, step, .. } = &*self.course;
        let periods = if *step == Point::ZERO { 1 } else { (stride / self.course.period()) as i64 };
        let mut swept = BitPlane::default();
        for period in 0..periods {
            swept.add(&envelope.moved(self.origin + *step * period));
        }
        (swept, *step * periods)
    }
}

struct MoverFinder<'a> {
    cells: &'a Cells,
    conditions: Conditions,
    effort: Effort,
    sky: &'a Sky,
    watch: Watch<'a>,
    /// The course of each group that has been run, keyed by the group's cells.
    courses: HashMap<Vec<(Point, u8)>, Rc<Course>>,
}

impl MoverFinder<'_> {
    /// Takes every group that has one of the `changes` out of the envelope. Gives `None` if one is not a mover.
    async fn take_all(&mut self, changes: &BitPlane, envelope: &mut BitPlane) -> Result<Option<Vec<Mover>>> {
        // Live cells go first: on a small torus a ship's path is a ring, which must be unrolled from the ship itself.
        let (alive, dead): (Vec<Point>, Vec<Point>) =
            changes.live_cells().partition(|&at| self.cells.state_at(at) != 0);
        let mut movers = Vec::new();
        for seed in alive.into_iter().chain(dead) {
            if envelope.contains(seed) {
                let Some(group) = self.take_group(seed, envelope) else { return Ok(None) };
                let Some(mover) = self.mover_of(group).await? else { return Ok(None) };
                movers.push(mover);
            }
        }
        Ok(Some(movers))
    }

    /// Takes the part of the envelope that holds `seed`, and gives its live cells, unrolled from a torus. Gives `None`
    /// if it is too large, or near a seam of another kind.
    fn take_group(&self, seed: Point, envelope: &mut BitPlane) -> Option<Vec<(Point, u8)>> {
        let Conditions { grid, rule, .. } = &self.conditions;
        let board = grid.area();
        let has_twisted_seams = grid.is_joined() && !matches!(grid.edges, Edges::Torus { .. });
        let mut group = Vec::new();
        let mut waiting = VecDeque::from([seed]);
        envelope.take(seed);
        for _ in 0..LARGEST_GROUP {
            let Some(cell) = waiting.pop_front() else { return Some(group) };
            let state = self.cells.state_at(grid.wrapped(cell));
            if state != 0 {
                group.push((cell, state));
            }
            let around = Rect::spanning(cell, cell).grown(2 * rule.range());
            if board.encloses(around) {
                for near in envelope.cropped(around).live_cells() {
                    envelope.take(near);
                    waiting.push_back(near);
                }
            } else if has_twisted_seams {
                return None;
            } else {
                waiting.extend(around.points().filter(|&near| envelope.take(grid.wrapped(near))));
            }
        }
        None
    }

    async fn mover_of(&mut self, group: Vec<(Point, u8)>) -> Result<Option<Mover>> {
        let origin = group.iter().map(|&(at, _)| at).min().unwrap_or_default();
        let mut shape: Vec<(Point, u8)> = group.into_iter().map(|(at, state)| (at - origin, state)).collect();
        shape.sort_unstable();
        if !self.courses.contains_key(&shape) {
            let cells = Cells::from_states(shape.iter().copied());
            let Some(course) = Course::of(&cells, &self.conditions, self.effort, self.watch).await? else {
                return Ok(None);
            };
            self.courses.insert(shape.clone(), Rc::new(course));
        }
        let course = Rc::clone(&self.courses[&shape]);
        let has_room = self.sky.has_room_for(area_of(&course.envelope).moved(origin), course.step);
        Ok(has_room.then_some(Mover { course, origin }))
    }
}

/// The first stride in which a mover may come within reach of another, or of the background.
async fn first_meeting(
    movers: &[Mover],
    stride: u64,
    background: &BitPlane,
    sky: &Sky,
    watch: Watch<'_>,
) -> Result<Option<u64>> {
    let sweeps: Vec<(BitPlane, Point)> = movers.iter().map(|mover| mover.sweep(stride)).collect();
    let fliers: Vec<Flier<'_>> =
        sweeps.iter().map(|(envelope, step)| Flier { area: area_of(envelope), envelope, step: *step }).collect();
    let obstacles: Vec<Flier<'_>> =
        background.regions().map(|part| Flier { area: part.area, envelope: background, step: Point::ZERO }).collect();
    let all_obstacles = area_of(background);
    let mut first: Option<u64> = None;
    for (index, &flier) in fliers.iter().enumerate() {
        watch.report(0.0).await?;
        if !sky.has_room_for(flier.area, flier.step) {
            return Ok(Some(0));
        }
        let ahead = if sky.has_passed(flier.area, flier.step, all_obstacles) { &[] } else { &obstacles[..] };
        for &other in fliers[..index].iter().chain(ahead) {
            first = sky.first_meeting(flier, other, first.unwrap_or(u64::MAX)).or(first);
        }
    }
    Ok(first)
}

fn area_of(cells: &BitPlane) -> Rect {
    cells.regions().map(|region| region.area).reduce(Rect::union).unwrap_or_default()
}
