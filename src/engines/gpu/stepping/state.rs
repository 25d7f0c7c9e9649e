//! Where a board is in time, and in its leap.

use super::leap;
use crate::engines::gpu::context::GpuContext;
use crate::engines::gpu::kernels::{Leap, RuleCode};
use crate::engines::gpu::pool::Pool;
use crate::engines::gpu::submit::{Batch, Recording};
use crate::error::Result;
use crate::life::Rule;

/// How far the present leap has come. In every phase, bit 0 holds a whole generation once the recorded work has run.
enum Phase {
    Idle,
    /// An evolve is under way, and this work remains before its shift. The evolve can still be abandoned.
    Evolving(Leap, Recording),
    /// Bit 1 holds the state this many generations ahead, and no shift follows.
    LookingAhead(i32),
}

pub struct LeapState {
    rule: Rule,
    /// The extra buffer that the rule's kernel reads, if it has one.
    data: Option<wgpu::BindGroup>,
    /// The board's generation, which includes a leap from the moment that its shift is recorded.
    generation: u64,
    phase: Phase,
    /// The length of the last leap, if an equal one may trust the pages' activity.
    last_leap: Option<i32>,
    side: i32,
    /// The number of generations run under this rule, all of which a deeper kernel would have sped up.
    generations_run: u64,
}

impl LeapState {
    pub fn new(context: &GpuContext, rule: &Rule, generation: u64) -> Result<Self> {
        let data = context.data_of(rule)?;
        Ok(Self {
            rule: rule.clone(),
            data,
            generation,
            phase: Phase::Idle,
            last_leap: None,
            side: 0,
            generations_run: 0,
        })
    }

    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    pub fn generation(&self) -> u64 {
        self.generation
    }

    pub fn last_leap(&self) -> Option<i32> {
        self.last_leap
    }

    pub fn generations_run(&self) -> u64 {
        self.generations_run
    }

    /// Which of a page's two activities, and of the two counts of awake pages, the next leap starts from.
    pub fn side(&self) -> i32 {
        self.side
    }

    pub fn renumber(&mut self, generation: u64) {
        self.generation = generation;
        self.last_leap = None;
    }

    /// Has the next leap evolve every page near a live cell.
    pub fn distrust_activity(&mut self) {
        self.last_leap = None;
    }

    pub fn can_leap(&self, pool: &Pool) -> bool {
        RuleCode::of(&self.rule).leaps
            && pool.paging().grid.edges.unrolls_under(&self.rule)
            && (!self.rule.alternates() || self.generation.is_multiple_of(2))
    }

    /// The generation that the evolve under way is for.
    pub fn evolving_to(&self) -> Option<u64> {
        if let Phase::Evolving(leap, _) = self.phase { Some(self.generation + leap.generations as u64) } else { None }
    }

    /// Forgets an evolve that has had no shift, as anything that changes the pool must.
    pub fn abandon(&mut self, pool: &Pool, recording: &mut Recording) {
        if !matches!(std::mem::replace(&mut self.phase, Phase::Idle), Phase::Idle) {
            pool.clear_awake(recording);
        }
    }

    pub fn parameters(&self, pool: &Pool, generations: i32, restart: bool) -> Leap {
        let odd = (self.generation % 2) as u32;
        let dead_edges: u32 = (!pool.paging().grid.is_joined()).into();
        Leap { generations, odd, side: self.side, restart: restart.into(), dead_edges }
    }

    pub fn begin(&mut self, generations: i32, pool: &Pool) {
        let restart = self.last_leap != Some(generations) || generations == 1 && self.rule.alternates();
        let leap = self.parameters(pool, generations, restart);
        self.phase = Phase::Evolving(leap, leap::evolve(pool, &self.rule, self.data.as_ref(), leap));
    }

    /// Moves what it can of the evolve into `batch`. If that was all, records the shift and says so.
    pub fn proceed(&mut self, batch: &mut Batch, pool: &mut Pool, recording: &mut Recording) -> bool {
        let Phase::Evolving(leap, rest) = &mut self.phase else { return true };
        if !batch.take(rest, pool.context.budget()) {
            return false;
        }
        leap::record_shift(pool, *leap, recording);
        pool.revise();
        self.generation += leap.generations as u64;
        self.generations_run += leap.generations as u64;
        self.last_leap = Some(leap.generations);
        self.side = 1 - self.side;
        self.phase = Phase::Idle;
        true
    }

    /// Returns an idle state under the same rule, for a new pool at `generation`.
    pub fn restarted(&self, generation: u64) -> Self {
        Self {
            data: self.data.clone(),
            generation,
            phase: Phase::Idle,
            last_leap: None,
            side: 0,
            rule: self.rule.clone(),
            ..*self
        }
    }

    pub fn set_rule(&mut self, rule: &Rule, pool: &Pool, recording: &mut Recording) -> Result<()> {
        self.abandon(pool, recording);
        *self = Self { side: self.side, ..Self::new(&pool.context, rule, self.generation)? };
        Ok(())
    }

    pub fn looks_ahead(&self) -> Option<i32> {
        if let Phase::LookingAhead(generations) = self.phase { Some(generations) } else { None }
    }

    pub fn look_ahead(&mut self, generations: i32, pool: &Pool, recording: &mut Recording) {
        self.abandon(pool, recording);
        let leap = self.parameters(pool, generations, true);
        recording.0.extend(leap::evolve(pool, &self.rule, self.data.as_ref(), leap).0);
        self.phase = Phase::LookingAhead(generations);
    }
}
