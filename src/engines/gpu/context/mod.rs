//! What all the boards on one device share.

mod background;
mod cache;
mod gpu_context;
mod verdicts;

#[cfg(all(test, feature = "app"))]
pub use cache::Cache;
#[cfg(feature = "app")]
pub use gpu_context::LARGE_BOARD;
pub use gpu_context::{BestShapes, Compiling, GpuContext};
pub use verdicts::Verdict;
