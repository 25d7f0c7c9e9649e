//! The forms that cells take in host memory.

mod bit_plane;
mod bitmap;
mod cells;
#[cfg(feature = "app")]
mod quadtree;
mod region;
mod source;
mod survey;

#[cfg(feature = "app")]
pub use bit_plane::cells_of_patch;
pub use bit_plane::{BitPlane, PATCH_BYTES, PATCH_SIDE, patches_over};
#[cfg(feature = "app")]
pub use bit_plane::{Patch, box_of};
#[cfg(feature = "app")]
pub use bitmap::Bitmap;
pub use bitmap::low_bits;
#[cfg(feature = "app")]
pub use cells::digits_of;
pub use cells::{Cells, MOST_PLANES};
#[cfg(feature = "app")]
pub use cells::{commonest_state, live_in, states_from};
#[cfg(feature = "app")]
pub use quadtree::{MAX_CELLS, Part, Quadtree, TreeBands, join_patches, too_many_to_expand};
#[cfg(feature = "app")]
pub use region::Summary;
pub use region::{Areas, Region};
pub use source::CellSource;
pub use survey::Survey;
