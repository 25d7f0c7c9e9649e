//! The fast stepper on the CPU. It keeps the plane as tiles, and steps only the parts of them that are still changing.

mod bit_changes;
mod bit_tiles;
mod byte_tiles;
mod cell_rule;
mod islands;
mod sandbox;
mod seams;
mod tile;
mod tiles;
mod transfer;
mod world;

pub use bit_tiles::BitRule;
pub use cell_rule::{CellRule, SHEET_SIDE, Sheet, with_neighbours};
pub use sandbox::{Conditions, Sandbox};
pub use tile::row_within;
pub use tiles::Tiles;
pub use world::empty_cpu_world;
