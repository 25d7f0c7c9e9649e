//! The state of the controls: what is in hand, what is open, and what is being said.

use super::actions::{Dialog, Request, SidePanel, Tool};
use crate::error::{Error, Result};
use crate::life::{Piece, Rule};
use std::time::Instant;

pub struct Message {
    pub text: String,
    pub is_error: bool,
    /// It says that an open board can grow no further.
    pub is_outgrown: bool,
    pub since: Instant,
}

#[derive(Default)]
pub struct Desk {
    pub tool: Tool,
    /// The state to draw with, if one has been chosen.
    pub pen: Option<u8>,
    /// Cells that follow the pointer until a click places them.
    pub floating: Option<Piece>,
    pub dialog: Option<Dialog>,
    pub side_panel: Option<SidePanel>,
    pub message: Option<Message>,
    pub requests: Vec<Request>,
    /// Text for the system clipboard.
    pub copied: Option<String>,
}

impl Desk {
    pub fn pen(&self, rule: Rule) -> u8 {
        self.pen.filter(|&state: &u8| rule.states() > u16::from(state).max(2)).unwrap_or(1)
    }

    pub fn say(&mut self, text: impl Into<String>) {
        self.message = Some(Message { text: text.into(), is_error: false, is_outgrown: false, since: Instant::now() });
    }

    pub fn warn(&mut self, warnings: &[String]) {
        if !warnings.is_empty() {
            self.say(warnings.join("; "));
        }
    }

    /// Shows the error, if there is one.
    pub fn report(&mut self, result: Result<()>) {
        if let Some(error) = result.err().filter(|error: &Error| !matches!(error, Error::Cancelled)) {
            let is_outgrown: bool = matches!(error, Error::CutShort(_));
            self.message =
                Some(Message { text: error.to_string(), is_error: true, is_outgrown, since: Instant::now() });
        }
    }
}
