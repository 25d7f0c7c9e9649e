//! What every engine offers: a world that can advance, be summed up, read and written.

mod interface;
mod paint;
mod ticket;

pub use interface::{World, end_of_the_plane, keeps_cells, outgrown, too_many_cells};
pub use paint::Paint;
pub use ticket::{Surveys, Ticket};
