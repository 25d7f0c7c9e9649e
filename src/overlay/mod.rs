//! Words and marks that egui draws over a picture of the board, in the window and in films alike.

mod canvas;
mod caption;
mod fates;
mod fonts;
mod placed;
mod scale_bar;

pub use canvas::EguiOverlay;
pub use caption::{LABEL_HEIGHT, draw_caption, draw_label};
pub use fates::{MOST_COUNTED_RANGE, areas_around, draw_fate};
pub use fonts::{SYSTEM_FONTS, add_system_fonts};
pub use placed::{PlacedCamera, colour, draw_shapes, ink};
pub use scale_bar::draw_scale_bar;
