//! Getting cells from a board without waiting for them.

use std::sync::Arc;
use std::task::Poll;

use crate::engines::Ticket;
use crate::error::Result;
use crate::life::{Cells, PATCH_SIDE, Rect, Size};
use crate::simulation::UniverseView;

/// A request for the cells of some areas. The board must not change until the request has ended.
pub struct Fetch {
    areas: Vec<Rect>,
    most_patches: u64,
    cells: Option<Ticket<Cells>>,
}

impl Fetch {
    pub fn new(areas: Vec<Rect>, most_patches: u64) -> Self {
        Self { areas, most_patches, cells: None }
    }

    /// Works for a moment. The result is the live cells of the areas, or `None` if they are too many.
    pub fn work(&mut self, universe: &UniverseView) -> Result<Poll<Option<Arc<Cells>>>> {
        universe.catch_up()?;
        if let Some(ticket) = &self.cells {
            return Ok(ticket.get().map_or(Poll::Pending, |cells| Poll::Ready(Some(cells))));
        }
        let room = |area: &Rect| -> u64 { area.grown(PATCH_SIDE).size().cells() / Size::square(PATCH_SIDE).cells() };
        if self.areas.iter().map(room).sum::<u64>() > self.most_patches {
            let Some(survey) = universe.ask_for_survey()?.get() else { return Ok(Poll::Pending) };
            let patches = self.areas.iter().map(|&area| universe.patches_in(&survey, area, self.most_patches));
            if patches.sum::<u64>() > self.most_patches {
                return Ok(Poll::Ready(None));
            }
        }
        self.cells = Some(universe.ask_for_cells(&self.areas));
        Ok(Poll::Pending)
    }
}
