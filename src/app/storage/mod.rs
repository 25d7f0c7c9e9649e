//! Holds what the window keeps on disk by itself: settings, the collection, and copies of unsaved work.

mod autosave;
mod collection;
mod json;
mod rescue;
mod settings;

pub use autosave::Autosave;
pub use collection::{Collection, Find, Finds};
pub use rescue::Abandoned;
pub use settings::{SCALES, Setting, Settings, SettingsFile, storable};
