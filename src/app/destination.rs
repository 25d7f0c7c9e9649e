//! The places that a board can be written to.

use std::io::{self, Write};

use crate::error::{Error, Result};
use crate::files::PatternFile;
use crate::formats::{self, Format, Snapshot};

pub trait Destination {
    fn format(&self) -> Format;

    async fn save(self, snapshot: Snapshot<'_>) -> Result<()>;
}

impl Destination for PatternFile {
    fn format(&self) -> Format {
        self.format
    }

    async fn save(self, snapshot: Snapshot<'_>) -> Result<()> {
        PatternFile::save(self, snapshot).await
    }
}

/// Puts a board's text in `bytes`, unless there are more than `most`.
pub struct Text<'a> {
    pub format: Format,
    pub most: usize,
    pub bytes: &'a mut Option<Vec<u8>>,
}

impl Destination for Text<'_> {
    fn format(&self) -> Format {
        self.format
    }

    async fn save(self, snapshot: Snapshot<'_>) -> Result<()> {
        let mut text = Capped { bytes: Vec::new(), most: self.most };
        match formats::write(self.format, snapshot, &mut text).await {
            Ok(()) => *self.bytes = Some(text.bytes),
            Err(Error::Io(error)) if error.kind() == io::ErrorKind::FileTooLarge => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }
}

struct Capped {
    bytes: Vec<u8>,
    most: usize,
}

impl Write for Capped {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.bytes.len() + bytes.len() > self.most {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
