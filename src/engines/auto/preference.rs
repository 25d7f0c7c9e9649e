//! What the automatic choice of an engine is told.

use std::sync::Arc;

use crate::engines::gpu::GpuContext;
use crate::engines::world::EngineKind;
use crate::error::Result;

#[derive(Clone, Copy)]
pub enum Preference {
    /// Whichever finishes soonest. An adapter is opened only for a job that may repay that.
    Fastest,
    /// The GPU, for as long as it keeps up with what is asked of it.
    GpuWhileItKeepsUp,
    /// It never leaves the GPU, but calls this once if another engine is so many times as fast.
    OnlyGpu(fn(EngineKind, f64)),
}

#[derive(Clone)]
pub struct Auto {
    pub preference: Preference,
    /// Gives the same context each time.
    pub gpu: Arc<dyn Fn() -> Result<GpuContext> + Send + Sync>,
}

impl Auto {
    pub fn with_open_gpu(preference: Preference, context: GpuContext) -> Self {
        Self { preference, gpu: Arc::new(move || Ok(context.clone())) }
    }

    pub fn may_move(&self) -> bool {
        !matches!(self.preference, Preference::OnlyGpu(_))
    }

    pub fn prefers_gpu(&self) -> bool {
        !matches!(self.preference, Preference::Fastest)
    }
}
