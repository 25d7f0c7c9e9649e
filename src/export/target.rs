//! The file that an export goes to.

use std::ffi::OsStr;
use std::io::{self, Write};
use std::path::Path;

use super::animation::Animation;
use super::palette::GifPalette;
use super::video::{self, Video};
use crate::error::{Error, Result};
use crate::files::AtomicFile;
use crate::words::printable;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Png,
    Gif,
    Mp4,
}

impl Kind {
    pub fn of(path: &Path) -> Result<Self> {
        match path.extension().and_then(OsStr::to_str).map(str::to_ascii_lowercase).as_deref() {
            Some("png") => Ok(Self::Png),
            Some("gif") => Ok(Self::Gif),
            Some("mp4") => Ok(Self::Mp4),
            _ => Err(Error::Usage(format!(
                "cannot tell what to make of \"{}\": end it in .png, .gif or .mp4",
                name_of(path)
            ))),
        }
    }

    /// The nearest size that it can hold. Players expect 4:2:0 video, which stores colour for 2 × 2 pixels at a time.
    pub fn fitting(self, size: [u32; 2]) -> [u32; 2] {
        size.map(|side| if self == Self::Mp4 { side.next_multiple_of(2) } else { side })
    }

    /// `chosen` is the user's own figure, if there is one.
    pub fn frames_a_second(self, chosen: Option<u32>) -> f64 {
        chosen.map_or(if self == Self::Gif { 100.0 / 6.0 } else { 30.0 }, f64::from)
    }

    /// Refuses a frame size that the format cannot hold.
    pub fn admit(self, [width, height]: [u32; 2]) -> Result<()> {
        if self == Self::Gif && width.max(height) > u16::MAX.into() {
            return Err(Error::TooLarge("a GIF's sides can be at most 65,535 pixels".to_owned()));
        }
        Ok(())
    }
}

/// Nothing appears under its name until an export has finished.
pub struct Target {
    kind: Kind,
    file: AtomicFile,
    name: String,
}

impl Target {
    /// Picks the kind by extension. Fails now if the file cannot be written, or needs a missing ffmpeg.
    pub fn create(path: &Path) -> Result<Self> {
        let kind = Kind::of(path)?;
        if kind == Kind::Mp4 {
            video::find_ffmpeg()?;
        }
        Ok(Self { kind, file: AtomicFile::create(path)?, name: name_of(path) })
    }

    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Writes rows of RGBA bytes as a PNG.
    pub fn save_picture(self, pixels: &[u8], size: [u32; 2]) -> Result<()> {
        let mut recorder = Recorder { encoder: Encoder::Png(size), target: self };
        recorder.add(pixels, true)?;
        recorder.finish()
    }

    pub fn start(mut self, size: [u32; 2], palette: GifPalette, fps: Option<u32>) -> Result<Recorder> {
        let fps = self.kind.frames_a_second(fps);
        let encoder = match self.kind {
            Kind::Png => Ok(Encoder::Png(size)),
            Kind::Gif => Animation::start(size, palette, fps).map(Encoder::Gif),
            Kind::Mp4 => self.file.temporary_path().and_then(|path| Video::start(&path, size, fps)).map(Encoder::Mp4),
        };
        Ok(Recorder { encoder: encoder.map_err(|error| self.blame(error))?, target: self })
    }

    fn blame(&self, error: io::Error) -> Error {
        Error::Io(error).in_file(&self.name)
    }
}

fn name_of(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

enum Encoder {
    Png([u32; 2]),
    Gif(Animation),
    Mp4(Video),
}

/// A target that is taking frames.
pub struct Recorder {
    /// First, so that ffmpeg has stopped before its unfinished file is removed.
    encoder: Encoder,
    target: Target,
}

impl Recorder {
    /// Takes rows of RGBA bytes. `is_seam` marks the first frame and the last of a film in which those are alike.
    pub fn add(&mut self, pixels: &[u8], is_seam: bool) -> Result<()> {
        let file = &mut self.target.file;
        let written = match &mut self.encoder {
            Encoder::Png(size) => png_of(pixels, *size).and_then(|bytes| file.write_all(&bytes)),
            Encoder::Gif(animation) => animation.add(pixels, is_seam, file),
            Encoder::Mp4(video) => video.add(pixels),
        };
        written.map_err(|error| self.target.blame(error))
    }

    pub fn finish(self) -> Result<()> {
        let Self { encoder, mut target } = self;
        let finished = match encoder {
            Encoder::Png(_) => Ok(()),
            Encoder::Gif(animation) => animation.finish(&mut target.file),
            Encoder::Mp4(mut video) => video.finish(),
        };
        finished.map_err(|error| target.blame(error))?;
        target.file.commit()
    }
}

fn png_of(pixels: &[u8], [width, height]: [u32; 2]) -> io::Result<Vec<u8>> {
    let opaque: Vec<u8> = pixels.chunks_exact(4).flat_map(|rgba| [rgba[0], rgba[1], rgba[2]]).collect();
    let mut bytes: Vec<u8> = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&opaque)?;
    writer.finish()?;
    Ok(bytes)
}
