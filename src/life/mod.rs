//! The game itself: rules, edges, cells and the CPU reference. No GPU and no files.

#[cfg(feature = "app")]
mod fate;
mod generation;
mod geometry;
mod grid;
#[cfg(feature = "app")]
mod piece;
pub mod reference;
mod rule;
mod soup;
mod storage;
mod symmetry;

#[cfg(feature = "app")]
pub use fate::{Fate, FateFinder, in_words};
#[cfg(feature = "app")]
pub use generation::MAX_GENERATION;
pub use generation::generation_after;
pub use geometry::{MAX_COORDINATE, Point, Rect, Size};
#[cfg(all(test, feature = "app"))]
pub use grid::Axis;
pub use grid::{Edges, Grid};
#[cfg(feature = "app")]
pub use piece::{Piece, Transform};
pub use rule::{
    Binary, ICON_SIDES, IconSet, Icons, MOST_STATES, Marked, Marking, RangeRule, Rule, RuleFile, Table, Tree,
    is_notation,
};
#[cfg(feature = "app")]
pub use rule::{Isotropic, NAMED_RULES, Run, TRANSITIONS, Transition, decayed, next_marked};
pub use soup::Soup;
pub use storage::{
    Areas, BitPlane, CellSource, Cells, MOST_PLANES, PATCH_BYTES, PATCH_SIDE, Region, Survey, low_bits, patches_over,
};
#[cfg(feature = "app")]
pub use storage::{Bitmap, Patch, Summary, box_of, digits_of};
#[cfg(feature = "app")]
pub use storage::{MAX_CELLS, Part, Quadtree, TreeBands, join_patches, too_many_to_expand};
#[cfg(feature = "app")]
pub use storage::{cells_of_patch, commonest_state, live_in, states_from};
#[cfg(feature = "app")]
pub use symmetry::Symmetry;

/// Reads a rule that needs no file, and its grid.
#[cfg(all(test, feature = "app"))]
pub fn parse_rule_and_grid(text: &str) -> crate::error::Result<(Rule, Option<Grid>)> {
    Grid::split_off(text).and_then(|(rule, grid)| Ok((rule.parse()?, grid)))
}
