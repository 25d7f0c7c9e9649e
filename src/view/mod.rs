//! Pictures of a board, drawn to a texture. The window and the exports share it.

mod camera;
mod counts;
mod icons;
mod painter;
mod palette;
mod renderer;
#[cfg(test)]
mod tests;
mod theme;
mod uniform;

pub use camera::{Camera, ease};
pub use painter::Painter;
pub use palette::{Palette, mix};
pub use renderer::WorldRenderer;
pub use theme::{ColourMode, Rgb, THEMES, Theme};

/// Everything that decides a picture, besides the cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scene {
    pub camera: Camera,
    pub colours: ColourMode,
    pub theme: &'static Theme,
}
