//! Takes in a paste that has been read: its cells float, and its rule is taken or offered.

use super::tab::Tab;
use super::ui_state::UiState;
use crate::app::input::{Action, Floating};
use crate::app::jobs::Pasted;
use crate::document::Command;
use crate::error::Result;
use crate::life::Grid;
use crate::words::excerpt;

/// Floats the pasted cells, and gives the actions that must follow at once.
pub fn take_paste(pasted: Pasted, tab: &Tab, ui_state: &mut UiState) -> Result<Vec<Action>> {
    let board = tab.document.share();
    let is_empty = board.ask_for_survey()?.get().is_some_and(|survey| survey.summary.population == 0);
    let (rule, then) = match pasted {
        Pasted::Post { source, has_script, cells } => {
            let open = Action::open(source);
            if is_empty && tab.is_spare() && board.grid() == Grid::OPEN {
                return Ok(vec![open]);
            }
            let actions = take_paste((*cells)?, tab, ui_state)?;
            if (has_script || is_empty)
                && actions.is_empty()
                && ui_state.message.as_ref().is_none_or(|said| said.offer.is_none())
            {
                let rest = if has_script { "its script and comments" } else { "its comments" };
                ui_state.say(&format!("only that pattern's cells are pasted, and not {rest}"));
                ui_state.offer("Open it in a tab", vec![Action::NewTab, open]);
            }
            return Ok(actions);
        }
        Pasted::Piece(piece, warnings) => {
            ui_state.tools.floating = Some(piece.into());
            ui_state.warn(&warnings);
            return Ok(Vec::new());
        }
        Pasted::ForOtherRule(rule, source, piece) => {
            let problem =
                if piece.is_some() { "the board keeps its own" } else { "has states that the board's rule lacks" };
            ui_state.say(&format!("that pattern is for the rule {}, and {problem}", excerpt(&rule.to_string())));
            ui_state.tools.floating = piece.map(Floating::from);
            (rule, Some(Action::Float(source)))
        }
        Pasted::Installed(rule, path) => {
            let installed = format!("installed the rule {rule} as {}", path.display());
            ui_state.warn(&[vec![installed], rule.warnings()].concat());
            (rule, None)
        }
    };
    let actions: Vec<Action> = std::iter::once(Action::Do(Command::SetRule(rule.clone()))).chain(then).collect();
    if board.grid().admit(&rule).is_err() {
        return Ok(Vec::new());
    }
    if is_empty {
        if actions.len() > 1 {
            ui_state.say(&format!("the board has taken the pattern's rule, {}", excerpt(&rule.to_string())));
        }
        return Ok(actions);
    }
    ui_state.offer("Take that rule", actions);
    Ok(Vec::new())
}
