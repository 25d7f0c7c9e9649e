//! The forms that cells take in host memory.

mod bit_plane;
mod bitmap;
mod cells;
mod quadtree;
mod region;
mod source;
mod survey;

pub use bit_plane::{BitPlane, PATCH_BYTES, PATCH_SIDE, Patch, box_of, cells_of_patch, patches_over};
pub use bitmap::{Bitmap, low_bits};
pub use cells::{Cells, MOST_PLANES, commonest_state, digits_of, live_in, states_from};
pub use quadtree::{MAX_CELLS, Part, Quadtree, TreeBands, join_patches, too_many_to_expand};
pub use region::{Areas, Region, Summary};
pub use source::CellSource;
pub use survey::Survey;
