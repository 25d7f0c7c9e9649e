//! Run-length encoding, with Golly's `#CXRLE` extension.

mod header;
mod items;
mod reader;
mod writer;

pub(super) use header::is_header;
pub(super) use items::{Items, is_items};
pub(super) use reader::{read, starts_without_header};
pub(super) use writer::write;
