//! A GIF's colours. They come from the theme and not from the frames, so they are known before the
//! first frame and never flicker.

use crate::life::Rule;
use crate::view::{self, ColourMode, Rgb, Scene, Theme, mix};
use std::collections::{HashMap, HashSet};

/// Shades along each blend. More would be hard to see, and would make files larger.
const SHADES: u8 = 12;
const HEAT_SHADES: u8 = 60;
/// One of a GIF's 256 indices is kept for transparent pixels.
const MOST_COLOURS: usize = 255;

pub struct GifPalette {
    colours: Vec<Rgb>,
    known: HashMap<Rgb, u8>,
    /// Most pixels are the colour of the one before.
    latest: (Rgb, u8),
}

impl GifPalette {
    /// The blends that `shaders/draw/board.wgsl` makes in the scene's colour mode, and the `inks` that are drawn over it.
    pub fn of(scene: &Scene, rule: &Rule, inks: &[Rgb]) -> Self {
        let mut colours = match scene.colours.under(rule) {
            ColourMode::Plain if rule.states() > 2 => {
                Self::of_states(&view::Palette::of(rule, scene.theme), scene.theme)
            }
            _ => Self::of_theme(scene),
        };
        if scene.colours.exposes() {
            let heats =
                (1..=HEAT_SHADES).map(|shade| scene.theme.heat_colour(f32::from(shade) / f32::from(HEAT_SHADES)));
            colours.splice(1..1, heats);
        }
        colours.truncate(MOST_COLOURS - inks.len());
        colours.extend(inks);
        Self { latest: (colours[0], 0), colours, known: HashMap::new() }
    }

    /// Each state's own colour, and then blends of them for as long as there is room.
    fn of_states(palette: &view::Palette, theme: &Theme) -> Vec<Rgb> {
        let all: &[Rgb] = &palette.colours;
        let ground = palette.colours[0];
        let some = || all[1..].iter().step_by(all.len().div_ceil(24)).copied();
        let blends = some().chain(all[2..].iter().take(3).map(|&other| mix(all[1], other, 0.5)));
        let blends = blends.chain([0.15, 0.3, 0.5].map(|share| mix(palette.others, all[1], share)));
        let shades = [0.5, 0.25, 0.75, 0.38, 0.62, 0.88, 0.12]
            .into_iter()
            .flat_map(|share| blends.clone().map(move |to| mix(ground, to, share)));
        let mut seen: HashSet<Rgb> = HashSet::new();
        let states = all.iter().copied().step_by(all.len().div_ceil(128));
        states
            .chain([theme.outside, theme.lines])
            .chain(blends.clone())
            .chain(shades)
            .filter(|&colour| seen.insert(colour))
            .take(MOST_COLOURS)
            .collect()
    }

    fn of_theme(scene: &Scene) -> Vec<Rgb> {
        let &Theme { background, outside, lines, faint, live, hot, dying, .. } = scene.theme;
        let [_, _, (_, born)] = scene.theme.legend();
        let cool = mix(faint, live, 0.75);
        let blends: &[[Rgb; 2]] = match scene.colours {
            ColourMode::Plain | ColourMode::Exposure => &[[background, faint], [faint, live]],
            ColourMode::Trails | ColourMode::Auto => &[
                [background, faint],
                [faint, cool],
                [cool, hot],
                [faint, hot],
                [faint, mix(cool, hot, 0.5)],
                [mix(background, faint, 0.4), dying],
                [dying, hot],
            ],
            ColourMode::Next => &[
                [background, live],
                [background, dying],
                [background, born],
                [live, dying],
                [live, born],
                [dying, born],
                [background, mix(live, dying, 0.5)],
                [background, mix(live, mix(dying, born, 0.5), 0.6)],
            ],
            ColourMode::Activity => &[[background, faint], [background, hot], [mix(background, faint, 0.8), hot]],
        };
        let shades = blends
            .iter()
            .flat_map(|&[from, to]| (0..=SHADES).map(move |shade| mix(from, to, f32::from(shade) / f32::from(SHADES))));
        let fixed = [background, outside, lines, mix(background, lines, 0.33), mix(background, lines, 0.67)];
        fixed.into_iter().chain(shades).collect()
    }

    /// The colours as the file holds them, with a last one that stands for transparency.
    pub fn bytes(&self) -> Vec<u8> {
        [self.colours.as_flattened(), &self.colours[0]].concat()
    }

    pub fn transparent(&self) -> u8 {
        self.colours.len() as u8
    }

    /// Whether two of the colours are within a distance of each other.
    pub fn are_near(&self, first: u8, second: u8, distance: u32) -> bool {
        let colour = |index: u8| -> Rgb { self.colours[usize::from(index)] };
        first == second || distance > 0 && squared_distance(colour(first), colour(second)) <= distance * distance
    }

    pub fn nearest(&mut self, colour: Rgb) -> u8 {
        if colour != self.latest.0 {
            let distance = |&index: &usize| -> u32 { squared_distance(self.colours[index], colour) };
            let search = || -> u8 { (0..self.colours.len()).min_by_key(distance).unwrap_or(0) as u8 };
            self.latest = (colour, *self.known.entry(colour).or_insert_with(search));
        }
        self.latest.1
    }
}

fn squared_distance(first: Rgb, second: Rgb) -> u32 {
    (0..3).map(|part| u32::from(first[part].abs_diff(second[part])).pow(2)).sum()
}
