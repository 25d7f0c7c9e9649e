//! A looping GIF.

use super::palette::Palette;
use std::io::{self, Write};

/// Hundredths of a second a frame. Half of it is still above the least that browsers honour.
const DELAY: u16 = 6;

pub struct Animation {
    /// Holds one frame's bytes at a time.
    encoder: gif::Encoder<Vec<u8>>,
    palette: Palette,
    size: [u16; 2],
}

impl Animation {
    pub fn start([width, height]: [u32; 2], palette: Palette) -> io::Result<Self> {
        let size: [u16; 2] = [width as u16, height as u16];
        let mut encoder: gif::Encoder<Vec<u8>> =
            gif::Encoder::new(Vec::new(), size[0], size[1], palette.bytes()).map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        Ok(Self { encoder, palette, size })
    }

    /// A film of whole periods ends on the picture that it began with, so its two ends share one
    /// frame's time, and the loop does not stall.
    pub fn add(&mut self, pixels: &[u8], is_end: bool, out: &mut impl Write) -> io::Result<()> {
        let indices: Vec<u8> =
            pixels.chunks_exact(4).map(|rgba: &[u8]| self.palette.nearest([rgba[0], rgba[1], rgba[2]])).collect();
        let frame: gif::Frame<'_> = gif::Frame {
            width: self.size[0],
            height: self.size[1],
            delay: if is_end { DELAY / 2 } else { DELAY },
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
