//! Keeping unsaved edits when the window cannot go on, as after a lost device.

use crate::document::Document;
use crate::engine::Engine;
use crate::error::Result;
use crate::formats::PatternFile;
use crate::simulation::Backend;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Saves the board in the user's data folder, and returns a sentence on how that went.
pub fn rescue(document: &mut Document) -> String {
    let folder: Option<PathBuf> =
        directories::ProjectDirs::from("", "", "lifeshift").map(|folders| folders.data_dir().to_owned());
    let seconds: u64 = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
    let path: PathBuf = folder.unwrap_or_else(std::env::temp_dir).join(format!("rescued-{seconds}.rle.gz"));
    // A driver that has been reset usually gives out a new device.
    let backend: Backend = Engine::headless(None).map_or(Backend::Cpu, Backend::Gpu);
    match rebuild_and_save(document, &backend, &path) {
        Ok(()) => format!("The board, with its unsaved edits, is in {}", path.display()),
        Err(error) => format!("The unsaved edits could not be rescued: {error}"),
    }
}

pub(super) fn rebuild_and_save(document: &mut Document, backend: &Backend, path: &Path) -> Result<()> {
    path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    let file: PatternFile = PatternFile::create(path)?;
    document.rebuild_on(backend)?;
    document.universe.save(|snapshot| file.save(snapshot), &mut |_| Ok(()))
}
