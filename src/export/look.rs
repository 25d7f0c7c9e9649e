//! What keeps a film's look the same at any size, and what can be left out of it.

use internment::Intern;

use crate::view::Theme;

/// A tour's zoom and the sizes of its marks are in the pixels of a frame of this size.
const USUAL_FRAME: [f64; 2] = [1280.0, 720.0];

/// A frame's pixels for each of the usual frame's. The usual frame fits inside it, so another shape only shows more.
pub fn frame_density([width, height]: [u32; 2]) -> f64 {
    (f64::from(width) / USUAL_FRAME[0]).min(f64::from(height) / USUAL_FRAME[1])
}

pub fn without_grid(theme: &Theme) -> &'static Theme {
    Intern::new(Theme { has_lines: false, ..theme.clone() }).as_ref()
}
