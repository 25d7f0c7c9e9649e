//! A looping GIF.

use super::palette::GifPalette;
use std::io::{self, Write};

/// The shortest time of a frame that browsers honour, in hundredths of a second.
const LEAST_DELAY: f64 = 2.0;

pub struct Animation {
    /// Holds one frame's bytes at a time.
    encoder: gif::Encoder<Vec<u8>>,
    palette: GifPalette,
    size: [u16; 2],
    delay: f64,
    /// What rounding has left over so far.
    owed: f64,
}

impl Animation {
    pub fn start([width, height]: [u32; 2], palette: GifPalette, fps: f64) -> io::Result<Self> {
        let size = [width as u16, height as u16];
        let mut encoder = gif::Encoder::new(Vec::new(), size[0], size[1], palette.bytes()).map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        Ok(Self { encoder, palette, size, delay: 100.0 / fps, owed: 0.0 })
    }

    /// A film of whole periods ends on the picture that it began with, so its two ends share one
    /// frame's time, and the loop does not stall.
    pub fn add(&mut self, pixels: &[u8], is_seam: bool, out: &mut impl Write) -> io::Result<()> {
        let indices: Vec<u8> =
            pixels.chunks_exact(4).map(|rgba| self.palette.nearest([rgba[0], rgba[1], rgba[2]])).collect();
        self.owed += if is_seam { (self.delay / 2.0).max(LEAST_DELAY) } else { self.delay };
        let delay = self.owed.round();
        self.owed -= delay;
        let frame = gif::Frame {
            width: self.size[0],
            height: self.size[1],
            delay: delay as u16,
            buffer: indices.into(),
            ..gif::Frame::default()
        };
        self.encoder.write_frame(&frame).map_err(io::Error::other)?;
        out.write_all(&std::mem::take(self.encoder.get_mut()))
    }

    pub fn finish(self, out: &mut impl Write) -> io::Result<()> {
        out.write_all(&self.encoder.into_inner().map_err(io::Error::other)?)
    }
}
