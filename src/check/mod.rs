//! `lifeshift check`: every kernel family, shape and kind of edge of an adapter against the CPU reference.

mod cases;
mod picture;
mod report;

pub use report::Report;
