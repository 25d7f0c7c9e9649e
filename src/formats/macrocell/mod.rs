//! Golly's macrocell (`.mc`): a quadtree with shared nodes.

mod reader;
mod writer;

pub(super) use reader::read;
pub(super) use writer::write;
