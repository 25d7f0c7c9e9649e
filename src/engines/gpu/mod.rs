//! The board on the GPU: one storage buffer of two-bit cells, kept as a pool of pages, and the
//! kernels that work on it. `docs/architecture.md` has a glossary.

mod board;
mod context;
mod kernels;
mod paging;
mod pool;
mod stepping;
mod submit;
#[cfg(all(test, feature = "app"))]
pub mod tests;
pub mod tuning;

pub use board::Board;
#[cfg(feature = "app")]
pub use context::Compiling;
pub use context::GpuContext;
#[cfg(feature = "app")]
pub use kernels::{Kernel, LEAPS, PageKind, Shape};
#[cfg(feature = "app")]
pub use paging::{Limits, Paging};
#[cfg(feature = "app")]
pub use pool::Counted;
#[cfg(feature = "app")]
pub use pool::{Bins, Directory, Level};
