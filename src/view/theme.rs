//! Colours, and the ways of giving them to cells.

use std::collections::BTreeMap;

use crate::engines::CHANGE_SPAN;
use crate::life::Rule;

/// A colour in sRGB.
pub type Rgb = [u8; 3];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ColourMode {
    #[default]
    Plain,
    Trails,
    Next,
    Activity,
    Exposure,
    Auto,
}

impl ColourMode {
    pub const ALL: [Self; 6] = [Self::Plain, Self::Trails, Self::Next, Self::Activity, Self::Exposure, Self::Auto];

    /// The modes that the window offers. A setting of its own turns its trails into `Auto`.
    pub const IN_WINDOW: [Self; 5] = [Self::Plain, Self::Trails, Self::Next, Self::Activity, Self::Exposure];

    /// The mode's name as it is typed, and what it shows.
    pub fn name_and_help(self) -> (&'static str, &'static str) {
        match self {
            Self::Plain => ("plain", "Cells, and their density from afar"),
            Self::Trails => ("trails", "Newborn cells glow, old ones cool, and the dead fade"),
            Self::Next => ("next", "Which cells survive, die and are born in the next generation"),
            Self::Activity => ("activity", "Settled ash is dim, and whatever still changes is bright"),
            Self::Exposure => ("exposure", "How long ago each spot last changed: fires glow, and gliders draw lines"),
            Self::Auto => ("auto", "Trails close up, and the exposure from afar"),
        }
    }

    /// The mode in which the cells themselves are drawn, before any exposure is laid over them. States above 1 have
    /// their own colours, which leave no room for trails.
    pub fn under(self, rule: &Rule) -> Self {
        match self {
            Self::Trails | Self::Auto if rule.states() == 2 => Self::Trails,
            Self::Next | Self::Activity => self,
            _ => Self::Plain,
        }
    }

    /// Whether the mode needs a long exposure of the board.
    pub fn exposes(self) -> bool {
        matches!(self, Self::Exposure | Self::Auto)
    }

    /// How many generations ahead the mode needs bit 1 to be.
    pub fn look_ahead(self) -> Option<i32> {
        match self {
            Self::Plain | Self::Trails | Self::Exposure | Self::Auto => None,
            Self::Next => Some(1),
            Self::Activity => Some(CHANGE_SPAN),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Theme {
    pub name: &'static str,
    pub is_dark: bool,
    pub background: Rgb,
    /// Beyond the edge of a bounded board, and behind the window's panels.
    pub outside: Rgb,
    pub lines: Rgb,
    /// Sparse cells from afar, ash and afterglow.
    pub faint: Rgb,
    pub live: Rgb,
    /// Newborn and changing cells.
    pub hot: Rgb,
    pub dying: Rgb,
    /// The exposure's colours, from an old scar to a fire. Each stands out from the background more than the last.
    pub ramp: [Rgb; 5],
    /// Only a tour's script changes these two: whether there is a grid, and colours in place of a rule's own.
    pub has_lines: bool,
    pub states: BTreeMap<u8, Rgb>,
}

impl Theme {
    pub fn named(name: &str) -> Option<&'static Self> {
        THEMES.iter().find(|theme| theme.name.eq_ignore_ascii_case(name))
    }

    /// The exposure's colour for a heat from 0 to 1. It is the twin of `heat_colour` in `shaders/draw/finish.wgsl`.
    pub fn heat_colour(&self, heat: f32) -> Rgb {
        let stop = ((5.0 * heat) as usize).min(4);
        let from = stop.checked_sub(1).map_or(self.background, |before| self.ramp[before]);
        mix(from, self.ramp[stop], 5.0 * heat - stop as f32)
    }

    /// What the `next` mode draws as surviving, dying and about to be born.
    pub fn legend(&self) -> [(&'static str, Rgb); 3] {
        [("survives", self.live), ("dies", self.dying), ("is born", self.hot)]
    }
}

pub fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    [0, 1, 2].map(|part| (f32::from(from[part]) * (1.0 - share) + f32::from(to[part]) * share).round() as u8)
}

/// A colour as a shader takes it.
pub fn shader_colour(rgb: Rgb, alpha: f32) -> [f32; 4] {
    let [red, green, blue] = rgb.map(|part| f32::from(part) / 255.0);
    [red, green, blue, alpha]
}

const fn rgb(hex: u32) -> Rgb {
    [(hex >> 16) as u8, (hex >> 8) as u8, hex as u8]
}

const fn theme(name: &'static str, is_dark: bool, colours: [u32; 7], ramp: [u32; 5]) -> Theme {
    Theme {
        name,
        is_dark,
        background: rgb(colours[0]),
        outside: rgb(colours[1]),
        lines: rgb(colours[2]),
        faint: rgb(colours[3]),
        live: rgb(colours[4]),
        hot: rgb(colours[5]),
        dying: rgb(colours[6]),
        ramp: [rgb(ramp[0]), rgb(ramp[1]), rgb(ramp[2]), rgb(ramp[3]), rgb(ramp[4])],
        has_lines: true,
        states: BTreeMap::new(),
    }
}

/// The first is the default. "colour-blind" takes its hues from Okabe and Ito's palette.
pub static THEMES: [Theme; 6] = [
    // The colours are background, outside, lines, faint, live, hot and dying, and then the ramp.
    theme(
        "midnight",
        true,
        [0x0a0e1a, 0x151a29, 0x1c2438, 0x27509b, 0x62e0e6, 0xffe9a8, 0xf2608a],
        [0x1d1552, 0x5c1a8c, 0xcf3573, 0xfb9436, 0xfff3cf],
    ),
    theme(
        "ember",
        true,
        [0x120b0b, 0x201615, 0x2e1f1d, 0x8a2a2e, 0xff9d45, 0xfff4c9, 0x8f7bf0],
        [0x36100f, 0x7d1715, 0xd1450f, 0xfba62e, 0xfff6d6],
    ),
    theme(
        "moss",
        true,
        [0x09120e, 0x142019, 0x1b2c22, 0x1f6b4a, 0x8fe388, 0xfbffd1, 0xe8825a],
        [0x0b2c33, 0x0f5f5a, 0x2aa35e, 0xb2de45, 0xfbffd9],
    ),
    theme(
        "light",
        false,
        [0xfcfbf7, 0xebe9e2, 0xdfdcd2, 0x9db8d9, 0x1b2f55, 0xe8590c, 0xb565c9],
        [0xd3d9ef, 0xa197dc, 0xbb4cab, 0xc21d3c, 0x480a26],
    ),
    theme(
        "high-contrast",
        true,
        [0x000000, 0x1f1f1f, 0x555555, 0x808080, 0xffffff, 0xffff00, 0xff40ff],
        [0x14146e, 0x6414c8, 0xff2d8c, 0xffc800, 0xffffff],
    ),
    theme(
        "colour-blind",
        true,
        [0x0d0f12, 0x1b1e24, 0x262a31, 0x0072b2, 0x9ad5f7, 0xf0e442, 0xd55e00],
        [0x0b2347, 0x00558f, 0x4a97c9, 0xe3c84a, 0xfffbe0],
    ),
];
