//! `--engine`, and the options for the adapter.

use super::terminal;
use crate::device::Class;
use crate::engines::EngineKind;
use crate::engines::gpu::tuning::{self, autotune};
use crate::engines::gpu::{GpuContext, Shape};
use crate::error::Result;
use crate::life::Size;
use crate::platform::Block;

/// A run of this many cell updates repays the search for the fastest shape.
const LONG_RUN: u64 = 1 << 41;
/// A GPU takes as long over a smaller board as over one of this many cells.
const LEAST_CELLS: u64 = 1 << 22;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum EngineChoice {
    /// Start on the engine that suits the pattern, and move when another is clearly faster
    Auto,
    /// For large, busy boards
    Gpu,
    /// For small boards, and computers with no adapter
    Cpu,
    /// For orderly patterns and long times, under rules of range 1 on the open plane
    Hashlife,
    /// The plain and slow one that the others are checked against
    Reference,
}

impl EngineChoice {
    pub fn pinned(self) -> Option<EngineKind> {
        match self {
            Self::Auto => None,
            Self::Gpu => Some(EngineKind::Gpu),
            Self::Cpu => Some(EngineKind::Cpu),
            Self::Hashlife => Some(EngineKind::HashLife),
            Self::Reference => Some(EngineKind::Reference),
        }
    }
}

#[derive(Clone, clap::Args)]
pub struct GpuArguments {
    /// Use the adapter whose name contains this [default: the high-performance one]
    #[arg(long, value_name = "TEXT")]
    pub adapter: Option<String>,
    /// The shape of the leap kernel [default: the fastest that has been timed on this adapter]
    #[arg(long, env = "LIFESHIFT_SHAPE")]
    pub shape: Option<Shape>,
}

impl GpuArguments {
    /// Chooses the engine when a command may not have named one. Naming an adapter implies the GPU.
    pub fn engine_or_usual(&self, named: Option<EngineChoice>) -> EngineChoice {
        named.unwrap_or(if self.adapter.is_some() { EngineChoice::Gpu } else { EngineChoice::Auto })
    }

    /// Opens a context with the shapes that are known to be fastest, unless a shape is named.
    pub fn context(&self) -> Result<GpuContext> {
        let context = self.new_context()?;
        tuning::recall(&context);
        Ok(context)
    }

    /// Opens a context, and first finds the fastest shapes if the run is long or has no set length.
    pub fn context_for(&self, size: Option<Size>, generations: Option<u64>) -> Result<GpuContext> {
        let context = self.context()?;
        let cells = size.map_or(0, Size::cells).max(LEAST_CELLS);
        if generations.is_none_or(|generations| generations.saturating_mul(cells) >= LONG_RUN) {
            terminal::catch_interrupts();
            autotune::tune(&context, &mut terminal::check_interrupt)?;
        }
        Ok(context)
    }

    pub fn new_context(&self) -> Result<GpuContext> {
        let mut context = GpuContext::headless(self.adapter.as_deref()).block()?;
        if let Some(shape) = self.shape {
            context = context.with_shape(shape)?;
        }
        if context.gpu.class == Class::Software && self.adapter.is_none() {
            terminal::tell("note", &format!("using a software driver, {}; a GPU is far faster", context.gpu.name()));
        }
        Ok(context)
    }
}
