//! The folders in which the system has a program keep its files.

use std::path::PathBuf;

use directories::ProjectDirs;

fn folders() -> Option<ProjectDirs> {
    ProjectDirs::from("", "", "lifeshift")
}

pub fn settings_path() -> Option<PathBuf> {
    Some(folders()?.config_dir().join("settings.json"))
}

/// The folder for data that stays on one machine.
pub fn data_folder() -> PathBuf {
    folders().map_or_else(std::env::temp_dir, |all| all.data_local_dir().to_owned())
}

pub fn cache_folder() -> Option<PathBuf> {
    Some(folders()?.cache_dir().to_owned())
}
