//! Finds out when a whole board repeats, so that it can jump ahead.
//!
//! If no page was awake for a leap, the board is the same after it as before. So it has that period, or a part of
//! it, until its cells or its rule are changed.

use super::state::LeapState;
use crate::engines::gpu::pool::Pool;
use crate::engines::gpu::submit::{Operation, Recording};
use crate::engines::world::Ticket;

/// A check costs a round trip, and a jump wakes every page, so neither is done for fewer generations than this.
const WORTHWHILE: u64 = 4096;

pub enum Repetition {
    Unknown,
    /// The board was not yet asleep, and is checked again from this generation on.
    NotBefore(u64),
    /// The GPU has been asked whether a leap of this length had nothing to do.
    Asked(u64, Ticket<bool>),
    Period(u64),
}

impl Repetition {
    /// The generations that a board at `now` can skip on its way to `target`.
    pub fn skippable(&mut self, now: u64, target: u64) -> u64 {
        if let Self::Asked(leap, ticket) = self
            && let Some(is_asleep) = ticket.get()
        {
            // An even period keeps a rule that alternates in step.
            *self = if *is_asleep { Self::Period(2 * *leap) } else { Self::NotBefore(now + WORTHWHILE) };
        }
        match *self {
            Self::Period(period) if target >= now.saturating_add(WORTHWHILE) => (target - now) / period * period,
            _ => 0,
        }
    }

    /// Asks whether any page was awake in the leap whose shift has just been recorded, if a check is due.
    pub fn watch(&mut self, pool: &Pool, state: &LeapState, target: u64, recording: &mut Recording) {
        let now = state.generation();
        let is_due = matches!(*self, Self::Unknown) || matches!(*self, Self::NotBefore(next) if now >= next);
        let Some(leap) = state.last_leap().filter(|_| is_due && target - now >= WORTHWHILE) else { return };
        let offset = 4 * (1 - state.side()) as u64;
        let ranges = pool.awake_lists().map(|list| (list.clone(), offset..offset + 4)).collect();
        let ticket = Ticket::pending();
        *self = Self::Asked(leap as u64, ticket.clone());
        let deliver = move |counts: &[u32]| ticket.answer(counts.iter().all(|&count| count == 0));
        recording.push(Operation::Read { ranges, deliver: Box::new(deliver) });
    }
}
