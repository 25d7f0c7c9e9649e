//! The file or folder that an export goes to.

use std::ffi::OsStr;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::animation::Animation;
use super::numbered::NumberedFrames;
use super::palette::GifPalette;
use super::quality::Quality;
use super::video::{self, Video};
use crate::error::{Error, Result};
use crate::files::AtomicFile;
use crate::words::printable;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Png,
    Gif,
    Mp4,
    /// A film as a folder of numbered PNGs.
    Numbered,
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
    place: Place,
    name: String,
    quality: Quality,
}

enum Place {
    File(AtomicFile),
    Folder(NumberedFrames),
}

impl Target {
    /// Picks the kind by extension. Fails now if the file cannot be written, or needs a missing ffmpeg.
    pub fn create(path: &Path) -> Result<Self> {
        let kind = Kind::of(path)?;
        if kind == Kind::Mp4 {
            video::find_ffmpeg()?;
        }
        Ok(Self { kind, place: Place::File(AtomicFile::create(path)?), name: name_of(path), quality: Quality::USUAL })
    }

    /// Makes a target for numbered PNGs, in the folder that `path` names without any `.png`.
    pub fn numbered(path: &Path) -> Result<Self> {
        let folder: PathBuf = match Kind::of(path) {
            Ok(Kind::Png) => path.with_extension(""),
            Ok(_) => {
                let name = name_of(path);
                return Err(Error::Usage(format!("numbered frames are PNGs in a folder, and \"{name}\" names a film")));
            }
            Err(_) => path.to_owned(),
        };
        let name = name_of(&folder);
        let frames = NumberedFrames::create(&folder).map_err(|error| blame(error, &name))?;
        Ok(Self { kind: Kind::Numbered, place: Place::Folder(frames), name, quality: Quality::USUAL })
    }

    pub fn with_quality(self, quality: Quality) -> Self {
        Self { quality, ..self }
    }

    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The path of the file or folder, for messages.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Writes rows of RGBA bytes as a PNG.
    pub fn save_picture(self, pixels: &[u8], size: [u32; 2]) -> Result<()> {
        let mut recorder = Recorder { encoder: Encoder::of_pictures(self.place), size, name: self.name };
        recorder.add(pixels, true)?;
        recorder.finish()
    }

    pub fn start(self, size: [u32; 2], palette: GifPalette, fps: Option<u32>) -> Result<Recorder> {
        let Self { kind, place, name, quality } = self;
        let fps = kind.frames_a_second(fps);
        let encoder = match (kind, place) {
            (Kind::Gif, Place::File(file)) => {
                Animation::start(size, palette, fps, quality).map(|animation| Encoder::Gif(Box::new(animation), file))
            }
            (Kind::Mp4, Place::File(mut file)) => {
                let video = file.temporary_path().and_then(|path| Video::start(&path, size, fps, quality));
                video.map(|video| Encoder::Mp4(video, file))
            }
            (_, place) => Ok(Encoder::of_pictures(place)),
        };
        Ok(Recorder { encoder: encoder.map_err(|error| blame(error, &name))?, size, name })
    }
}

fn blame(error: io::Error, name: &str) -> Error {
    Error::Io(error).in_file(name)
}

fn name_of(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

enum Encoder {
    Png(AtomicFile),
    Gif(Box<Animation>, AtomicFile),
    /// The video comes first, so that ffmpeg has stopped before its unfinished file is removed.
    Mp4(Video, AtomicFile),
    Numbered(NumberedFrames),
}

impl Encoder {
    fn of_pictures(place: Place) -> Self {
        match place {
            Place::File(file) => Self::Png(file),
            Place::Folder(frames) => Self::Numbered(frames),
        }
    }
}

/// A target that is taking frames.
pub struct Recorder {
    encoder: Encoder,
    size: [u32; 2],
    name: String,
}

impl Recorder {
    /// Takes rows of RGBA bytes. `is_seam` marks the first frame and the last of a film in which those are alike.
    pub fn add(&mut self, pixels: &[u8], is_seam: bool) -> Result<()> {
        let written = match &mut self.encoder {
            Encoder::Png(file) => png_of(pixels, self.size).and_then(|bytes| file.write_all(&bytes)),
            Encoder::Gif(animation, file) => animation.add(pixels, is_seam, file),
            Encoder::Mp4(video, _) => video.add(pixels),
            Encoder::Numbered(frames) => png_of(pixels, self.size).and_then(|bytes| frames.add(&bytes)),
        };
        written.map_err(|error| blame(error, &self.name))
    }

    pub fn finish(self) -> Result<()> {
        let (finished, file) = match self.encoder {
            Encoder::Png(file) => (Ok(()), file),
            Encoder::Gif(animation, mut file) => (animation.finish(&mut file), file),
            Encoder::Mp4(mut video, file) => (video.finish(), file),
            Encoder::Numbered(frames) => return frames.finish().map_err(|error| blame(error, &self.name)),
        };
        finished.map_err(|error| blame(error, &self.name))?;
        file.commit()
    }
}

pub fn png_of(pixels: &[u8], [width, height]: [u32; 2]) -> io::Result<Vec<u8>> {
    let opaque: Vec<u8> = pixels.chunks_exact(4).flat_map(|rgba| [rgba[0], rgba[1], rgba[2]]).collect();
    let mut bytes: Vec<u8> = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&opaque)?;
    writer.finish()?;
    Ok(bytes)
}
