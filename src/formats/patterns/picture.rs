//! PNG and JPEG. A picture gives the density of a soup, and a small PNG in black and white also gives cells.

use std::io::{self, Cursor, Read};

use image::{DynamicImage, GenericImageView, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits, Rgba};

use super::matrix::finish_matrix;
use crate::error::{Error, Result};
use crate::formats::canvas::Canvas;
use crate::formats::pattern::Pattern;
use crate::formats::preamble::Preamble;
use crate::formats::text::{MAX_DRAWING_SIDE, MAX_PICTURE_BYTES, MAX_PIXELS, Stream, too_much};
use crate::life::{Areas, CellSource, Cells, Picture, Point, Size};
use crate::words::{grouped, printable};

pub const PICTURE_EXTENSIONS: [&str; 3] = ["png", "jpg", "jpeg"];

const BLACK: Rgba<u8> = Rgba([0, 0, 0, 255]);
const WHITE: Rgba<u8> = Rgba([255; 4]);

/// Tells a PNG or a JPEG by its first bytes, and refuses the other common kinds of picture by name.
pub fn format_of(head: &[u8]) -> Result<Option<ImageFormat>> {
    let other = match (image::guess_format(head), head.get(4..12)) {
        (Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg)), _) => return Ok(Some(format)),
        (Ok(ImageFormat::Gif), _) => "GIF",
        (Ok(ImageFormat::WebP), _) if head.get(8..12) == Some(b"WEBP") => "WebP",
        (Ok(ImageFormat::Tiff), _) => "TIFF",
        (Ok(ImageFormat::Bmp), _) if head.contains(&0) => "BMP",
        (_, Some(b"ftypavif")) => "AVIF",
        (_, Some(b"ftypheic" | b"ftypheix" | b"ftypmif1")) => "HEIC",
        _ => return Ok(None),
    };
    Err(Error::Input(format!("{other} pictures cannot be opened; save it as a PNG or a JPEG")))
}

pub fn read(input: Stream, format: ImageFormat, preamble: Preamble) -> Result<Pattern> {
    let image = decode(input, format)?;
    let size = Size::new(image.width().into(), image.height().into());
    let picture = Picture::new(size, |at| brightness(image.get_pixel(at.x as u32, at.y as u32)));
    let pattern = if format == ImageFormat::Png && is_drawing(&image) {
        let mut canvas = Canvas::default();
        for (x, y, pixel) in image.pixels() {
            canvas.put(Point::new(x.into(), y.into()), pixel == BLACK)?;
        }
        finish_matrix(canvas, size.at(Point::ZERO), preamble)?
    } else {
        preamble.finish(NoCells, Some(size.centred()))?
    };
    Ok(Pattern { picture: Some(picture), ..pattern })
}

/// Decodes a picture, and turns it upright.
fn decode(input: Stream, format: ImageFormat) -> Result<DynamicImage> {
    let kind = if format == ImageFormat::Png { "PNG" } else { "JPEG" };
    let truncated = || Error::Input(format!("the {kind} is truncated"));
    let explain = |error: ImageError| match error {
        ImageError::IoError(error) if error.kind() == io::ErrorKind::UnexpectedEof => truncated(),
        ImageError::Limits(_) => too_much("the decoded picture", MAX_PICTURE_BYTES),
        error => {
            let cause = std::error::Error::source(&error).map_or_else(|| error.to_string(), ToString::to_string);
            Error::Input(format!("cannot read the {kind}: {}", printable(cause.trim())))
        }
    };
    let mut bytes: Vec<u8> = Vec::new();
    input.take(MAX_PICTURE_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_PICTURE_BYTES {
        return Err(too_much("the picture's file", MAX_PICTURE_BYTES));
    }
    if format == ImageFormat::Jpeg && !has_end_marker(&bytes) {
        return Err(truncated());
    }
    let mut limits = Limits::default();
    limits.max_alloc = Some(MAX_PICTURE_BYTES);
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.limits(limits.clone());
    let mut decoder = reader.into_decoder().map_err(explain)?;
    let (width, height) = decoder.dimensions();
    let size = Size::new(width.into(), height.into());
    if !(1..=MAX_PIXELS).contains(&size.cells()) {
        let limit = grouped(MAX_PIXELS);
        return Err(Error::TooLarge(format!("the picture has {size} pixels, and may have from 1 to {limit}")));
    }
    limits.reserve(decoder.total_bytes()).map_err(explain)?;
    let orientation = decoder.orientation().map_err(explain)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(explain)?;
    image.apply_orientation(orientation);
    Ok(image)
}

/// Whether a JPEG runs to its end. The decoder would fill in a missing part with grey, and say nothing.
fn has_end_marker(mut bytes: &[u8]) -> bool {
    loop {
        bytes = match bytes {
            [] => return false,
            [0xff, 0xd9, ..] => return true,
            // A segment is skipped whole, since it may hold a thumbnail with an end of its own.
            [0xff, 0xc0..=0xcf | 0xda..=0xfe, high, low, ..] => {
                bytes.get(2 + usize::from(u16::from_be_bytes([*high, *low]))..).unwrap_or_default()
            }
            [_, rest @ ..] => rest,
        };
    }
}

/// Weighs the colours as Rec. 709 does, over a black background.
fn brightness(Rgba(channels): Rgba<u8>) -> u8 {
    let [red, green, blue, alpha] = channels.map(u32::from);
    ((54 * red + 183 * green + 19 * blue) * alpha / (256 * 255)) as u8
}

/// Whether a picture is most likely a pattern that was drawn a pixel a cell.
fn is_drawing(image: &DynamicImage) -> bool {
    let pixels = || image.pixels().map(|(_, _, pixel)| pixel);
    image.width().max(image.height()) <= MAX_DRAWING_SIDE
        && pixels().all(|pixel| pixel == BLACK || pixel == WHITE || pixel[3] == 0)
        && pixels().any(|pixel| pixel == BLACK)
}

/// Stands for the cells of a photograph, which has none until it is laid over a board.
struct NoCells;

impl CellSource for NoCells {
    fn next_band(&mut self) -> Result<Option<Cells>> {
        Err(Error::Input("a picture has no cells until it fills a board; open it instead".to_owned()))
    }

    fn outline(&self) -> Areas<'_> {
        Box::new(std::iter::empty())
    }
}
