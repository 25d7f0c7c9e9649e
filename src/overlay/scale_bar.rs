//! A bar that says how far apart distant cells are.

use egui::{FontId, Painter, Rect, Stroke, vec2};

use super::placed::{PlacedCamera, colour, ink};
use crate::view::{Scene, ease};
use crate::words::grouped;

/// The bar fades in between these numbers of cells across a usual display's pixel.
const FADES_IN: [f64; 2] = [1.0, 1.6];
/// The bar is at most this many points long, and at most this share of the picture's width.
const LONGEST: f32 = 180.0;
const LONGEST_SHARE: f32 = 0.22;
const MARGIN: f32 = 12.0;

/// Draws the bar in the painter's top-left corner, which captions, legends and the minimap leave free.
pub fn draw_scale_bar(painter: &Painter, placed: PlacedCamera, scene: &Scene) {
    let cells_a_pixel = placed.camera.step()[0];
    let [near, far] = FADES_IN;
    let opacity = ease(((cells_a_pixel * scene.density - near) / (far - near)).clamp(0.0, 1.0)) as f32;
    let picture = painter.clip_rect();
    if opacity < 0.01 || picture.height() < 8.0 * MARGIN {
        return;
    }
    let cells_a_point = cells_a_pixel * f64::from(placed.density);
    let cells = round_length(f64::from(LONGEST.min(LONGEST_SHARE * picture.width())) * cells_a_point);
    let length = (cells as f64 / cells_a_point) as f32;

    let tint = ink(scene.theme).gamma_multiply(0.9 * opacity);
    let text = painter.layout_no_wrap(length_in_words(cells), FontId::proportional(13.0), tint);
    let padding = vec2(9.0, 5.0);
    let contents = vec2(length.max(text.size().x), text.size().y + 10.0);
    let plate = Rect::from_min_size(picture.min + vec2(MARGIN, MARGIN), contents + 2.0 * padding);
    painter.rect_filled(plate, 6.0, colour(scene.theme.background).gamma_multiply(0.72 * opacity));
    painter.galley(plate.min + padding, text, tint);
    let start = plate.left_bottom() + vec2(padding.x, -padding.y - 2.0);
    let end = start + vec2(length, 0.0);
    let tick = vec2(0.0, -5.0);
    painter.line(vec![start + tick, start, end, end + tick], Stroke::new(1.5, tint));
}

/// The greatest of 1, 2, 5, 10, 20 and so on that is at most `most`, or else 1.
fn round_length(most: f64) -> u64 {
    let lengths = (0..=18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
    lengths.take_while(|&length| length as f64 <= most).last().unwrap_or(1)
}

fn length_in_words(cells: u64) -> String {
    const UNITS: [&str; 5] = ["million", "billion", "trillion", "quadrillion", "quintillion"];
    match cells.ilog10() / 3 {
        _ if cells == 1 => "1 cell".to_owned(),
        0 | 1 => format!("{} cells", grouped(cells)),
        thousands => format!("{} {} cells", cells / 1000_u64.pow(thousands), UNITS[thousands as usize - 2]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lengths_are_round_and_in_words() {
        for (most, words) in [
            (0.3, "1 cell"),
            (499.0, "200 cells"),
            (19_999.0, "10,000 cells"),
            (999_999.0, "500,000 cells"),
            (1e6, "1 million cells"),
            (4.9e9, "2 billion cells"),
            (7e13, "50 trillion cells"),
            (1e30, "5 quintillion cells"),
        ] {
            assert_eq!(length_in_words(round_length(most)), words);
        }
    }
}
