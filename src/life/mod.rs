//! The game itself: rules, edges, cells and the CPU reference. No GPU and no files.

mod bitmap;
mod cells;
mod geometry;
mod grid;
pub mod reference;
mod rule;
mod soup;

pub use bitmap::Bitmap;
pub use cells::{CellSource, Cells, Census};
pub use geometry::{MAX_COORDINATE, Point, Rect, Size};
pub use grid::{Axis, Edges, Grid, parse_rule_and_grid};
pub use rule::{NAMED_RULES, Rule, Table};
pub use soup::Soup;

/// The highest number that a generation may have.
pub const MAX_GENERATION: u64 = 1 << 63;
