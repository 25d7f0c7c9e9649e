//! A file that appears whole or not at all.

use std::ffi::OsString;
use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::{Builder, TempPath};

use crate::error::{Error, Result};
use crate::words::printable;

/// Writes go to a temporary file beside the target, which [`commit`](Self::commit) renames and
/// dropping removes. Devices and pipes, which cannot be replaced, are written directly.
pub struct AtomicFile {
    file: File,
    temporary: Option<TempPath>,
    target: PathBuf,
    name: String,
}

impl AtomicFile {
    /// Fails now if the file could not be put in its place later.
    pub fn create(path: &Path) -> Result<Self> {
        let name = printable(&path.to_string_lossy());
        Self::open(path, name.clone()).map_err(|error| cannot_write(&error, &name))
    }

    fn open(path: &Path, name: String) -> io::Result<Self> {
        let existing: Option<Metadata> = match fs::metadata(path) {
            Ok(metadata) if metadata.is_dir() => return Err(io::Error::other("it is a folder")),
            Ok(metadata) => Some(metadata),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        if let Some(metadata) = &existing {
            // A rename would replace a read-only file, so ask for the right to write it.
            let file = OpenOptions::new().write(true).open(path)?;
            if !metadata.is_file() {
                return Ok(Self { file, temporary: None, target: path.to_owned(), name });
            }
        }
        let target = std::path::absolute(behind_links(path))?;
        let folder = target.parent().unwrap_or(&target);
        if !folder.is_dir() || name.ends_with(std::path::is_separator) {
            return Err(io::Error::other("its folder does not exist"));
        }
        // Programs that are handed the temporary path pick a format by its extension.
        let mut suffix = OsString::from(".");
        suffix.push(target.extension().unwrap_or("tmp".as_ref()));
        let (file, temporary) = Builder::new()
            .prefix(".lifeshift-")
            .suffix(&suffix)
            .make_in(folder, |path| File::create_new(path))?
            .into_parts();
        if let Some(metadata) = existing {
            file.set_permissions(metadata.permissions())?;
        }
        Ok(Self { file, temporary: Some(temporary), target, name })
    }

    /// Where the bytes go until the commit, for another program that is to write them.
    #[cfg(feature = "app")]
    pub fn temporary_path(&self) -> &Path {
        self.temporary.as_deref().unwrap_or(&self.target)
    }

    /// Waits for the bytes to reach the disk, then puts the file in its place.
    pub fn commit(self) -> Result<()> {
        let Self { file, temporary: Some(temporary), target, name } = self else { return Ok(()) };
        file.sync_all().map_err(|error| cannot_write(&error, &name))?;
        drop(file);
        rename(temporary, &target).map_err(|error| Error::Io(error).in_file(&name))
    }
}

/// A finished file is never thrown away: if it cannot take its name, it gets another beside it.
fn rename(mut temporary: TempPath, target: &Path) -> io::Result<()> {
    // On Windows a virus scanner or a preview may hold the target for a moment.
    let mut pauses = [20, 100, 400].into_iter().map(Duration::from_millis);
    let error = loop {
        let Err(failure) = temporary.persist(target) else { return Ok(()) };
        temporary = failure.path;
        let Some(pause) = pauses.next() else { break failure.error };
        std::thread::sleep(pause);
    };
    let hidden = temporary.keep().map_err(|failure| failure.error)?;
    let visible = hidden.with_file_name(&hidden.file_name().unwrap_or_default().to_string_lossy()[1..]);
    let kept: &Path = if fs::rename(&hidden, &visible).is_ok() { &visible } else { &hidden };
    Err(io::Error::other(format!("cannot replace the file: {error}. The result is kept in {}", kept.display())))
}

/// A name beside `path` that no file has.
#[cfg(feature = "app")]
pub fn unused_path(path: &Path, extension: &str) -> PathBuf {
    let mut spare = path.with_added_extension(extension);
    while spare.exists() {
        spare.add_extension(extension);
    }
    spare
}

/// Whether two paths lead to one file, which need not exist yet.
#[cfg(feature = "app")]
pub fn are_one_file(first: &Path, second: &Path) -> bool {
    let place = |path: &Path| -> Option<PathBuf> {
        let path = std::path::absolute(behind_links(path)).ok()?;
        let name = path.file_name()?;
        let name = if cfg!(any(windows, target_os = "macos")) { name.to_ascii_lowercase() } else { name.into() };
        Some(path.parent()?.canonicalize().ok()?.join(name))
    };
    // Opening a pipe to compare it would wait for its other end.
    if first.is_file() && second.is_file() {
        return same_file::is_same_file(first, second).unwrap_or(false);
    }
    place(first).is_some_and(|first| Some(first) == place(second))
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// The file that a chain of symbolic links leads to, which need not exist yet.
fn behind_links(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let follow = |path: &PathBuf| -> Option<PathBuf> { Some(path.parent()?.join(fs::read_link(path).ok()?)) };
    std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS).last().unwrap_or_default()
}

fn cannot_write(error: &io::Error, name: &str) -> Error {
    Error::Io(io::Error::new(error.kind(), format!("cannot write the file: {error}"))).in_file(name)
}
