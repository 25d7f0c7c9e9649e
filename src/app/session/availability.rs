//! Which controls are on, and which apply just now.

use super::workbench::Workbench;
use crate::app::input::{Action, Gesture, Look, Request, TourRequest};
use crate::document::{Command, Speed};
use crate::engines::admit_to;

/// Whether the thing that an action toggles or chooses is on, if it is that kind of action.
pub fn is_on(workbench: &Workbench, action: &Action) -> Option<bool> {
    Some(match action {
        Action::Set(setting) => return workbench.settings.has(setting),
        Action::Hand(Gesture::UseTool(tool)) => workbench.ui_state.tools.tool == *tool,
        Action::TogglePanel(panel) => workbench.ui_state.side_panel == Some(*panel),
        Action::Look(Look::ToggleAutoFit) => workbench.viewport.navigation.following,
        Action::ToggleScreensaver => workbench.screensaver.is_some(),
        Action::UseEngine(choice) => workbench.tab.document.universe().engine().pinned() == *choice,
        Action::ToggleAmbient => workbench.ambient.is_some(),
        Action::ToggleHunt => workbench.hunting.is_on(),
        Action::ToggleGallery => workbench.ui_state.shows_gallery,
        Action::Ask(Request::ToggleFullScreen) => workbench.ui_state.is_full_screen,
        _ => return None,
    })
}

pub fn applies(workbench: &Workbench, action: &Action) -> bool {
    use Command::*;
    let document = &workbench.tab.document;
    let has_selection = document.selection().is_some();
    match action {
        Action::Do(Undo) => document.can_undo(),
        Action::Do(Redo) => document.can_redo(),
        Action::Do(StepBack | Reset) => document.reach().is_some_and(|reach| document.heading() > *reach.start()),
        Action::Do(Faster) => document.speed() != Speed::Max,
        Action::Do(Slower) => document.speed() != document.speed().slower(),
        Action::Do(ClearSelection | ClearOutside | ShrinkSelection)
        | Action::Copy
        | Action::Cut
        | Action::RandomFill => has_selection,
        Action::Hand(Gesture::Transform(_) | Gesture::Nudge(..) | Gesture::Advance | Gesture::Rewind) => {
            has_selection || workbench.ui_state.tools.floating.is_some()
        }
        Action::Hand(Gesture::NextState(_)) => document.universe().rule().states() > 2,
        Action::UseEngine(Some(kind)) => {
            admit_to(*kind, document.universe().rule(), document.universe().grid()).is_ok()
        }
        Action::Do(ClearEnvelope) => document.universe().rule().has_envelope(),
        Action::Do(SelectAll) | Action::CopyPost | Action::Identify | Action::CopyApgcode | Action::HotSpot => {
            workbench.viewport.pictures.survey.summary.population > 0
        }
        Action::OnTour(TourRequest::Play | TourRequest::Resume) => workbench.tab.tour.player.is_some(),
        Action::OnTour(TourRequest::NextPoint(_)) => {
            workbench.tab.tour.script().is_some_and(|script| !script.points.is_empty())
        }
        Action::ReopenTabs => !workbench.last_tabs.is_empty(),
        Action::Visit(_) => workbench.tab.browser.is_some(),
        Action::NextTab(_) => !workbench.other_tabs.tabs.is_empty(),
        _ => true,
    }
}
