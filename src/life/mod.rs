//! The game itself: rules, edges, cells and the CPU reference. No GPU and no files.

mod bitmap;
mod cells;
mod geometry;
mod grid;
mod piece;
pub mod reference;
mod rule;
mod soup;
mod source;
mod survey;

pub use bitmap::{Bitmap, low_bits};
pub use cells::{Cells, PATCH_BYTES, PATCH_SIDE, Patch, patches_over};
pub use geometry::{MAX_COORDINATE, Point, Rect, Size};
#[cfg(test)]
pub use grid::Axis;
pub use grid::{Edges, Grid, parse_rule_and_grid};
pub use piece::{Piece, Transform};
pub use rule::{NAMED_RULES, Rule, Table};
pub use soup::Soup;
pub use source::{Areas, CellSource};
pub use survey::{Region, Summary, Survey};

/// The highest number that a generation may have.
pub const MAX_GENERATION: u64 = 1 << 63;
