//! Holds what runs by itself while the user watches.

pub mod ambient;
mod atlas_runner;
mod hunt;
mod mode;
mod screensaver;
mod touring;

pub use ambient::Ambient;
pub use atlas_runner::{AtlasRequest, AtlasRunner, RunningWall, Selection};
pub use hunt::{Hunt, HuntStep};
pub use mode::Mode;
pub use screensaver::Screensaver;
pub use touring::TourPlayer;
