//! Words and marks that egui draws over a picture of the board, in the window and in films alike.

mod canvas;
mod caption;
mod fonts;
mod placed;

pub use canvas::EguiOverlay;
pub use caption::{LABEL_HEIGHT, captioner, draw_caption, draw_label};
pub use fonts::add_system_fonts;
pub use placed::{PlacedCamera, colour, draw_shapes, ink};
