//! The smallest nodes, and how four of them are stepped cell by cell. Each kind of rule has the kind that suits it.

mod bytes;
mod leaf;
mod small_bits;
mod wide_bits;

pub use bytes::ByteLeafRule;
pub use leaf::{Leaf, LeafRule};
pub use small_bits::SmallRule;
pub use wide_bits::WideRule;
