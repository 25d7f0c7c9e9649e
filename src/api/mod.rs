//! The library's public face. All of it is a promise.

mod board;
mod error;

pub use board::{Boundary, GpuBoard, next_generation};
pub use error::Error;
