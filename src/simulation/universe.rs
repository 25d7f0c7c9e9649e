//! A world with its rule, grid and notes, as its owner has it.

use std::ops::Deref;
use std::sync::Arc;

use parking_lot::FairMutex;

use super::pastes::Pastes;
use super::reader::{Reader, Watch};
use super::view::UniverseView;
use crate::engines::{Engine, Paint, World};
use crate::error::Result;
use crate::formats::{Header, Notes};
use crate::life::{Areas, Cells, Grid, Rule};

pub type Parts = Box<dyn Iterator<Item = Paint> + Send>;

pub struct Universe {
    reader: Reader,
    cell_updates: f64,
}

impl Deref for Universe {
    type Target = Reader;

    fn deref(&self) -> &Reader {
        &self.reader
    }
}

impl Universe {
    pub fn empty(engine: &Engine, header: Header, grid: Grid, max_memory: u64) -> Result<Self> {
        let Header { rule, generation, notes, .. } = header;
        grid.admit(rule)?;
        let world = engine.empty_world(grid, rule, generation)?;
        let kind = world.kind();
        let world = Arc::new(FairMutex::new(world));
        let view = UniverseView {
            engine: engine.clone(),
            world,
            generation,
            kind,
            rule,
            grid,
            notes,
            max_memory,
            pastes: Arc::default(),
        };
        let mut universe = Self { reader: Reader(view), cell_updates: 0.0 };
        universe.set_max_memory(max_memory);
        Ok(universe)
    }

    pub fn holding(cells: Arc<Cells>, engine: &Engine, header: Header, max_memory: u64) -> Result<Self> {
        let grid = header.grid.unwrap_or(Grid::OPEN);
        let mut universe = Self::empty(engine, header, grid, max_memory)?;
        universe.write(Paint::Add(cells))?;
        Ok(universe)
    }

    /// A second universe in the same state, on the same engine and under the same limit.
    pub fn copy_of(original: &Reader) -> Result<Self> {
        let world = original.world.lock().fork()?;
        original.settle()?;
        let view = UniverseView { world: Arc::new(FairMutex::new(world)), ..original.duplicate() };
        Ok(Self { reader: Reader(view), cell_updates: 0.0 })
    }

    /// The same, giving the share up as soon as it has been copied.
    pub fn in_place_of(share: Reader) -> Result<Self> {
        Self::copy_of(&share)
    }

    /// The sum of [`UniverseView::cells_held`] over the generations run.
    pub fn cell_updates(&self) -> f64 {
        self.cell_updates
    }

    /// Changes the world, and notes where that has left it.
    fn change<T>(&mut self, change: impl FnOnce(&mut Box<dyn World>) -> T) -> T {
        let view = &mut self.reader.0;
        let mut world = view.world.lock();
        let outcome = change(&mut world);
        view.generation = world.generation();
        view.kind = world.kind();
        outcome
    }

    pub fn set_notes(&mut self, notes: Notes) {
        self.reader.0.notes = notes;
    }

    /// From now on it makes these pastes as it runs.
    pub fn set_pastes(&mut self, pastes: Arc<Pastes>) {
        self.reader.0.pastes = pastes;
    }

    /// Makes the pastes of the present generation.
    pub fn make_pastes(&mut self) -> Result<()> {
        let pastes = Arc::clone(&self.pastes);
        for (paste, offset) in pastes.due_at(self.generation) {
            for paint in paste.paints(offset, self)? {
                self.write(paint)?;
            }
        }
        Ok(())
    }

    /// A board of a given size may take what that size needs.
    pub fn set_max_memory(&mut self, bytes: u64) {
        self.reader.0.max_memory = bytes;
        let limit = if self.grid.size().is_some() { u64::MAX } else { bytes };
        self.change(|world| world.set_max_memory(limit));
    }

    /// The rule must be one that it [`UniverseView::keeps_cells_under`]. Any other takes a `Migration`.
    pub fn set_rule(&mut self, rule: Rule) -> Result<()> {
        self.change(|world| world.set_rule(rule))?;
        self.reader.0.rule = rule;
        Ok(())
    }

    /// Kills every cell, takes any rule that its engine admits, and renumbers the present generation.
    pub fn reset(&mut self, rule: Rule, generation: u64) -> Result<()> {
        if self.keeps_cells_under(rule) {
            self.change(|world| world.reset(rule, generation))?;
        } else {
            let blank = self.engine.empty_world(self.grid, rule, generation)?;
            let old_rule = self.rule;
            // This frees the old cells before any new ones come.
            self.change(|world| world.reset(old_rule, generation).map(|()| *world = blank))?;
            self.set_max_memory(self.max_memory);
        }
        self.reader.0.rule = rule;
        Ok(())
    }

    pub fn renumber(&mut self, generation: u64) {
        self.change(|world| world.renumber(generation));
    }

    pub fn reserve(&mut self, areas: Areas<'_>) -> Result<()> {
        self.change(|world| world.reserve(areas))
    }

    /// Makes room for some paints, and gives them in parts that are each quick.
    pub fn prepare(&mut self, paints: Vec<Paint>) -> Result<Parts> {
        let takes_trees = self.engine.takes_trees(self.rule, self.grid);
        let (whole, paints): (Vec<Paint>, Vec<Paint>) =
            paints.into_iter().partition(|paint| takes_trees && matches!(paint, Paint::Tree(_)));
        for paint in &paints {
            if let Paint::Tree(tree) = paint {
                tree.check_expandable()?;
            }
        }
        self.reserve(Box::new(paints.iter().flat_map(Paint::outline)))?;
        Ok(Box::new(whole.into_iter().chain(paints.into_iter().flat_map(Paint::in_parts))))
    }

    pub fn paint(&mut self, paint: &Paint) -> Result<()> {
        self.change(|world| world.paint(paint))
    }

    /// Paints and waits, so that little is queued at a time.
    pub fn write(&mut self, paint: Paint) -> Result<()> {
        for part in self.prepare(vec![paint])? {
            self.paint(&part)?;
            self.settle()?;
        }
        Ok(())
    }

    /// Does a short piece of the work.
    pub fn advance_toward(&mut self, target: u64) -> Result<()> {
        let before = self.generation;
        let next_paste = self.pastes.next_after(before);
        let outcome = self.change(|world| world.advance_toward(next_paste.map_or(target, |stop| stop.min(target))));
        self.cell_updates += (self.generation - before) as f64 * self.cells_held() as f64;
        if next_paste == Some(self.generation) {
            self.make_pastes()?;
        }
        outcome
    }

    /// Advances to exactly `target`, and `watch` hears of each short piece of the work.
    pub fn run_to(&mut self, target: u64, watch: Watch<'_>) -> Result<()> {
        let start = self.generation;
        while self.generation < target {
            watch((self.generation - start) as f64 / (target - start) as f64)?;
            self.advance_toward(target)?;
        }
        Ok(())
    }
}
