//! Tells a user of the window what to do about an error.

use super::input::{Action, Purpose, keys};
use crate::error::Error;

/// Gives the error's message, followed by any advice.
pub fn explain_in_window(error: &Error) -> String {
    // The usual message lists every folder that was searched, which would cover the board.
    if let Error::MissingRule { name, .. } = error.root() {
        let advice = match keys::is_offered(&Action::ChooseFile(Purpose::Folder)) {
            true => "Put it beside the pattern, paste its text, or press R and name its folder",
            false => "Open it together with the pattern, or paste its text",
        };
        return format!("there is no rule file {name}.rule. {advice}");
    }
    error.with_advice(advice(error.root()))
}

fn advice(error: &Error) -> Option<&'static str> {
    Some(match error {
        Error::UnknownPattern => "Press L for the built-in ones",
        Error::ForeignStates => "Press R to change it",
        Error::EmptySelection => "Select some that are alive, or press Escape to drop it",
        Error::OutOfMemory { .. } => "Choose a smaller size, or close other boards or programs",
        _ => return None,
    })
}
