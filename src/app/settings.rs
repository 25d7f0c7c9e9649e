//! What the window remembers from one run to the next.

use crate::error::{Error, Result};
use crate::formats::AtomicFile;
use crate::view::{ColourMode, THEMES, Theme};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

const MOST_RECENT: usize = 10;

/// Saved as JSON. A missing field takes its default, so fields may be added but never renamed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub version: u32,
    pub theme: String,
    pub colours: ColourMode,
    pub minimap: bool,
    pub graph: bool,
    pub recent: Vec<PathBuf>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: 1,
            theme: THEMES[0].name.to_owned(),
            colours: ColourMode::Trails,
            minimap: true,
            graph: false,
            recent: Vec::new(),
        }
    }
}

impl Settings {
    /// In the platform's usual folder for configuration.
    pub fn path() -> Option<PathBuf> {
        Some(directories::ProjectDirs::from("", "", "lifeshift")?.config_dir().join("settings.json"))
    }

    /// The settings, and a warning if the file was damaged. A damaged file is set aside, not lost.
    pub fn load(path: &Path) -> (Self, Option<String>) {
        let Ok(bytes) = std::fs::read(path) else { return (Self::default(), None) };
        match serde_json::from_slice::<Self>(&bytes) {
            Ok(settings) => (settings, None),
            Err(error) => {
                let aside: PathBuf = path.with_extension("damaged.json");
                let kept: &Path = if std::fs::rename(path, &aside).is_ok() { &aside } else { path };
                (
                    Self::default(),
                    Some(format!(
                        "the settings in {} are damaged ({error}), so the defaults are in use",
                        kept.display()
                    )),
                )
            }
        }
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        path.parent()
            .map_or(Ok(()), std::fs::create_dir_all)
            .map_err(|error| Error::from(error).in_file(path.display()))?;
        let mut file: AtomicFile = AtomicFile::create(path)?;
        serde_json::to_writer_pretty(&mut file, self).map_err(std::io::Error::from)?;
        file.commit()
    }

    pub fn theme(&self) -> &'static Theme {
        Theme::named(&self.theme).unwrap_or(&THEMES[0])
    }

    pub fn remember(&mut self, path: &Path) {
        // JSON cannot hold a name that is not Unicode.
        let Some(path) = std::path::absolute(path).ok().filter(|path: &PathBuf| path.to_str().is_some()) else {
            return;
        };
        self.recent.retain(|known: &PathBuf| *known != path);
        self.recent.insert(0, path);
        self.recent.truncate(MOST_RECENT);
    }
}
