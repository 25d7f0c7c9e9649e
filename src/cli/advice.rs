//! What a user of the command line can do about an error.

use crate::error::{Error, Stop, StopCause};

pub fn explain(error: &Error) -> String {
    error.with_advice(advice(error.root()))
}

fn advice(error: &Error) -> Option<&'static str> {
    Some(match error {
        Error::MissingRule { .. } => {
            "Put that file beside the pattern or in a folder named with --rules, or its text after the pattern's cells"
        }
        Error::UnknownPattern => "`lifeshift patterns` lists the built-in ones",
        Error::SizedOpenBoard => "Leave out --size or --edges open",
        Error::EdgesNeedSize => "Add --size WxH",
        Error::SoupNeedsSize => "Name a pattern, or give --size",
        Error::OverMemoryLimit { .. }
        | Error::CutShort(Stop { cause: StopCause::Outgrown { .. }, .. })
        | Error::NoRepeat(Stop { cause: StopCause::Outgrown { .. }, .. }) => {
            "--max-memory raises that, as far as the engine allows"
        }
        Error::OutOfMemory { .. } => "Choose a smaller --size, or close other programs",
        Error::OnlyAsTree(_) => "--engine hashlife opens it as it is",
        Error::NoAdapter => "`run`, `identify`, `census` and `search` need none, unless they are told to use the GPU",
        Error::UnfitShape { .. } => "Choose another, or leave out --shape",
        _ => return None,
    })
}
