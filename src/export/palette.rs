//! A GIF's colours. They come from the theme and not from the frames, so they are known before the
//! first frame and never flicker.

use crate::view::{ColourMode, Rgb, Scene, Theme};
use std::collections::HashMap;

/// Shades along each blend. More would be hard to see, and would make files larger.
const SHADES: u8 = 12;

pub struct Palette {
    colours: Vec<Rgb>,
    known: HashMap<Rgb, u8>,
    /// Most pixels are the colour of the one before.
    latest: (Rgb, u8),
}

impl Palette {
    /// The blends that `shaders/draw.wgsl` makes in the scene's colour mode.
    pub fn of(scene: &Scene) -> Self {
        let &Theme { background, outside, lines, faint, live, hot, dying, .. } = scene.theme;
        let [_, _, (_, born)]: [(&str, Rgb); 3] = scene.theme.legend();
        let cool: Rgb = mix(faint, live, 0.75);
        let blends: &[[Rgb; 2]] = match scene.colours {
            ColourMode::Plain => &[[background, faint], [faint, live]],
            ColourMode::Trails => {
                &[[background, faint], [faint, cool], [cool, hot], [faint, hot], [faint, mix(cool, hot, 0.5)]]
            }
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
        let shades = blends.iter().flat_map(|&[from, to]: &[Rgb; 2]| {
            (0..=SHADES).map(move |shade: u8| mix(from, to, f32::from(shade) / f32::from(SHADES)))
        });
        let fixed: [Rgb; 5] = [background, outside, lines, mix(background, lines, 0.33), mix(background, lines, 0.67)];
        Self { colours: fixed.into_iter().chain(shades).collect(), known: HashMap::new(), latest: (background, 0) }
    }

    pub fn bytes(&self) -> &[u8] {
        self.colours.as_flattened()
    }

    pub fn nearest(&mut self, colour: Rgb) -> u8 {
        if colour != self.latest.0 {
            let distance = |&index: &usize| -> u32 {
                (0..3).map(|part: usize| u32::from(self.colours[index][part].abs_diff(colour[part])).pow(2)).sum()
            };
            let search = || -> u8 { (0..self.colours.len()).min_by_key(distance).unwrap_or(0) as u8 };
            self.latest = (colour, *self.known.entry(colour).or_insert_with(search));
        }
        self.latest.1
    }
}

fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    [0, 1, 2].map(|part: usize| (f32::from(from[part]) * (1.0 - share) + f32::from(to[part]) * share).round() as u8)
}
