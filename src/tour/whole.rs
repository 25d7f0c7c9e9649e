//! A script together with what is needed to play it on a board.

use super::parser::read_script;
use super::schedule::Schedule;
use super::script::Script;
use crate::life::Point;
use crate::simulation::UniverseView;

pub struct Tour {
    pub script: Script,
    pub schedule: Schedule,
    /// The board's generation that the script calls 0.
    pub first_generation: u64,
}

impl Tour {
    /// The tour in a board's comments, if they have one.
    pub fn of(board: &UniverseView, origin: Point, first_generation: u64) -> Option<Self> {
        let script = read_script(&board.notes().comments, origin, board.rule())?;
        Some(Self { schedule: Schedule::of(&script), script, first_generation })
    }
}
