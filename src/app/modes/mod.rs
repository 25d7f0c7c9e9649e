//! What runs by itself while the user watches.

pub mod ambient;
mod atlas_runner;
mod hunt;
mod screensaver;
mod touring;

pub use ambient::Ambient;
pub use atlas_runner::{AtlasRequest, AtlasRunner, RunningWall, Selection};
pub use hunt::{Hunt, HuntStep};
pub use screensaver::Screensaver;
pub use touring::TourPlayer;
