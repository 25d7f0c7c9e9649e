//! Says what becomes of a board that goes quiet. A hunt is not a mode, because it can run during an ambient show.

use super::{Ambient, Screensaver};

#[derive(Default)]
pub enum Mode {
    /// A quiet board is left alone.
    #[default]
    Manual,
    /// A quiet board is filled with a new soup.
    Screensaver(Screensaver),
    /// The controls are hidden, and a quiet board gives way to the next soup or showpiece.
    Ambient(Ambient),
}

impl Mode {
    pub fn is_ambient(&self) -> bool {
        matches!(self, Self::Ambient(_))
    }

    /// Whether the mode is an ambient show with no words.
    pub fn is_quiet(&self) -> bool {
        matches!(self, Self::Ambient(ambient) if ambient.is_quiet)
    }

    /// An ambient show already replaces quiet boards, so it goes on unchanged.
    pub fn toggle_screensaver(&mut self) {
        match self {
            Self::Manual => *self = Self::Screensaver(Screensaver::default()),
            Self::Screensaver(_) => *self = Self::Manual,
            Self::Ambient(_) => {}
        }
    }

    /// Turns to another board. The screensaver ends with its board, while an ambient show starts again.
    pub fn change_board(&mut self, is_spare: bool) {
        match self {
            Self::Ambient(ambient) => ambient.start_afresh(is_spare),
            _ => *self = Self::Manual,
        }
    }
}
