//! A board's past, and the way from any moment of it to any other.

mod checkpoints;
mod hashlife_spans;
mod known_engines;
mod replay;
mod replica;
mod route;
mod timeline;

pub use replay::Replay;
pub use replica::Replica;
pub use timeline::{Change, EditNumber, Move, Position, Timeline};
