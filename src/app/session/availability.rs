//! Says which controls are ticked, and which are enabled just now.

use super::workbench::Workbench;
use crate::app::input::{Action, Gesture, Look, Request, TourRequest};
use crate::app::modes::Mode;
use crate::document::Command;
use crate::engines::admit_to;

/// Whether the thing that an action toggles or chooses is on. Other kinds of action give `None`.
pub fn is_on(workbench: &Workbench, action: &Action) -> Option<bool> {
    let Workbench { tab, ui_state, settings, viewport, mode, hunting, .. } = workbench;
    Some(match action {
        Action::Set(setting) => return settings.has(setting),
        Action::Edit(Gesture::UseTool(tool)) => ui_state.tools.tool == *tool,
        Action::TogglePanel(panel) => ui_state.side_panel == Some(*panel),
        Action::Look(Look::ToggleAutoFit) => viewport.navigation.following,
        Action::ToggleScreensaver => matches!(mode, Mode::Screensaver(_)),
        Action::UseEngine(choice) => tab.document.universe().engine().pinned() == *choice,
        Action::ToggleAmbient => mode.is_ambient(),
        Action::ToggleQuietAmbient => mode.is_quiet(),
        Action::Do(Command::ToggleFixedStep) => tab.document.speed().is_fixed_step(),
        Action::ToggleHunt => hunting.is_on(),
        Action::ToggleGallery => ui_state.shows_gallery,
        Action::AskWindow(Request::ToggleFullScreen) => ui_state.is_full_screen,
        _ => return None,
    })
}

pub fn applies(workbench: &Workbench, action: &Action) -> bool {
    use Command::*;
    let Workbench { tab, other_tabs, last_tabs, ui_state, viewport, .. } = workbench;
    let document = &tab.document;
    let universe = document.universe();
    let has_selection = document.selection().is_some();
    match action {
        Action::Do(Undo) => document.can_undo(),
        Action::Do(Redo) => document.can_redo(),
        Action::Do(StepBack | Reset) => document.reach().is_some_and(|reach| document.heading() > *reach.start()),
        Action::Do(Faster) => document.speed() != document.speed().faster(),
        Action::Do(Slower) => document.speed() != document.speed().slower(),
        Action::Do(ClearSelection | ClearOutside | ShrinkSelection)
        | Action::Copy
        | Action::Cut
        | Action::RandomFill => has_selection,
        Action::Edit(Gesture::Transform(_) | Gesture::Nudge(..) | Gesture::Advance | Gesture::Rewind) => {
            has_selection || ui_state.tools.floating.is_some()
        }
        Action::Edit(Gesture::NextState(_)) => universe.rule().states() > 2,
        Action::UseEngine(Some(kind)) => admit_to(*kind, universe.rule(), universe.grid()).is_ok(),
        Action::Do(ClearEnvelope) => universe.rule().has_envelope(),
        Action::Do(SelectAll) | Action::CopyPost | Action::Identify | Action::CopyApgcode | Action::FlyToHotSpot => {
            viewport.summary().population > 0
        }
        Action::OnTour(TourRequest::Play | TourRequest::Resume) => tab.tour.player.is_some(),
        Action::OnTour(TourRequest::NextPoint(_)) => tab.tour.script().is_some_and(|script| !script.points.is_empty()),
        Action::ReopenTabs => !last_tabs.is_empty(),
        Action::Visit(_) => tab.browser.is_some(),
        Action::NextTab(_) => !other_tabs.tabs.is_empty(),
        _ => true,
    }
}
