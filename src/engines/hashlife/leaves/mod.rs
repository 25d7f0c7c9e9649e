//! Leaves, which are HashLife's smallest nodes, and how they are stepped. Each kind of rule has its own kind of leaf.

mod bytes;
mod leaf;
mod small_bits;
mod wide_bits;

pub use bytes::ByteLeafRule;
pub use leaf::{Leaf, LeafRule};
pub use small_bits::SmallRule;
pub use wide_bits::WideRule;
