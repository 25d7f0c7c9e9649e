//! The game itself: rules, edges, cells and the CPU reference. No GPU and no files.

mod bit_plane;
mod bitmap;
mod cells;
mod fate;
mod geometry;
mod grid;
mod piece;
mod quadtree;
pub mod reference;
mod rule;
mod soup;
mod source;
mod survey;
mod symmetry;

pub use bit_plane::{BitPlane, PATCH_BYTES, PATCH_SIDE, Patch, box_of, patches_over};
pub use bitmap::{Bitmap, low_bits};
pub use cells::{Cells, MOST_PLANES};
pub use fate::{Fate, Judge, in_words};
pub use geometry::{MAX_COORDINATE, Point, Rect, Size};
#[cfg(test)]
pub use grid::Axis;
pub use grid::{Edges, Grid};
pub use piece::{Piece, Transform};
pub use quadtree::{MAX_CELLS, Part, Quadtree, TreeBands, join_patches, too_many_to_expand};
pub use rule::{
    Binary, MOST_STATES, Marked, Marking, NAMED_RULES, RangeRule, Rule, RuleFile, Table, Tree, is_notation,
};
pub use soup::Soup;
pub use source::{Areas, CellSource};
pub use survey::{Region, Summary, Survey};
pub use symmetry::Symmetry;

/// The highest number that a generation may have.
pub const MAX_GENERATION: u64 = 1 << 63;

/// For tests, whose rules need no file.
#[cfg(test)]
pub fn parse_rule_and_grid(text: &str) -> crate::error::Result<(Rule, Option<Grid>)> {
    Grid::split_off(text).and_then(|(rule, grid)| Ok((rule.parse()?, grid)))
}
