//! A ship under History or Super leaves a trail of markings. That is no growth, and keeps nothing from settling.

use crate::error::Result;
use crate::formats::Header;
use crate::life::{Marked, Marking, Rect, Rule};
use crate::simulation::{Reader, Universe};

/// The state of Investigator that does what a wall does.
const KILLER: u8 = 3;

/// Makes a board with the same live cells and walls, under a rule that leaves no trails. Gives `None` if the board's
/// own rule leaves none, or if the board has markings that a wall acts on.
pub async fn without_trails(universe: &Reader) -> Result<Option<Universe>> {
    let Rule::Marked(marked) = universe.rule() else { return Ok(None) };
    if !universe.rule().has_envelope() {
        return Ok(None);
    }
    let cells = universe.read(Rect::PLANE).await?;
    let has_any = |is_wanted: fn(u8) -> bool| !cells.converted(|state| is_wanted(state).into()).is_empty();
    let has_walls = has_any(|state| state == Marking::WALL);
    if has_walls && has_any(|state| state == 8 || state >= 14 && state % 2 == 0) {
        return Ok(None);
    }
    let rule = if has_walls {
        Rule::Marked(Marked { marking: Marking::Investigator, ..*marked })
    } else {
        Rule::Binary(marked.base)
    };
    let plain = cells.converted(|state| if state == Marking::WALL { KILLER } else { state % 2 });
    let header = Header { rule, ..universe.header() };
    Ok(Some(Universe::holding(plain.into(), universe.engine(), header, universe.max_memory()).await?))
}
