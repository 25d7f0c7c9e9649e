//! Picks the labels that can be read when very many are in view, since laying out and drawing text takes the time.

use egui::{Pos2, Rect, vec2};
use foldhash::HashMap;

/// Up to this many labels may overlap, as they do where one fades into another.
const FEW: usize = 64;
/// A picture holds at most this many characters of labels, which is more than a page of print.
const MOST_CHARACTERS: usize = 6000;
/// Labels are filed by the squares of this many points that they touch.
const SQUARE: f32 = 48.0;

/// The room that a label will take, as far as that can be told without laying it out.
#[derive(Clone, Copy)]
pub struct Footprint {
    pub area: Rect,
    characters: usize,
}

impl Footprint {
    /// The middle of the first line is at `pivot`, and the text is turned about that by `turn`.
    pub fn of(text: &str, pivot: Pos2, size: f32, turn: egui::emath::Rot2) -> Self {
        let width_of = |line: &str| -> f32 { line.chars().map(|letter| if letter < '⺀' { 0.55 } else { 1.0 }).sum() };
        let width = size * text.lines().map(width_of).fold(0.0, f32::max);
        let height = size * text.lines().count() as f32;
        let upright = Rect::from_min_size(Pos2::ZERO - vec2(width, size) / 2.0, vec2(width, height));
        Self { area: upright.rotate_bb(turn).translate(pivot.to_vec2()), characters: text.chars().count() }
    }
}

/// Gives the indices of the labels to draw, in order. In a crowd a label gives way to any earlier one that it would
/// cover, and those nearest the middle of the picture are kept.
pub fn readable(labels: &[Footprint], picture: Rect) -> Vec<usize> {
    let mut chosen: Vec<usize> = if labels.len() <= FEW { (0..labels.len()).collect() } else { apart(labels, picture) };
    chosen.sort_by_cached_key(|&index| labels[index].area.distance_sq_to_pos(picture.center()) as u64);
    let mut characters: usize = 0;
    chosen.retain(|&index| {
        characters += labels[index].characters;
        characters <= MOST_CHARACTERS
    });
    chosen.sort_unstable();
    chosen
}

fn apart(labels: &[Footprint], picture: Rect) -> Vec<usize> {
    let mut taken: HashMap<[i32; 2], Vec<Rect>> = HashMap::default();
    let mut chosen: Vec<usize> = Vec::new();
    for (index, &Footprint { area, .. }) in labels.iter().enumerate() {
        let square_of = |corner: Pos2| <[f32; 2]>::from(picture.clamp(corner)).map(|along| (along / SQUARE) as i32);
        let [[left, top], [right, bottom]] = [area.min, area.max].map(square_of);
        let squares = || (top..=bottom).flat_map(|y| (left..=right).map(move |x| [x, y]));
        if !squares().filter_map(|square| taken.get(&square)).flatten().any(|other| other.intersects(area)) {
            for square in squares() {
                taken.entry(square).or_default().push(area);
            }
            chosen.push(index);
        }
    }
    chosen
}
