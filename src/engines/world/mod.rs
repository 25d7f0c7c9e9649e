//! What every engine offers: a world that can advance, be summed up, read and written.

mod interface;
#[cfg(feature = "app")]
mod kind;
mod paint;
mod ticket;

#[cfg(feature = "app")]
pub use interface::{CHANGE_SPAN, SLICE, SquareCount, needs_another_world};
pub use interface::{World, add_cells, all_cells, count_patches, end_of_the_plane, require_free_memory, wait_for};
#[cfg(feature = "app")]
pub use kind::EngineKind;
pub use paint::Paint;
pub use ticket::{Surveys, Ticket};
