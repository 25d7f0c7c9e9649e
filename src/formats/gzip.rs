//! Reads and writes gzip, which is known by its magic bytes and never by a file's name.

use super::limits::{FREE_EXPANSION, MAX_EXPANSION, MAX_GZIP_LAYERS, MAX_TEXT, too_much};
use crate::error::{Error, Result};
use crate::words::bytes;
use flate2::read::MultiGzDecoder;
use flate2::{Compression, GzBuilder};
use std::io::{self, Cursor, Read, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

type Stream = Box<dyn Read + Send>;

/// The bytes of an input, decompressed if they need it.
pub(super) struct Content {
    stream: Stream,
    head: Vec<u8>,
    /// How many bytes have been taken from the input as it is stored.
    stored: Arc<AtomicU64>,
}

impl Content {
    pub fn new(input: impl Read + Send + 'static) -> Result<Self> {
        const HEAD_BYTES: u64 = 512;
        let stored: Arc<AtomicU64> = Arc::default();
        let mut stream: Stream = Box::new(Counted { input, count: Arc::clone(&stored) });
        for _ in 0..=MAX_GZIP_LAYERS {
            let mut head: Vec<u8> = Vec::new();
            stream.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
            stream = Box::new(Cursor::new(head.clone()).chain(stream));
            if !head.starts_with(&[0x1f, 0x8b]) {
                return Ok(Self { stream, head, stored });
            }
            stream = Box::new(Inflated(MultiGzDecoder::new(stream)));
        }
        Err(Error::TooLarge(format!("gzip inside gzip exceeds the limit of {MAX_GZIP_LAYERS} layers")))
    }

    /// The first few hundred bytes, which are still there to be read.
    pub fn head(&self) -> &[u8] {
        &self.head
    }

    /// Refuses `length` bytes of text if they are more than an honest file of this size gives.
    pub fn check_text_length(&self, length: u64) -> Result<()> {
        if length > MAX_TEXT {
            return Err(too_much("the text", MAX_TEXT));
        }
        if length > FREE_EXPANSION + self.stored.load(Ordering::Relaxed) * MAX_EXPANSION {
            return Err(Error::TooLarge(format!(
                "the decompressed text exceeds the limit of {} plus {MAX_EXPANSION} times the gzip file's size; \
                 if the file is sound, decompress it first",
                bytes(FREE_EXPANSION)
            )));
        }
        Ok(())
    }
}

impl Read for Content {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stream.read(buffer)
    }
}

struct Counted<R> {
    input: R,
    count: Arc<AtomicU64>,
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length: usize = self.input.read(buffer)?;
        self.count.fetch_add(length as u64, Ordering::Relaxed);
        Ok(length)
    }
}

/// A decoder whose errors say that gzip is at fault.
struct Inflated(MultiGzDecoder<Stream>);

impl Read for Inflated {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error: io::Error| match error.kind() {
            io::ErrorKind::UnexpectedEof => io::Error::other("the gzip data is truncated"),
            io::ErrorKind::InvalidInput | io::ErrorKind::InvalidData => {
                io::Error::other(format!("the gzip data is damaged: {error}"))
            }
            _ => error,
        })
    }
}

/// Compresses, but never so well that [`Content`] would take the file for a bomb.
pub(super) struct Deflated<W> {
    out: W,
    /// What the next gzip member will hold.
    waiting: Vec<u8>,
    /// The bytes that earlier members hold.
    length: u64,
    /// Only text is held to the limit on expansion.
    is_text: bool,
}

impl<W: Write> Deflated<W> {
    /// A member's padding then fits the 64 KiB of a header's extra field.
    const MEMBER_BYTES: usize = 4 << 20;

    /// The stream is whole after each `flush`.
    pub fn new(out: W, is_text: bool) -> Self {
        Self { out, waiting: Vec::new(), length: 0, is_text }
    }

    fn write_member(&mut self) -> io::Result<()> {
        // Higher levels take several times as long on a soup and save little more.
        let mut encoder: flate2::write::GzEncoder<Vec<u8>> = GzBuilder::new().write(Vec::new(), Compression::new(3));
        encoder.write_all(&self.waiting)?;
        let member: Vec<u8> = encoder.finish()?;
        self.out.write_all(&member)?;
        self.length += self.waiting.len() as u64;

        let padding: usize = (self.waiting.len() / MAX_EXPANSION as usize).saturating_sub(member.len());
        if self.is_text && self.length > FREE_EXPANSION / 2 && padding > 0 {
            GzBuilder::new().extra(vec![0; padding]).write(&mut self.out, Compression::none()).finish()?;
        }
        self.waiting.clear();
        Ok(())
    }
}

impl<W: Write> Write for Deflated<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.waiting.len() == Self::MEMBER_BYTES {
            self.write_member()?;
        }
        let taken: usize = bytes.len().min(Self::MEMBER_BYTES - self.waiting.len());
        self.waiting.extend_from_slice(&bytes[..taken]);
        Ok(taken)
    }

    fn flush(&mut self) -> io::Result<()> {
        if !self.waiting.is_empty() {
            self.write_member()?;
        }
        self.out.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_emptiest_text_that_we_compress_can_be_read_again() {
        let (mut stored, mut chunk, length) = (Vec::new(), vec![b'.'; 1 << 20], FREE_EXPANSION * 3 / 2);
        let mut deflated = Deflated::new(&mut stored, true);
        (0..length >> 20).for_each(|_| deflated.write_all(&chunk).unwrap());
        deflated.flush().unwrap();
        assert!(stored.len() < 4 << 20);

        let mut content = Content::new(Cursor::new(stored)).unwrap();
        for mebibytes in 1..=length >> 20 {
            content.read_exact(&mut chunk).unwrap();
            content.check_text_length(mebibytes << 20).unwrap();
        }
        assert_eq!(content.read(&mut chunk).unwrap(), 0);
    }
}
