//! The GPU's world: it turns requests into recorded work, and keeps pages ahead of the pattern.

use std::time::Duration;

use super::context::GpuContext;
use super::kernels::PageKind;
use super::paging::Paging;
use super::pool::{Pool, Tallies, transfer};
use super::stepping::{Evolver, LeapState, PageSupply, Readiness, Repetition, kind_for, leap};
use super::submit::{Batch, Recording, Runner};
use crate::device::Gpu;
use crate::engines::world::{
    BinArea, Bins, CHANGE_SPAN, CellBuffer, Counted, Directory, EngineKind, Fingerprints, Level, PageLayout, Paint,
    Ticket, World, paint_in_parts, run_to,
};
use crate::error::{Error, Result};
use crate::life::{Areas, Cells, Grid, Point, Rect, Rule, Survey};
use crate::platform::rest;

/// A board that is waiting for a kernel sleeps this long at a time, which leaves the processor to the compiler.
const WAIT_FOR_KERNEL: Duration = Duration::from_millis(1);

pub struct Board {
    pub pool: Pool,
    pub state: LeapState,
    supply: PageSupply,
    repetition: Repetition,
    tallies: Tallies,
    changes: Tallies,
    /// A number that changes whenever bit 1 of any cell might.
    ahead_revision: u64,
    /// The pool's revision and layout when its ghosts were last filled for a picture.
    ghosts_of: (u64, u64),
    /// The recorded work that must run before any more evolving. It is never dropped.
    backlog: Recording,
    runner: Runner,
}

impl Board {
    pub fn new(context: &GpuContext, grid: Grid, rule: &Rule, generation: u64) -> Result<Self> {
        let paging = Paging::new(grid, kind_for(context, grid, rule, false, Self::boxed)?);
        Self::on(Pool::empty(context, paging, u64::MAX)?, LeapState::new(context, rule, generation)?)
    }

    /// Makes an empty board at generation 0, as a boxed world.
    pub fn boxed(context: &GpuContext, grid: Grid, rule: &Rule) -> Result<Box<dyn World>> {
        Ok(Box::new(Self::new(context, grid, rule, 0)?))
    }

    fn on(pool: Pool, state: LeapState) -> Result<Self> {
        Ok(Self {
            runner: Runner::new(&pool.context)?,
            pool,
            state,
            supply: PageSupply::default(),
            repetition: Repetition::Unknown,
            tallies: Tallies::new(Counted::Live),
            changes: Tallies::new(Counted::Changing),
            ahead_revision: 0,
            ghosts_of: (0, 0),
            backlog: Recording::default(),
        })
    }

    /// Makes a second board in the same state, which must not be used until this one has caught up.
    pub fn twin(&mut self) -> Result<Self> {
        Self::on(self.pool.fork(&mut self.backlog)?, self.state.restarted(self.generation()))
    }

    pub fn context(&self) -> &GpuContext {
        &self.pool.context
    }

    pub fn paging(&self) -> &Paging {
        self.pool.paging()
    }

    pub fn rule(&self) -> &Rule {
        self.state.rule()
    }

    /// Advances by exactly `generations`, and waits for the GPU.
    pub async fn run(&mut self, generations: u64) -> Result<()> {
        let target = self.generation().saturating_add(generations);
        run_to(self, target).await?;
        self.context().gpu.finish().await
    }

    /// Waits for the GPU to do all that has been asked of it.
    pub async fn finish(&mut self) -> Result<()> {
        self.run(0).await
    }

    /// Drops every page, and starts an empty pool with pages of another kind.
    fn start_afresh(&mut self, kind: PageKind) -> Result<()> {
        if !self.backlog.is_empty() {
            self.pool.keep_for(&mut self.backlog);
        }
        self.pool = Pool::empty(self.context(), Paging::new(self.paging().grid, kind), self.pool.max_memory)?;
        Ok(())
    }

    /// Adds and frees pages, and says whether they are enough up to generation `wanted`, or as near to it as memory
    /// allows. If they are not, a survey is on its way.
    fn tend_pages(&mut self, wanted: u64) -> Result<bool> {
        self.supply.follow(&mut self.pool, &mut self.state, &mut self.backlog)?;
        if self.supply.wants_survey(self.generation()) {
            self.supply.expect(self.generation(), self.tallies.survey(&mut self.pool, &mut self.backlog)?);
        }
        Ok(!self.supply.holds_back(wanted))
    }

    /// Begins a leap toward `target` and says so, unless pages, a survey or a kernel must come first.
    fn begin_leap(&mut self, target: u64) -> Result<bool> {
        let furthest = target.min(self.generation() + self.paging().shape.longest_leap() as u64);
        if !self.tend_pages(furthest)? || !self.backlog.is_empty() {
            return Ok(false);
        }
        let Some(length) = self.leap_length(target - self.generation())? else { return Ok(false) };
        self.state.begin(length, &self.pool);
        Ok(true)
    }

    fn evolver(&self, leap: i32) -> Evolver {
        Evolver { rule: self.rule().clone(), kind: self.paging().kind(), leap, new_board: Self::boxed }
    }

    /// Chooses the length of the next leap, or returns `None` while even the kernel for one generation is not ready.
    fn leap_length(&self, remaining: u64) -> Result<Option<i32>> {
        if self.evolver(1).prepare(self.context())? != Readiness::Ready {
            rest(WAIT_FOR_KERNEL);
            return Ok(None);
        }
        if !self.state.can_leap(&self.pool) {
            return Ok(Some(1));
        }
        let exact = self.supply.exact_until() - self.generation();
        let best =
            leap::best_length(&self.pool, self.rule(), remaining, self.state.generations_run(), self.state.last_leap());
        if self.evolver(best).prepare(self.context())? == Readiness::Ready && best as u64 <= exact {
            return Ok(Some(best));
        }
        let mut lengths = self.paging().shape.leaps();
        Ok(lengths
            .find(|&length| length as u64 <= remaining.min(exact) && self.evolver(length).is_at_hand(self.context())))
    }

    pub fn read_bit(&mut self, areas: &[Rect], bit: u32) -> Ticket<Cells> {
        // If a current survey is at hand, a large read can skip the empty rows.
        match (self.tallies.current(&self.pool).and_then(Ticket::get), areas) {
            (Some(survey), &[area]) if bit == 0 && area.size().cells() > 1 << 20 => {
                let parts = survey.regions.iter().filter_map(|region| region.area.intersection(area));
                transfer::record_read(&self.pool, parts, bit, &mut self.backlog)
            }
            _ => transfer::record_read(&self.pool, areas.iter().copied(), bit, &mut self.backlog),
        }
    }
}

impl CellBuffer for Board {
    fn gpu(&self) -> &Gpu {
        &self.context().gpu
    }

    fn layout(&self) -> PageLayout {
        self.paging().layout
    }

    fn moment(&self) -> (Rule, u64) {
        (self.rule().clone(), self.generation())
    }

    fn flush(&mut self) -> Result<bool> {
        self.catch_up()
    }

    fn look_ahead(&mut self, generations: i32) -> Result<bool> {
        let can_leap =
            self.state.can_leap(&self.pool) && self.evolver(generations).prepare(self.context())? != Readiness::Never;
        let generations = if can_leap { generations } else { 1 };
        if self.state.looks_ahead() != Some(generations) {
            if self.evolver(generations).prepare(self.context())? != Readiness::Ready {
                return Ok(false);
            }
            match self.tend_pages(self.generation() + generations as u64) {
                Ok(false) => return Ok(false),
                // A picture may lack the cells that there is no room for.
                Ok(true) | Err(Error::CutShort(_)) => {}
                Err(error) => return Err(error),
            }
            self.state.look_ahead(generations, &self.pool, &mut self.backlog);
            self.changes.forget();
            self.ahead_revision += 1;
        }
        Ok(true)
    }

    fn survey_of(&mut self, counted: Counted) -> Result<Ticket<Survey>> {
        let tallies = match counted {
            Counted::Live | Counted::States => &mut self.tallies,
            Counted::Changing => &mut self.changes,
        };
        tallies.survey(&mut self.pool, &mut self.backlog)
    }

    fn extent(&self) -> Option<Rect> {
        self.pool.table.pages().map(|(page, _)| self.paging().area_of(page)).reduce(Rect::union)
    }

    fn count_bins<'a>(
        &mut self,
        bins: &'a mut Option<Bins>,
        counted: Counted,
        level: Level,
        needed: Rect,
        roomy: Rect,
    ) -> Result<&'a Bins> {
        let kept = bins.take().filter(|bins| bins.suits(&self.pool, level, needed));
        let bins =
            bins.insert(kept.map_or_else(|| Bins::new(&self.pool, counted, level, roomy, &mut self.backlog), Ok)?);
        let revision = if counted == Counted::Changing { self.ahead_revision } else { self.pool.revision };
        bins.refresh(&mut self.pool, revision, &mut self.backlog);
        Ok(bins)
    }

    fn stamp_changes(
        &mut self,
        prints: &mut Option<Fingerprints>,
        area: BinArea,
        times: &wgpu::Buffer,
        time: f32,
    ) -> Result<bool> {
        let kept = prints.take().filter(|prints| (prints.area, prints.layout) == (area, self.layout()));
        let time = kept.is_some().then_some(time);
        let prints = prints.insert(kept.map_or_else(|| Fingerprints::new(&self.pool, area), Ok)?);
        prints.refresh(&mut self.pool, times, time, &mut self.backlog)?;
        Ok(time.is_some())
    }

    fn refresh_ghosts(&mut self) {
        let now = (self.pool.revision, self.pool.layout);
        if self.pool.table.segments.len() > 1 && std::mem::replace(&mut self.ghosts_of, now) != now {
            leap::record_ghosts(&self.pool, self.state.parameters(&self.pool, 1, false), &mut self.backlog);
        }
    }

    fn directories(&self, pages: Rect) -> Vec<Directory<'_>> {
        Directory::all_of(&self.pool, pages)
    }

    fn seams(&self) -> Vec<Point> {
        let first_pages =
            self.pool.table.segments.iter().filter_map(|segment| *segment.pages.iter().find(|page| page.is_some())?);
        first_pages.map(|page| self.paging().area_of(page).corner()).collect()
    }
}

impl World for Board {
    fn kind(&self) -> EngineKind {
        EngineKind::Gpu
    }

    fn generation(&self) -> u64 {
        self.state.generation()
    }

    fn bytes(&self) -> u64 {
        self.pool.cells.size()
    }

    fn cells_held(&self) -> u64 {
        self.pool.table.len() as u64 * self.paging().size.cells()
    }

    fn set_max_memory(&mut self, bytes: u64) {
        self.pool.max_memory = bytes;
    }

    fn keeps_cells_under(&self, rule: &Rule) -> bool {
        let old = self.rule();
        (old.planes(), old.range()) == (rule.planes(), rule.range()) && old.states() <= rule.states()
    }

    fn set_rule(&mut self, rule: &Rule) -> Result<()> {
        self.repetition = Repetition::Unknown;
        self.state.set_rule(rule, &self.pool, &mut self.backlog)
    }

    /// A GPU board can be reset to any rule, even one that it does not keep its cells under.
    fn reset(&mut self, rule: &Rule, generation: u64) -> Result<()> {
        self.repetition = Repetition::Unknown;
        let state = if rule == self.rule() {
            self.state.restarted(generation)
        } else {
            LeapState::new(self.context(), rule, generation)?
        };
        self.start_afresh(kind_for(self.context(), self.paging().grid, rule, false, Self::boxed)?)?;
        self.state = state;
        self.supply = PageSupply::default();
        // The old buffer is freed only once the GPU has done with it, and the next may be as large.
        self.context().gpu.poll().map(drop)
    }

    fn renumber(&mut self, generation: u64) {
        if generation % 2 != self.generation() % 2 {
            self.repetition = Repetition::Unknown;
        }
        self.state.abandon(&self.pool, &mut self.backlog);
        self.state.renumber(generation);
        self.supply = PageSupply::of(&self.pool, generation);
    }

    fn reserve(&mut self, areas: Areas<'_>) -> Result<()> {
        let mut missing = self.pool.missing_from(areas)?;
        if missing.len() as u64 == self.paging().pages_over(Rect::PLANE).size().cells() {
            let when_full = kind_for(self.context(), self.paging().grid, self.rule(), true, Self::boxed)?;
            if when_full != self.paging().kind() {
                self.start_afresh(when_full)?;
                missing = self.paging().pages_over(Rect::PLANE).points().collect();
            }
        }
        if !missing.is_empty() {
            self.state.abandon(&self.pool, &mut self.backlog);
        }
        let fits = self.pool.change(&[], &missing, &mut self.backlog);
        // Older surveys are dropped, since following them would free the new pages.
        self.supply = PageSupply::of(&self.pool, self.generation());
        if fits? { Ok(()) } else { Err(self.pool.refusal()) }
    }

    fn paint(&mut self, paint: &Paint) -> Result<()> {
        self.reserve(paint.outline())?;
        self.state.abandon(&self.pool, &mut self.backlog);
        self.pool.revise();
        self.repetition = Repetition::Unknown;
        match paint {
            Paint::Add(cells) => transfer::record_add(&self.pool, cells, &mut self.backlog),
            Paint::Tree(_) => paint_in_parts(self, paint),
            Paint::Remove(cells) => transfer::record_remove(&self.pool, cells, &mut self.backlog),
            Paint::Fill(area, soup) => {
                transfer::record_fill(&self.pool, *area, soup, self.rule().highest_in_soup(), &mut self.backlog)
            }
        }
    }

    fn survey(&mut self) -> Result<Ticket<Survey>> {
        self.tallies.survey(&mut self.pool, &mut self.backlog)
    }

    fn read(&mut self, areas: &[Rect]) -> Ticket<Cells> {
        self.read_bit(areas, 0)
    }

    fn fork(&mut self) -> Result<Box<dyn World>> {
        Ok(Box::new(self.twin()?))
    }

    fn advance_toward(&mut self, target: u64) -> Result<()> {
        if !self.gpu().has_room()? {
            return Ok(());
        }
        let skipped = self.repetition.skippable(self.state.generation(), target);
        if skipped > 0 {
            self.renumber(self.generation() + skipped);
        }
        if self.state.evolving_to().is_none_or(|generation| generation > target) && self.generation() < target {
            self.state.abandon(&self.pool, &mut self.backlog);
        }
        let mut batch = Batch::default();
        let budget = self.context().budget();
        let mut outcome = Ok(());
        while batch.take(&mut self.backlog, budget) && self.generation() < target && !batch.ends_in_a_read() {
            if self.state.evolving_to().is_none() {
                match self.begin_leap(target) {
                    Ok(_) if !self.backlog.is_empty() => continue,
                    Ok(true) => {}
                    waiting => {
                        outcome = waiting.map(drop);
                        break;
                    }
                }
            }
            if !self.state.proceed(&mut batch, &mut self.pool, &mut self.backlog) {
                break;
            }
            self.repetition.watch(&self.pool, &self.state, target, &mut self.backlog);
        }
        self.runner.run(batch, &mut self.backlog).and(outcome)
    }

    fn catch_up(&mut self) -> Result<bool> {
        let mut batch = Batch::default();
        if self.gpu().has_room()? {
            batch.take(&mut self.backlog, self.pool.context.budget());
        }
        self.runner.run(batch, &mut self.backlog)?;
        Ok(self.backlog.is_empty() && !self.runner.is_reading())
    }

    fn cell_buffer(&mut self) -> Option<&mut (dyn CellBuffer + 'static)> {
        Some(self)
    }

    fn ask_for_changes(&mut self) -> Result<Option<Ticket<Survey>>> {
        if self.look_ahead(CHANGE_SPAN)? { self.survey_of(Counted::Changing).map(Some) } else { Ok(None) }
    }
}
