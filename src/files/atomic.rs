//! A file that appears whole or not at all.

use std::ffi::OsString;
use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use same_file::Handle;
use tempfile::{Builder, TempPath};

use crate::error::{Error, Result};
use crate::platform::disk::{WholeWriter, disk};
use crate::words::printable;

const PREFIX: &str = ".lifeshift-";

/// Writes go to a temporary file beside the target, which [`commit`](Self::commit) renames and dropping removes. That
/// file is made only at the first write, so that a kill during a long run leaves nothing. Devices and pipes, which
/// cannot be replaced, are written directly.
pub struct AtomicFile {
    sink: Option<Sink>,
    /// On a disk that takes files whole, the bytes gather here and there is no sink.
    gathered: Option<(Vec<u8>, WholeWriter)>,
    target: PathBuf,
    name: String,
}

struct Sink {
    file: File,
    temporary: Option<TempPath>,
}

impl AtomicFile {
    /// Fails now if the file could not be put in its place later.
    pub fn create(path: &Path) -> Result<Self> {
        let name = printable(&path.to_string_lossy());
        if let Some(write) = disk().whole_writer() {
            return Ok(Self { sink: None, gathered: Some((Vec::new(), write)), target: path.to_owned(), name });
        }
        Self::open(path, name.clone()).map_err(|error| cannot_write(&error, &name))
    }

    fn open(path: &Path, name: String) -> io::Result<Self> {
        match fs::metadata(path) {
            Ok(metadata) if metadata.is_dir() => return Err(io::Error::other("it is a folder")),
            Ok(metadata) => {
                // A rename would replace a read-only file, so ask for the right to write it.
                let file = OpenOptions::new().write(true).open(path)?;
                if !metadata.is_file() {
                    let sink = Some(Sink { file, temporary: None });
                    return Ok(Self { sink, gathered: None, target: path.to_owned(), name });
                }
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => return Err(error),
        }
        let target = std::path::absolute(behind_links(path))?;
        if !target.parent().is_some_and(Path::is_dir) || name.ends_with(std::path::is_separator) {
            return Err(io::Error::other("its folder does not exist"));
        }
        Sink::beside(&target)?;
        Ok(Self { sink: None, gathered: None, target, name })
    }

    fn sink(&mut self) -> io::Result<&mut Sink> {
        let sink = self.take_sink()?;
        Ok(self.sink.insert(sink))
    }

    fn take_sink(&mut self) -> io::Result<Sink> {
        self.sink.take().map_or_else(|| Sink::beside(&self.target), Ok)
    }

    /// Waits for the bytes to reach the disk.
    fn finish(&mut self) -> Result<Sink> {
        let sink = self.take_sink().map_err(|error| cannot_write(&error, &self.name))?;
        if sink.temporary.is_some() {
            sink.file.sync_all().map_err(|error| cannot_write(&error, &self.name))?;
        }
        Ok(sink)
    }

    /// Puts the file in its place.
    pub fn commit(mut self) -> Result<()> {
        if let Some((bytes, write)) = self.gathered {
            write(&self.target, bytes);
            return Ok(());
        }
        let Sink { file: _locked, temporary: Some(temporary) } = self.finish()? else { return Ok(()) };
        rename(temporary, &self.target).map_err(|error| Error::Io(error).in_file(&self.name))
    }

    /// Puts the file in its place, and keeps no copy of it if that fails.
    pub fn commit_or_discard(self) -> Result<()> {
        if self.gathered.is_some() { self.commit() } else { self.commit_locked(true).map(drop) }
    }

    /// The path as it was given, for messages.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Returns the path that holds the bytes until the commit, so that another program can write them.
    pub fn temporary_path(&mut self) -> io::Result<PathBuf> {
        if self.sink.is_none() {
            // On Windows a lock would keep the other program out.
            self.sink = Some(Sink::of_its_own(&self.target)?);
        }
        let temporary = self.sink.as_ref().and_then(|sink| sink.temporary.as_deref());
        Ok(temporary.unwrap_or(&self.target).to_owned())
    }

    /// Puts the file in its place, and returns it locked. An existing file is an error unless `may_replace` is set. On
    /// failure the new file is removed.
    pub fn commit_locked(mut self, may_replace: bool) -> Result<File> {
        let Sink { file, temporary } = self.finish()?;
        let Some(temporary) = temporary else { return Ok(file) };
        // Where files cannot be locked there is nothing more to do.
        let _ = file.try_lock();
        let placed =
            if may_replace { temporary.persist(&self.target) } else { temporary.persist_noclobber(&self.target) };
        placed.map_err(|failure| cannot_write(&failure.error, &self.name))?;
        Ok(file)
    }
}

impl Sink {
    /// Makes the temporary file for a target. It always has the same name, and is locked while in use, so the next save
    /// can clear away one that a killed process has left.
    fn beside(target: &Path) -> io::Result<Self> {
        let mut name = OsString::from(PREFIX);
        name.push(target.file_name().unwrap_or_default());
        name.push(".part");
        let path = target.with_file_name(name);
        if path.symlink_metadata().is_ok_and(|found| found.is_file())
            && let Ok(stale) = File::open(&path)
            && stale.try_lock().is_ok()
            && is_at(&stale, &path)
        {
            let _ = fs::remove_file(&path);
        }
        match File::create_new(&path) {
            Ok(file) if file.try_lock().is_ok() && is_at(&file, &path) => {
                Self::like(target, file, TempPath::try_from_path(path)?)
            }
            _ => Self::of_its_own(target),
        }
    }

    /// Makes a temporary file with a random name.
    fn of_its_own(target: &Path) -> io::Result<Self> {
        let folder = target.parent().unwrap_or(target);
        let (file, temporary) =
            Builder::new().prefix(PREFIX).suffix(".part").make_in(folder, |path| File::create_new(path))?.into_parts();
        Self::like(target, file, temporary)
    }

    fn like(target: &Path, file: File, temporary: TempPath) -> io::Result<Self> {
        if let Ok(metadata) = fs::metadata(target) {
            file.set_permissions(metadata.permissions())?;
        }
        Ok(Self { file, temporary: Some(temporary) })
    }
}

/// Whether an open file is still the one that a path leads to.
pub fn is_at(file: &File, path: &Path) -> bool {
    let open = file.try_clone().and_then(Handle::from_file);
    open.is_ok_and(|open| Handle::from_path(path).is_ok_and(|named| named == open))
}

/// Gives a finished file its name. If that fails, the file is kept under another name beside the target.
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
    let mut visible = OsString::from("copy-of-");
    visible.push(target.file_name().unwrap_or_default());
    let visible = unused_name(target.with_file_name(visible));
    let kept: &Path = if fs::rename(&hidden, &visible).is_ok() { &visible } else { &hidden };
    Err(io::Error::other(format!("cannot replace the file: {error}. The result is kept in {}", kept.display())))
}

/// A name beside `path` that no file has.
pub fn unused_path(path: &Path, extension: &str) -> PathBuf {
    unused_name(path.with_added_extension(extension))
}

/// Repeats a path's extension until no file has that name.
fn unused_name(mut path: PathBuf) -> PathBuf {
    let extension = path.extension().unwrap_or("new".as_ref()).to_owned();
    while path.symlink_metadata().is_ok() || disk().is_file(&path) {
        path.add_extension(&extension);
    }
    path
}

/// Whether two paths lead to one file, which need not exist yet.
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
        let Some((gathered, _)) = &mut self.gathered else { return self.sink()?.file.write(bytes) };
        gathered.try_reserve(bytes.len())?;
        gathered.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        if self.gathered.is_some() { Ok(()) } else { self.sink()?.file.flush() }
    }
}

/// The file that a chain of symbolic links leads to, which need not exist yet.
pub fn behind_links(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let follow = |path: &PathBuf| -> Option<PathBuf> { Some(path.parent()?.join(fs::read_link(path).ok()?)) };
    std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS).last().unwrap_or_default()
}

fn cannot_write(error: &io::Error, name: &str) -> Error {
    Error::Io(io::Error::new(error.kind(), format!("cannot write the file: {error}"))).in_file(name)
}
