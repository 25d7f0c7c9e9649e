//! The exact generation at which a board settled. It is noticed only from samples, and much later, so copies of the
//! board are kept to go back to.

use super::populations::repeats_from;
use super::settling::{INTERVAL, Settling};
use crate::error::Result;
use crate::simulation::{Reader, Universe, Watch};

/// Two copies of a larger board might not fit beside it.
const LARGEST_COPIED: u64 = 512 << 20;
const BETWEEN_COPIES: u64 = 36 * INTERVAL;

#[derive(Default)]
pub struct LifespanFinder {
    pub settling: Settling,
    /// At most two, of which the first is from before the board can have settled.
    copies: Vec<Universe>,
    has_no_room: bool,
}

impl LifespanFinder {
    /// As [`Settling::observe`]. It must be shown the first generation too.
    pub fn observe(&mut self, universe: &Reader, population: u64) -> Result<Option<u64>> {
        if self.copies.get(1).is_some_and(|second| second.generation() <= self.settling.last_unsettled()) {
            self.copies.remove(0);
        }
        let is_due = self.copies.len() < 2
            && self.copies.last().is_none_or(|last| universe.generation() >= last.generation() + BETWEEN_COPIES);
        self.has_no_room |= universe.bytes() > LARGEST_COPIED;
        if is_due && !self.has_no_room {
            match Universe::copy_of(universe) {
                Err(error) if error.is_lack_of_room() => self.has_no_room = true,
                copy => self.copies.push(copy?),
            }
        }
        Ok(self.settling.observe(universe.generation(), population))
    }

    /// The generation from which the population repeats, given the sample `since` which it has. A board that was too
    /// large to copy has none.
    pub fn lifespan(&mut self, since: u64, watch: Watch<'_>) -> Result<Option<u64>> {
        let Some(mut copy) = std::mem::take(&mut self.copies).into_iter().next().filter(|_| !self.has_no_room) else {
            return Ok(None);
        };
        let first = since.saturating_sub(INTERVAL).max(copy.generation());
        let period = self.settling.period();
        copy.run_to(first, watch)?;
        let mut populations = Vec::new();
        // The samples may have begun to repeat before the generations between them did.
        while (populations.len() as u64)
            < INTERVAL.max(repeats_from(&populations, period)).min(BETWEEN_COPIES) + 2 * period
        {
            populations.push(copy.summary()?.population);
            copy.run_to(copy.generation() + 1, &mut |_| watch(1.0))?;
        }
        Ok(Some(first + repeats_from(&populations, period)))
    }
}
