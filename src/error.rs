//! Errors are data, and say only what went wrong. The command line and the window each add their own advice.

use crate::words::{bytes, grouped};

pub type Result<T> = std::result::Result<T, Error>;

/// Everything that can go wrong. The message is written for the user, and names the cause and the place.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's own text explains its fields")]
pub enum Error {
    /// A rule string, or its grid suffix, is malformed, or the rule cannot be used here.
    #[error("cannot use the rule \"{rule}\": {cause}")]
    Rule { rule: String, cause: String },
    /// A rule is not built in, and none of the `folders` has its file.
    #[error("cannot use the rule \"{name}\": {}", missing_file(.name, .folders))]
    MissingRule { name: String, folders: Vec<String> },
    /// Text is malformed at a known place. Lines and columns count from 1.
    #[error("line {line}, column {column}: {cause}")]
    Syntax { line: u64, column: u64, cause: String },
    /// The input is not a usable pattern or matrix, or a command cannot be applied to it.
    #[error("{0}")]
    Input(String),
    /// The name is neither a file nor a built-in pattern.
    #[error("no such file or built-in pattern")]
    UnknownPattern,
    #[doc(hidden)]
    #[error("those cells have states that the board's rule lacks")]
    ForeignStates,
    #[doc(hidden)]
    #[error("the selection has no live cells")]
    EmptySelection,

    /// The options contradict each other or leave something out.
    #[error("{0}")]
    Usage(String),
    /// A size was given for the open plane.
    #[error("an open board has no size")]
    SizedOpenBoard,
    /// A boundary was given for a board that has no size.
    #[error("these edges need a size")]
    EdgesNeedSize,
    /// A soup was asked for with no size.
    #[error("a random soup needs a size")]
    SoupNeedsSize,

    /// Something is beyond one of the stated limits.
    #[error("{0}")]
    TooLarge(String),
    /// A pattern needs more memory than its board is allowed.
    #[error("the pattern is too large: its cells need more than the limit of {}", bytes(*.limit))]
    OverMemoryLimit { limit: u64 },
    /// An adapter, or the computer itself, has too little memory free just now.
    #[error("the {what} ({}) does not fit in the free memory of {place}", bytes(*.size))]
    OutOfMemory { what: String, size: u64, place: String },
    /// A pattern is too large cell by cell, but would fit as the tree that it is.
    #[error("{0}")]
    OnlyAsTree(Box<Error>),
    /// A run could not go on. The board is exact as far as it went.
    #[error("{0}")]
    CutShort(Stop),
    /// The search for a cycle was cut short.
    #[error("no repeat was found, and {0}")]
    NoRepeat(Stop),
    /// Work ended early, and the message says what was kept of it.
    #[doc(hidden)]
    #[error("{0}")]
    Unfinished(String),

    /// The computer has no graphics adapter, not even one in software.
    #[error(
        "no graphics adapter was found. Install or update your GPU's driver. On Debian or Ubuntu, \
         `sudo apt install mesa-vulkan-drivers libvulkan1` gives AMD and Intel drivers, and a software one for any machine"
    )]
    NoAdapter,
    #[doc(hidden)]
    #[error("the shape {shape} needs {need}, which {adapter} lacks")]
    UnfitShape { shape: String, need: String, adapter: String },
    /// The adapter cannot be used, or its device has failed.
    #[error("{0}")]
    Gpu(String),
    /// The window could not be opened or drawn.
    #[error("{0}")]
    Window(String),
    /// The GPU and the CPU reference disagree.
    #[error("{0}")]
    Mismatch(String),
    /// The user stopped the work.
    #[error("cancelled")]
    Cancelled,
    /// Reading or writing failed.
    #[error("{0}")]
    Io(#[from] std::io::Error),

    /// Another error, at a place in a text.
    #[doc(hidden)]
    #[error("line {line}, column {column}: {cause}")]
    At { line: u64, column: u64, cause: Box<Error> },
    /// Another error, in a file that is named as the user gave it.
    #[error("{name}: {cause}")]
    File { name: String, cause: Box<Error> },
}

/// Where a run stopped, and why.
#[derive(Debug, thiserror::Error)]
#[error("at generation {} {cause}", grouped(*.generation))]
pub struct Stop {
    /// The last generation that was reached.
    pub generation: u64,
    pub(crate) cause: StopCause,
}

impl Stop {
    /// Whether the run stopped for lack of memory, and not at a limit of the coordinates or the population.
    pub fn is_lack_of_room(&self) -> bool {
        matches!(self.cause, StopCause::Outgrown { .. } | StopCause::Refused(_))
    }
}

#[derive(Debug, thiserror::Error)]
pub enum StopCause {
    #[error("the pattern has outgrown the {} that it may take", bytes(*.limit))]
    Outgrown { limit: u64 },
    #[error("the pattern has reached the limit of {} cells from the origin", grouped(*.distance))]
    EdgeOfPlane { distance: i64 },
    #[error("the population is about to pass the limit of 2^63")]
    Population,
    /// The memory that the pattern needs to grow was refused.
    #[error("{0}")]
    Refused(Box<Error>),
}

impl StopCause {
    pub fn at(self, generation: u64) -> Error {
        Error::CutShort(Stop { generation, cause: self })
    }
}

impl Error {
    pub(crate) fn in_file(self, name: impl ToString) -> Self {
        match self {
            Self::File { .. } | Self::Gpu(_) | Self::NoAdapter => self,
            _ if self.is_usage() || matches!(self, Self::Cancelled) => self,
            _ => Self::File { name: name.to_string(), cause: Box::new(self) },
        }
    }

    /// Whether a rule was refused or not found.
    pub(crate) fn is_about_rule(&self) -> bool {
        matches!(self, Self::Rule { .. } | Self::MissingRule { .. })
    }

    /// Turns a missing rule, a missing adapter or a lack of room into the general error of its kind.
    pub(crate) fn into_general(self) -> Self {
        match self {
            Self::MissingRule { name, folders } => Self::Rule { cause: missing_file(&name, &folders), rule: name },
            Self::NoAdapter => Self::Gpu(self.to_string()),
            _ if self.is_lack_of_room() => Self::TooLarge(self.to_string()),
            _ => self,
        }
    }

    /// Whether the options are at fault.
    pub(crate) fn is_usage(&self) -> bool {
        matches!(self, Self::Usage(_) | Self::SizedOpenBoard | Self::EdgesNeedSize | Self::SoupNeedsSize)
    }

    /// Whether something was refused for its size, for whatever reason.
    pub fn is_lack_of_room(&self) -> bool {
        matches!(
            self,
            Self::TooLarge(_) | Self::OverMemoryLimit { .. } | Self::OutOfMemory { .. } | Self::OnlyAsTree(_)
        )
    }

    /// The error itself, without the layers that say where it was met.
    pub fn root(&self) -> &Self {
        match self {
            Self::At { cause, .. }
            | Self::File { cause, .. }
            | Self::CutShort(Stop { cause: StopCause::Refused(cause), .. }) => cause.root(),
            _ => self,
        }
    }

    /// The message, followed by a front end's advice if it has any.
    pub(crate) fn with_advice(&self, advice: Option<&str>) -> String {
        advice.map_or_else(|| self.to_string(), |advice| format!("{self}. {advice}"))
    }
}

/// Says where a rule's file was looked for.
fn missing_file(name: &str, folders: &[String]) -> String {
    let places = if folders.is_empty() { String::new() } else { format!(" in {}", folders.join(" or ")) };
    format!("it is not a known rule, and there is no {name}.rule{places}")
}
