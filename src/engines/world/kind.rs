//! The names of the engines.

/// The kind of engine that runs a board. All kinds give exactly the same cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum EngineKind {
    /// The GPU is for large, busy boards.
    Gpu,
    /// The CPU stepper is for small boards, and for computers with no adapter.
    Cpu,
    /// HashLife is for orderly patterns and long times, under rules of range 1 on the open plane.
    HashLife,
    /// The reference is the plain and slow engine that the others are checked against.
    Reference,
}

impl EngineKind {
    /// The engine's name for people.
    pub fn title(self) -> &'static str {
        match self {
            Self::Gpu => "GPU",
            Self::Cpu => "CPU",
            Self::HashLife => "HashLife",
            Self::Reference => "CPU reference",
        }
    }

    /// Whether the engine takes every rule and grid.
    pub(crate) fn runs_any_board(self) -> bool {
        self != Self::HashLife
    }

    /// Whether the engine keeps its cells as a tree, and so can hold vast patterns and skip through time.
    pub(in crate::engines) fn keeps_tree(self) -> bool {
        self == Self::HashLife
    }
}
