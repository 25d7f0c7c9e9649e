//! What the cache remembers of an adapter's fastest shapes.

use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::engines::gpu::context::{BestShapes, GpuContext};
use crate::engines::gpu::kernels::Shape;

pub const SUBJECT: &str = "fastest shapes";

#[derive(Serialize, Deserialize)]
pub enum Record {
    Untimed,
    /// A timing began at this time, and has not ended.
    Begun(SystemTime),
    Found {
        usual: String,
        when_full: String,
        budget: u64,
    },
}

/// Gives a context the best shapes that were found before, if any were.
pub fn recall(context: &GpuContext) {
    let Some(Record::Found { usual, when_full, budget }) = context.cache.read(SUBJECT) else { return };
    let shape = |name: String| name.parse().ok().filter(|shape: &Shape| shape.admit(&context.gpu).is_ok());
    if let (Some(usual), Some(when_full)) = (shape(usual), shape(when_full)) {
        context.best_shapes.get_or_init(|| BestShapes { usual, when_full, budget });
    }
}
