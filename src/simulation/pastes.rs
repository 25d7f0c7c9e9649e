//! Cells that a script puts on the board at set generations, as LifeViewer's `PASTE` does.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::view::UniverseView;
use crate::engines::{Paint, Ticket};
use crate::error::Result;
use crate::life::{Cells, MAX_COORDINATE, Point, Rect, Rule};

/// A blend is a truth table that says whether a cell lives after a paste. From the highest down, its four bits are for
/// dead on dead, dead on alive, alive on dead and alive on alive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blend(pub u8);

impl Blend {
    pub const COPY: Self = Self(0b0011);
    pub const OR: Self = Self(0b0111);

    fn lives(self, is_pasted: bool, was_alive: bool) -> bool {
        self.0 & 8 >> (2 * u8::from(is_pasted) + u8::from(was_alive)) != 0
    }

    /// Whether the blend changes the board only under the paste's live cells, and not all over their box.
    pub fn is_sparse(self) -> bool {
        !self.lives(false, false) && self.lives(false, true)
    }

    fn state(self, pasted: u8, old: u8, rule: &Rule) -> u8 {
        let is_alive = |state: u8| if rule.has_envelope() { state % 2 == 1 } else { state != 0 };
        match self.lives(is_alive(pasted), is_alive(old)) {
            _ if self == Self::COPY => pasted,
            // Markings are pasted only by copying.
            lives if rule.has_envelope() && lives == is_alive(old) => old,
            lives if rule.has_envelope() => lives.into(),
            false => 0,
            true => [pasted, old].into_iter().find(|&state| state != 0).unwrap_or(1),
        }
    }
}

/// When a paste is made, in generations from the script's start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Times {
    Listed(Arc<[u64]>),
    /// The paste recurs, and lies `drift` further on each time.
    Every {
        period: u64,
        first: u64,
        last: u64,
        drift: Point,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Paste {
    pub cells: Arc<Cells>,
    /// The box that the cells were written in, dead ones included.
    pub area: Rect,
    /// The offset of both the cells and their box.
    pub offset: Point,
    pub blend: Blend,
    pub times: Times,
}

impl Paste {
    /// Returns the paste's offset at a time, or `None` if it is not made then or has drifted off the plane.
    fn offset_at(&self, time: u64) -> Option<Point> {
        let Times::Every { period, first, last, drift } = self.times else { return Some(self.offset) };
        if !(first..=last).contains(&time) || !(time - first).is_multiple_of(period) {
            return None;
        }
        let along =
            |drift: i64| drift.checked_mul(((time - first) / period) as i64).filter(|way| way.abs() < MAX_COORDINATE);
        Some(self.offset + Point::new(along(drift.x)?, along(drift.y)?))
    }

    /// Asks a board for the cells that the paste would cover at `offset`. Any part beyond an edge is left out.
    pub fn place_on(&self, board: &UniverseView, offset: Point) -> PlacedPaste {
        let area = self.area.moved(offset).intersection(board.grid().area()).unwrap_or_default();
        let cells = self.cells.moved(offset).cropped(area);
        let parts: Vec<Rect> = if self.blend.is_sparse() {
            cells.live().regions().map(|region| region.area).collect()
        } else {
            vec![area]
        };
        PlacedPaste { cells, area, blend: self.blend, old: board.ask_for_cells(&parts) }
    }
}

/// A paste that is waiting for the cells under it.
pub struct PlacedPaste {
    cells: Cells,
    area: Rect,
    blend: Blend,
    old: Ticket<Cells>,
}

impl PlacedPaste {
    /// Works for a moment, and gives the changes that the paste makes once they are known.
    pub fn paints(&self, board: &UniverseView) -> Result<Option<Vec<Paint>>> {
        board.catch_up()?;
        let (Some(old), cells) = (self.old.get(), &self.cells) else { return Ok(None) };
        let places: Vec<Point> =
            if self.blend.is_sparse() { cells.live().live_cells().collect() } else { self.area.points().collect() };
        let states =
            places.into_iter().map(|at| (at, self.blend.state(cells.state_at(at), old.state_at(at), board.rule())));
        let (dead, alive): (Vec<_>, Vec<_>) =
            states.filter(|&(at, state)| state != old.state_at(at)).partition(|&(_, state)| state == 0);
        let dead: Cells = dead.into_iter().map(|(at, _)| at).collect();
        Ok(Some(vec![Paint::Remove(dead.into()), Paint::Add(Cells::from_states(alive).into())]))
    }
}

/// A script's pastes. The pastes of one generation are made in order, after the step that leads to it.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Pastes {
    /// The board's generation that the script calls 0.
    first_generation: u64,
    pub list: Vec<Paste>,
    /// The indices in `list` of the pastes that are made at each listed time, and of the pastes that recur.
    listed: BTreeMap<u64, Vec<usize>>,
    recurring: Vec<usize>,
}

impl Pastes {
    pub fn new(list: Vec<Paste>, first_generation: u64) -> Self {
        let mut pastes = Self::default();
        for (index, paste) in list.iter().enumerate() {
            match &paste.times {
                Times::Listed(times) => {
                    for &time in times.iter() {
                        pastes.listed.entry(time).or_default().push(index);
                    }
                }
                Times::Every { .. } => pastes.recurring.push(index),
            }
        }
        if list.is_empty() { pastes } else { Self { first_generation, list, ..pastes } }
    }

    /// The first generation after this one at which something is pasted.
    pub fn next_after(&self, generation: u64) -> Option<u64> {
        let soonest = (generation + 1).saturating_sub(self.first_generation);
        let recurring = self.recurring.iter().filter_map(|&index| {
            let Times::Every { period, first, last, .. } = self.list[index].times else { return None };
            let wait = soonest.saturating_sub(first).checked_next_multiple_of(period)?;
            first.checked_add(wait).filter(|&time| time <= last)
        });
        let listed = self.listed.range(soonest..).next().map(|(&time, _)| time);
        recurring.chain(listed).min()?.checked_add(self.first_generation)
    }

    /// Returns the pastes of a generation, each with its offset then.
    pub fn due_at(&self, generation: u64) -> Vec<(&Paste, Point)> {
        let Some(time) = generation.checked_sub(self.first_generation) else { return Vec::new() };
        let mut due: Vec<usize> =
            self.listed.get(&time).into_iter().flatten().chain(&self.recurring).copied().collect();
        due.sort_unstable();
        due.into_iter().filter_map(|index| Some((&self.list[index], self.list[index].offset_at(time)?))).collect()
    }
}
