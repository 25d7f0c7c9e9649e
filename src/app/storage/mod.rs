//! What the window keeps on disk by itself: settings, and copies of unsaved work.

mod autosave;
mod collection;
mod rescue;
mod settings;

pub use autosave::Autosave;
pub use collection::{Collection, Find, Finds};
pub use rescue::Abandoned;
pub use settings::{INSTALLED_RULES, SCALES, Settings, SettingsFile, saved_rule_folders};
