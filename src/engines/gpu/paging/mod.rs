//! Which part of the plane is where in the buffer. All of it is plain data, and needs no GPU.

mod ghosts;
mod layout;
mod limits;
mod needed_pages;
mod table;

pub use ghosts::GhostCopies;
pub use layout::Paging;
pub use limits::{Limits, Room};
pub use needed_pages::{MARGINS, NeededPages};
#[cfg(test)]
pub use table::around;
pub use table::{DirtySlots, PageTable, Place};
