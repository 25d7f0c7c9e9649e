//! A looping GIF.

use super::palette::GifPalette;
use super::quality::Quality;
use std::io::{self, Write};

/// The shortest time of a frame that browsers honour, in hundredths of a second.
const LEAST_DELAY: f64 = 2.0;

/// Every palette starts with the background.
const BACKGROUND: u8 = 0;
/// This many pixels of one colour in a row are a flat area.
const FLAT_RUN: usize = 6;

pub struct Animation {
    /// Holds one frame's bytes at a time.
    encoder: gif::Encoder<Vec<u8>>,
    palette: GifPalette,
    size: [u16; 2],
    delay: f64,
    /// What rounding has left over so far.
    owed: f64,
    tolerance: u32,
    /// A viewer shows these colours after the last frame. Before the first there are none.
    shown: Vec<u8>,
}

impl Animation {
    pub fn start([width, height]: [u32; 2], palette: GifPalette, fps: f64, quality: Quality) -> io::Result<Self> {
        let size = [width as u16, height as u16];
        let mut encoder =
            gif::Encoder::new(Vec::new(), size[0], size[1], &palette.bytes()).map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        Ok(Self {
            encoder,
            palette,
            size,
            delay: 100.0 / fps,
            owed: 0.0,
            tolerance: quality.tolerance(),
            shown: Vec::new(),
        })
    }

    /// A film of whole periods ends on the picture that it began with, so its two ends share one
    /// frame's time, and the loop does not stall.
    pub fn add(&mut self, pixels: &[u8], is_seam: bool, out: &mut impl Write) -> io::Result<()> {
        let indices: Vec<u8> =
            pixels.chunks_exact(4).map(|rgba| self.palette.nearest([rgba[0], rgba[1], rgba[2]])).collect();
        self.owed += if is_seam { (self.delay / 2.0).max(LEAST_DELAY) } else { self.delay };
        let delay = self.owed.round();
        self.owed -= delay;
        // Transparency pays while most of the picture holds still, and costs when the camera moves, so both are tried.
        let mut best = self.encode(&indices, &[]);
        if !self.shown.is_empty() {
            let changes = self.encode(&indices, &self.shown);
            best = std::cmp::min_by_key(best, changes, |(frame, _)| frame.buffer.len());
        }
        let (frame, shown) = best;
        self.shown = shown;
        let frame = gif::Frame { delay: delay as u16, ..frame };
        self.encoder.write_lzw_pre_encoded_frame(&frame).map_err(io::Error::other)?;
        out.write_all(&std::mem::take(self.encoder.get_mut()))
    }

    /// Compresses a frame that lies over the colours `under`, if there are any, and gives the colours that then show.
    fn encode(&self, wanted: &[u8], under: &[u8]) -> (gif::Frame<'static>, Vec<u8>) {
        let transparent = self.palette.transparent();
        let mut written: Vec<u8> = Vec::with_capacity(wanted.len());
        let mut shown: Vec<u8> = Vec::with_capacity(wanted.len());
        let mut index: u8 = transparent;
        for (pixel, &colour) in wanted.iter().enumerate() {
            // The background and any flat area are exact, or they would show stains and streaks.
            let is_flat = wanted.get(pixel..pixel + FLAT_RUN) == Some(&[colour; FLAT_RUN]);
            let tolerance = if colour == BACKGROUND || is_flat { 0 } else { self.tolerance };
            let will_do = |other: u8| -> bool { self.palette.are_near(other, colour, tolerance) };
            // A run of one index compresses best, so it goes on for as long as it will do.
            if index == transparent || !will_do(index) {
                index = if under.get(pixel).is_some_and(|&old| will_do(old)) { transparent } else { colour };
            }
            written.push(index);
            shown.push(if index == transparent { under[pixel] } else { index });
        }
        let mut frame = gif::Frame {
            width: self.size[0],
            height: self.size[1],
            dispose: gif::DisposalMethod::Keep,
            transparent: (!under.is_empty()).then_some(transparent),
            buffer: written.into(),
            ..gif::Frame::default()
        };
        frame.make_lzw_pre_encoded();
        (frame, shown)
    }

    pub fn finish(self, out: &mut impl Write) -> io::Result<()> {
        out.write_all(&self.encoder.into_inner().map_err(io::Error::other)?)
    }
}
