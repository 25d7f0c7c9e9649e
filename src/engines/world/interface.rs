//! The one interface to the engines.

use std::sync::Arc;
use std::time::Duration;

use foldhash::HashSet;

use super::buffer::CellBuffer;
use super::changes::ChangedBins;
use super::kind::EngineKind;
use super::paint::Paint;
use super::ticket::Ticket;
use crate::error::{Error, Result, StopCause};
use crate::life::{
    Areas, Cells, MAX_COORDINATE, PATCH_SIDE, Point, Quadtree, Rect, Rule, Size, Survey, commonest_state, patches_over,
};
use crate::words::excerpt;

/// An engine on the CPU works for about this long in one call.
pub const SLICE: Duration = Duration::from_millis(8);

/// A cell counts as changing if it differs this many generations on. Ash of period 1, 2 and 3 does not.
pub const CHANGE_SPAN: i32 = 6;

/// The live cells of a square.
#[derive(Clone, Copy)]
pub struct SquareCount {
    pub area: Rect,
    pub population: u64,
    /// The state that most of them are in.
    pub state: u8,
}

/// The cells of one grid at one generation. On the GPU no method takes longer than a short slice of work:
/// the rest is queued, takes effect in order, and is done by `catch_up` or `advance_toward`. The
/// other engines slice only their running, and answer every ticket at once.
pub trait World: Send {
    /// The engine that has the cells just now.
    fn kind(&self) -> EngineKind;

    fn generation(&self) -> u64;

    /// The memory that its cells take.
    fn bytes(&self) -> u64;

    /// The cells, dead ones included, that it has room for.
    fn cells_held(&self) -> u64;

    /// Limits the memory of a world with an open axis.
    fn set_max_memory(&mut self, bytes: u64);

    /// Whether it can take another rule with its cells where and as they are.
    fn keeps_cells_under(&self, rule: &Rule) -> bool;

    /// Takes a rule that it keeps its cells under.
    fn set_rule(&mut self, rule: &Rule) -> Result<()>;

    /// Kills every cell, takes a rule that it keeps its cells under, and renumbers the present generation.
    fn reset(&mut self, rule: &Rule, generation: u64) -> Result<()>;

    fn renumber(&mut self, generation: u64);

    /// Makes room for live cells in some areas until the world next advances. If they do not fit, it fails after
    /// looking at no more of them than would.
    fn reserve(&mut self, areas: Areas<'_>) -> Result<()>;

    /// Works for a moment at making room for some areas, and for `trees` if it [`Self::takes_trees`]. Says whether
    /// there now is room; if not, ask again. A world that has just been made or reset needs only one call.
    fn make_room(&mut self, areas: Areas<'_>, _trees: &[&Quadtree]) -> Result<bool> {
        self.reserve(areas).map(|()| true)
    }

    /// Whether a tree can be painted as it is, however many cells it has.
    fn takes_trees(&self) -> bool {
        false
    }

    /// Whether it runs what repeats only once, and so can skip through time and hold more cells than could be listed.
    fn skips_repeats(&self) -> bool {
        false
    }

    /// Leaves out any cells beyond a bounded edge.
    fn paint(&mut self, paint: &Paint) -> Result<()>;

    /// Gives the same survey for as long as the cells stay the same.
    fn survey(&mut self) -> Result<Ticket<Survey>>;

    /// A survey whose regions are no larger than a page, or than 2^level a side.
    fn fine_survey(&mut self, _level: u8) -> Result<Ticket<Survey>> {
        self.survey()
    }

    /// Refuses an area whose cells are far more than would fit in any memory.
    fn admit_reading(&mut self, _area: Rect) -> Result<()> {
        Ok(())
    }

    fn read(&mut self, areas: &[Rect]) -> Ticket<Cells>;

    /// A second world in the same state, which must not be used until this one has caught up.
    fn fork(&mut self) -> Result<Box<dyn World>>;

    /// Works toward a later generation. A world that can grow no further gives [`Error::CutShort`],
    /// and stays at its last exact generation.
    fn advance_toward(&mut self, target: u64) -> Result<()>;

    /// Works toward `target` as [`Self::advance_toward`] does, and pauses at the generation `stop` on the way. Only a
    /// trial of another engine may pass that.
    fn advance_via(&mut self, stop: u64, _target: u64) -> Result<()> {
        self.advance_toward(stop)
    }

    /// Does some of what is queued, and says whether all is done and every ticket answered.
    fn catch_up(&mut self) -> Result<bool> {
        Ok(true)
    }

    /// The cells, if it keeps them as a tree and that takes at most `most` bytes.
    fn tree(&self, _most: u64) -> Option<Arc<Quadtree>> {
        None
    }

    /// Counts the patches with live cells in `area`, up to just past `most`, if a survey would not tell as much.
    fn patches_in(&self, _area: Rect, _most: u64) -> Option<u64> {
        None
    }

    /// The buffer that holds the cells, if they are on the GPU.
    fn cell_buffer(&mut self) -> Option<&mut (dyn CellBuffer + 'static)> {
        None
    }

    /// Visits squares that hold the live cells of `area`. None is larger than 2^level a side, and `level` is 4 or more.
    /// A world with a [`CellBuffer`] counts bins instead.
    fn count_squares(&mut self, _level: u8, area: Rect, visit: &mut dyn FnMut(SquareCount)) -> Result<()> {
        count_small_squares(&*read_at_once(self, area)?, visit);
        Ok(())
    }

    /// Marks the bins whose cells differ from those at the last call, and says whether there were any to compare with.
    /// The world may keep its cells in `earlier` until the next call. One with a [`CellBuffer`] stamps changes instead.
    fn mark_changes(&mut self, earlier: &mut Option<Arc<Cells>>, found: &mut [ChangedBins]) -> Result<bool> {
        let now = read_at_once(self, Rect::PLANE)?;
        let Some(before) = earlier.replace(Arc::clone(&now)) else { return Ok(false) };
        for (corner, patch) in now.differences(&before).patches() {
            for bins in found.iter_mut() {
                bins.mark_rows(corner, patch);
            }
        }
        Ok(true)
    }

    /// Frees whatever [`Self::mark_changes`] has kept.
    fn forget_marked_cells(&mut self) {}

    /// Surveys the cells that differ [`CHANGE_SPAN`] generations on. With `None`, catch up and ask again.
    fn ask_for_changes(&mut self) -> Result<Option<Ticket<Survey>>> {
        let mut later = self.fork()?;
        later.set_max_memory(u64::MAX);
        let target = self.generation() + CHANGE_SPAN as u64;
        while later.generation() < target {
            later.advance_toward(target)?;
        }
        let changes = read_at_once(self, Rect::PLANE)?.differences(&*read_at_once(&mut *later, Rect::PLANE)?);
        Ok(Some(Ticket::ready(Survey::new(changes.regions().collect()))))
    }
}

/// Reads a world that is on the CPU, and so answers without catching up.
pub fn read_at_once(world: &mut (impl World + ?Sized), area: Rect) -> Result<Arc<Cells>> {
    world.read(&[area]).get().ok_or_else(|| Error::Gpu("the cells have not yet come back from the GPU".to_owned()))
}

/// Paints a tree on a world that keeps its cells one by one.
pub fn paint_in_parts(world: &mut impl World, paint: &Paint) -> Result<()> {
    world.reserve(paint.outline())?;
    for part in paint.clone().in_parts() {
        world.paint(&part)?;
    }
    Ok(())
}

pub fn end_of_the_plane(generation: u64) -> Error {
    StopCause::EdgeOfPlane { distance: MAX_COORDINATE }.at(generation)
}

/// The error for a rule that a world was given, though it does not keep its cells under it.
pub fn needs_another_world(rule: &Rule) -> Error {
    Error::Rule { rule: excerpt(&rule.to_string()), cause: "this board keeps its cells in another form".to_owned() }
}

/// Refuses areas that would take the patches at `corners` past `most_bytes`, and else gives the new number of patches.
pub fn count_patches(mut corners: HashSet<Point>, areas: Areas<'_>, patch_bytes: u64, most_bytes: u64) -> Result<u64> {
    let most = most_bytes / patch_bytes;
    for area in areas {
        let is_vast = area.size().cells() / Size::square(PATCH_SIDE).cells() > most;
        if is_vast || patches_over(area).any(|patch| corners.insert(patch.corner()) && corners.len() as u64 > most) {
            return Err(Error::OverMemoryLimit { limit: most_bytes });
        }
    }
    Ok(corners.len() as u64)
}

/// Finds out beforehand whether the computer has so much memory, since running out later would abort.
pub fn require_free_memory(size: u64) -> Result<()> {
    let refusal = |_| Error::OutOfMemory { what: "board".to_owned(), size, place: "this computer".to_owned() };
    Vec::<u8>::new().try_reserve_exact(usize::try_from(size).unwrap_or(usize::MAX)).map_err(refusal)
}

fn count_small_squares(cells: &Cells, visit: &mut dyn FnMut(SquareCount)) {
    const SIDE: i64 = 16;
    for (corner, patch) in cells.live().patches() {
        let states = (cells.planes().len() > 1).then(|| cells.matrix(Size::square(PATCH_SIDE).at(corner)));
        for at in Size::square(PATCH_SIDE / SIDE).at(Point::ZERO).points().map(|at| at * SIDE) {
            let rows = at.y as usize..(at.y + SIDE) as usize;
            let population: u32 = patch[rows.clone()].iter().map(|row| ((row >> at.x) as u16).count_ones()).sum();
            if population > 0 {
                let state = states.as_ref().map_or(1, |states| {
                    let square = states[rows].iter().flat_map(|row| &row[at.x as usize..][..SIDE as usize]);
                    commonest_state(square.map(|&state| (state, 1)))
                });
                visit(SquareCount { area: Size::square(SIDE).at(corner + at), population: population.into(), state });
            }
        }
    }
}
