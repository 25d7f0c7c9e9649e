use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, GrayImage, ImageEncoder, ImageFormat, Luma, Rgba, RgbaImage};

use super::*;
use crate::life::Size;

fn encoded(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// Makes a picture of 64 × 32 whose quarters are white, grey, black and black, from the top-left.
fn quarters() -> GrayImage {
    GrayImage::from_fn(64, 32, |x, y| Luma([[255, 128, 0, 0][(x / 32 + y / 16 * 2) as usize]]))
}

/// Gives the percentage of live cells in the middle of each quarter of a picture, when white is solid.
fn percentages(bytes: &[u8]) -> [u64; 4] {
    let picture = read_bytes(bytes).unwrap().picture.unwrap();
    let area = picture.usual_size().at(Point::ZERO);
    let soup = Soup::new(1.0, 0).following(picture.map(area));
    [(1, 1), (3, 1), (1, 3), (3, 3)].map(|(x, y)| {
        let patch = Size::square(400).centred().moved(Point::new(x * area.width / 4, y * area.height / 4));
        (soup.bitmap(patch).summary().population + 800) / 1600
    })
}

fn refusal(bytes: &[u8]) -> String {
    read_bytes(bytes).err().expect("the file is refused").to_string()
}

#[test]
fn every_kind_of_png_and_jpeg_gives_the_square_of_its_brightness() {
    let grey = DynamicImage::from(quarters());
    let mut palette = Vec::new();
    let mut encoder = png::Encoder::new(&mut palette, 64, 32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(vec![255, 255, 255, 128, 128, 128, 255, 0, 0]);
    encoder.set_trns(vec![255, 255, 0]);
    let indices: Vec<u8> = quarters().iter().map(|grey| 2 - grey / 127).collect();
    encoder.write_header().unwrap().write_image_data(&indices).unwrap();
    let veiled = RgbaImage::from_fn(64, 32, |x, y| Rgba([255, 255, 255, quarters()[(x, y)][0]]));
    let files = [
        encoded(quarters(), ImageFormat::Png),
        encoded(grey.to_luma16(), ImageFormat::Png),
        encoded(grey.to_rgba16(), ImageFormat::Png),
        encoded(veiled, ImageFormat::Png),
        palette,
        encoded(quarters(), ImageFormat::Jpeg),
        [encoded(grey.to_rgb8(), ImageFormat::Jpeg), b"a phone's film may follow".to_vec()].concat(),
    ];
    for (index, file) in files.iter().enumerate() {
        assert_eq!(percentages(file), [100, 25, 0, 0], "file {index}");
    }
}

#[test]
fn a_photograph_is_turned_upright() {
    // Orientation 6 asks for a quarter turn clockwise.
    let exif = b"MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let mut bytes = Vec::new();
    let mut encoder = JpegEncoder::new(&mut bytes);
    encoder.set_exif_metadata(exif.to_vec()).unwrap();
    encoder.encode_image(&quarters()).unwrap();
    assert_eq!(percentages(&bytes), [0, 100, 0, 25]);
    assert_eq!(read_bytes(&bytes).unwrap().picture.unwrap().usual_size(), Size::new(2048, 4096));
}

#[test]
fn only_a_small_png_in_black_and_white_has_cells_of_its_own() {
    let drawing = |width: u32, paper: [u8; 4]| {
        let image = RgbaImage::from_fn(width, 3, |x, y| Rgba(if (x, y) == (2, 0) { [0, 0, 0, 255] } else { paper }));
        read_bytes(encoded(image, ImageFormat::Png)).unwrap()
    };
    for paper in [[255; 4], [0; 4]] {
        let mut pattern = drawing(3, paper);
        assert_eq!((pattern.header.grid.unwrap().to_string(), pattern.rewritable_as), (":P3,3".to_owned(), None));
        assert_eq!(pattern.cells.collect_within(u64::MAX).unwrap(), Some([Point::new(1, -1)].into_iter().collect()));
    }
    for mut photograph in [drawing(1025, [255; 4]), drawing(3, [254, 254, 254, 255])] {
        assert!(photograph.cells.next_band().unwrap_err().to_string().contains("open it instead"));
    }
}

#[test]
fn a_picture_that_cannot_be_read_says_why() {
    let noise = GrayImage::from_fn(64, 64, |x, y| Luma([Soup::new(0.0, 1).hash(Point::new(x.into(), y.into())) as u8]));
    let [png, jpeg] = [ImageFormat::Png, ImageFormat::Jpeg].map(|format| encoded(noise.clone(), format));
    let with_thumbnail = [&jpeg[..2], b"\xff\xe2\0\x06\xff\xd8\xff\xd9", &jpeg[2..]].concat();
    for file in [&png, &jpeg, &with_thumbnail] {
        assert!(read_bytes(file).is_ok());
        for length in [12, 40, file.len() / 2, file.len() - 40] {
            assert!(refusal(&file[..length]).contains("is truncated"), "{length}: {}", refusal(&file[..length]));
        }
    }
    let mut damaged = png.clone();
    damaged[20] ^= 1;
    assert!(refusal(&damaged).starts_with("cannot read the PNG"));

    let mut vast = jpeg.clone();
    let frame = vast.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    vast[frame + 5..frame + 9].fill(0xf0);
    assert!(refusal(&vast).contains("268,435,456"), "{}", refusal(&vast));
    assert!(refusal(b"GIF89a\x01\0\x01\0").starts_with("GIF pictures cannot"));
    assert!(refusal(b"\0\0\0\x18ftypheic\0\0\0\0").starts_with("HEIC pictures cannot"));
    assert!(read_text("BM's glider\nbo$2bo$3o!").is_ok());
}
