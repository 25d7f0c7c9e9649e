//! Colours, and the ways of giving them to cells.

use std::collections::BTreeMap;

use crate::engines::CHANGE_SPAN;
use crate::life::Rule;

/// sRGB.
pub type Rgb = [u8; 3];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ColourMode {
    #[default]
    Plain,
    Trails,
    Next,
    Activity,
}

impl ColourMode {
    pub const ALL: [Self; 4] = [Self::Plain, Self::Trails, Self::Next, Self::Activity];

    /// The mode's name as it is typed, and what it shows.
    pub fn name_and_help(self) -> (&'static str, &'static str) {
        match self {
            Self::Plain => ("plain", "Cells, and their density from afar"),
            Self::Trails => ("trails", "Newborn cells glow, old ones cool, and the dead fade"),
            Self::Next => ("next", "Which cells survive, die and are born in the next generation"),
            Self::Activity => ("activity", "Settled ash is dim, and whatever still changes is bright"),
        }
    }

    /// What is really drawn. States above 1 have their own colours, which leave no room for trails.
    pub fn under(self, rule: Rule) -> Self {
        if self == Self::Trails && rule.states() > 2 { Self::Plain } else { self }
    }

    /// How many generations ahead the mode needs bit 1 to be.
    pub fn look_ahead(self) -> Option<i32> {
        match self {
            Self::Plain | Self::Trails => None,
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
    /// Only a tour's script changes these two: whether there is a grid, and colours in place of a rule's own.
    pub has_lines: bool,
    pub states: BTreeMap<u8, Rgb>,
}

impl Theme {
    pub fn named(name: &str) -> Option<&'static Self> {
        THEMES.iter().find(|theme| theme.name.eq_ignore_ascii_case(name))
    }

    /// What the `next` mode draws as surviving, dying and about to be born.
    pub fn legend(&self) -> [(&'static str, Rgb); 3] {
        [("survives", self.live), ("dies", self.dying), ("is born", self.hot)]
    }
}

const fn rgb(hex: u32) -> Rgb {
    [(hex >> 16) as u8, (hex >> 8) as u8, hex as u8]
}

const fn theme(name: &'static str, is_dark: bool, colours: [u32; 7]) -> Theme {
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
        has_lines: true,
        states: BTreeMap::new(),
    }
}

/// The first is the default. "colour-blind" takes its hues from Okabe and Ito's palette.
pub static THEMES: [Theme; 6] = [
    // background, outside, lines, faint, live, hot, dying
    theme("midnight", true, [0x0a0e1a, 0x151a29, 0x1c2438, 0x27509b, 0x62e0e6, 0xffe9a8, 0xf2608a]),
    theme("ember", true, [0x120b0b, 0x201615, 0x2e1f1d, 0x8a2a2e, 0xff9d45, 0xfff4c9, 0x8f7bf0]),
    theme("moss", true, [0x09120e, 0x142019, 0x1b2c22, 0x1f6b4a, 0x8fe388, 0xfbffd1, 0xe8825a]),
    theme("light", false, [0xfcfbf7, 0xebe9e2, 0xdfdcd2, 0x9db8d9, 0x1b2f55, 0xe8590c, 0xb565c9]),
    theme("high-contrast", true, [0x000000, 0x1f1f1f, 0x555555, 0x808080, 0xffffff, 0xffff00, 0xff40ff]),
    theme("colour-blind", true, [0x0d0f12, 0x1b1e24, 0x262a31, 0x0072b2, 0x9ad5f7, 0xf0e442, 0xd55e00]),
];
