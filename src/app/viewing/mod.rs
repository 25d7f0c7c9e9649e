//! Decides where the window looks, and gets the pictures and facts from there.

mod census_browser;
mod hover;
mod navigation;
mod pictures;
mod probe;
mod stopwatch;
mod viewport;
mod working_part;

pub use census_browser::CensusBrowser;
pub use navigation::{MINIMAP_POINTS, Navigation};
pub use pictures::{Pictures, WORK_SLICE};
pub use probe::Question;
pub use viewport::{COUNTED_FROM, Viewport};
pub use working_part::{is_huge_and_thin, working_part};
