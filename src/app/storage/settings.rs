//! Keeps the settings that the window remembers from one run to the next.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::json::{self, JsonError};
use crate::app::source::Opened;
use crate::document::PasteMode;
use crate::engines::gpu::LEAPS;
use crate::error::{Error, Result};
use crate::files::AtomicFile;
use crate::formats::golly_folders;
use crate::life::Rule;
use crate::platform::disk;
use crate::view::{ColourMode, THEMES, Theme};

const MOST_RECENT: usize = 10;
/// The interface is offered in these sizes, in percent.
pub const SCALES: [u32; 7] = [75, 100, 125, 150, 175, 200, 250];

/// Names a change that the user asks for in the settings.
#[derive(Clone, Debug, PartialEq)]
pub enum Setting {
    ToggleMinimap,
    ToggleGraph,
    ToggleCounts,
    ToggleBoldLines,
    ToggleGlow,
    ToggleExposureFromAfar,
    NextColours,
    Colours(ColourMode),
    Theme(&'static str),
    NextPasteMode,
    PasteMode(PasteMode),
    StepSize(u64),
    ToggleGallery,
    /// Sets the size of the interface, in percent. `NextScale` steps through `SCALES`.
    Scale(u32),
    NextScale(isize),
    DropFolder(PathBuf),
}

/// The settings are saved as JSON. A missing field takes its default, so fields may be added but never renamed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub version: u32,
    pub theme: String,
    pub colours: ColourMode,
    pub minimap: bool,
    pub graph: bool,
    pub recent: Vec<PathBuf>,
    pub recent_rules: Vec<String>,
    /// Rule files are looked for in this folder.
    pub rules: Option<PathBuf>,
    /// The library lists the patterns in these folders.
    pub folders: Vec<PathBuf>,
    pub bold_lines: bool,
    pub glow: bool,
    /// Whether trails give way to the long exposure from afar.
    pub exposure_from_afar: bool,
    pub neighbour_counts: bool,
    pub step: u64,
    /// Whether a window that is asked for nothing shows the showpieces.
    pub gallery: bool,
    /// The interface has this size, in percent.
    pub scale: u32,
    /// The last window that had any files open had these.
    pub tabs: Vec<PathBuf>,
    /// The paste mode is not saved, since a forgotten mode would surprise.
    #[serde(skip)]
    pub paste_mode: PasteMode,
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
            recent_rules: Vec::new(),
            rules: None,
            folders: Vec::new(),
            bold_lines: true,
            glow: true,
            exposure_from_afar: true,
            neighbour_counts: false,
            step: LEAPS[0] as u64,
            gallery: true,
            scale: 100,
            tabs: Vec::new(),
            paste_mode: PasteMode::Or,
        }
    }
}

impl Settings {
    pub fn theme(&self) -> &'static Theme {
        Theme::named(&self.theme).unwrap_or(&THEMES[0])
    }

    /// Gives the colours that the board is drawn in.
    pub fn board_colours(&self) -> ColourMode {
        if self.colours == ColourMode::Trails && self.exposure_from_afar { ColourMode::Auto } else { self.colours }
    }

    pub fn change(&mut self, setting: Setting) {
        match setting {
            Setting::ToggleMinimap => self.minimap ^= true,
            Setting::ToggleGraph => self.graph ^= true,
            Setting::ToggleCounts => self.neighbour_counts ^= true,
            Setting::ToggleBoldLines => self.bold_lines ^= true,
            Setting::ToggleGlow => self.glow ^= true,
            Setting::ToggleExposureFromAfar => self.exposure_from_afar ^= true,
            Setting::NextColours => {
                self.colours = ColourMode::IN_WINDOW[(self.colours as usize + 1) % ColourMode::IN_WINDOW.len()]
            }
            Setting::Colours(mode) => self.colours = mode,
            Setting::Theme(name) => self.theme = name.to_owned(),
            Setting::NextPasteMode => {
                self.paste_mode = PasteMode::ALL[(self.paste_mode as usize + 1) % PasteMode::ALL.len()]
            }
            Setting::PasteMode(mode) => self.paste_mode = mode,
            Setting::StepSize(generations) => self.step = generations,
            Setting::ToggleGallery => self.gallery ^= true,
            Setting::Scale(percent) => self.scale = percent,
            Setting::NextScale(step) => {
                let place = SCALES.partition_point(|&scale| scale < self.scale).saturating_add_signed(step);
                self.scale = SCALES[place.min(SCALES.len() - 1)];
            }
            Setting::DropFolder(folder) => self.folders.retain(|known| *known != folder),
        }
    }

    /// Whether a setting is on or chosen. A setting that is only a step gives `None`.
    pub fn has(&self, setting: &Setting) -> Option<bool> {
        Some(match *setting {
            Setting::ToggleMinimap => self.minimap,
            Setting::ToggleGraph => self.graph,
            Setting::ToggleGallery => self.gallery,
            Setting::Scale(percent) => self.scale == percent,
            Setting::ToggleCounts => self.neighbour_counts,
            Setting::ToggleBoldLines => self.bold_lines,
            Setting::ToggleGlow => self.glow,
            Setting::ToggleExposureFromAfar => self.exposure_from_afar,
            Setting::Colours(mode) => self.colours == mode,
            Setting::Theme(name) => self.theme().name == name,
            Setting::PasteMode(mode) => self.paste_mode == mode,
            _ => return None,
        })
    }

    /// Gives the factor by which egui multiplies its sizes.
    pub fn zoom_factor(&self) -> f32 {
        self.scale.clamp(SCALES[0], SCALES[SCALES.len() - 1]) as f32 / 100.0
    }

    /// Gives the folders that the library lists: the user's own, and then Golly's.
    pub fn library_folders(&self) -> Vec<PathBuf> {
        let golly = golly_folders("Patterns").into_iter().filter(|folder| !self.folders.contains(folder));
        self.folders.iter().cloned().chain(golly).collect()
    }

    /// Lists the chosen folder of rule files, and any folder called Rules in or beside a folder of the library.
    pub fn rule_folders(&self) -> impl Iterator<Item = PathBuf> {
        crate::files::rule_folders(&self.rules, &self.folders)
    }

    pub fn add_folder(&mut self, path: &Path) -> Result<()> {
        let refusal = || Error::Input("that is not a folder; choose one that holds patterns".to_owned());
        let folder =
            storable(path).filter(|folder| folder.is_dir()).ok_or_else(|| refusal().in_file(path.display()))?;
        self.change(Setting::DropFolder(folder.clone()));
        self.folders.push(folder);
        Ok(())
    }

    pub fn remember_rule(&mut self, rule: &Rule) {
        put_first(&mut self.recent_rules, rule.to_string());
    }

    pub fn remember_opened(&mut self, opened: &Opened) {
        if let Some(home) = &opened.home {
            self.remember(&home.path);
        }
    }

    pub fn remember(&mut self, path: &Path) {
        if let Some(path) = storable(path) {
            put_first(&mut self.recent, path);
        }
    }
}

/// Reads and writes the file of settings, which other windows and later versions may be writing too.
pub struct SettingsFile {
    path: PathBuf,
    /// This window had these settings when it last read or wrote the file.
    known: Settings,
}

impl SettingsFile {
    /// Names the file in the platform's usual folder for configuration.
    pub fn usual() -> Option<Self> {
        crate::platform::settings_path().map(Self::at)
    }

    pub fn at(path: PathBuf) -> Self {
        Self { path, known: Settings::default() }
    }

    /// Reads the settings, and gives a warning too if the file was damaged.
    pub fn load(&mut self) -> (Settings, Option<String>) {
        let read = self.read().map(|(settings, _)| settings);
        self.known = read.clone().unwrap_or_default();
        (self.known.clone(), read.err())
    }

    /// Reads the settings and all the file's keys. A damaged file is set aside, not lost.
    fn read(&self) -> std::result::Result<(Settings, Map<String, Value>), String> {
        match (json::read_or_default(&self.path), json::read_or_default(&self.path)) {
            (Ok(settings), Ok(keys)) => Ok((settings, keys)),
            (Err(JsonError::Damaged(error)), _) | (_, Err(JsonError::Damaged(error))) => {
                let aside = self.path.with_extension("damaged.json");
                let kept: &Path = if disk().rename(&self.path, &aside).is_ok() { &aside } else { &self.path };
                Err(format!("the settings in {} are damaged ({error}), so the defaults are in use", kept.display()))
            }
            _ => Ok(Default::default()),
        }
    }

    /// Writes what this window has changed, and leaves the rest of the file as it is.
    pub fn store(&mut self, settings: &Settings) -> Result<()> {
        if *settings == self.known {
            return Ok(());
        }
        let before = std::mem::replace(&mut self.known, settings.clone());
        self.merge(&before, settings).map_err(|error| error.in_file(self.path.display()))
    }

    fn merge(&self, before: &Settings, after: &Settings) -> Result<()> {
        let _lock = json::lock(&self.path)?;
        let (Settings { mut recent, mut recent_rules, mut folders, .. }, mut keys): (Settings, Map<String, Value>) =
            self.read().unwrap_or_default();
        bring_forward(&mut recent, &before.recent, &after.recent);
        bring_forward(&mut recent_rules, &before.recent_rules, &after.recent_rules);
        folders.retain(|folder| before.folders.contains(folder) == after.folders.contains(folder));
        folders.extend(after.folders.iter().filter(|folder| !before.folders.contains(folder)).cloned());

        let before: Value = json!(before);
        let after: Value = json!(Settings { recent, recent_rules, folders, ..after.clone() });
        for (key, value) in after.as_object().into_iter().flatten() {
            if before[key] != *value || !keys.contains_key(key) {
                keys.insert(key.clone(), value.clone());
            }
        }
        let mut file = AtomicFile::create(&self.path)?;
        serde_json::to_writer_pretty(&mut file, &keys).map_err(std::io::Error::from)?;
        file.commit()
    }
}

/// Makes a path absolute, unless it is not Unicode, which JSON cannot hold.
pub fn storable(path: &Path) -> Option<PathBuf> {
    std::path::absolute(path).ok().filter(|path| path.to_str().is_some())
}

fn put_first<T: PartialEq>(list: &mut Vec<T>, item: T) {
    list.retain(|known| *known != item);
    list.insert(0, item);
    list.truncate(MOST_RECENT);
}

/// Puts first in `list` whatever was put first between `before` and `after`.
fn bring_forward<T: PartialEq + Clone>(list: &mut Vec<T>, before: &[T], after: &[T]) {
    let is_unmoved_from = |&start: &usize| -> bool {
        before.iter().filter(|item| !after[..start].contains(item)).take(after.len() - start).eq(&after[start..])
    };
    let moved = (0..after.len()).find(is_unmoved_from).unwrap_or(after.len());
    for item in after[..moved].iter().rev() {
        put_first(list, item.clone());
    }
}
