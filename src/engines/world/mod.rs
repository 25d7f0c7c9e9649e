//! What every engine offers: a world that can advance, be summed up, read and written.

mod buffer;
mod changes;
mod interface;
mod kind;
mod paint;
mod ticket;
mod transfer;
mod waiting;

pub use buffer::{Bins, CellBuffer, Counted, Directory, Level, PageLayout};
pub use changes::{BinArea, ChangedBins, Fingerprints};
pub use interface::{
    CHANGE_SPAN, SLICE, SquareCount, World, count_patches, end_of_the_plane, needs_another_world, paint_in_parts,
    read_at_once, require_free_memory,
};
pub use kind::EngineKind;
pub use paint::Paint;
pub use ticket::{Surveys, Ticket};
pub use transfer::Transfer;
pub use waiting::{all_cells, run_to, wait_for};
