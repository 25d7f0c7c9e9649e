//! A generation or a rule, written on a picture in letters made of cells.

use crate::view::Theme;
use crate::words::grouped;

/// Five columns each, with the top row in the lowest bit.
const GLYPHS: [(char, [u8; 5]); 31] = [
    ('0', [0x3e, 0x41, 0x41, 0x41, 0x3e]),
    ('1', [0x00, 0x42, 0x7f, 0x40, 0x00]),
    ('2', [0x62, 0x51, 0x49, 0x49, 0x46]),
    ('3', [0x22, 0x41, 0x49, 0x49, 0x36]),
    ('4', [0x18, 0x14, 0x12, 0x7f, 0x10]),
    ('5', [0x2f, 0x49, 0x49, 0x49, 0x31]),
    ('6', [0x3e, 0x49, 0x49, 0x49, 0x32]),
    ('7', [0x01, 0x01, 0x71, 0x09, 0x07]),
    ('8', [0x36, 0x49, 0x49, 0x49, 0x36]),
    ('9', [0x26, 0x49, 0x49, 0x49, 0x3e]),
    (',', [0x00, 0x80, 0x60, 0x00, 0x00]),
    ('/', [0x40, 0x30, 0x08, 0x06, 0x01]),
    ('B', [0x7f, 0x49, 0x49, 0x49, 0x36]),
    ('S', [0x46, 0x49, 0x49, 0x49, 0x31]),
    ('G', [0x3e, 0x41, 0x49, 0x49, 0x3a]),
    ('a', [0x20, 0x54, 0x54, 0x54, 0x78]),
    ('c', [0x38, 0x44, 0x44, 0x44, 0x44]),
    ('e', [0x38, 0x54, 0x54, 0x54, 0x18]),
    ('i', [0x00, 0x44, 0x7d, 0x40, 0x00]),
    ('j', [0x00, 0x80, 0x84, 0x7d, 0x00]),
    ('k', [0x7f, 0x10, 0x10, 0x28, 0x44]),
    ('n', [0x7c, 0x04, 0x04, 0x04, 0x78]),
    ('o', [0x38, 0x44, 0x44, 0x44, 0x38]),
    ('q', [0x18, 0x24, 0x24, 0x24, 0xfc]),
    ('r', [0x7c, 0x08, 0x04, 0x04, 0x08]),
    ('t', [0x04, 0x3f, 0x44, 0x44, 0x20]),
    ('w', [0x3c, 0x40, 0x38, 0x40, 0x3c]),
    ('y', [0x1c, 0xa0, 0xa0, 0xa0, 0x7c]),
    ('z', [0x44, 0x64, 0x54, 0x4c, 0x44]),
    ('-', [0x00, 0x08, 0x08, 0x08, 0x00]),
    ('…', [0x40, 0x00, 0x40, 0x00, 0x40]),
];
/// The dots that are left clear around the letters.
const MARGIN: usize = 3;
pub const LABEL_HEIGHT: u32 = 7 + 2 * MARGIN as u32;

/// Writes on rows of RGBA bytes. A narrow frame gets the number alone.
pub fn write(pixels: &mut [u8], [width, height]: [u32; 2], generation: u64, theme: &Theme) {
    let (width, dot) = (width as usize, (height.min(width) as usize / 300).max(1));
    let text = Some(format!("Generation {}", grouped(generation)))
        .filter(|text| (6 * text.len() + 2 * MARGIN) * dot <= width)
        .unwrap_or_else(|| grouped(generation));
    stamp(pixels.chunks_mut(4 * width).rev(), &text, dot, theme);
}

/// Writes as much as fits `room` pixels, below a point.
pub fn label(pixels: &mut [u8], width: u32, [x, y]: [u32; 2], room: u32, text: &str, theme: &Theme) {
    // A rule that was merely cut off would read as another.
    let most = (room as usize).saturating_sub(MARGIN) / 6;
    let text: String = if text.len() <= most {
        text.to_owned()
    } else {
        text.chars().take(most.saturating_sub(1)).chain(['…']).collect()
    };
    let rows = pixels.chunks_mut(4 * width as usize).skip(y as usize).take(LABEL_HEIGHT as usize).rev();
    stamp(rows.map(|row| &mut row[4 * x as usize..][..4 * room as usize]), &text, 1, theme);
}

/// On rows that go upward, in dots of so many pixels.
fn stamp<'a>(rows: impl Iterator<Item = &'a mut [u8]>, text: &str, dot: usize, theme: &Theme) {
    let columns_of =
        |letter: char| GLYPHS.iter().find(|(known, _)| *known == letter).map_or([0; 5], |(_, columns)| *columns);
    let letters = text.chars().flat_map(|letter| columns_of(letter).into_iter().chain([0]));
    let columns: Vec<u8> = [0; MARGIN].into_iter().chain(letters).chain([0; MARGIN - 1]).collect();
    for (above_bottom, row) in rows.enumerate().take(LABEL_HEIGHT as usize * dot) {
        let bit = (6 + MARGIN).wrapping_sub(above_bottom / dot) as u32;
        for (pixel, column) in row.chunks_mut(4).zip(columns.iter().flat_map(|column| std::iter::repeat_n(column, dot)))
        {
            let colour = if column.checked_shr(bit).unwrap_or(0) & 1 == 1 { theme.live } else { theme.outside };
            pixel[..3].copy_from_slice(&colour);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_character_of_an_isotropic_rule_has_a_glyph_of_its_own() {
        let shapes = "BS/-0123456789aceijknqrtwyz"
            .chars()
            .map(|letter| GLYPHS.iter().find(|glyph| glyph.0 == letter).unwrap().1);
        assert_eq!(shapes.collect::<std::collections::HashSet<_>>().len(), 27);
    }
}
