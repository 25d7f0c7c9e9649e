//! Steps through generations one by one. Counting each on the GPU costs a round trip, so while
//! the pattern is small the CPU reference steps just its bounding box, and the universe waits.

use super::state::State;
use crate::error::Result;
use crate::life::{Bitmap, Census, Edges, Grid, Rect, Size, reference};
use crate::simulation::{Universe, Watch};
use std::borrow::Cow;

/// The reference steps about this many cells in the time of a round trip.
const MOST_HOST_CELLS: u64 = 1 << 15;

pub struct Walker<'a> {
    universe: &'a mut Universe,
    /// The present generation, where it is ahead of the universe's.
    ahead: Option<State>,
}

impl<'a> Walker<'a> {
    pub fn new(universe: &'a mut Universe) -> Self {
        Self { universe, ahead: None }
    }

    pub fn generation(&self) -> u64 {
        self.ahead.as_ref().map_or(self.universe.generation(), |state: &State| state.generation)
    }

    pub fn census(&mut self) -> Result<Census> {
        self.ahead.as_ref().map_or_else(|| self.universe.census(), |state: &State| Ok(state.census))
    }

    pub fn state(&mut self) -> Result<Cow<'_, State>> {
        let (generation, census): (u64, Census) = (self.generation(), self.census()?);
        match &self.ahead {
            Some(state) => Ok(Cow::Borrowed(state)),
            None => State::read(self.universe, generation, census).map(Cow::Owned),
        }
    }

    pub fn step(&mut self, watch: Watch<'_>) -> Result<()> {
        self.skip_to(self.generation() + 1, watch)
    }

    /// Advances to `target`, at the engine's full speed once the pattern is large.
    pub fn skip_to(&mut self, target: u64, watch: Watch<'_>) -> Result<()> {
        while self.generation() < target {
            watch(0.0)?;
            let Some((area, edges)) = self.host_board()? else {
                self.ahead = None;
                return self.universe.run_to(target, watch);
            };
            let (generation, before): (u64, Bitmap) = (self.generation(), self.state()?.cells.cropped(area));
            let mut after: Bitmap = reference::run(&before, self.universe.rule(), edges, generation, 1);
            let census: Census = after.census();
            self.ahead = Some(State::read(&mut after, generation + 1, census)?);
        }
        Ok(())
    }

    /// A small board on which the next generation comes out as it would in the universe.
    fn host_board(&mut self) -> Result<Option<(Rect, Edges)>> {
        let (grid, Some(bounds)): (Grid, Option<Rect>) = (self.universe.grid(), self.census()?.bounds) else {
            return Ok(None);
        };
        let reach: Rect = bounds.grown(1);
        let sides: Rect = Size::new(grid.width.unwrap_or(0), grid.height.unwrap_or(0)).centred();
        let [across, down]: [Rect; 2] =
            [grid.width, grid.height].map(|side: Option<i64>| if side.is_some() { sides } else { reach });
        let world: Rect = Rect::new(across.x, down.y, across.width, down.height);
        // An open axis of `world` ends in dead cells, so joining its ends changes nothing.
        let (area, edges): (Rect, Edges) =
            if world.encloses(reach) { (reach, Edges::Dead) } else { (world, grid.edges) };
        Ok((area.size().cells() <= MOST_HOST_CELLS).then_some((area, edges)))
    }
}
