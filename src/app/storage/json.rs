//! Reads and locks the JSON files that the window keeps.

use std::io;
use std::path::Path;

use serde::de::DeserializeOwned;

use crate::files::parse_json;
use crate::platform::disk::{Held, disk};

pub enum JsonError {
    Unreadable(io::Error),
    Damaged(serde_json::Error),
}

/// A missing file gives the default.
pub fn read_or_default<T: DeserializeOwned + Default>(path: &Path) -> Result<T, JsonError> {
    match disk().read(path) {
        Ok(bytes) => parse_json(&bytes).map_err(JsonError::Damaged),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(T::default()),
        Err(error) => Err(JsonError::Unreadable(error)),
    }
}

/// Makes the folder of `path`, and keeps other windows from changing that file until the result is dropped.
pub fn lock(path: &Path) -> io::Result<Option<Held>> {
    if let Some(folder) = path.parent() {
        disk().make_folder(folder)?;
    }
    disk().lock(&path.with_extension("lock"), true)
}
