//! The world that moves between engines.

mod room;

use std::sync::Arc;
use std::time::Duration;

use super::growth::Growth;
use super::policy::RunProgress;
use super::preference::Auto;
use super::relocation::{Purpose, Relocation, Stage, has_at_most};
use super::timed::TimedWorld;
use crate::device::Class;
use crate::engines::list::{admit_to, empty_world_of};
use crate::engines::world::{CellBuffer, ChangedBins, EngineKind, Paint, SquareCount, Ticket, Transfer, World};
use crate::error::{Error, Result, Stop, StopCause};
use crate::life::{Areas, Cells, Grid, Quadtree, Rect, Rule, Survey};
use crate::platform::Instant;

/// The engines that are tried, in order.
const RIVALS: [EngineKind; 3] = [EngineKind::HashLife, EngineKind::Cpu, EngineKind::Gpu];
/// A tree of up to this many patches can be painted on the GPU at once, and a board of this size can return there.
const FEW_PATCHES: u64 = 4096;
/// A board returns to the GPU once its pace has stayed under half of the GPU's rate for this long.
const CALM: Duration = Duration::from_secs(2);

pub struct AutoWorld {
    auto: Auto,
    grid: Grid,
    rule: Rule,
    max_memory: u64,
    current: TimedWorld,
    relocation: Option<Relocation>,
    /// The moves, each with its most patches, that have been tried for the room or the escape that is wanted now.
    tried: Vec<(EngineKind, u64)>,
    /// Whether the board is empty and has no ticket out, so that it can move with nothing to copy or wait for.
    is_untouched: bool,
    /// The rivals that this round of trials has yet to try.
    round: Vec<EngineKind>,
    /// The time spent running so far, and the total at which the next round of trials starts.
    effort: Duration,
    next_round: Duration,
    /// The generations that have been run, and how the population has grown in them while HashLife had the board.
    elapsed: u64,
    growth: Growth,
    /// An idle HashLife world, which is kept so that one trial can use what the last has learnt.
    parked: Option<Box<dyn World>>,
    /// The engines that have run out of room.
    outgrown: Vec<EngineKind>,
    /// The GPU's rate when the board left it.
    gpu_rate: Option<f64>,
    /// The time and the generation from which the board's pace is being measured.
    watched_since: (Instant, u64),
}

impl AutoWorld {
    pub fn new(auto: &Auto, grid: Grid, rule: &Rule, generation: u64) -> Result<Self> {
        let kind = match admit_to(EngineKind::HashLife, rule, grid) {
            _ if auto.prefers_gpu() => EngineKind::Gpu,
            Ok(()) => EngineKind::HashLife,
            Err(_) => EngineKind::Cpu,
        };
        Ok(Self::around(empty_world_of(kind, &*auto.gpu, &auto.threads, grid, rule, generation)?, auto, grid, rule))
    }

    fn around(world: Box<dyn World>, auto: &Auto, grid: Grid, rule: &Rule) -> Self {
        Self {
            auto: auto.clone(),
            grid,
            rule: rule.clone(),
            max_memory: u64::MAX,
            watched_since: (Instant::now(), world.generation()),
            current: TimedWorld::new(world),
            relocation: None,
            tried: Vec::new(),
            is_untouched: true,
            round: Vec::new(),
            effort: Duration::ZERO,
            next_round: first_round(auto),
            elapsed: 0,
            growth: Growth::default(),
            parked: None,
            outgrown: Vec::new(),
            gpu_rate: None,
        }
    }

    /// Forgets what has been measured, because the cells or their rule have been replaced.
    fn start_afresh(&mut self, rule: &Rule) {
        self.parked.take_if(|_| *rule != self.rule);
        self.rule = rule.clone();
        self.stay();
        self.round.clear();
        self.effort = Duration::ZERO;
        self.next_round = first_round(&self.auto);
        self.elapsed = 0;
        self.growth = Growth::default();
        self.outgrown.clear();
        self.current.forget_rate();
    }

    /// The engines that could take the board over.
    fn rivals(&self) -> Vec<EngineKind> {
        let is_able =
            |&kind: &EngineKind| admit_to(kind, &self.rule, self.grid).is_ok() && !self.outgrown.contains(&kind);
        RIVALS.into_iter().filter(|&kind| kind != self.kind()).filter(is_able).collect()
    }

    /// Returns the present world, and notes that the caller may give it cells or take a ticket from it.
    fn in_use(&mut self) -> &mut dyn World {
        self.is_untouched = false;
        &mut *self.current.world
    }

    /// Gives up any move, since its copy would be out of date.
    fn stay(&mut self) {
        self.relocation = None;
        self.tried.clear();
    }

    /// Makes an empty world on another engine, or returns `None` if that engine refuses the board.
    fn empty_on(&mut self, kind: EngineKind) -> Option<TimedWorld> {
        let generation = self.generation();
        let world = match self.parked.take_if(|parked| parked.kind() == kind) {
            Some(mut parked) => parked.reset(&self.rule, generation).map(|()| parked),
            None => empty_world_of(kind, &*self.auto.gpu, &self.auto.threads, self.grid, &self.rule, generation),
        };
        let Ok(mut world) = world else {
            self.outgrown.push(kind);
            return None;
        };
        world.set_max_memory(self.max_memory);
        Some(TimedWorld::new(world))
    }

    fn begin_move(&mut self, to: EngineKind, most_patches: u64, purpose: Purpose) {
        self.relocation = Some(Relocation { to, purpose, stage: Stage::Sizing(most_patches) });
    }

    /// Does a slice of a move, in a run that stops at `target`.
    fn work_on(&mut self, Relocation { to, purpose, stage }: Relocation, target: u64) -> Result<()> {
        let next = match stage {
            Stage::Sizing(_) if self.is_untouched => self.empty_on(to).and_then(|copy| after_copying(copy, &purpose)),
            Stage::Sizing(most) => match has_at_most(&mut *self.current.world, most)? {
                None => Some(stage),
                Some(false) => None,
                Some(true) => {
                    self.empty_on(to).map(|copy| Stage::Copying(copy, Transfer::between(&self.rule, &self.rule)))
                }
            },
            Stage::Copying(mut copy, mut transfer) => match transfer.work(&mut *self.current.world, &mut *copy.world) {
                Ok(false) => Some(Stage::Copying(copy, transfer)),
                Ok(true) => after_copying(copy, &purpose),
                // A fault of the board's own engine shows again at its next step.
                Err(_) => None,
            },
            Stage::Running(copy) => self.run_trial(copy, &purpose, target),
            Stage::Adopting(copy) if self.is_untouched || self.current.world.catch_up()? => {
                self.adopt(copy);
                return Ok(());
            }
            Stage::Adopting(_) => Some(stage),
        };
        match (next, purpose) {
            (Some(stage), purpose) => self.relocation = Some(Relocation { to, purpose, stage }),
            (None, Purpose::Escape(error)) => self.escape(error)?,
            (None, _) => {}
        }
        Ok(())
    }

    fn adopt(&mut self, new: TimedWorld) {
        log::info!("moving to {} at generation {}", new.world.kind().title(), new.world.generation());
        self.elapsed = self.elapsed.saturating_add(new.world.generation() - self.generation());
        let old = std::mem::replace(&mut self.current, new);
        if old.world.kind() == EngineKind::Gpu {
            self.gpu_rate = Some(old.rate());
        }
        self.park(old.world);
        self.watched_since = (Instant::now(), self.generation());
    }

    fn park(&mut self, world: Box<dyn World>) {
        if world.kind().keeps_tree() && world.bytes() < self.max_memory / 4 {
            self.parked = Some(world);
        }
    }

    fn progress(&self, target: u64) -> RunProgress {
        let remaining = (target - self.generation()) as f64;
        RunProgress {
            kind: self.kind(),
            rule: self.rule.clone(),
            effort: self.effort.as_secs_f64(),
            rate: self.current.rate(),
            remaining,
            slowdown: self.growth.slowdown(remaining),
        }
    }

    fn begin_trial_if_due(&mut self, target: u64) {
        let progress = self.progress(target);
        if self.auto.prefers_gpu() && !progress.is_behind() {
            return self.return_to_gpu_if_calm();
        }
        // A run that has reached its target leaves no generations for a trial.
        if progress.remaining == 0.0 {
            return;
        }
        if self.round.is_empty() && self.effort >= self.next_round {
            self.begin_round();
        }
        if let Some(rival) = self.round.pop()
            && let Some(time) = progress.trial_time(rival, self.auto.prefers_gpu() || self.gpu_rate.is_some())
            && (rival != EngineKind::Gpu || self.gpu_beats_the_cpu())
        {
            self.begin_move(rival, progress.most_copied(time), Purpose::Trial(Duration::from_secs_f64(time)));
        }
    }

    /// Lists the rivals to try. HashLife has none until it is known how its pattern grows.
    fn begin_round(&mut self) {
        self.next_round = 2 * self.effort;
        if self.kind().keeps_tree() {
            if let Ok(Some(survey)) = self.current.world.survey().map(|survey| survey.get()) {
                self.growth.note(self.elapsed, survey.summary.population);
            }
            if !self.growth.is_known() {
                return;
            }
        }
        self.round = self.rivals();
        self.round.reverse();
    }

    /// Runs the copy for a moment, and gives the stage that follows unless it has lost.
    fn run_trial(&mut self, mut rival: TimedWorld, purpose: &Purpose, target: u64) -> Option<Stage> {
        let &Purpose::Trial(time) = purpose else { return None };
        rival.advance_toward(target).ok()?;
        if rival.time() < time && rival.world.generation() < target {
            return Some(Stage::Running(rival));
        }
        let progress = self.progress(target);
        let kind = rival.world.kind();
        let rate = rival.rate();
        log::debug!("{:?} ran {rate:.0} generations a second, and {:?} {:.0}", kind, progress.kind, progress.rate);
        // A GPU answers before it has finished, so its first few calls say nothing.
        let is_timed = kind != EngineKind::Gpu || rival.time() >= time / 4;
        if is_timed && progress.yields_to(kind, rate) {
            return Some(Stage::Adopting(rival));
        }
        self.park(rival.world);
        None
    }

    /// Under two states the CPU engine is faster than a software driver on the same cores.
    fn gpu_beats_the_cpu(&self) -> bool {
        !matches!(self.rule, Rule::Binary(_))
            || (self.auto.gpu)().is_ok_and(|context| context.gpu.class != Class::Software)
    }

    fn return_to_gpu_if_calm(&mut self) {
        let (since, generation) = self.watched_since;
        if since.elapsed() >= CALM {
            let pace = self.generation().saturating_sub(generation) as f64 / since.elapsed().as_secs_f64();
            self.watched_since = (Instant::now(), self.generation());
            // After a pause the pace is not that of a run.
            let is_calm = since.elapsed() < 2 * CALM && self.gpu_rate.is_some_and(|rate| 2.0 * pace < rate);
            if is_calm && self.rivals().contains(&EngineKind::Gpu) {
                self.begin_move(EngineKind::Gpu, FEW_PATCHES, Purpose::Return);
            }
        }
    }
}

/// The stage that follows once a copy has all the cells, unless it lacks the room that it was made for.
fn after_copying(mut copy: TimedWorld, purpose: &Purpose) -> Option<Stage> {
    match purpose {
        Purpose::Trial(_) => return Some(Stage::Running(copy)),
        Purpose::Room(areas) => copy.world.reserve(Box::new(areas.iter().copied())).ok()?,
        Purpose::Return | Purpose::Escape(_) => {}
    }
    Some(Stage::Adopting(copy))
}

/// The time that a board runs before its first round of trials.
fn first_round(auto: &Auto) -> Duration {
    // A GPU that is behind may only be waiting for a kernel, but a software driver is seldom the fastest engine anyway.
    let trusts_gpu = auto.prefers_gpu() && (auto.gpu)().is_ok_and(|context| context.gpu.class != Class::Software);
    Duration::from_millis(if trusts_gpu { 250 } else { 8 })
}

impl World for AutoWorld {
    fn kind(&self) -> EngineKind {
        self.current.world.kind()
    }

    fn generation(&self) -> u64 {
        self.current.world.generation()
    }

    fn bytes(&self) -> u64 {
        self.current.world.bytes()
    }

    fn cells_held(&self) -> u64 {
        self.current.world.cells_held()
    }

    fn set_max_memory(&mut self, bytes: u64) {
        // A copy that is on its way has the old limit, and an escape may no longer be needed.
        self.stay();
        self.max_memory = bytes;
        self.outgrown.clear();
        self.current.world.set_max_memory(bytes);
    }

    fn keeps_cells_under(&self, rule: &Rule) -> bool {
        self.current.world.keeps_cells_under(rule)
    }

    fn set_rule(&mut self, rule: &Rule) -> Result<()> {
        self.current.world.set_rule(rule)?;
        self.start_afresh(rule);
        Ok(())
    }

    fn reset(&mut self, rule: &Rule, generation: u64) -> Result<()> {
        let has_caught_up = self.current.world.catch_up()?;
        self.current.world.reset(rule, generation)?;
        self.is_untouched = has_caught_up;
        self.start_afresh(rule);
        Ok(())
    }

    fn renumber(&mut self, generation: u64) {
        self.stay();
        self.current.world.renumber(generation);
    }

    fn reserve(&mut self, areas: Areas<'_>) -> Result<()> {
        self.stay();
        self.current.world.reserve(areas)
    }

    fn make_room(&mut self, areas: Areas<'_>, trees: &[&Quadtree]) -> Result<bool> {
        let has_room = self.find_room(areas, trees);
        if !matches!(has_room, Ok(false)) {
            self.stay();
        }
        has_room
    }

    fn takes_trees(&self) -> bool {
        admit_to(EngineKind::HashLife, &self.rule, self.grid).is_ok()
    }

    fn skips_repeats(&self) -> bool {
        self.current.world.skips_repeats()
    }

    fn paint(&mut self, paint: &Paint) -> Result<()> {
        self.stay();
        self.in_use().paint(paint)
    }

    fn survey(&mut self) -> Result<Ticket<Survey>> {
        self.in_use().survey()
    }

    fn fine_survey(&mut self, level: u8) -> Result<Ticket<Survey>> {
        self.in_use().fine_survey(level)
    }

    fn admit_reading(&mut self, area: Rect) -> Result<()> {
        self.current.world.admit_reading(area)
    }

    fn read(&mut self, areas: &[Rect]) -> Ticket<Cells> {
        self.in_use().read(areas)
    }

    fn fork(&mut self) -> Result<Box<dyn World>> {
        let mut twin = Self::around(self.in_use().fork()?, &self.auto, self.grid, &self.rule);
        twin.is_untouched = false;
        twin.max_memory = self.max_memory;
        Ok(Box::new(twin))
    }

    fn advance_toward(&mut self, target: u64) -> Result<()> {
        self.advance_via(target, target)
    }

    fn advance_via(&mut self, stop: u64, target: u64) -> Result<()> {
        if self.generation() >= target {
            return self.current.world.advance_toward(target);
        }
        self.is_untouched = false;
        if let Some(relocation) = self.relocation.take().filter(|relocation| relocation.serves_run_to(target)) {
            return self.work_on(relocation, target);
        }
        self.stay();
        let before = self.generation();
        match self.current.advance_toward(stop) {
            Ok(time) => {
                self.effort += time;
                self.elapsed = self.elapsed.saturating_add(self.generation() - before);
            }
            Err(error @ Error::CutShort(Stop { cause: StopCause::Outgrown { .. } | StopCause::Refused(_), .. })) => {
                self.outgrown.push(self.kind());
                return self.escape(error);
            }
            Err(error) => return Err(error),
        }
        self.begin_trial_if_due(target);
        Ok(())
    }

    fn catch_up(&mut self) -> Result<bool> {
        self.current.world.catch_up()
    }

    fn tree(&self, most: u64) -> Option<Arc<Quadtree>> {
        self.current.world.tree(most)
    }

    fn patches_in(&self, area: Rect, most: u64) -> Option<u64> {
        self.current.world.patches_in(area, most)
    }

    fn cell_buffer(&mut self) -> Option<&mut (dyn CellBuffer + 'static)> {
        self.in_use().cell_buffer()
    }

    fn count_squares(&mut self, level: u8, area: Rect, visit: &mut dyn FnMut(SquareCount)) -> Result<()> {
        self.current.world.count_squares(level, area, visit)
    }

    fn forget_marked_cells(&mut self) {
        self.current.world.forget_marked_cells();
    }

    fn mark_changes(&mut self, earlier: &mut Option<Arc<Cells>>, found: &mut [ChangedBins]) -> Result<bool> {
        self.current.world.mark_changes(earlier, found)
    }

    fn ask_for_changes(&mut self) -> Result<Option<Ticket<Survey>>> {
        self.in_use().ask_for_changes()
    }
}
