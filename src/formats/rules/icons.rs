//! The `@ICONS` section: pictures in the XPM format, or the name of a shape. Icons change no cell, so a set that is
//! damaged is passed over.

use foldhash::HashMap;

use crate::formats::text::Line;
use crate::life::{ICON_SIDES, IconSet, Icons};

pub fn read_icons<'a>(lines: impl Iterator<Item = &'a Line>) -> Icons {
    let rows: Vec<&str> = lines.map(Line::row).collect();
    if let Some(sets) = rows.iter().find_map(|row| shape_named(row)) {
        return Icons(sets);
    }
    Icons(rows.split(|row| *row == "XPM").filter_map(read_xpm).collect())
}

fn shape_named(name: &str) -> Option<Vec<IconSet>> {
    Some(match name {
        "circles" => IconSet::drawn(1, |_, x, y| x.hypot(y) < 0.95),
        "diamonds" => IconSet::drawn(1, |_, x, y| x.abs() + y.abs() < 1.05),
        "hexagons" => IconSet::drawn(1, |_, x, y| (x - y).abs() < 1.0),
        // A cell stands for two triangles, and each binary digit of its state for one of them.
        "triangles" => IconSet::drawn(3, |icon, x, y| (icon + 1) >> usize::from(x > y) & 1 == 1),
        _ => return None,
    })
}

fn read_xpm(rows: &[&str]) -> Option<IconSet> {
    let mut strings = rows.iter().filter_map(|row| row.strip_prefix('"')?.split('"').next());
    let numbers: Vec<usize> = strings.next()?.split_whitespace().map_while(|word| word.parse().ok()).collect();
    let [side, height, colour_count, width @ 1..=2] = numbers[..] else { return None };
    if !ICON_SIDES.contains(&side) || height == 0 || height % side != 0 {
        return None;
    }
    let colours: HashMap<&[u8], [u8; 3]> =
        strings.by_ref().take(colour_count).map(|entry| read_colour(entry, width)).collect::<Option<_>>()?;
    let keys = strings.take(height).flat_map(|row| row.as_bytes().chunks(width));
    let pixels: Vec<[u8; 3]> = keys.map(|key| colours.get(key).copied()).collect::<Option<_>>()?;
    (Some(pixels.len()) == side.checked_mul(height)).then_some(IconSet { side, pixels })
}

/// Reads an XPM colour such as `A c #FFFFFF`. Its red, green and blue may also have four digits each.
fn read_colour(entry: &str, width: usize) -> Option<(&[u8], [u8; 3])> {
    let (key, rest) = entry.split_at_checked(width)?;
    let digits = rest.split_once('#')?.1.trim();
    let part = |index: usize| u8::from_str_radix(digits.get(index * digits.len() / 3..)?.get(..2)?, 16).ok();
    Some((key.as_bytes(), [part(0)?, part(1)?, part(2)?]))
}
