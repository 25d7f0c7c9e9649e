//! What can be asked of a universe without waiting. The window's thread sees no more than this.

use std::sync::Arc;

use parking_lot::{FairMutex, FairMutexGuard, MappedFairMutexGuard};

use super::exposure::Ages;
use super::pastes::Pastes;
use crate::engines::cpu::Conditions;
use crate::engines::{CellBuffer, Engine, EngineKind, SquareCount, Ticket, World};
use crate::error::Result;
use crate::formats::{Format, Header, Notes};
use crate::life::{Cells, Grid, Quadtree, Rect, Rule, Size, Summary, Survey, generation_after};

pub struct UniverseView {
    pub(super) engine: Engine,
    pub(super) world: Arc<FairMutex<Box<dyn World>>>,
    /// The next three fields are kept here so that asking for them never waits for another thread.
    pub(super) generation: u64,
    pub(super) kind: EngineKind,
    pub(super) skips_repeats: bool,
    pub(super) rule: Rule,
    pub(super) grid: Grid,
    pub(super) notes: Notes,
    pub(super) max_memory: u64,
    pub(super) pastes: Arc<Pastes>,
    pub(super) ages: Option<Ages>,
}

impl UniverseView {
    /// Another view of the same world.
    pub(super) fn duplicate(&self) -> Self {
        Self {
            engine: self.engine.clone(),
            world: Arc::clone(&self.world),
            notes: self.notes.clone(),
            pastes: Arc::clone(&self.pastes),
            ages: self.ages.clone(),
            rule: self.rule.clone(),
            ..*self
        }
    }

    /// Whether another thread is reading it. It must not be changed meanwhile.
    pub fn is_shared(&self) -> bool {
        Arc::strong_count(&self.world) > 1
    }

    /// The engine that was chosen for it.
    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    /// The engine that has its cells just now.
    pub fn kind(&self) -> EngineKind {
        self.kind
    }

    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    pub fn grid(&self) -> Grid {
        self.grid
    }

    pub fn notes(&self) -> &Notes {
        &self.notes
    }

    pub fn pastes(&self) -> &Arc<Pastes> {
        &self.pastes
    }

    /// What the long exposure has gathered, unless there is none or a rewind has outdated it.
    pub fn ages(&self) -> Option<&Ages> {
        self.ages.as_ref().filter(|ages| !ages.are_outdated_at(self.generation))
    }

    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The number of a later generation, if there can be one.
    pub fn generation_after(&self, generations: u64) -> Result<u64> {
        generation_after(self.generation, generations)
    }

    pub fn header(&self) -> Header {
        Header {
            rule: self.rule.clone(),
            grid: Some(self.grid),
            generation: self.generation,
            notes: self.notes.clone(),
        }
    }

    pub fn conditions(&self) -> Conditions {
        Conditions { rule: self.rule.clone(), grid: self.grid, generation: self.generation }
    }

    pub fn max_memory(&self) -> u64 {
        self.max_memory
    }

    pub fn bytes(&self) -> u64 {
        self.world.lock().bytes()
    }

    /// The cells that each generation covers, live or dead, asleep or awake.
    pub fn cells_held(&self) -> u64 {
        self.world.lock().cells_held().min(self.grid.size().map_or(u64::MAX, Size::cells))
    }

    pub fn keeps_cells_under(&self, rule: &Rule) -> bool {
        self.world.lock().keeps_cells_under(rule)
    }

    /// See [`World::skips_repeats`].
    pub fn skips_repeats(&self) -> bool {
        self.skips_repeats
    }

    /// The buffer that holds the cells, if they are on the GPU.
    pub fn cell_buffer(&self) -> Option<MappedFairMutexGuard<'_, dyn CellBuffer>> {
        FairMutexGuard::try_map(self.world.lock(), |world| world.cell_buffer()).ok()
    }

    /// The name of the adapter that holds the cells, if one does.
    pub fn adapter(&self) -> Option<String> {
        self.cell_buffer().map(|buffer| buffer.gpu().name())
    }

    /// The cells, if they are kept as a tree and it takes at most `most` bytes.
    pub fn tree(&self, most: u64) -> Option<Arc<Quadtree>> {
        self.world.lock().tree(most)
    }

    pub fn ask_for_survey(&self) -> Result<Ticket<Survey>> {
        self.world.lock().survey()
    }

    pub fn ask_for_cells(&self, areas: &[Rect]) -> Ticket<Cells> {
        self.world.lock().read(areas)
    }

    /// See [`World::ask_for_changes`].
    pub fn ask_for_changes(&self) -> Result<Option<Ticket<Survey>>> {
        self.world.lock().ask_for_changes()
    }

    /// See [`World::count_squares`]. It is for the engines that answer at once.
    pub fn count_squares(&self, level: u8, area: Rect, visit: &mut dyn FnMut(SquareCount)) -> Result<()> {
        self.world.lock().count_squares(level, area, visit)
    }

    /// Does a little of what is queued, and says whether every ticket is answered.
    pub fn catch_up(&self) -> Result<bool> {
        self.world.lock().catch_up()
    }

    /// The patches that the live cells in `area` may take, or any number past `most`.
    pub fn patches_in(&self, survey: &Survey, area: Rect, most: u64) -> u64 {
        let estimate = survey.patches_in(area);
        // A tree's regions may be vast and nearly empty.
        if estimate > most { self.world.lock().patches_in(area, most).unwrap_or(estimate) } else { estimate }
    }

    /// The quickest and smallest of the formats that hold everything.
    pub fn best_format(&self, summary: Summary) -> Format {
        if self.skips_repeats && summary.population > 1 << 16 {
            Format::Macrocell
        } else {
            Format::best_for(&self.rule, summary)
        }
    }
}
