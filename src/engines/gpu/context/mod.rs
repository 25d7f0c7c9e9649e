//! What all the boards on one device share.

mod background;
mod cache;
mod gpu_context;
mod verdicts;

#[cfg(test)]
pub use cache::Cache;
pub use gpu_context::{BestShapes, Compiling, GpuContext, LARGE_BOARD};
pub use verdicts::Verdict;
