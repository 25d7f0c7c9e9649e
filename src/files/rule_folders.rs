//! The user's own folders of rule files, which the window and the command line share.

use std::path::PathBuf;

use super::json::parse_json;
use crate::platform::{data_folder, settings_path};

/// The folder, within the data folder, that pasted rule files are kept in.
pub const INSTALLED_RULES: &str = "Rules";

/// Lists the folder `named` for rules, and then any `Rules` folder in or beside a folder of patterns, as in Golly.
pub fn rule_folders(named: &Option<PathBuf>, of_patterns: &[PathBuf]) -> impl Iterator<Item = PathBuf> {
    let near = of_patterns.iter().flat_map(|folder| folder.ancestors().take(2)).map(|folder| folder.join("Rules"));
    named.iter().cloned().chain(near.filter(|folder| folder.is_dir()))
}

/// The rule folders that the user has saved or installed rules in. A damaged file of settings names none.
pub fn saved_rule_folders() -> Vec<PathBuf> {
    #[derive(Default, serde::Deserialize)]
    #[serde(default)]
    struct Saved {
        rules: Option<PathBuf>,
        folders: Vec<PathBuf>,
    }
    let bytes = settings_path().and_then(|path| std::fs::read(path).ok()).unwrap_or_default();
    let saved: Saved = parse_json(&bytes).unwrap_or_default();
    let installed = Some(data_folder().join(INSTALLED_RULES)).filter(|folder| folder.is_dir());
    rule_folders(&saved.rules, &saved.folders).chain(installed).collect()
}
