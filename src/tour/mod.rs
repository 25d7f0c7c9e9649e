//! Guided tours: the `[[ ]]` scripts that LifeViewer reads from a pattern's comments. `script` is what one says,
//! `schedule` is when, `director` is where the camera then looks, and `overlay` draws its words and marks.

mod anchor;
mod annotation;
mod arguments;
mod crowding;
mod director;
mod film;
mod lettering;
mod overlay;
mod parser;
mod pasting;
mod schedule;
mod script;
#[cfg(test)]
mod tests;
mod tokens;
mod whole;
mod writing;

pub use anchor::Anchor;
pub use director::{Director, Shot, Sight};
pub use film::{TourFilm, export_tour};
pub use lettering::{FilmOverlay, Lettering};
pub use overlay::{Facts, TourPainter};
pub use parser::read_script;
pub use schedule::Stage;
pub use script::{Endings, PointOfInterest, Script, TourEnding, USUAL_RATE};
pub use tokens::has_script;
pub use whole::Tour;
pub use writing::{label_line, paste_lines, waypoint_line};
