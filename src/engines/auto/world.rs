//! The world that moves between engines.

use std::any::Any;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::policy::{RunProgress, cells_for_gpu};
use super::preference::{Auto, Preference};
use super::timed::TimedWorld;
use crate::engines::list::{admit_to, empty_world_of};
use crate::engines::world::{EngineKind, Paint, SquareCount, Ticket, World, add_cells, all_cells, wait_for};
use crate::error::{Error, Result, Stop, StopCause};
use crate::life::{Areas, Cells, Grid, Quadtree, Rect, Rule, Survey};

/// The engines that are tried, in order.
const RIVALS: [EngineKind; 3] = [EngineKind::HashLife, EngineKind::Cpu, EngineKind::Gpu];
/// A move that cannot be avoided copies at most so many patches.
const MOST_MOVED: u64 = 1 << 20;
/// A tree of up to so many patches is small enough for the GPU to take at once, and a board to return there.
const FEW_PATCHES: u64 = 4096;
/// A board returns to the GPU once it has asked for so long for no more than half of what the GPU did.
const CALM: Duration = Duration::from_secs(2);

/// Another engine at work on a copy, while the board itself waits.
struct Trial {
    rival: TimedWorld,
    time: Duration,
}

pub struct AutoWorld {
    auto: Auto,
    grid: Grid,
    rule: Rule,
    max_memory: u64,
    current: TimedWorld,
    trial: Option<Trial>,
    /// The rivals that this round of trials has yet to try.
    round: Vec<EngineKind>,
    /// The work so far, and how much there must have been before the next round.
    effort: Duration,
    next_round: Duration,
    /// HashLife keeps what it has learnt from one trial to the next.
    parked: Option<Box<dyn World>>,
    /// The engines that have run out of room.
    outgrown: Vec<EngineKind>,
    /// The GPU's rate when the board left it.
    gpu_rate: Option<f64>,
    /// When the pace of the board was last looked at, and its generation then.
    watched_since: (Instant, u64),
}

impl AutoWorld {
    pub fn new(auto: &Auto, grid: Grid, rule: Rule, generation: u64) -> Result<Self> {
        let kind = match admit_to(EngineKind::HashLife, rule, grid) {
            _ if auto.prefers_gpu() => EngineKind::Gpu,
            Ok(()) => EngineKind::HashLife,
            Err(_) => EngineKind::Cpu,
        };
        Ok(Self::around(empty_world_of(kind, &*auto.gpu, grid, rule, generation)?, auto, grid, rule))
    }

    fn around(world: Box<dyn World>, auto: &Auto, grid: Grid, rule: Rule) -> Self {
        Self {
            auto: auto.clone(),
            grid,
            rule,
            max_memory: u64::MAX,
            watched_since: (Instant::now(), world.generation()),
            current: TimedWorld::new(world),
            trial: None,
            round: Vec::new(),
            effort: Duration::ZERO,
            next_round: first_round(auto.preference),
            parked: None,
            outgrown: Vec::new(),
            gpu_rate: None,
        }
    }

    /// Forgets what has been measured, as the cells or their rule are others now.
    fn start_afresh(&mut self, rule: Rule) {
        self.parked.take_if(|_| rule != self.rule);
        self.rule = rule;
        self.trial = None;
        self.round.clear();
        self.effort = Duration::ZERO;
        self.next_round = first_round(self.auto.preference);
        self.outgrown.clear();
        self.current.forget_rate();
    }

    /// The engines that could take the board over.
    fn rivals(&self) -> Vec<EngineKind> {
        let is_able =
            |&kind: &EngineKind| admit_to(kind, self.rule, self.grid).is_ok() && !self.outgrown.contains(&kind);
        RIVALS.into_iter().filter(|&kind| kind != self.kind()).filter(is_able).collect()
    }

    fn has_at_most(&mut self, most_patches: u64) -> Result<bool> {
        let world = &mut *self.current.world;
        if let Some(patches) = world.patches_in(Rect::PLANE, most_patches) {
            return Ok(patches <= most_patches);
        }
        let ticket = world.survey()?;
        Ok(wait_for(world, &ticket)?.patches_in(Rect::PLANE) <= most_patches)
    }

    /// A copy of the board on another engine, unless it has more than `most_patches` or that engine will not have it.
    fn copy_on(&mut self, kind: EngineKind, most_patches: u64) -> Result<Option<TimedWorld>> {
        if !self.has_at_most(most_patches)? {
            return Ok(None);
        }
        let generation = self.generation();
        let world = match self.parked.take_if(|parked| parked.kind() == kind) {
            Some(mut parked) => parked.reset(self.rule, generation).map(|()| parked),
            None => empty_world_of(kind, &*self.auto.gpu, self.grid, self.rule, generation),
        };
        let Ok(mut world) = world else {
            self.outgrown.push(kind);
            return Ok(None);
        };
        world.set_max_memory(self.max_memory);
        let cells = all_cells(&mut *self.current.world)?;
        Ok(add_cells(&mut *world, cells).ok().map(|()| TimedWorld::new(world)))
    }

    fn adopt(&mut self, new: TimedWorld) -> Result<()> {
        // Tickets that are still out must be answered.
        while !self.current.world.catch_up()? {}
        log::info!("moving to {} at generation {}", new.world.kind().title(), new.world.generation());
        let old = std::mem::replace(&mut self.current, new);
        if old.world.kind() == EngineKind::Gpu {
            self.gpu_rate = Some(old.rate());
        }
        self.park(old.world);
        self.trial = None;
        self.watched_since = (Instant::now(), self.generation());
        Ok(())
    }

    fn park(&mut self, world: Box<dyn World>) {
        if world.kind().keeps_tree() && world.bytes() < self.max_memory / 4 {
            self.parked = Some(world);
        }
    }

    /// Says whether the board has moved.
    fn move_to(&mut self, kind: EngineKind, most_patches: u64) -> Result<bool> {
        let Some(copy) = self.copy_on(kind, most_patches)? else { return Ok(false) };
        self.adopt(copy).map(|()| true)
    }

    fn progress(&self, target: u64) -> RunProgress {
        RunProgress {
            kind: self.kind(),
            rule: self.rule,
            effort: self.effort.as_secs_f64(),
            rate: self.current.rate(),
            remaining: (target - self.generation()) as f64,
        }
    }

    fn begin_trial_if_due(&mut self, target: u64) -> Result<()> {
        let progress = self.progress(target);
        if self.auto.prefers_gpu() && !progress.is_behind() {
            return self.return_to_gpu_if_calm();
        }
        // A trial needs some way to go.
        if progress.remaining == 0.0 {
            return Ok(());
        }
        if self.round.is_empty() && self.effort >= self.next_round {
            self.round = self.rivals();
            self.round.reverse();
            self.next_round = 2 * self.effort;
        }
        let Some(rival) = self.round.pop() else { return Ok(()) };
        if let Some(time) = progress.trial_time(rival, self.auto.prefers_gpu() || self.gpu_rate.is_some()) {
            let copy = self.copy_on(rival, progress.most_copied(time))?;
            self.trial = copy.map(|rival| Trial { rival, time: Duration::from_secs_f64(time) });
        }
        Ok(())
    }

    fn work_on(&mut self, mut trial: Trial, target: u64) -> Result<()> {
        if trial.rival.advance_toward(target).is_err() {
            return Ok(());
        }
        if trial.rival.time() < trial.time && trial.rival.world.generation() < target {
            self.trial = Some(trial);
            return Ok(());
        }
        let progress = self.progress(target);
        let kind = trial.rival.world.kind();
        let rate = trial.rival.rate();
        log::debug!("{:?} ran {rate:.0} generations a second, and {:?} {:.0}", kind, progress.kind, progress.rate);
        // A GPU answers before it has finished, so its first few calls say nothing.
        if kind == EngineKind::Gpu && trial.rival.time() < trial.time / 4 {
            return Ok(());
        }
        if progress.yields_to(kind, rate) {
            return self.adopt(trial.rival);
        }
        self.park(trial.rival.world);
        Ok(())
    }

    fn return_to_gpu_if_calm(&mut self) -> Result<()> {
        let (since, generation) = self.watched_since;
        if since.elapsed() >= CALM {
            let pace = self.generation().saturating_sub(generation) as f64 / since.elapsed().as_secs_f64();
            self.watched_since = (Instant::now(), self.generation());
            // After a pause the pace is not that of a run.
            let is_calm = since.elapsed() < 2 * CALM && self.gpu_rate.is_some_and(|rate| 2.0 * pace < rate);
            if is_calm && self.rivals().contains(&EngineKind::Gpu) {
                self.move_to(EngineKind::Gpu, FEW_PATCHES)?;
            }
        }
        Ok(())
    }

    /// Moves to any engine that has not yet run out of room, and says whether there was one.
    fn make_way(&mut self) -> Result<bool> {
        self.outgrown.push(self.kind());
        for kind in self.rivals() {
            if self.move_to(kind, MOST_MOVED)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// The work before the first round of trials.
fn first_round(preference: Preference) -> Duration {
    Duration::from_millis(match preference {
        Preference::Fastest(_) => 20,
        Preference::GpuWhileItKeepsUp => 250,
    })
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
        self.max_memory = bytes;
        self.outgrown.clear();
        self.current.world.set_max_memory(bytes);
    }

    fn keeps_cells_under(&self, rule: Rule) -> bool {
        self.current.world.keeps_cells_under(rule)
    }

    fn set_rule(&mut self, rule: Rule) -> Result<()> {
        self.current.world.set_rule(rule)?;
        self.start_afresh(rule);
        Ok(())
    }

    fn reset(&mut self, rule: Rule, generation: u64) -> Result<()> {
        self.current.world.reset(rule, generation)?;
        self.start_afresh(rule);
        Ok(())
    }

    fn renumber(&mut self, generation: u64) {
        self.trial = None;
        self.current.world.renumber(generation);
    }

    fn reserve(&mut self, mut areas: Areas<'_>) -> Result<()> {
        self.trial = None;
        let first: Vec<Rect> = areas.by_ref().take(MOST_MOVED as usize).collect();
        let on_board = first.iter().filter_map(|area| area.intersection(self.grid.area()));
        let cells = on_board.map(|area| area.size().cells()).fold(0, u64::saturating_add);
        if self.kind() == EngineKind::Cpu
            && cells >= cells_for_gpu(self.rule, self.auto.generations())
            && self.rivals().contains(&EngineKind::Gpu)
        {
            self.move_to(EngineKind::Gpu, FEW_PATCHES)?;
        }
        let refusal = match self.current.world.reserve(Box::new(first.iter().copied().chain(areas))) {
            Err(refusal) if refusal.is_lack_of_room() && first.len() < MOST_MOVED as usize => refusal,
            outcome => return outcome,
        };
        // A bounded board that the GPU has refused would only be worse off elsewhere.
        for kind in self.rivals().into_iter().filter(|&kind| kind != EngineKind::Cpu) {
            if let Some(mut copy) = self.copy_on(kind, MOST_MOVED)?
                && copy.world.reserve(Box::new(first.iter().copied())).is_ok()
            {
                return self.adopt(copy);
            }
        }
        Err(refusal)
    }

    fn paint(&mut self, paint: &Paint) -> Result<()> {
        self.trial = None;
        match paint {
            Paint::Tree(tree) if self.rivals().contains(&EngineKind::HashLife) => {
                let is_large = tree.outline().nth(FEW_PATCHES as usize).is_some();
                if is_large && !self.move_to(EngineKind::HashLife, MOST_MOVED)? {
                    tree.check_expandable()?;
                }
            }
            Paint::Fill(..) => self.reserve(paint.outline())?,
            _ => {}
        }
        self.current.world.paint(paint)
    }

    fn survey(&mut self) -> Result<Ticket<Survey>> {
        self.current.world.survey()
    }

    fn read(&mut self, areas: &[Rect]) -> Ticket<Cells> {
        self.current.world.read(areas)
    }

    fn fork(&mut self) -> Result<Box<dyn World>> {
        let mut twin = Self::around(self.current.world.fork()?, &self.auto, self.grid, self.rule);
        twin.max_memory = self.max_memory;
        Ok(Box::new(twin))
    }

    fn advance_toward(&mut self, target: u64) -> Result<()> {
        if self.generation() >= target {
            return self.current.world.advance_toward(target);
        }
        if let Some(trial) = self.trial.take().filter(|trial| trial.rival.world.generation() < target) {
            return self.work_on(trial, target);
        }
        match self.current.advance_toward(target) {
            Ok(time) => self.effort += time,
            Err(error @ Error::CutShort(Stop { cause: StopCause::Outgrown { .. } | StopCause::Refused(_), .. })) => {
                return if self.make_way()? { Ok(()) } else { Err(error) };
            }
            Err(error) => return Err(error),
        }
        self.begin_trial_if_due(target)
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

    fn as_gpu(&mut self) -> Option<&mut dyn Any> {
        self.current.world.as_gpu()
    }

    fn count_squares(&mut self, level: u8, area: Rect, visit: &mut dyn FnMut(SquareCount)) -> Result<()> {
        self.current.world.count_squares(level, area, visit)
    }

    fn ask_for_changes(&mut self) -> Result<Option<Ticket<Survey>>> {
        self.current.world.ask_for_changes()
    }
}
