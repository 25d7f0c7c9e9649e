//! The game itself: rules, edges, cells and the CPU reference. No GPU and no files.

mod clouds;
mod density;
mod fate;
mod generation;
mod geometry;
mod grid;
mod picture;
mod piece;
pub mod reference;
mod rule;
mod soup;
mod storage;
mod symmetry;
mod variation;

pub use density::DensityMap;
pub use fate::{Fate, FateFinder, in_words};
pub use generation::{MAX_GENERATION, generation_after};
pub use geometry::{MAX_COORDINATE, Point, Rect, Size};
#[cfg(test)]
pub use grid::Axis;
pub use grid::{Edges, Grid};
pub use picture::Picture;
pub use piece::{Piece, Transform};
pub use rule::{
    Binary, ICON_SIDES, IconSet, Icons, Isotropic, MOST_STATES, Marked, Marking, NAMED_RULES, RangeRule, Rule,
    RuleFile, Run, TRANSITIONS, Table, Transition, Tree, decayed, is_notation, next_marked,
};
pub use soup::Soup;
pub use storage::{
    Areas, BitPlane, Bitmap, CellSource, Cells, MAX_CELLS, MOST_PLANES, PATCH_BYTES, PATCH_SIDE, Part, Patch, Quadtree,
    Region, Summary, Survey, TreeBands, box_of, cells_of_patch, commonest_state, digits_of, join_patches, live_in,
    low_bits, patches_over, states_from, too_many_to_expand,
};
pub use symmetry::Symmetry;
pub use variation::Variation;

/// Reads a rule that needs no file, and its grid.
#[cfg(test)]
pub fn parse_rule_and_grid(text: &str) -> crate::error::Result<(Rule, Option<Grid>)> {
    Grid::split_off(text).and_then(|(rule, grid)| Ok((rule.parse()?, grid)))
}
