//! Lists the controls that a page cannot offer, and the keys that a browser keeps for itself.

use egui::Key;

use crate::app::input::keys::{Binding, Omissions};
use crate::app::input::{Action, Dialog, Leaving, Purpose, Request, TourRequest};
use crate::app::storage::Setting;
use crate::document::Command;

pub const IN_PAGE: Omissions = Omissions { lacks: page_lacks, keeps: browser_keeps };
/// Tab must lead out of a frame, to the rest of the page around it.
pub const IN_FRAME: Omissions = Omissions {
    lacks: |action| !frame_has(action),
    keeps: |binding| browser_keeps(binding) || matches!(binding, Binding::Key(_, Key::Tab)),
};

fn page_lacks(action: &Action) -> bool {
    match action {
        Action::ChooseFile(Purpose::Export(export)) => export.numbered || export.extension == "mp4",
        Action::ChooseFile(Purpose::Folder) | Action::ReopenTabs | Action::Leave(Leaving::Quit) => true,
        _ => false,
    }
}

/// An embedded board can be run and looked at, but not changed.
fn frame_has(action: &Action) -> bool {
    use Command::*;
    let runs = matches!(
        action,
        Action::Do(RunOrPause | Step(_) | StepBack | Reset) | Action::LongStep | Action::Show(Dialog::GoTo)
    );
    let sets_speed = matches!(action, Action::Do(Faster | Slower | SetSpeed(_) | ToggleFixedStep));
    let looks = matches!(action, Action::Look(_) | Action::Set(Setting::ToggleCounts | Setting::NextColours));
    let tours = matches!(action, Action::OnTour(TourRequest::Play | TourRequest::Resume | TourRequest::NextPoint(_)));
    runs || sets_speed
        || looks
        || tours
        || matches!(action, Action::Escape | Action::AskWindow(Request::ToggleFullScreen))
}

fn browser_keeps(binding: Binding) -> bool {
    use Key::*;
    let Binding::Key(modifiers, key) = binding else { return false };
    let has_command = modifiers.command || modifiers.ctrl;
    let is_for_tabs = matches!(key, N | T | W | Q | Tab | PageUp | PageDown | Num5);
    let is_for_page = matches!(key, R | L | Equals | Plus | Minus) || modifiers.shift && key == I;
    key == F5 || has_command && (is_for_tabs || is_for_page)
}
