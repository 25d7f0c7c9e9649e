//! What every engine offers: a world that can advance, be summed up, read and written.

mod interface;
mod kind;
mod paint;
mod ticket;

pub use interface::{
    CHANGE_SPAN, SLICE, SquareCount, World, add_cells, all_cells, count_patches, end_of_the_plane, needs_another_world,
    require_free_memory, wait_for,
};
pub use kind::EngineKind;
pub use paint::Paint;
pub use ticket::{Surveys, Ticket};
