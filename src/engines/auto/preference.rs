//! What the automatic choice of an engine is told.

use std::sync::Arc;

use crate::engines::gpu::GpuContext;
use crate::error::Result;

#[derive(Clone, Copy)]
pub enum Preference {
    /// Whichever finishes soonest, in a job of about so many generations. An adapter is opened only if that may repay.
    Fastest(u64),
    /// The GPU, for as long as it keeps up with what is asked of it.
    GpuWhileItKeepsUp,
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

    /// How long the job is expected to be.
    pub fn generations(&self) -> u64 {
        if let Preference::Fastest(generations) = self.preference { generations } else { 0 }
    }

    pub fn prefers_gpu(&self) -> bool {
        matches!(self.preference, Preference::GpuWhileItKeepsUp)
    }
}
