//! Lets the plain keys work on a keyboard layout that types another script, such as Russian.

use std::borrow::Cow;

use egui::{Event, Key};

/// Remembers the last key that was pressed, since the text that it types comes as an event of its own.
#[derive(Default)]
pub struct KeyboardLayout {
    pressed: Option<(Key, bool)>,
}

impl KeyboardLayout {
    /// Replaces a foreign letter with what its key types on an American keyboard. Other events pass unchanged.
    pub fn in_latin<'a>(&mut self, event: &'a Event) -> Cow<'a, Event> {
        match (event, self.pressed.take()) {
            (Event::Key { physical_key: Some(key), pressed: true, modifiers, .. }, _) => {
                self.pressed = Some((*key, modifiers.shift));
            }
            (Event::Text(text), Some((key, is_shifted))) if !text.is_ascii() => {
                let typed = match (key, is_shifted) {
                    (Key::Comma, true) => "<",
                    (Key::Period, true) => ">",
                    _ => key.symbol_or_name(),
                };
                return Cow::Owned(Event::Text(typed.to_owned()));
            }
            _ => {}
        }
        Cow::Borrowed(event)
    }
}
