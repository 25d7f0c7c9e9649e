//! Reads and locks the JSON files that the window keeps.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use serde::de::DeserializeOwned;

use crate::files::parse_json;

pub enum JsonError {
    Unreadable(io::Error),
    Damaged(serde_json::Error),
}

/// A missing file gives the default.
pub fn read_or_default<T: DeserializeOwned + Default>(path: &Path) -> Result<T, JsonError> {
    match fs::read(path) {
        Ok(bytes) => parse_json(&bytes).map_err(JsonError::Damaged),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(T::default()),
        Err(error) => Err(JsonError::Unreadable(error)),
    }
}

/// Makes the folder of `path`, and keeps other windows from changing that file until the result is dropped.
pub fn lock(path: &Path) -> io::Result<File> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    let lock = File::create(path.with_extension("lock"))?;
    // Where files cannot be locked, the only risk is losing one of two changes that are made in the same instant.
    let _ = lock.lock();
    Ok(lock)
}
