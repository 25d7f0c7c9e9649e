//! The files that the window reads and keeps. A host that has no disk can put another store in its place.

use std::any::Any;
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

pub trait OpenFile: Read + Seek + Send {}

impl<T: Read + Seek + Send> OpenFile for T {}

/// A lock is held until this is dropped.
pub type Held = Box<dyn Any + Send>;

pub trait Disk: Sync {
    fn open(&self, path: &Path) -> io::Result<Box<dyn OpenFile>>;

    fn is_file(&self, path: &Path) -> bool;

    fn is_folder(&self, path: &Path) -> bool;

    /// Lists what is in a folder, or nothing if that cannot be read.
    fn list(&self, folder: &Path) -> Vec<PathBuf>;

    fn make_folder(&self, folder: &Path) -> io::Result<()>;

    fn remove(&self, path: &Path) -> io::Result<()>;

    fn rename(&self, path: &Path, new_path: &Path) -> io::Result<()>;

    /// Makes an empty file and locks it. If it is locked already, this waits or else gives `None`.
    fn lock(&self, path: &Path, waits: bool) -> io::Result<Option<Held>>;

    /// Gives the way to write a file, if files are written whole and not through a temporary one.
    fn whole_writer(&self) -> Option<WholeWriter>;

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.open(path)?.read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

pub type WholeWriter = fn(&Path, Vec<u8>);

static STAND_IN: OnceLock<&'static dyn Disk> = OnceLock::new();

pub fn disk() -> &'static dyn Disk {
    STAND_IN.get().copied().unwrap_or(&SystemDisk)
}

#[allow(dead_code, reason = "a desktop has a disk")]
pub fn replace_disk(stand_in: &'static dyn Disk) {
    STAND_IN.get_or_init(|| stand_in);
}

struct SystemDisk;

impl Disk for SystemDisk {
    fn open(&self, path: &Path) -> io::Result<Box<dyn OpenFile>> {
        Ok(Box::new(File::open(path)?))
    }

    fn is_file(&self, path: &Path) -> bool {
        path.is_file()
    }

    fn is_folder(&self, path: &Path) -> bool {
        path.is_dir()
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
    }

    fn make_folder(&self, folder: &Path) -> io::Result<()> {
        fs::create_dir_all(folder)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }

    fn rename(&self, path: &Path, new_path: &Path) -> io::Result<()> {
        fs::rename(path, new_path)
    }

    fn lock(&self, path: &Path, waits: bool) -> io::Result<Option<Held>> {
        let file = File::create(path)?;
        // Where files cannot be locked, the worst is that two windows do the same thing in the same instant.
        if waits {
            let _ = file.lock();
        } else if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Ok(None);
        }
        Ok(Some(Box::new(file)))
    }

    fn whole_writer(&self) -> Option<WholeWriter> {
        None
    }
}
