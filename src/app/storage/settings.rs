//! What the window remembers from one run to the next.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::autosave::Autosave;
use crate::app::input::Setting;
use crate::document::PasteMode;
use crate::engines::gpu::LEAPS;
use crate::error::{Error, Result};
use crate::files::AtomicFile;
use crate::formats::golly_folders;
use crate::life::Rule;
use crate::view::{ColourMode, THEMES, Theme};

const MOST_RECENT: usize = 10;
/// The folder for pasted rule files, within the one for data.
pub const INSTALLED_RULES: &str = "Rules";
/// The sizes of the interface that are offered, in percent.
pub const SCALES: [u32; 7] = [75, 100, 125, 150, 175, 200, 250];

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
    pub recent_rules: Vec<String>,
    /// A folder of rule files.
    pub rules: Option<PathBuf>,
    /// The folders of patterns that the library lists.
    pub folders: Vec<PathBuf>,
    pub bold_lines: bool,
    pub neighbour_counts: bool,
    pub step: u64,
    /// Whether a window that is asked for nothing shows the showpieces.
    pub gallery: bool,
    /// The size of the interface, in percent.
    pub scale: u32,
    /// The files in the tabs of the last window that had any.
    pub tabs: Vec<PathBuf>,
    /// It is not saved, since a forgotten mode would surprise.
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

    pub fn change(&mut self, setting: Setting) {
        match setting {
            Setting::ToggleMinimap => self.minimap ^= true,
            Setting::ToggleGraph => self.graph ^= true,
            Setting::ToggleCounts => self.neighbour_counts ^= true,
            Setting::ToggleBoldLines => self.bold_lines ^= true,
            Setting::NextColours => self.colours = ColourMode::ALL[(self.colours as usize + 1) % ColourMode::ALL.len()],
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

    /// Whether it is on, or chosen, if it is the kind of thing that can be.
    pub fn has(&self, setting: &Setting) -> Option<bool> {
        Some(match *setting {
            Setting::ToggleMinimap => self.minimap,
            Setting::ToggleGraph => self.graph,
            Setting::ToggleGallery => self.gallery,
            Setting::Scale(percent) => self.scale == percent,
            Setting::ToggleCounts => self.neighbour_counts,
            Setting::ToggleBoldLines => self.bold_lines,
            Setting::Colours(mode) => self.colours == mode,
            Setting::Theme(name) => self.theme().name == name,
            Setting::PasteMode(mode) => self.paste_mode == mode,
            _ => return None,
        })
    }

    /// What egui multiplies its sizes by.
    pub fn zoom_factor(&self) -> f32 {
        self.scale.clamp(SCALES[0], SCALES[SCALES.len() - 1]) as f32 / 100.0
    }

    /// The folders that the library lists: the user's own, and then Golly's.
    pub fn library_folders(&self) -> Vec<PathBuf> {
        let golly = golly_folders("Patterns").into_iter().filter(|folder| !self.folders.contains(folder));
        self.folders.iter().cloned().chain(golly).collect()
    }

    /// The folder of rule files, and any that is called Rules in or beside a folder of the library.
    pub fn rule_folders(&self) -> impl Iterator<Item = PathBuf> {
        let near = self.folders.iter().flat_map(|folder| folder.ancestors().take(2)).map(|folder| folder.join("Rules"));
        self.rules.iter().cloned().chain(near.filter(|folder| folder.is_dir()))
    }

    pub fn add_folder(&mut self, path: &Path) -> Result<()> {
        let folder = (std::path::absolute(path).ok().filter(|folder| folder.is_dir() && folder.to_str().is_some()))
            .ok_or_else(|| {
                Error::Input("that is not a folder; choose one that holds patterns".to_owned()).in_file(path.display())
            })?;
        self.change(Setting::DropFolder(folder.clone()));
        self.folders.push(folder);
        Ok(())
    }

    pub fn remember_rule(&mut self, rule: Rule) {
        put_first(&mut self.recent_rules, rule.to_string());
    }

    pub fn remember(&mut self, path: &Path) {
        // JSON cannot hold a name that is not Unicode.
        let Some(path) = std::path::absolute(path).ok().filter(|path| path.to_str().is_some()) else {
            return;
        };
        put_first(&mut self.recent, path);
    }
}

/// For the command line, which leaves a damaged file to the window.
pub fn saved_rule_folders() -> Vec<PathBuf> {
    let bytes = SettingsFile::usual().and_then(|file| fs::read(file.path).ok()).unwrap_or_default();
    let settings: Settings = serde_json::from_str(&encoding_rs::UTF_8.decode(&bytes).0).unwrap_or_default();
    let installed = Some(Autosave::usual_folder().join(INSTALLED_RULES)).filter(|folder| folder.is_dir());
    settings.rule_folders().chain(installed).collect()
}

/// The file of settings, which other windows and later versions may be writing too.
pub struct SettingsFile {
    path: PathBuf,
    /// This window's settings when it last read or wrote them.
    known: Settings,
}

impl SettingsFile {
    /// The file in the platform's usual folder for configuration.
    pub fn usual() -> Option<Self> {
        Some(Self::at(directories::ProjectDirs::from("", "", "lifeshift")?.config_dir().join("settings.json")))
    }

    pub fn at(path: PathBuf) -> Self {
        Self { path, known: Settings::default() }
    }

    /// The settings, and a warning if the file was damaged.
    pub fn load(&mut self) -> (Settings, Option<String>) {
        let (settings, warning): (Settings, Option<String>) = match self.read() {
            Ok((settings, _)) => (settings, None),
            Err(warning) => (Settings::default(), Some(warning)),
        };
        self.known = settings.clone();
        (settings, warning)
    }

    /// The settings and all the file's keys. A damaged file is set aside, not lost.
    fn read(&self) -> std::result::Result<(Settings, Map<String, Value>), String> {
        let Ok(bytes) = fs::read(&self.path) else { return Ok(Default::default()) };
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        serde_json::from_str(&text).and_then(|settings| Ok((settings, serde_json::from_str(&text)?))).map_err(|error| {
            let aside = self.path.with_extension("damaged.json");
            let kept: &Path = if fs::rename(&self.path, &aside).is_ok() { &aside } else { &self.path };
            format!("the settings in {} are damaged ({error}), so the defaults are in use", kept.display())
        })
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
        self.path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let lock = File::create(self.path.with_extension("lock"))?;
        // Where files cannot be locked, the risk is only that of two changes in the same instant.
        let _ = lock.lock();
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
