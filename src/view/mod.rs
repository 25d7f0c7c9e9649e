//! Pictures of a board, drawn to a texture. The window and the exports share it.
//!
//! `painter` draws the cells. From afar, `finish` then sets their tones and lays the long exposure over them.

mod camera;
mod counts;
#[cfg(test)]
mod far_tests;
mod finish;
mod icons;
mod painter;
mod palette;
mod renderer;
mod scene;
mod sketch;
#[cfg(test)]
mod tests;
mod theme;
mod uniform;

pub use camera::{Camera, ease};
pub use painter::Painter;
pub use palette::Palette;
pub use renderer::WorldRenderer;
pub use scene::Scene;
pub use sketch::sketch;
pub use theme::{ColourMode, Rgb, THEMES, Theme, mix, shader_colour};
