//! The one error type of the crate.

use std::io;

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// Everything that can go wrong. The message is written for the user: it names the cause and,
/// where there is one, the remedy.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A rule string, or its grid suffix, is malformed or unknown.
    #[error("cannot use the rule \"{rule}\": {cause}")]
    Rule {
        /// The rule as it was written.
        rule: String,
        /// What is wrong with it.
        cause: String,
    },
    /// Pattern text is malformed at a known place.
    #[error("line {line}, column {column}: {cause}")]
    Syntax {
        /// The line, counted from 1.
        line: u64,
        /// The column in characters, counted from 1.
        column: u64,
        /// What is wrong there.
        cause: String,
    },
    /// The input is not a usable pattern or matrix.
    #[error("{0}")]
    Input(String),
    /// The options contradict each other or leave something out.
    #[error("{0}")]
    Usage(String),
    /// A board or pattern is beyond a limit.
    #[error("{0}")]
    TooLarge(String),
    /// A run stopped early, as when an open board can grow no further. The board is exact as far as it went.
    #[error("{0}")]
    CutShort(String),
    /// There is no usable adapter, or the device failed.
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
    Io(#[from] io::Error),
    /// Another error, in a named file.
    #[error("{name}: {cause}")]
    File {
        /// The file's name as the user gave it.
        name: String,
        /// What went wrong.
        cause: Box<Error>,
    },
}

impl Error {
    pub(crate) fn in_file(self, name: impl ToString) -> Self {
        match self {
            Self::Cancelled | Self::File { .. } | Self::Gpu(_) | Self::Usage(_) => self,
            cause => Self::File { name: name.to_string(), cause: Box::new(cause) },
        }
    }
}
