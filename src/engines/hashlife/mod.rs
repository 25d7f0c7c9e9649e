//! Gosper's HashLife: the plane as a tree in which equal squares are one node, and each node
//! remembers its own future.

mod changes;
mod editing;
mod index;
mod leaves;
mod measure;
mod recursion;
mod store;
mod stride;
#[cfg(test)]
mod tests;
mod world;

pub use world::{admit_to_hashlife, empty_hashlife_world};
