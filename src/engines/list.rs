//! Makes each engine by its kind. A new engine also needs a folder, and a name in `world/kind.rs` and `engine.rs`.

use super::cpu::empty_cpu_world;
use super::gpu::{Board, GpuContext};
use super::hashlife::{admit_to_hashlife, empty_hashlife_world};
use super::reference::Reference;
use super::world::{EngineKind, World};
use crate::error::Result;
use crate::life::{Grid, Rule};
use crate::platform::Threads;

/// Refuses a rule or a grid that an engine cannot run.
pub fn admit_to(kind: EngineKind, rule: &Rule, grid: Grid) -> Result<()> {
    grid.admit(rule)?;
    match kind {
        EngineKind::Gpu | EngineKind::Cpu | EngineKind::Reference => Ok(()),
        EngineKind::HashLife => admit_to_hashlife(rule, grid),
    }
}

/// Makes an empty world on one engine. `gpu` is called only if that engine needs a GPU.
pub fn empty_world_of(
    kind: EngineKind,
    gpu: &dyn Fn() -> Result<GpuContext>,
    threads: &Threads,
    grid: Grid,
    rule: &Rule,
    generation: u64,
) -> Result<Box<dyn World>> {
    Ok(match kind {
        EngineKind::Gpu => {
            let context = gpu()?;
            context.gpu.check()?;
            Box::new(Board::new(&context, grid, rule, generation)?)
        }
        EngineKind::Cpu => empty_cpu_world(grid, rule, generation, threads),
        EngineKind::HashLife => empty_hashlife_world(grid, rule, generation, threads)?,
        EngineKind::Reference => Box::new(Reference::new(grid, rule, generation)),
    })
}

/// The engine that a board goes to when the user asks for another: from the GPU to the best of the rest, and back.
pub fn next_engine(present: EngineKind, rule: &Rule, grid: Grid) -> EngineKind {
    match present {
        EngineKind::Gpu if admit_to(EngineKind::HashLife, rule, grid).is_ok() => EngineKind::HashLife,
        EngineKind::Gpu => EngineKind::Cpu,
        _ => EngineKind::Gpu,
    }
}
