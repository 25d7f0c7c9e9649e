//! Makes a script's pastes in a universe, a little at a time.

use super::{Parts, Universe};
use crate::engines::Paint;
use crate::error::Result;
use crate::life::Point;
use crate::platform::until;
use crate::simulation::pastes::{Paste, PlacedPaste};

/// How far the making of a paste has come.
pub enum Pasting {
    Due(Paste, Point),
    Reading(Box<PlacedPaste>),
    MakingRoom(Vec<Paint>),
    Painting(Parts),
}

impl Universe {
    /// Makes the pastes of the present generation.
    pub async fn make_pastes(&mut self) -> Result<()> {
        self.begin_pastes();
        until(|| self.work_on_pastes()).await
    }

    pub(super) fn begin_pastes(&mut self) {
        let due = self.pastes.due_at(self.generation);
        self.unmade = due.into_iter().map(|(paste, offset)| Pasting::Due(paste.clone(), offset)).collect();
    }

    /// Whether the present generation still lacks some of its pastes.
    pub fn is_pasting(&self) -> bool {
        !self.unmade.is_empty()
    }

    /// Works for a moment on the present generation's pastes, and says whether all are made. A failure drops the rest.
    pub fn work_on_pastes(&mut self) -> Result<bool> {
        let Some(pasting) = self.unmade.pop_front() else { return Ok(true) };
        if let Some(next) = self.work_on_paste(pasting).inspect_err(|_| self.unmade.clear())? {
            self.unmade.push_front(next);
        }
        Ok(!self.is_pasting())
    }

    fn work_on_paste(&mut self, pasting: Pasting) -> Result<Option<Pasting>> {
        Ok(Some(match pasting {
            Pasting::Due(paste, offset) => Pasting::Reading(Box::new(paste.place_on(self, offset))),
            Pasting::Reading(placed) => placed.paints(self)?.map_or(Pasting::Reading(placed), Pasting::MakingRoom),
            Pasting::MakingRoom(paints) if self.make_room(&paints)? => Pasting::Painting(self.parts_of(paints)),
            Pasting::Painting(mut parts) if self.catch_up()? => {
                let Some(part) = parts.next() else { return Ok(None) };
                self.paint(&part)?;
                Pasting::Painting(parts)
            }
            waiting => waiting,
        }))
    }
}
