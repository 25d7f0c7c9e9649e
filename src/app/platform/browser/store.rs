//! Stands in for the disk. Files in one folder last in the browser's storage, and any other that is written is a download.

use std::collections::BTreeMap;
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::Mutex;

use super::page;
use crate::platform::disk::{Disk, Held, OpenFile, WholeWriter};

/// The name shows in messages.
pub const LASTING: &str = "browser storage";

pub static STORE: Store = Store { files: Mutex::new(BTreeMap::new()), locked: Mutex::new(Vec::new()) };

pub struct Store {
    /// Holds the lasting files, and the files that the user last gave.
    files: Mutex<BTreeMap<PathBuf, Arc<[u8]>>>,
    locked: Mutex<Vec<PathBuf>>,
}

impl Store {
    /// Takes a file that the page has read.
    pub fn put(&self, path: PathBuf, bytes: Vec<u8>) {
        self.files.lock().insert(path, bytes.into());
    }

    pub fn drop_given_files(&self) {
        self.files.lock().retain(|path, _| path.starts_with(LASTING));
    }
}

/// The files that the user gives have no folder, which a path may also spell as a dot.
fn plain(path: &Path) -> &Path {
    path.strip_prefix(".").unwrap_or(path)
}

fn write(path: &Path, bytes: Vec<u8>) {
    if path.starts_with(LASTING) {
        page::keep(&path.to_string_lossy(), &bytes);
        STORE.put(path.to_owned(), bytes);
    } else {
        page::download(&path.file_name().unwrap_or_default().to_string_lossy(), &bytes);
    }
}

impl Disk for Store {
    fn open(&self, path: &Path) -> io::Result<Box<dyn OpenFile>> {
        let bytes = self.files.lock().get(plain(path)).cloned().ok_or(io::ErrorKind::NotFound)?;
        Ok(Box::new(Cursor::new(bytes)))
    }

    fn is_file(&self, path: &Path) -> bool {
        self.files.lock().contains_key(plain(path))
    }

    fn is_folder(&self, path: &Path) -> bool {
        !self.list(path).is_empty()
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        self.files.lock().keys().filter(|path| path.parent() == Some(plain(folder))).cloned().collect()
    }

    fn make_folder(&self, _: &Path) -> io::Result<()> {
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.files.lock().remove(path).ok_or(io::ErrorKind::NotFound)?;
        page::forget(&path.to_string_lossy());
        Ok(())
    }

    fn rename(&self, path: &Path, new_path: &Path) -> io::Result<()> {
        write(new_path, self.read(path)?);
        self.remove(path)
    }

    /// A lock holds only within the page, which is never shown the copies that other pages are keeping.
    fn lock(&self, path: &Path, _: bool) -> io::Result<Option<Held>> {
        let mut locked = self.locked.lock();
        if locked.iter().any(|known| known == path) {
            return Ok(None);
        }
        locked.push(path.to_owned());
        Ok(Some(Box::new(Lock(path.to_owned()))))
    }

    fn whole_writer(&self) -> Option<WholeWriter> {
        Some(write)
    }
}

struct Lock(PathBuf);

impl Drop for Lock {
    fn drop(&mut self) {
        STORE.locked.lock().retain(|known| *known != self.0);
    }
}
