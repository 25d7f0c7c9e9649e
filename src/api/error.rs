//! The public error, whose variants are a promise. The crate's own errors are finer, and are sorted into these.

use std::io;

use crate::error::missing_file;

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
    pub(crate) fn of(error: crate::error::Error) -> Self {
        use crate::error::Error as Inner;
        let message = error.to_string();
        match error {
            Inner::Rule { rule, cause } => Self::Rule { rule, cause },
            Inner::MissingRule { name, folders } => Self::Rule { cause: missing_file(&name, &folders), rule: name },
            Inner::Syntax { line, column, cause } => Self::Syntax { line, column, cause },
            Inner::Input(_) => Self::Input(message),
            Inner::Usage(_) => Self::Usage(message),
            Inner::TooLarge(_) | Inner::OverMemoryLimit { .. } | Inner::OutOfMemory { .. } => Self::TooLarge(message),
            Inner::CutShort(_) => Self::CutShort(message),
            Inner::NoAdapter | Inner::UnfitShape { .. } | Inner::Gpu(_) => Self::Gpu(message),
            Inner::Window(_) => Self::Window(message),
            Inner::Mismatch(_) => Self::Mismatch(message),
            Inner::Io(cause) => Self::Io(cause),
            Inner::File { name, cause } => Self::File { name, cause: Box::new(Self::of(*cause)) },
            // The library itself never meets the others.
            _ => Self::Input(message),
        }
    }
}
