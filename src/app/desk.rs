//! The state of the controls: what is in hand, what is open, and what is being said.

use super::actions::{Dialog, Request, SidePanel};
use super::hand::Hand;
use crate::error::{Error, Result};
use crate::words::sentence;
use std::time::{Duration, Instant};

pub struct Message {
    pub text: String,
    pub is_error: bool,
    /// It says that an open board can grow no further.
    pub is_outgrown: bool,
    pub since: Instant,
}

impl Message {
    /// An error stays until it is dismissed.
    pub fn time_left(&self) -> Option<Duration> {
        (!self.is_error).then(|| Duration::from_secs(10).saturating_sub(self.since.elapsed()))
    }
}

#[derive(Default)]
pub struct Desk {
    pub hand: Hand,
    pub dialog: Option<Dialog>,
    pub side_panel: Option<SidePanel>,
    pub message: Option<Message>,
    pub requests: Vec<Request>,
    /// Text for the system clipboard.
    pub copied: Option<String>,
    pub is_full_screen: bool,
}

impl Desk {
    pub fn say(&mut self, text: &str) {
        self.message =
            Some(Message { text: sentence(text), is_error: false, is_outgrown: false, since: Instant::now() });
    }

    pub fn warn(&mut self, warnings: &[String]) {
        if !warnings.is_empty() {
            self.say(&warnings.iter().map(|warning: &String| sentence(warning)).collect::<Vec<String>>().join(" "));
        }
    }

    /// Shows the error, if there is one.
    pub fn report(&mut self, result: Result<()>) {
        if let Some(error) = result.err().filter(|error: &Error| !matches!(error, Error::Cancelled)) {
            let is_outgrown: bool = matches!(error, Error::CutShort(_));
            self.message = Some(Message {
                text: sentence(&error.to_string()),
                is_error: true,
                is_outgrown,
                since: Instant::now(),
            });
        }
    }
}
