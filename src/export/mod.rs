//! Pictures and films of a run, drawn by the window's own painter and streamed to a file.

mod animation;
mod film;
mod framing;
mod palette;
mod target;
mod track;
mod video;

pub use film::{Film, export, expose, trail_length};
pub use framing::frame_run;
pub use palette::GifPalette;
pub use target::{Kind, Target};
pub use track::Track;
