//! The compute kernels: their shapes, their WGSL, and the structs that they share with the host.

mod kernel;
mod packing;
mod rule_code;
mod shape;
mod structs;
mod taps;

pub use kernel::{Kernel, KernelOptions};
pub use packing::{BLOCK_BYTES, BLOCK_CELLS, Block, unpack};
pub use rule_code::RuleCode;
pub use shape::{LEAPS, PageKind, Shape};
#[cfg(test)]
pub use structs::Tap;
pub use structs::{
    ALL_ACTIVITY, Count, GhostCopy, Leap, Look, MapLayout, OWN_ACTIVITY, Page, PageActivity, SetCells, SoupArea,
    SoupParameters, Span, Stencil, Tally, WatchedPage,
};
