//! Links that hold a board, in the part of an address after its `#`. `docs/browser.md` defines the format.

mod reading;
#[cfg(test)]
mod tests;
mod writing;

use crate::document::Speed;
use crate::engines::EngineKind;
use crate::life::{Point, Symmetry, Variation};

const VERSION: u64 = 1;
/// A link may have this many characters after its `#`, which every browser that has WebGPU accepts.
pub const MOST_CHARACTERS: usize = 1_000_000;
/// A link's pattern may unpack to this many bytes of text.
pub const MOST_TEXT: usize = 16 << 20;
/// A link's soup, or the patches that its pattern touches, may have this many cells.
pub const MOST_CELLS: u64 = 1 << 30;

const ENGINES: [(&str, EngineKind); 3] =
    [("gpu", EngineKind::Gpu), ("cpu", EngineKind::Cpu), ("hashlife", EngineKind::HashLife)];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Link {
    pub subject: Option<Subject>,
    /// The rule may end in a grid's suffix, and replaces the subject's own.
    pub rule: Option<String>,
    pub seed: Option<u64>,
    pub symmetry: Option<Symmetry>,
    pub vary: Option<Variation>,
    pub cues: Cues,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    /// Names a built-in pattern, a showpiece, an apgcode or a soup, and never a file.
    Named(String),
    /// Holds a pattern in any format that is text.
    Text(String),
    /// A soup of this density fills the rule's grid.
    Soup(f64),
}

/// Says what a window does once it has opened a link's board.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cues {
    pub generation: Option<u64>,
    pub view: Option<LinkedView>,
    pub speed: Option<Speed>,
    pub engine: Option<EngineKind>,
    pub is_paused: bool,
}

/// Describes a view in a way that suits a screen of any size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LinkedView {
    pub centre: Point,
    /// This many cells lie across the picture's shorter side.
    pub span: f64,
}
