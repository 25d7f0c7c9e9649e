//! Gosper's HashLife: the plane as a tree in which equal squares are one node, and each node
//! remembers its own future.

mod editing;
mod index;
mod leaf;
mod measure;
mod recursion;
mod store;
#[cfg(test)]
mod tests;
mod world;

pub use world::{HashLife, admit};
