//! A script together with what is needed to play it on a board.

use std::sync::Arc;

use super::anchor::Anchor;
use super::parser::read_script;
use super::schedule::Schedule;
use super::script::Script;
use crate::error::Result;
use crate::life::{Grid, Point, Size};
use crate::simulation::{Paste, Pastes, Universe, UniverseView};

pub struct Tour {
    pub script: Script,
    pub schedule: Schedule,
    /// The script's pastes, in their places on the board.
    pub pastes: Arc<Pastes>,
    pub anchor: Anchor,
}

impl Tour {
    /// The tour in a board's comments, if they have one.
    pub fn of(board: &UniverseView, anchor: Anchor) -> Option<Self> {
        let mut script = read_script(&board.notes().comments, anchor.origin, board.rule())?;
        if board.grid() != Grid::OPEN {
            script.offset = Point::ZERO;
        }
        // The script would move the pattern. Moving all else the other way looks the same, and leaves the cells alone.
        script.shift(Point::ZERO - script.offset);
        script.start_from = script.start_from.max(anchor.earliest - anchor.first_generation);
        let shift = anchor.paste_origin - script.offset;
        let pastes = script.pastes.iter().map(|paste| Paste { offset: paste.offset + shift, ..paste.clone() });
        let pastes = Arc::new(Pastes::new(pastes.collect(), anchor.first_generation));
        Some(Self { schedule: Schedule::of(&script), script, pastes, anchor })
    }

    /// Sets up a newly read board, whose file spelled out `written` cells, to make its script's pastes now and later.
    pub async fn set_up(universe: &mut Universe, written: Size) -> Result<Anchor> {
        let (anchor, has_pasted) = Anchor::of_file(&universe.header(), written);
        if let Some(tour) = Self::of(universe, anchor) {
            universe.set_pastes(tour.pastes);
        }
        if !has_pasted {
            universe.make_pastes().await?;
        }
        Ok(anchor)
    }
}
