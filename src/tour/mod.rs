//! Guided tours: the `[[ ]]` scripts that LifeViewer reads from a pattern's comments. `script` is what one says,
//! `schedule` is when, `director` is where the camera then looks, and `overlay` draws its words and marks.

mod annotation;
mod arguments;
mod director;
mod overlay;
mod parser;
mod schedule;
mod script;
#[cfg(test)]
mod tests;
mod tokens;
mod whole;
mod writing;

pub use director::{Director, Shot, Sight};
pub use overlay::{Facts, TourPainter};
pub use schedule::Stage;
pub use script::{PointOfInterest, Script, TourEnding, USUAL_RATE};
pub use whole::Tour;
pub use writing::{label_line, move_origin, waypoint_line};
