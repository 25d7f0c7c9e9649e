//! Tells guns, puffers and rakes apart, by what their streams and trails are made of.

use std::collections::BTreeSet;

use super::parts::Part;
use crate::engines::cpu::{Conditions, Sandbox};
use crate::error::Result;
use crate::library::speed;
use crate::life::{Cells, Point, Rect};

/// A pattern that is of several kinds is named after the one that is listed last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum GrowerKind {
    /// A gun stands still, and sends out ships.
    Gun,
    /// A rake flies, and sends out ships.
    Rake,
    /// A puffer flies, and leaves a trail that stands still.
    Puffer,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grower {
    pub kind: GrowerKind,
    /// A gun has no speed.
    pub speed: Option<String>,
}

impl Grower {
    /// Gives `None` if no link is made of ships or of things that stand still.
    pub fn of(parts: &[Part], cells: &Cells, conditions: &Conditions, span: u64) -> Result<Option<Self>> {
        let mut growers = Vec::new();
        for link in parts.iter().filter(|part| part.is_link()) {
            let Some(own_step) = step_of_contents(link, cells, conditions, span)? else { continue };
            // The end that does not move with the contents is the one that makes them.
            let source = link.steps[usize::from(link.steps[0] == own_step)];
            let kind = match (source, own_step) {
                (Point::ZERO, _) => GrowerKind::Gun,
                (_, Point::ZERO) => GrowerKind::Puffer,
                _ => GrowerKind::Rake,
            };
            let [across, down] = [source.x, source.y].map(i64::unsigned_abs);
            let speed = (kind != GrowerKind::Gun).then(|| speed(span, [across.max(down), across.min(down)]));
            growers.push(Self { kind, speed });
        }
        Ok(growers.into_iter().max_by_key(|grower| grower.kind))
    }
}

/// Finds which end of a link its objects move with, by running them alone, and returns that end's step.
fn step_of_contents(link: &Part, cells: &Cells, conditions: &Conditions, span: u64) -> Result<Option<Point>> {
    let pitch = link.steps[1] - link.steps[0];
    let range = conditions.rule.range();
    // A ship may be in loose pieces, and those of a tight stream are within reach of each other but do not touch.
    for gap in [2 * range, range, 6 * range] {
        let mut seeds: BTreeSet<Point> = link.cells.iter().copied().filter(|&at| cells.state_at(at) != 0).collect();
        while let Some(seed) = seeds.pop_first() {
            let Some(object) = object_at(seed, cells, gap, pitch) else {
                if gap == range {
                    // A chain that is all of one piece is a wick, which is laid down by its moving end.
                    return Ok(link.steps.into_iter().find(|&step| step == Point::ZERO));
                }
                break;
            };
            seeds.retain(|&at| object.state_at(at) == 0);
            let mut sandbox = Sandbox::new(&object, conditions)?;
            for _ in 0..span {
                sandbox.step(None)?;
            }
            let later = sandbox.cells();
            // The object may have gained sparks that had fallen behind it.
            let has_moved_by = |&step: &Point| {
                let moved = object.moved(step);
                moved.live().live_cells().all(|at| later.state_at(at) == moved.state_at(at))
            };
            if let Some(step) = link.steps.into_iter().find(has_moved_by) {
                return Ok(Some(step));
            }
        }
    }
    Ok(None)
}

/// Collects the live cells joined to `seed` by gaps of up to `gap`. Gives `None` if they reach the next link.
fn object_at(seed: Point, cells: &Cells, gap: i64, pitch: Point) -> Option<Cells> {
    let mut found = BTreeSet::from([seed]);
    let mut waiting = vec![seed];
    while let Some(cell) = waiting.pop() {
        let near = cells.cropped(Rect::spanning(cell, cell).grown(gap));
        waiting.extend(near.live().live_cells().filter(|&at| found.insert(at)));
        if found.contains(&(seed + pitch)) || found.contains(&(seed - pitch)) {
            return None;
        }
    }
    Some(Cells::from_states(found.into_iter().map(|at| (at, cells.state_at(at)))))
}

impl GrowerKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Gun => "gun",
            Self::Rake => "rake",
            Self::Puffer => "puffer",
        }
    }
}
