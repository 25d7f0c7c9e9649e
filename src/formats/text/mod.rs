//! From bytes to lines of text, however people have packed, saved or pasted them.

mod limits;
mod line;
mod lines;
#[cfg(feature = "app")]
mod looks;
mod paste;
#[cfg(feature = "app")]
mod unpack;

#[cfg(feature = "app")]
pub use limits::check_size;
#[cfg(feature = "app")]
pub use limits::{MAX_COMMENTS, MAX_MACROCELL_LEVEL, MAX_MACROCELL_NODES, MAX_SIDE, check_extent, too_far};
pub use limits::{MAX_RULE_FILE, too_much};
#[cfg(feature = "app")]
pub use line::FENCE;
pub use line::{Line, after, offset_in};
pub use lines::{Lines, Stream};
#[cfg(feature = "app")]
pub use looks::{is_cells, is_comment, is_words, starts_picture_row};
#[cfg(feature = "app")]
pub use unpack::{EXTENSIONS, Zip, has_extension, patterns_in, unpack};
