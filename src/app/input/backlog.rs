//! Deals input out to frames, so that each key reaches what it was meant for however fast it came.

use egui::{Context, Event, Key};

#[derive(Default)]
pub struct Backlog(Vec<Event>);

impl Backlog {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Leaves in `events` what the next frame can take, and keeps the rest.
    pub fn deal(&mut self, events: &mut Vec<Event>, context: &Context, has_dialog: bool) {
        use Event::{Copy, Cut, Paste, PointerButton, Text};
        events.splice(..0, self.0.drain(..));
        // For one frame after a dialog has closed, egui lets no text field take the focus.
        let mut must_wait = !has_dialog && context.memory(egui::Memory::top_modal_layer).is_some();
        let first_to_wait = events.iter().position(|event| {
            let waits = must_wait && matches!(event, Event::Key { .. } | Text(_) | Copy | Cut | Paste(_));
            // A frame takes its keys before its clicks, and these two keys may end a dialog.
            must_wait |=
                matches!(event, PointerButton { .. } | Event::Key { key: Key::Escape | Key::Enter, pressed: true, .. });
            waits
        });
        self.0 = events.split_off(first_to_wait.unwrap_or(events.len()));
    }
}

/// On Windows egui takes Shift+Delete for Cut, which would clear the inside of a selection in place of the outside.
pub fn restore_shift_delete(events: &mut [Event]) {
    if let Some(event @ Event::Cut) = events.last_mut() {
        let modifiers = egui::Modifiers::SHIFT;
        *event = Event::Key { key: Key::Delete, physical_key: None, pressed: true, repeat: false, modifiers };
    }
}
