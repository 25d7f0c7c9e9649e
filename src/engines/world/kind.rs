//! The names of the engines.

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum EngineKind {
    Gpu,
    Cpu,
    HashLife,
    Reference,
}

impl EngineKind {
    /// Its name for people.
    pub fn title(self) -> &'static str {
        match self {
            Self::Gpu => "GPU",
            Self::Cpu => "CPU",
            Self::HashLife => "HashLife",
            Self::Reference => "CPU reference",
        }
    }

    /// Whether it keeps its cells as a tree. They may then be far too many to list, and it can skip through time.
    pub fn keeps_tree(self) -> bool {
        self == Self::HashLife
    }
}
