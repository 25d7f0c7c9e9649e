//! Finds the copies of unsaved work that earlier windows left. Locks tell them from the copies in use.

use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::platform::disk::{Held, disk};

pub const PREFIX: &str = "rescued-";

/// While a lock is held, other windows know that its copy is in use.
pub struct Lock {
    path: PathBuf,
    _held: Held,
}

impl Lock {
    /// Gives `None` if another window holds the copy.
    pub fn take(copy: &Path) -> Result<Option<Self>> {
        let path = lock_of(copy);
        let held = disk().lock(&path, false).map_err(|error| Error::from(error).in_file(path.display()))?;
        Ok(held.map(|held| Self { path, _held: held }))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = disk().remove(&self.path);
    }
}

fn lock_of(copy: &Path) -> PathBuf {
    copy.with_file_name(copy.file_prefix().unwrap_or_default()).with_extension("lock")
}

/// No open window is keeping an abandoned copy. It is locked while on offer, so that only one window offers it.
pub struct Abandoned {
    pub path: PathBuf,
    _lock: Lock,
}

impl Abandoned {
    pub fn newest_in(folder: &Path) -> Option<Self> {
        let is_copy = |path: &PathBuf| {
            path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(PREFIX)) && *path != lock_of(path)
        };
        let mut copies: Vec<PathBuf> = disk().list(folder).into_iter().filter(is_copy).collect();
        copies.sort();
        copies.into_iter().rev().find_map(|path| Some(Self { _lock: Lock::take(&path).ok()??, path }))
    }

    pub fn discard(self) -> Result<()> {
        disk().remove(&self.path).map_err(|error| Error::from(error).in_file(self.path.display()))
    }
}
