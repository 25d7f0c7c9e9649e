//! A file that one program at a time keeps replacing. The file itself is locked, so the lock holds under any of its
//! names, and leaves nothing behind.

use std::fs::{File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::files::{AtomicFile, is_at};

pub struct StateFile {
    pub path: PathBuf,
    locked: Option<File>,
}

impl StateFile {
    /// Locks the file, and gives its bytes. If there is none yet, it is made with the bytes of `blank`.
    pub fn open(path: &Path, blank: &[u8]) -> Result<(Self, Vec<u8>)> {
        let held = |file: File| Self { path: path.to_owned(), locked: Some(file) };
        if path.exists() && !path.is_file() {
            return Err(Error::Input("this is not a plain file; name another".to_owned()));
        }
        loop {
            let mut new = AtomicFile::create(path)?;
            let mut file = match File::open(path) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => {
                    new.write_all(blank)?;
                    match new.commit_locked(false) {
                        Err(_) if path.exists() => continue,
                        made => return Ok((held(made?), blank.to_vec())),
                    }
                }
                file => file?,
            };
            if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
                return Err(Error::Input("another search is using this state".to_owned()));
            }
            // Another search may have replaced the file between the opening and the locking.
            if is_at(&file, path) {
                let mut bytes = Vec::new();
                file.read_to_end(&mut bytes)?;
                return Ok((held(file), bytes));
            }
        }
    }

    /// Replaces the file's bytes. A failure leaves the old file as it was.
    pub fn replace(&mut self, bytes: &[u8]) -> Result<()> {
        let new = self.written(bytes)?;
        self.let_windows_replace();
        match new.commit_locked(true) {
            Ok(file) => self.locked = Some(file),
            Err(error) => {
                if self.locked.is_none() {
                    self.locked = File::open(&self.path).ok().filter(|file| file.try_lock().is_ok());
                }
                return Err(error);
            }
        }
        Ok(())
    }

    /// Replaces the file for the last time. If that fails, the bytes are kept under another name.
    pub fn close(mut self, bytes: &[u8]) -> Result<()> {
        let new = self.written(bytes)?;
        self.let_windows_replace();
        new.commit()
    }

    fn written(&self, bytes: &[u8]) -> Result<AtomicFile> {
        let mut new = AtomicFile::create(&self.path)?;
        new.write_all(bytes).map_err(|error| Error::from(error).in_file(new.name()))?;
        Ok(new)
    }

    /// Closes the file on Windows, which cannot replace a file that is open.
    fn let_windows_replace(&mut self) {
        if cfg!(windows) {
            self.locked = None;
        }
    }
}
