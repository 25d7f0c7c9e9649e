//! Pictures of a board, drawn to a texture. The window and the exports share it.

mod camera;
mod counts;
mod easel;
mod painter;
mod palette;
mod theme;
mod uniform;

pub use camera::Camera;
pub use easel::Easel;
pub use painter::Painter;
pub use palette::{Palette, mix};
pub use theme::{ColourMode, Rgb, THEMES, Theme};

/// Everything that decides a picture, besides the cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scene {
    pub camera: Camera,
    pub colours: ColourMode,
    pub theme: &'static Theme,
}

#[cfg(test)]
mod tests;
