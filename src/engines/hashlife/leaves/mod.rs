//! Leaves, which are HashLife's smallest nodes, and how they are stepped. Each kind of rule has its own kind of leaf.

mod bits;
mod bytes;
mod leaf;

pub use bits::{NarrowRule, WideRule};
pub use bytes::ByteLeafRule;
pub use leaf::{Leaf, LeafRule};
