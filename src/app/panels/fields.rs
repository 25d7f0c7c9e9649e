//! Provides the parts that dialogs are made of.

use egui::text::{CCursor, CCursorRange};
use egui::{Button, Response, TextEdit, Ui};

use crate::app::input::Action;

pub enum Answer {
    Pending,
    Dismissed,
    Act(Box<Action>),
}

/// Shows a labelled line of text. With `focus` it takes the keyboard, and typing replaces what it holds.
pub fn text_field(ui: &mut Ui, label: &str, text: &mut String, focus: bool) {
    let id = egui::Id::unique(label);
    if focus {
        let mut state: egui::text_edit::TextEditState = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
        state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()))));
        state.store(ui.ctx(), id);
    }
    // A dialog's first frame only measures it, and can give nothing the focus.
    let wanted = id.with("wants focus");
    if focus || ui.data_mut(|data| data.remove_temp::<bool>(wanted)).is_some() {
        ui.memory_mut(|memory| memory.request_focus(id));
        if ui.is_sizing_pass() {
            ui.data_mut(|data| data.insert_temp(wanted, true));
        }
    }
    ui.horizontal(|ui| {
        let name = row_label(ui, label);
        ui.add(TextEdit::singleline(text).id(id).return_key(None).desired_width(ui.available_width().min(360.0)))
            .labelled_by(name.id);
    });
}

/// Whether a key was pressed. It is used up, so that it cannot also answer a dialog that it opens.
pub fn take_key(ui: &Ui, key: egui::Key) -> bool {
    ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, key))
}

fn row_label(ui: &mut Ui, label: &str) -> Response {
    let name = ui.weak(label);
    ui.add_space((84.0 - name.rect.width()).max(0.0));
    name
}

pub fn row<R>(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui) -> R) {
    ui.horizontal_wrapped(|ui| {
        row_label(ui, label);
        contents(ui);
    });
}

/// Shows any problem with the form, then Cancel and the confirming button, which Enter also presses.
pub fn buttons(ui: &mut Ui, verb: &str, action: Result<Action, String>) -> Answer {
    if let Some(problem) = action.as_ref().err().filter(|problem| !problem.is_empty()) {
        ui.colored_label(ui.visuals().error_fg_color, crate::words::sentence(problem));
    }
    ui.add_space(6.0);
    let row = ui.horizontal(|ui| {
        let confirmed = ui.add_enabled(action.is_ok(), Button::new(verb).selected(true)).clicked();
        let cancelled = ui.button("Cancel").clicked();
        match action {
            _ if cancelled => Answer::Dismissed,
            Ok(action) if confirmed || take_key(ui, egui::Key::Enter) => Answer::Act(Box::new(action)),
            _ => Answer::Pending,
        }
    });
    row.inner
}

/// Counts how many lines down the arrow keys ask to go. Up is negative.
pub fn choose_by_arrows(ui: &Ui) -> isize {
    let count = |key: egui::Key| ui.input_mut(|input| input.count_and_consume_key(egui::Modifiers::NONE, key)) as isize;
    count(egui::Key::ArrowDown) - count(egui::Key::ArrowUp)
}
