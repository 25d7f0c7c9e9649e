//! From bytes to lines of text, however people have packed, saved or pasted them.

mod limits;
mod line;
mod lines;
mod looks;
mod paste;
mod unpack;

pub use limits::{
    MAX_COMMENTS, MAX_DRAWING_SIDE, MAX_MACROCELL_LEVEL, MAX_MACROCELL_NODES, MAX_PICTURE_BYTES, MAX_PIXELS,
    MAX_RULE_FILE, MAX_SIDE, check_extent, check_size, too_far, too_much,
};
pub use line::{FENCE, Line, after, offset_in};
pub use lines::{Lines, Stream};
pub use looks::{is_cells, is_comment, is_words, starts_picture_row};
pub use unpack::{EXTENSIONS, Zip, has_extension, patterns_in, unpack};
