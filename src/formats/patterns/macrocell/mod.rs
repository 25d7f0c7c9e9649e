//! Golly's macrocell (`.mc`): a quadtree with shared nodes.

mod reader;
mod writer;

pub use reader::read;
pub use writer::write;
