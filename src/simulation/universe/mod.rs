//! A world with its rule, grid and notes, as its owner has it.

mod pasting;

use std::collections::VecDeque;
use std::ops::Deref;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::FairMutex;

use self::pasting::Pasting;
use super::exposure::{Exposure, Focus, Timing};
use super::pastes::Pastes;
use super::reader::Reader;
use super::view::UniverseView;
use crate::device::Gpu;
use crate::engines::{Engine, Paint, World};
use crate::error::Result;
use crate::formats::{Header, Notes};
use crate::life::{Areas, Cells, Grid, Quadtree, Rule};
use crate::platform::{Watch, try_to_finish, until};

pub type Parts = Box<dyn Iterator<Item = Paint> + Send + Sync>;

pub struct Universe {
    reader: Reader,
    cell_updates: f64,
    exposure: Option<Exposure>,
    /// The pastes of the present generation that have yet to be made, the first of them perhaps in part.
    unmade: VecDeque<Pasting>,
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
        grid.admit(&rule)?;
        let world = engine.empty_world(grid, &rule, generation)?;
        let (kind, skips_repeats) = (world.kind(), world.skips_repeats());
        let world = Arc::new(FairMutex::new(world));
        let view = UniverseView {
            engine: engine.clone(),
            world,
            generation,
            kind,
            skips_repeats,
            rule,
            grid,
            notes,
            max_memory,
            pastes: Arc::default(),
            ages: None,
        };
        let mut universe = Self { reader: Reader(view), cell_updates: 0.0, exposure: None, unmade: VecDeque::new() };
        universe.set_max_memory(max_memory);
        Ok(universe)
    }

    pub async fn holding(cells: Arc<Cells>, engine: &Engine, header: Header, max_memory: u64) -> Result<Self> {
        let grid = header.grid.unwrap_or(Grid::OPEN);
        let mut universe = Self::empty(engine, header, grid, max_memory)?;
        universe.write(Paint::Add(cells)).await?;
        Ok(universe)
    }

    /// A second universe in the same state, on the same engine and under the same limit.
    pub async fn copy_of(original: &Reader) -> Result<Self> {
        let world = original.world.lock().fork()?;
        original.flush().await?;
        let view = UniverseView { world: Arc::new(FairMutex::new(world)), ages: None, ..original.duplicate() };
        Ok(Self { reader: Reader(view), cell_updates: 0.0, exposure: None, unmade: VecDeque::new() })
    }

    /// Copies a shared universe, and gives the share up as soon as that is done.
    pub async fn in_place_of(share: Reader) -> Result<Self> {
        Self::copy_of(&share).await
    }

    /// The sum of [`UniverseView::cells_held`] over the generations run.
    pub fn cell_updates(&self) -> f64 {
        self.cell_updates
    }

    /// Changes the world, and notes where that has left it.
    pub(super) fn change<T>(&mut self, change: impl FnOnce(&mut Box<dyn World>) -> T) -> T {
        let view = &mut self.reader.0;
        let mut world = view.world.lock();
        let outcome = change(&mut world);
        view.generation = world.generation();
        view.kind = world.kind();
        view.skips_repeats = world.skips_repeats();
        outcome
    }

    /// Starts a long exposure, or turns the one that is under way toward `focus`. One that a rewind has outdated starts again.
    pub fn expose(&mut self, gpu: &Gpu, focus: Focus, timing: Timing) {
        let is_outdated = self.ages.is_some() && self.ages().is_none();
        match &mut self.exposure {
            Some(exposure) if exposure.is_on(gpu) && !is_outdated => {
                exposure.focus = focus;
                exposure.shutter.timing = timing;
            }
            _ => self.set_exposure(Some(Exposure::new(gpu, focus, timing))),
        }
    }

    /// Carries an exposure that has just started on from the one of the universe that this is a copy of.
    pub fn inherit_ages(&mut self, original: &UniverseView) -> Result<()> {
        if let (Some(exposure), Some(ages)) = (&mut self.exposure, original.ages()) {
            exposure.inherit(ages)?;
            self.reader.0.ages = exposure.ages.clone();
        }
        Ok(())
    }

    /// Takes over the exposure of a universe that this one replaces.
    pub fn take_exposure_from(&mut self, old: &mut Self) {
        self.set_exposure(old.exposure.take());
    }

    pub fn is_exposing(&self) -> bool {
        self.exposure.is_some()
    }

    pub fn stop_exposing(&mut self) {
        if self.is_exposing() {
            self.set_exposure(None);
            self.change(|world| world.forget_marked_cells());
        }
    }

    fn set_exposure(&mut self, exposure: Option<Exposure>) {
        self.reader.0.ages = exposure.as_ref().and_then(|exposure| exposure.ages.clone());
        self.exposure = exposure;
    }

    /// Gives the last generation up to `target` at which the exposure will look, if it will, and else `target`.
    /// A run that goes in such stretches keeps its leaps whole.
    pub fn last_look_until(&self, target: u64) -> u64 {
        self.exposure.as_ref().map_or(target, |exposure| exposure.shutter.last_look_until(&self.reader, target))
    }

    /// Lets the exposure look at the cells if that is due. Gives the generation of its next look, once this one is over.
    fn tend_exposure(&mut self, target: u64) -> Result<Option<u64>> {
        let now = self.generation;
        let Some(exposure) = &mut self.exposure else { return Ok(Some(target)) };
        if exposure.shutter.plan(&self.reader, target) == now {
            let outcome = exposure.look(&self.reader);
            self.reader.0.ages = exposure.ages.clone();
            match outcome {
                // A picture is not worth the run, which goes on without it.
                Err(error) if error.is_lack_of_room() => exposure.shutter.close(now, Duration::from_secs(1)),
                Err(error) => return Err(error),
                Ok(false) => return Ok(None),
                Ok(true) => {}
            }
        }
        Ok(Some(exposure.shutter.plan(&self.reader, target)))
    }

    pub fn set_notes(&mut self, notes: Notes) {
        self.reader.0.notes = notes;
    }

    /// From now on it makes these pastes as it runs.
    pub fn set_pastes(&mut self, pastes: Arc<Pastes>) {
        self.reader.0.pastes = pastes;
    }

    /// A board of a given size may take what that size needs.
    pub fn set_max_memory(&mut self, bytes: u64) {
        self.reader.0.max_memory = bytes;
        let limit = if self.grid.size().is_some() { u64::MAX } else { bytes };
        self.change(|world| world.set_max_memory(limit));
    }

    /// The rule must be one that it [`UniverseView::keeps_cells_under`]. Any other takes a `Migration`.
    pub fn set_rule(&mut self, rule: &Rule) -> Result<()> {
        self.change(|world| world.set_rule(rule))?;
        self.reader.0.rule = rule.clone();
        Ok(())
    }

    /// Kills every cell, takes any rule that its engine admits, and renumbers the present generation.
    pub fn reset(&mut self, rule: &Rule, generation: u64) -> Result<()> {
        self.unmade.clear();
        if self.keeps_cells_under(rule) {
            self.change(|world| world.reset(rule, generation))?;
        } else {
            let blank = self.engine.empty_world(self.grid, rule, generation)?;
            let old_rule = self.rule.clone();
            // This frees the old cells before any new ones come.
            self.change(|world| world.reset(&old_rule, generation))?;
            self.change(|world| *world = blank);
            self.set_max_memory(self.max_memory);
        }
        self.reader.0.rule = rule.clone();
        Ok(())
    }

    pub fn renumber(&mut self, generation: u64) {
        self.stop_exposing();
        self.change(|world| world.renumber(generation));
    }

    /// Makes room for live cells in some areas of an empty universe.
    pub fn reserve_empty(&mut self, areas: Areas<'_>) -> Result<()> {
        self.change(|world| world.make_room(areas, &[])).map(drop)
    }

    /// Works for a moment at making room for some paints, and says whether there now is. If not, ask again.
    pub fn make_room(&mut self, paints: &[Paint]) -> Result<bool> {
        let (whole, others): (Vec<&Paint>, Vec<&Paint>) = paints.iter().partition(|paint| self.takes_whole(paint));
        for tree in others.iter().filter_map(|paint| paint.tree()) {
            tree.check_expandable()?;
        }
        let trees: Vec<&Quadtree> = whole.into_iter().filter_map(Paint::tree).collect();
        self.change(|world| world.make_room(Box::new(others.into_iter().flat_map(Paint::outline)), &trees))
    }

    /// Cuts paints that there is room for into parts that are each quick.
    pub fn parts_of(&self, paints: Vec<Paint>) -> Parts {
        let (whole, others): (Vec<Paint>, Vec<Paint>) = paints.into_iter().partition(|paint| self.takes_whole(paint));
        Box::new(whole.into_iter().chain(others.into_iter().flat_map(Paint::in_parts)))
    }

    /// Makes room for a paint in an empty universe, which takes one call, and gives the paint's parts.
    pub fn prepare_empty(&mut self, paint: Paint) -> Result<Parts> {
        self.make_room(std::slice::from_ref(&paint))?;
        Ok(self.parts_of(vec![paint]))
    }

    fn takes_whole(&self, paint: &Paint) -> bool {
        paint.tree().is_some() && self.world.lock().takes_trees()
    }

    pub fn paint(&mut self, paint: &Paint) -> Result<()> {
        self.change(|world| world.paint(paint))
    }

    /// Paints and waits, so that little is queued at a time.
    pub async fn write(&mut self, paint: Paint) -> Result<()> {
        self.write_all(vec![paint]).await
    }

    /// Makes several paints, or none if there is no room for them all.
    pub async fn write_all(&mut self, paints: Vec<Paint>) -> Result<()> {
        until(|| self.make_room(&paints)).await?;
        for part in self.parts_of(paints) {
            self.paint(&part)?;
            self.flush().await?;
        }
        Ok(())
    }

    /// Runs for a short while toward a generation, and waits for any pastes and any look that are due there.
    pub async fn advance_toward(&mut self, target: u64) -> Result<()> {
        self.advance_via(target, target)?;
        until(|| Ok(self.work_on_pastes()? && self.tend_exposure(target)?.is_some())).await
    }

    /// Runs for a short while toward `target`, in a run that will go on to about `horizon`. The choice of an engine
    /// reckons with that, and another engine's trial may pass the `target`. This may end while it [`Self::is_pasting`].
    pub fn advance_via(&mut self, target: u64, horizon: u64) -> Result<()> {
        let Some(next_look) = self.tend_exposure(target)? else { return Ok(()) };
        let before = self.generation;
        let next_paste = self.pastes.next_after(before);
        let end = next_paste.map_or(horizon, |stop| stop.min(horizon));
        let stop = next_look.min(target).min(end);
        // Only a watched board may let another engine's trial pass a look, since that depends on the clock.
        let is_exact = self.exposure.as_ref().is_some_and(|exposure| exposure.shutter.timing != Timing::ByClock);
        let outcome = self.change(|world| world.advance_via(stop, if is_exact { stop } else { end }));
        self.cell_updates += (self.generation - before) as f64 * self.cells_held() as f64;
        if next_paste == Some(self.generation) {
            self.begin_pastes();
            try_to_finish(|| self.work_on_pastes())?;
        }
        outcome?;
        if !self.is_pasting() {
            self.tend_exposure(target)?;
        }
        Ok(())
    }

    /// Advances to exactly `target`, and `watch` hears of each short piece of the work.
    pub async fn run_to(&mut self, target: u64, watch: Watch<'_>) -> Result<()> {
        let start = self.generation;
        while self.generation < target {
            watch.report((self.generation - start) as f64 / (target - start) as f64).await?;
            self.advance_toward(target).await?;
        }
        Ok(())
    }
}
