//! Which controls are on, and which apply just now.

use super::actions::{Action, Gesture, Look, Request};
use super::workbench::Workbench;
use crate::document::{Command, Document, Speed};
use crate::simulation::Backend;

/// Whether the thing that an action toggles or chooses is on, if it is that kind of action.
pub fn is_on(bench: &Workbench, action: &Action) -> Option<bool> {
    Some(match action {
        Action::Set(setting) => return bench.settings.has(setting),
        Action::Hand(Gesture::UseTool(tool)) => bench.desk.hand.tool == *tool,
        Action::TogglePanel(panel) => bench.desk.side_panel == Some(*panel),
        Action::Look(Look::ToggleAutoFit) => bench.viewport.navigation.following,
        Action::ToggleScreensaver => bench.screensaver.is_some(),
        Action::SwitchEngine => bench.tab.document.universe().backend().is_hashlife(),
        Action::ToggleAmbient => bench.ambient.is_some(),
        Action::Ask(Request::ToggleFullScreen) => bench.desk.is_full_screen,
        _ => return None,
    })
}

pub fn applies(bench: &Workbench, action: &Action) -> bool {
    use Command::*;
    let document: &Document = &bench.tab.document;
    let has_selection: bool = document.selection().is_some();
    match action {
        Action::Do(Undo) => document.can_undo(),
        Action::Do(Redo) => document.can_redo(),
        Action::Do(StepBack | Reset) => document.reach().is_some_and(|reach| document.heading() > *reach.start()),
        Action::Do(Faster) => document.speed() != Speed::Max,
        Action::Do(Slower) => document.speed() != document.speed().slower(document.gait()),
        Action::Do(ClearSelection | ClearOutside | ShrinkSelection)
        | Action::Copy
        | Action::Cut
        | Action::RandomFill => has_selection,
        Action::Hand(Gesture::Transform(_) | Gesture::Nudge(..) | Gesture::Advance) => {
            has_selection || bench.desk.hand.floating.is_some()
        }
        Action::Hand(Gesture::NextState(_)) => document.universe().rule().states() > 2,
        Action::HotSpot if document.universe().backend().is_hashlife() => false,
        Action::SwitchEngine => Backend::HashLife.admit(document.universe().rule(), document.universe().grid()).is_ok(),
        Action::Do(SelectAll) | Action::Identify | Action::CopyApgcode | Action::HotSpot => {
            bench.viewport.pictures.survey.summary.population > 0
        }
        Action::Visit(_) => bench.tab.tour.is_some(),
        Action::NextTab(_) => !bench.hidden.tabs.is_empty(),
        _ => true,
    }
}
