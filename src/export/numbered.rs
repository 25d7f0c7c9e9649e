//! A folder of numbered PNGs, for a video editor.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

/// The frames wait in a hidden folder until the last is written, so a failed export leaves nothing.
pub struct NumberedFrames {
    folder: PathBuf,
    waiting: TempDir,
    count: u64,
}

impl NumberedFrames {
    /// The folder must be new or empty, so that no file is replaced and no older frame joins the film.
    pub fn create(folder: &Path) -> io::Result<Self> {
        let folder = std::path::absolute(folder)?;
        let place: &Path =
            match fs::read_dir(&folder).map(|mut entries| entries.next()) {
                Ok(None) => &folder,
                Ok(Some(_)) => {
                    return Err(io::Error::other("numbered frames need a new or empty folder, and this has files"));
                }
                Err(_) if folder.symlink_metadata().is_ok() && !folder.is_dir() => {
                    return Err(io::Error::other("numbered frames need a folder, and this is a file"));
                }
                Err(error) if error.kind() == io::ErrorKind::NotFound => folder
                    .parent()
                    .filter(|parent| parent.is_dir())
                    .ok_or_else(|| io::Error::other("its folder does not exist"))?,
                Err(error) => return Err(error),
            };
        let waiting = tempfile::Builder::new().prefix(".lifeshift-").suffix(".part").tempdir_in(place)?;
        Ok(Self { folder, waiting, count: 0 })
    }

    pub fn add(&mut self, png: &[u8]) -> io::Result<()> {
        fs::write(self.waiting.path().join(frame_name(self.count)), png)?;
        self.count += 1;
        Ok(())
    }

    /// Moves the frames into their folder. Any that cannot be moved are kept where they are.
    pub fn finish(self) -> io::Result<()> {
        self.move_frames().map_err(|error| {
            io::Error::other(format!("{error}. The frames are kept in {}", self.waiting.keep().display()))
        })
    }

    fn move_frames(&self) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        let names = || (0..self.count).map(frame_name);
        if let Some(taken) = names().find(|name| self.folder.join(name).symlink_metadata().is_ok()) {
            return Err(io::Error::other(format!("another program has written {taken} there")));
        }
        for name in names() {
            fs::rename(self.waiting.path().join(&name), self.folder.join(&name))?;
        }
        Ok(())
    }
}

fn frame_name(number: u64) -> String {
    format!("{number:06}.png")
}
