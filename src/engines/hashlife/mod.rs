//! Gosper's HashLife: the plane as a tree in which equal squares are one node, and each node
//! remembers its own future.

mod arena;
mod changes;
mod collection;
mod crew;
mod editing;
mod leaves;
mod measure;
mod recursion;
mod store;
mod stride;
#[cfg(test)]
mod tests;
mod world;
mod writer;

pub use world::{admit_to_hashlife, empty_hashlife_world};
