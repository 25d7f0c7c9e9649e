//! The settings of the automatic choice of an engine.

use std::sync::Arc;

use crate::engines::gpu::GpuContext;
use crate::error::Result;
use crate::platform::Threads;

#[derive(Clone, Copy)]
pub enum Preference {
    /// Prefers the engine that finishes a job of about this many generations soonest. An adapter is opened only if that
    /// may save time.
    Fastest(u64),
    /// Prefers the GPU for as long as it keeps up with the pace that is asked for.
    GpuWhileItKeepsUp,
}

#[derive(Clone)]
pub struct Auto {
    pub preference: Preference,
    pub threads: Threads,
    /// Opens the GPU if necessary, and returns the same context on every call.
    pub gpu: Arc<dyn Fn() -> Result<GpuContext> + Send + Sync>,
}

impl Auto {
    pub fn with_open_gpu(preference: Preference, threads: Threads, context: GpuContext) -> Self {
        Self { preference, threads, gpu: Arc::new(move || Ok(context.clone())) }
    }

    /// The number of generations that the job is expected to run.
    pub fn generations(&self) -> u64 {
        if let Preference::Fastest(generations) = self.preference { generations } else { 0 }
    }

    pub fn prefers_gpu(&self) -> bool {
        matches!(self.preference, Preference::GpuWhileItKeepsUp)
    }
}
