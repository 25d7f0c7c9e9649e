//! The user's choice of an engine, with what that needs to run.

use std::sync::Arc;

use parking_lot::Mutex;

use super::auto::{Auto, AutoWorld, Preference};
use super::gpu::GpuContext;
use super::list::{admit_to, empty_world_of};
use super::world::{EngineKind, World};
use crate::error::{Error, Result};
use crate::life::{Grid, Rule};

#[derive(Clone)]
#[allow(clippy::large_enum_variant, reason = "a board has only one")]
pub enum Engine {
    Gpu(GpuContext),
    Cpu,
    HashLife,
    Reference,
    /// The board moves to whichever of the other engines suits its pattern.
    Auto(Auto),
}

impl Engine {
    /// The `pinned` engine, or else the fastest for a run of some length, if that is known. `gpu` is called only until
    /// it has given a context, and only if one is wanted.
    pub fn choose(
        pinned: Option<EngineKind>,
        generations: Option<u64>,
        gpu: impl Fn() -> Result<GpuContext> + Send + Sync + 'static,
    ) -> Result<Self> {
        if let Some(kind) = pinned {
            return Self::pinned_to(kind, gpu);
        }
        let opened = Mutex::new(None);
        let once = move || {
            let mut opened = opened.lock();
            let context = opened.take().map_or_else(&gpu, Ok)?;
            Ok(opened.insert(context).clone())
        };
        Ok(Self::Auto(Auto { preference: Preference::Fastest(generations.unwrap_or(u64::MAX)), gpu: Arc::new(once) }))
    }

    /// Returns the engine of one kind. `gpu` is called only if that engine needs a GPU.
    pub fn pinned_to(kind: EngineKind, gpu: impl FnOnce() -> Result<GpuContext>) -> Result<Self> {
        Ok(match kind {
            EngineKind::Gpu => Self::Gpu(gpu()?),
            EngineKind::Cpu => Self::Cpu,
            EngineKind::HashLife => Self::HashLife,
            EngineKind::Reference => Self::Reference,
        })
    }

    /// The kind of engine that was chosen, or `None` if the board is free to move.
    pub fn pinned(&self) -> Option<EngineKind> {
        match self {
            Self::Gpu(_) => Some(EngineKind::Gpu),
            Self::Cpu => Some(EngineKind::Cpu),
            Self::HashLife => Some(EngineKind::HashLife),
            Self::Reference => Some(EngineKind::Reference),
            Self::Auto(_) => None,
        }
    }

    /// Whether two engines are the same choice, even if they are on different devices.
    pub fn is_like(&self, other: &Self) -> bool {
        self.pinned() == other.pinned()
    }

    /// Refuses a rule or a grid that the engine cannot run.
    pub fn admit(&self, rule: Rule, grid: Grid) -> Result<()> {
        self.pinned().map_or_else(|| grid.admit(rule), |kind| admit_to(kind, rule, grid))
    }

    /// Whether the engine can use a world that [`World::skips_repeats`], under this rule and on this grid.
    pub fn skips_repeats(&self, rule: Rule, grid: Grid) -> bool {
        self.pinned().is_none_or(EngineKind::keeps_tree) && admit_to(EngineKind::HashLife, rule, grid).is_ok()
    }

    /// The engine for a tree that is too large for any other, if the rule and the grid allow one.
    pub fn for_trees(rule: Rule, grid: Grid) -> Option<Self> {
        Some(Self::HashLife).filter(|engine| engine.skips_repeats(rule, grid))
    }

    pub fn empty_world(&self, grid: Grid, rule: Rule, generation: u64) -> Result<Box<dyn World>> {
        let (kind, context) = match self {
            Self::Auto(auto) => return Ok(Box::new(AutoWorld::new(auto, grid, rule, generation)?)),
            Self::Gpu(context) => (EngineKind::Gpu, Some(context)),
            Self::Cpu => (EngineKind::Cpu, None),
            Self::HashLife => (EngineKind::HashLife, None),
            Self::Reference => (EngineKind::Reference, None),
        };
        empty_world_of(kind, &|| context.cloned().ok_or(Error::NoAdapter), grid, rule, generation)
    }
}
