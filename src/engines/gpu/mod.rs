//! The board on the GPU: one storage buffer of two-bit cells, kept as a pool of pages, and the
//! kernels that work on it. `docs/architecture.md` has a glossary.

mod board;
mod context;
mod kernels;
mod paging;
mod pool;
mod stepping;
mod submit;
#[cfg(test)]
pub mod tests;
pub mod tuning;

pub use board::Board;
pub use context::{Compiling, GpuContext};
pub use kernels::{Kernel, LEAPS, PageKind, Shape};
pub use paging::Limits;
