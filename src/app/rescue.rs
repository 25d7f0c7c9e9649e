//! Keeping unsaved edits when the window cannot go on, as after a lost device or surface.

use crate::document::Document;
use crate::engine::Engine;
use crate::error::Result;
use crate::formats::{PatternFile, Snapshot};
use crate::gpu;
use crate::simulation::Backend;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Saves the board in the user's data folder, and returns a sentence on how that went.
pub fn rescue(document: &mut Document, engine: &Engine) -> String {
    let folder: Option<PathBuf> =
        directories::ProjectDirs::from("", "", "lifeshift").map(|folders| folders.data_dir().to_owned());
    let seconds: u64 = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
    let path: PathBuf = folder.unwrap_or_else(std::env::temp_dir).join(format!("rescued-{seconds}.rle.gz"));
    match save(document, engine, &path) {
        Ok(()) => format!("The board, with its unsaved edits, is in {}", path.display()),
        Err(error) => format!("The unsaved edits could not be rescued: {error}"),
    }
}

pub(super) fn save(document: &mut Document, engine: &Engine, path: &Path) -> Result<()> {
    path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    let file: PatternFile = PatternFile::create(path)?;
    if engine.gpu.wait().is_err() {
        // A driver that has been reset usually gives out a new device.
        let adapter: String = gpu::describe(&engine.gpu.adapter.get_info());
        document.rebuild_on(&Engine::headless(Some(&adapter)).map_or(Backend::Cpu, Backend::Gpu))?;
    }
    document.universe.save(|snapshot: Snapshot<'_>| file.save(snapshot), &mut |_| Ok(()))
}
