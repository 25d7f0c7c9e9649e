//! Pictures and films of a run, drawn by the window's own painter and streamed to a file.

mod animation;
mod caption;
mod egui_overlay;
mod film;
mod framing;
mod palette;
mod target;
mod tour_film;
mod track;
mod video;

pub use caption::{LABEL_HEIGHT, label};
pub use egui_overlay::EguiOverlay;
pub use film::{Film, export, trail_length};
pub use framing::frame_run;
pub use target::{Kind, Target};
pub use tour_film::{TourFilm, export_tour};
