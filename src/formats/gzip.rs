//! Unwraps gzip, which is known by its magic bytes and never by a file's name.

use super::limits::{FREE_EXPANSION, MAX_EXPANSION, MAX_GZIP_LAYERS, MAX_TEXT, too_much};
use crate::error::{Error, Result};
use crate::words::bytes;
use flate2::read::MultiGzDecoder;
use std::io::{self, Cursor, Read};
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
        if length > FREE_EXPANSION.max(self.stored.load(Ordering::Relaxed) * MAX_EXPANSION) {
            return Err(Error::TooLarge(format!(
                "the decompressed text exceeds the limit of {} and {MAX_EXPANSION} times the gzip file's size; \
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
