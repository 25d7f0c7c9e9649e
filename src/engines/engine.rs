//! The user's choice of an engine, with what that needs to run.

use std::sync::Arc;

use parking_lot::Mutex;

use super::auto::{Auto, AutoWorld, Preference};
use super::gpu::GpuContext;
use super::list::{admit_to, empty_world_of};
use super::world::{EngineKind, World};
use crate::error::{Error, Result};
use crate::life::{Grid, Rule};
use crate::platform::Threads;

#[derive(Clone)]
#[allow(clippy::large_enum_variant, reason = "a board has only one")]
pub enum Engine {
    Gpu(GpuContext),
    Cpu(Threads),
    HashLife(Threads),
    Reference,
    /// The board moves to whichever of the other engines suits its pattern.
    Auto(Auto),
}

impl Engine {
    /// These two work on the caller's thread alone.
    pub const CPU: Self = Self::Cpu(Threads::NONE);
    pub const HASHLIFE: Self = Self::HashLife(Threads::NONE);

    /// The `pinned` engine, or else the fastest for a run of some length, if that is known. `gpu` is called only until
    /// it has given a context, and only if one is wanted.
    pub fn choose(
        pinned: Option<EngineKind>,
        generations: Option<u64>,
        threads: Threads,
        gpu: impl Fn() -> Result<GpuContext> + Send + Sync + 'static,
    ) -> Result<Self> {
        if let Some(kind) = pinned {
            return Self::pinned_to(kind, threads, gpu);
        }
        let opened = Mutex::new(None);
        let once = move || {
            let mut opened = opened.lock();
            let context = opened.take().map_or_else(&gpu, Ok)?;
            Ok(opened.insert(context).clone())
        };
        let preference = Preference::Fastest(generations.unwrap_or(u64::MAX));
        Ok(Self::Auto(Auto { preference, threads, gpu: Arc::new(once) }))
    }

    /// Returns the engine of one kind. `gpu` is called only if that engine needs a GPU.
    pub fn pinned_to(kind: EngineKind, threads: Threads, gpu: impl FnOnce() -> Result<GpuContext>) -> Result<Self> {
        Ok(match kind {
            EngineKind::Gpu => Self::Gpu(gpu()?),
            EngineKind::Cpu => Self::Cpu(threads),
            EngineKind::HashLife => Self::HashLife(threads),
            EngineKind::Reference => Self::Reference,
        })
    }

    /// The kind of engine that was chosen, or `None` if the board is free to move.
    pub fn pinned(&self) -> Option<EngineKind> {
        match self {
            Self::Gpu(_) => Some(EngineKind::Gpu),
            Self::Cpu(_) => Some(EngineKind::Cpu),
            Self::HashLife(_) => Some(EngineKind::HashLife),
            Self::Reference => Some(EngineKind::Reference),
            Self::Auto(_) => None,
        }
    }

    /// Whether two engines are the same choice, even if they are on different devices.
    pub fn is_like(&self, other: &Self) -> bool {
        self.pinned() == other.pinned()
    }

    /// Refuses a rule or a grid that the engine cannot run.
    pub fn admit(&self, rule: &Rule, grid: Grid) -> Result<()> {
        self.pinned().map_or_else(|| grid.admit(rule), |kind| admit_to(kind, rule, grid))
    }

    /// Whether the engine can use a world that [`World::skips_repeats`], under this rule and on this grid.
    pub fn skips_repeats(&self, rule: &Rule, grid: Grid) -> bool {
        self.pinned().is_none_or(EngineKind::keeps_tree) && admit_to(EngineKind::HashLife, rule, grid).is_ok()
    }

    /// The engine for a tree that is too large for any other, if the rule and the grid allow one.
    pub fn for_trees(rule: &Rule, grid: Grid) -> Option<Self> {
        Some(Self::HASHLIFE).filter(|engine| engine.skips_repeats(rule, grid))
    }

    pub fn empty_world(&self, grid: Grid, rule: &Rule, generation: u64) -> Result<Box<dyn World>> {
        let (kind, context, threads) = match self {
            Self::Auto(auto) => return Ok(Box::new(AutoWorld::new(auto, grid, rule, generation)?)),
            Self::Gpu(context) => (EngineKind::Gpu, Some(context), &Threads::NONE),
            Self::Cpu(threads) => (EngineKind::Cpu, None, threads),
            Self::HashLife(threads) => (EngineKind::HashLife, None, threads),
            Self::Reference => (EngineKind::Reference, None, &Threads::NONE),
        };
        empty_world_of(kind, &|| context.cloned().ok_or(Error::NoAdapter), threads, grid, rule, generation)
    }
}
