//! A world with its rule, grid and notes.
//!
//! The methods that wait for an answer say so, and are not for the window's thread. That hands a
//! share of its universe to another thread, and goes on drawing.

use std::any::Any;
use std::sync::Arc;

use parking_lot::{FairMutex, FairMutexGuard, MappedFairMutexGuard};

use super::bands::Bands;
use crate::engines::gpu::Board;
use crate::engines::hashlife::HashLife;
use crate::engines::{Engine, Paint, Ticket, World};
use crate::error::{Error, Result};
use crate::formats::{Format, Header, Notes, Snapshot};
use crate::life::{Areas, Cells, Grid, MAX_GENERATION, Point, Quadtree, Rect, Region, Rule, Size, Summary, Survey};

/// Patches.
const MOST_READ: u64 = 1 << 21;

/// Told how much of a long job is done, from 0 to 1. It stops the job by returning an error.
pub type Watch<'a> = &'a mut dyn FnMut(f64) -> Result<()>;

pub type Parts = Box<dyn Iterator<Item = Paint> + Send>;

pub struct Universe {
    engine: Engine,
    world: Arc<FairMutex<Box<dyn World>>>,
    /// Kept here so that asking for it never waits for another thread.
    generation: u64,
    rule: Rule,
    grid: Grid,
    pub notes: Notes,
    max_memory: u64,
    cell_updates: f64,
}

impl Universe {
    pub fn empty(engine: &Engine, header: Header, grid: Grid, max_memory: u64) -> Result<Self> {
        let Header { rule, generation, notes, .. } = header;
        grid.admit(rule)?;
        let world = Arc::new(FairMutex::new(engine.empty_world(grid, rule, generation)?));
        let mut universe: Self =
            Self { engine: engine.clone(), world, generation, rule, grid, notes, max_memory, cell_updates: 0.0 };
        universe.set_max_memory(max_memory);
        Ok(universe)
    }

    /// A universe with these cells. Waits.
    pub fn holding(cells: Arc<Cells>, engine: &Engine, header: Header, max_memory: u64) -> Result<Self> {
        let grid: Grid = header.grid.unwrap_or(Grid::OPEN);
        let mut universe: Self = Self::empty(engine, header, grid, max_memory)?;
        universe.write(Paint::Add(cells)).map(|()| universe)
    }

    /// The same world, for another thread to read. Neither may change it while both are there.
    pub fn share(&self) -> Self {
        Self { engine: self.engine.clone(), world: Arc::clone(&self.world), notes: self.notes.clone(), ..*self }
    }

    pub fn is_shared(&self) -> bool {
        Arc::strong_count(&self.world) > 1
    }

    /// A second universe in the same state, on the same engine and under the same limit. Waits.
    pub fn fork(&self) -> Result<Self> {
        let world: Box<dyn World> = self.world.lock().fork()?;
        self.settle()?;
        Ok(Self { world: Arc::new(FairMutex::new(world)), cell_updates: 0.0, ..self.share() })
    }

    /// The same from a share, which is given up as soon as it has been copied.
    pub fn into_fork(self) -> Result<Self> {
        self.fork()
    }

    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    pub fn max_memory(&self) -> u64 {
        self.max_memory
    }

    /// A board of a given size may take what that size needs.
    pub fn set_max_memory(&mut self, bytes: u64) {
        self.max_memory = bytes;
        self.world.lock().set_max_memory(if self.grid.size().is_some() { u64::MAX } else { bytes });
    }

    pub fn bytes(&self) -> u64 {
        self.world.lock().bytes()
    }

    /// The cells that each generation covers, live or dead, asleep or awake.
    pub fn cells_held(&self) -> u64 {
        self.world.lock().cells_held().min(self.grid.size().map_or(u64::MAX, Size::cells))
    }

    /// The sum of [`Self::cells_held`] over the generations run.
    pub fn cell_updates(&self) -> f64 {
        self.cell_updates
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The rule must be one that [`crate::world::keeps_cells`]; any other takes a [`super::Migration`].
    pub fn set_rule(&mut self, rule: Rule) -> Result<()> {
        self.world.lock().set_rule(rule).map(|()| self.rule = rule)
    }

    pub fn grid(&self) -> Grid {
        self.grid
    }

    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The number of a later generation, if there can be one.
    pub fn generation_after(&self, generations: u64) -> Result<u64> {
        let later: Option<u64> =
            self.generation.checked_add(generations).filter(|&later: &u64| later <= MAX_GENERATION);
        later.ok_or_else(|| Error::TooLarge("generations are numbered up to the limit of 2^63".to_owned()))
    }

    pub fn header(&self) -> Header {
        Header { rule: self.rule, grid: Some(self.grid), generation: self.generation, notes: self.notes.clone() }
    }

    fn world_as<T: World>(&self) -> Option<MappedFairMutexGuard<'_, T>> {
        FairMutexGuard::try_map(self.world.lock(), |world| (&mut **world as &mut dyn Any).downcast_mut()).ok()
    }

    pub fn gpu_board(&self) -> Result<MappedFairMutexGuard<'_, Board>> {
        self.world_as().ok_or_else(|| Error::Usage("that needs the GPU engine".to_owned()))
    }

    pub fn hashlife(&self) -> Option<MappedFairMutexGuard<'_, HashLife>> {
        self.world_as()
    }

    /// The cells, if they are kept as a tree and it takes at most `most` bytes.
    pub fn tree(&self, most: u64) -> Option<Arc<Quadtree>> {
        self.hashlife()?.tree(most)
    }

    pub fn reset(&mut self, rule: Rule, generation: u64) -> Result<()> {
        self.world.lock().reset(rule, generation).map(|()| (self.rule, self.generation) = (rule, generation))
    }

    pub fn renumber(&mut self, generation: u64) {
        self.world.lock().renumber(generation);
        self.generation = generation;
    }

    pub fn reserve(&mut self, areas: Areas<'_>) -> Result<()> {
        self.world.lock().reserve(areas)
    }

    fn takes_whole(&self, paint: &Paint) -> bool {
        self.engine.is_hashlife() && matches!(paint, Paint::Tree(_))
    }

    /// Makes room for some paints, and gives them in parts that are each quick.
    pub fn prepare(&mut self, paints: Vec<Paint>) -> Result<Parts> {
        let (whole, paints): (Vec<Paint>, Vec<Paint>) = paints.into_iter().partition(|paint| self.takes_whole(paint));
        paints
            .iter()
            .try_for_each(|paint| if let Paint::Tree(tree) = paint { tree.check_expandable() } else { Ok(()) })?;
        self.reserve(Box::new(paints.iter().flat_map(Paint::outline)))?;
        Ok(Box::new(whole.into_iter().chain(paints.into_iter().flat_map(Paint::in_parts))))
    }

    pub fn paint(&mut self, paint: &Paint) -> Result<()> {
        self.world.lock().paint(paint)
    }

    pub fn ask_for_survey(&self) -> Result<Ticket<Survey>> {
        self.world.lock().survey()
    }

    pub fn ask_for_cells(&self, areas: &[Rect]) -> Ticket<Cells> {
        self.world.lock().read(areas)
    }

    pub fn catch_up(&self) -> Result<bool> {
        self.world.lock().catch_up()
    }

    pub fn advance_toward(&mut self, target: u64) -> Result<()> {
        let outcome: Result<()> = self.world.lock().advance_toward(target);
        let now: u64 = self.world.lock().generation();
        self.cell_updates += (now - std::mem::replace(&mut self.generation, now)) as f64 * self.cells_held() as f64;
        outcome
    }

    /// Advances to exactly `target`. Waits, and `watch` hears of each short piece of the work.
    pub fn run_to(&mut self, target: u64, watch: Watch<'_>) -> Result<()> {
        let start: u64 = self.generation;
        while self.generation < target {
            watch((self.generation - start) as f64 / (target - start) as f64)?;
            self.advance_toward(target)?;
        }
        Ok(())
    }

    /// Waits until nothing is queued.
    pub fn settle(&self) -> Result<()> {
        while !self.catch_up()? {}
        Ok(())
    }

    pub fn wait_for<T>(&self, ticket: &Ticket<T>) -> Result<Arc<T>> {
        loop {
            match ticket.get() {
                Some(answer) => return Ok(answer),
                None => self.catch_up()?,
            };
        }
    }

    /// Waits.
    pub fn survey(&self) -> Result<Arc<Survey>> {
        self.wait_for(&self.ask_for_survey()?)
    }

    /// Waits.
    pub fn summary(&self) -> Result<Summary> {
        Ok(self.survey()?.summary)
    }

    /// The patches that the live cells in `area` may take, or any number past `most`.
    pub fn patches_in(&self, survey: &Survey, area: Rect, most: u64) -> u64 {
        match survey.patches_in(area) {
            // A tree's regions may be vast and nearly empty.
            estimate if estimate > most => self.hashlife().map_or(estimate, |tree| tree.patches_in(area, most)),
            estimate => estimate,
        }
    }

    /// A tree's cells may be far more than would fit in any memory.
    fn admit_reading(&self, area: Rect) -> Result<()> {
        if self.engine.is_hashlife() && self.patches_in(&*self.survey()?, area, MOST_READ) > MOST_READ {
            return Err(Error::TooLarge("the pattern has too many cells to go through one by one".to_owned()));
        }
        Ok(())
    }

    /// A survey whose regions are small on any engine. Waits.
    pub fn fine_survey(&self) -> Result<Arc<Survey>> {
        const LEVEL: u8 = 9;
        self.admit_reading(Rect::PLANE)?;
        let (survey, mut regions): (Arc<Survey>, Vec<Region>) = (self.survey()?, Vec::new());
        let (Some(mut tree), Some(bounds)) = (self.hashlife(), survey.summary.bounds) else { return Ok(survey) };
        tree.count_squares(LEVEL, bounds, |corner: Point, population: u64| {
            regions.extend(
                Size::square(1 << LEVEL).at(corner).intersection(bounds).map(|area| Region { area, population }),
            );
        });
        Ok(Survey::new(regions).into())
    }

    /// Waits.
    pub fn read(&self, area: Rect) -> Result<Cells> {
        self.admit_reading(area)?;
        let ticket: Ticket<Cells> = self.ask_for_cells(&[area]);
        let cells: Arc<Cells> = self.wait_for(&ticket)?;
        drop(ticket);
        Ok(Arc::unwrap_or_clone(cells))
    }

    /// Paints and waits, so that little is queued at a time.
    pub fn write(&mut self, paint: Paint) -> Result<()> {
        self.prepare(vec![paint])?.try_for_each(|part: Paint| self.paint(&part).and_then(|()| self.settle()))
    }

    /// Refuses a format that cannot hold it. Waits.
    pub fn admit(&self, format: Format) -> Result<()> {
        let tree: Option<Arc<Quadtree>> = (format != Format::Macrocell).then(|| self.tree(u64::MAX)).flatten();
        (tree.map_or(Ok(()), |tree: Arc<Quadtree>| tree.check_expandable()))
            .map_err(|error: Error| Error::TooLarge(format!("{error}; only .mc can hold it")))?;
        format.admit(&self.header(), self.summary()?)
    }

    /// The quickest and smallest of the formats that hold everything.
    pub fn best_format(&self, summary: Summary) -> Format {
        if self.engine.is_hashlife() && summary.population > 1 << 16 {
            Format::Macrocell
        } else {
            Format::best_for(self.rule, summary)
        }
    }

    /// Hands the present state to a file writer. Waits.
    pub fn save(&self, write: impl FnOnce(Snapshot<'_>) -> Result<()>, watch: Watch<'_>) -> Result<()> {
        let survey: Arc<Survey> = self.survey()?;
        let mut cells: Bands<'_, '_> = Bands::new(self, &survey, watch);
        write(Snapshot { header: &self.header(), summary: survey.summary, cells: &mut cells })
    }
}
