//! Pictures and films of a run, drawn by the window's own painter and streamed to a file.

mod animation;
mod film;
mod framing;
mod look;
mod numbered;
mod palette;
mod quality;
mod target;
mod track;
mod video;

pub use film::{Film, FrameOverlay, NoOverlay, export, expose, trail_length};
pub use framing::frame_run;
pub use look::{frame_density, without_grid};
pub use palette::GifPalette;
pub use quality::Quality;
pub use target::{Kind, Target, png_of};
pub use track::Track;
