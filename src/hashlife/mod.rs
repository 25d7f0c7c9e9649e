//! Gosper's HashLife: the plane as a tree in which equal squares are one node, and each node
//! remembers its own future.

mod index;
mod leaf;
mod measure;
mod stepper;
mod store;
mod surgery;
mod world;

pub use world::{HashLife, admit};

#[cfg(test)]
mod tests;
