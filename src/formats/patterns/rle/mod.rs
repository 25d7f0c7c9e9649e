//! Run-length encoding, with Golly's `#CXRLE` extension.

mod header;
mod items;
mod reader;
mod writer;

pub use header::is_header;
pub use items::{Items, McellStates, is_items};
pub use reader::{read, starts_without_header};
pub use writer::write;
