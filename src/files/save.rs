//! Saving a board to a file.

use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::atomic::AtomicFile;
use crate::error::Result;
use crate::formats::{Format, Snapshot, write};

/// A pattern file that is ready to be saved, whole or not at all.
pub struct PatternFile {
    file: AtomicFile,
    pub format: Format,
    gzip: bool,
}

impl PatternFile {
    /// Fails now, not after a long run, if the extension is unknown or the file cannot be written.
    pub fn create(path: &Path) -> Result<Self> {
        let (format, gzip) = Format::of_path(path)?;
        Ok(Self { file: AtomicFile::create(path)?, format, gzip })
    }

    /// Writes the board and puts the file in its place.
    pub async fn save(mut self, snapshot: Snapshot<'_>) -> Result<()> {
        self.write(snapshot).await.map_err(|error| error.in_file(self.file.name()))?;
        self.file.commit()
    }

    async fn write(&mut self, snapshot: Snapshot<'_>) -> Result<()> {
        if !self.gzip {
            return write(self.format, snapshot, &mut self.file).await;
        }
        // Higher levels take several times as long on a soup and save little more.
        let mut encoder = GzEncoder::new(&mut self.file, Compression::new(3));
        write(self.format, snapshot, &mut encoder).await?;
        Ok(encoder.try_finish()?)
    }
}
