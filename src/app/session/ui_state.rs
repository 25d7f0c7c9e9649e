//! Holds the state of the controls: the tools, the open dialog and panel, and the message.

use std::time::Duration;

use crate::app::advice::explain_in_window;
use crate::app::input::{Action, Dialog, Request, SidePanel, ToolState};
use crate::error::{Error, Result};
use crate::platform::Instant;
use crate::showpieces::Showpiece;
use crate::words::sentence;

/// Says what a message's own button does.
#[derive(Clone, PartialEq)]
pub enum Offer {
    MoreMemory,
    /// The button has this text, and leads to these actions.
    Actions(&'static str, Vec<Action>),
}

pub struct Message {
    pub text: String,
    pub is_error: bool,
    pub offer: Option<Offer>,
    /// Whether the message's cause outlasts whatever the user does next.
    is_lasting: bool,
    pub since: Instant,
}

impl Message {
    fn new(text: &str) -> Self {
        Self { text: sentence(text), is_error: false, offer: None, is_lasting: false, since: Instant::now() }
    }

    /// Gives the time until the message goes by itself. An error or an offer stays until it is dismissed.
    pub fn time_left(&self) -> Option<Duration> {
        (!self.is_error && self.offer.is_none()).then(|| Duration::from_secs(10).saturating_sub(self.since.elapsed()))
    }
}

#[derive(Default)]
pub struct UiState {
    pub tools: ToolState,
    pub dialog: Option<Dialog>,
    pub side_panel: Option<SidePanel>,
    pub message: Option<Message>,
    pub requests: Vec<Request>,
    /// This text is waiting to go to the system clipboard.
    pub copied: Option<String>,
    pub is_full_screen: bool,
    /// Whether only the board and its transport are shown.
    pub is_embedded: bool,
    pub shows_gallery: bool,
    /// The last board that began to open was this showpiece.
    pub opening: Option<&'static Showpiece>,
}

impl UiState {
    pub fn say(&mut self, text: &str) {
        self.message = Some(Message::new(text));
    }

    /// Adds a button to the present message.
    pub fn offer(&mut self, button: &'static str, actions: Vec<Action>) {
        if let Some(message) = &mut self.message {
            message.offer = Some(Offer::Actions(button, actions));
        }
    }

    pub fn warn(&mut self, warnings: &[String]) {
        if !warnings.is_empty() {
            self.say(&warnings.iter().map(|warning| sentence(warning)).collect::<Vec<String>>().join(" "));
        }
    }

    /// Takes down an error or an offer that the user has had time to see, now that something has worked.
    pub fn move_on(&mut self) {
        const TIME_TO_NOTICE: Duration = Duration::from_millis(700);
        self.message.take_if(|message| {
            message.time_left().is_none() && !message.is_lasting && message.since.elapsed() > TIME_TO_NOTICE
        });
    }

    /// Takes down any message that offers more memory, and says whether there was one.
    pub fn take_memory_offer(&mut self) -> bool {
        self.message.take_if(|message| message.offer == Some(Offer::MoreMemory)).is_some()
    }

    /// Shows an error that no action of the user's has caused.
    pub fn report_lasting(&mut self, result: Result<()>) {
        let is_error = result.is_err();
        self.report(result);
        if let Some(message) = self.message.as_mut().filter(|_| is_error) {
            message.is_lasting = true;
        }
    }

    /// Shows the error, if there is one.
    pub fn report(&mut self, result: Result<()>) {
        if let Some(error) = result.err().filter(|error| !matches!(error, Error::Cancelled)) {
            let offer = matches!(error, Error::CutShort(_)).then_some(Offer::MoreMemory);
            self.message = Some(Message { is_error: true, offer, ..Message::new(&explain_in_window(&error)) });
        }
    }
}
