//! Leaves, which are HashLife's smallest nodes, and how they are stepped. Each kind of rule has its own kind of leaf.

mod bytes;
mod leaf;
mod narrow_bits;
mod wide_bits;

pub use bytes::ByteLeafRule;
pub use leaf::{Leaf, LeafRule};
pub use narrow_bits::NarrowRule;
pub use wide_bits::WideRule;
