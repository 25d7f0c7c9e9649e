//! How far a board may run on the pages that it has. Surveys come back while it runs, and each
//! lets it go further.

use super::state::LeapState;
use crate::engines::gpu::paging::{MARGINS, NeededPages};
use crate::engines::gpu::pool::Pool;
use crate::engines::gpu::submit::Recording;
use crate::engines::world::{Surveys, Ticket, end_of_the_plane};
use crate::error::{Error, Result, StopCause};
use crate::life::Survey;

/// The number of generations between surveys of a board that has all its pages, and so can only lose some.
const IDLE_SURVEYS: u64 = 4800;
/// On a GPU, a pattern of at most this many regions gets a wide margin, or it would mostly wait for surveys.
const FEW_REGIONS: usize = 64;
const WIDE_MARGIN: u64 = 4 * MARGINS[0];

#[derive(Default)]
pub struct PageSupply {
    /// The margin that the latest survey was given, in generations.
    margin: u64,
    exact_until: u64,
    next_survey: u64,
    surveys: Surveys,
}

impl PageSupply {
    /// The supply for cells that no survey has seen yet.
    pub fn of(pool: &Pool, now: u64) -> Self {
        if !pool.table.is_whole() {
            return Self::default();
        }
        let next_survey = if pool.paging().keeps_all_pages() { u64::MAX } else { now + IDLE_SURVEYS };
        Self { exact_until: u64::MAX, next_survey, ..Self::default() }
    }

    pub fn exact_until(&self) -> u64 {
        self.exact_until
    }

    /// How many generations a survey is expected to be good for.
    fn reach(&self) -> u64 {
        self.margin.max(MARGINS[0])
    }

    pub fn wants_survey(&self, now: u64) -> bool {
        match self.surveys.generations().next_back() {
            Some(latest) => latest < now && now >= self.next_survey,
            None => now >= self.next_survey.min(self.exact_until),
        }
    }

    pub fn expect(&mut self, now: u64, survey: Ticket<Survey>) {
        self.surveys.push(now, survey);
        self.next_survey = now + self.reach() / 2;
    }

    /// Whether a board that is heading for a generation should wait for a survey first.
    pub fn holds_back(&self, wanted: u64) -> bool {
        // A survey says nothing about generations past its margin.
        self.surveys.generations().next().is_some_and(|oldest| wanted > self.exact_until.min(oldest + self.reach()))
    }

    /// Adds and frees pages according to the surveys that have arrived.
    pub fn follow(&mut self, pool: &mut Pool, state: &mut LeapState, recording: &mut Recording) -> Result<()> {
        while let Some((generation, survey)) = self.surveys.take_next() {
            self.fit_margin(generation, &survey, pool, state, recording)?;
        }
        Ok(())
    }

    /// Gives the cells of a generation the largest margin that there is room for.
    fn fit_margin(
        &mut self,
        generation: u64,
        survey: &Survey,
        pool: &mut Pool,
        state: &mut LeapState,
        recording: &mut Recording,
    ) -> Result<()> {
        let now = state.generation();
        let range = pool.paging().shape.range() as u64;
        let room =
            survey.summary.bounds.map_or(u64::MAX, |bounds| pool.paging().grid.room_around(bounds) as u64 / range);
        let mut failure =
            if room == 0 { end_of_the_plane(now) } else { StopCause::Outgrown { limit: pool.memory_limit() }.at(now) };
        let is_generous = pool.context.options.busy_workgroups.is_none() && survey.regions.len() <= FEW_REGIONS;
        let margins = is_generous.then_some(WIDE_MARGIN).into_iter().chain(MARGINS);
        // A wide rule covers the usual margin in few generations.
        let most = if range == 1 { u64::MAX } else { (2 * MARGINS[0] / range).max(MARGINS[6]) };
        for margin in margins.filter(|&margin| margin <= room.min(most) && generation + margin > now) {
            let NeededPages { missing, needless } = NeededPages::of(&pool.table, survey, (margin * range) as i64);
            self.exact_until = self.exact_until.min(generation + margin);
            if margin < 2 * pool.paging().shape.longest_leap() as u64 && !needless.is_empty() {
                // Cells that died in a freed page may have been near enough to keep its neighbours from changing.
                state.distrust_activity();
            }
            if !needless.is_empty() || !missing.is_empty() {
                state.abandon(pool, recording);
            }
            match pool.change(&needless, &missing, recording) {
                Ok(true) if survey.regions.is_empty() => (self.exact_until, self.next_survey) = (u64::MAX, u64::MAX),
                Ok(true) if pool.table.is_whole() => *self = Self::of(pool, now),
                Ok(true) => (self.margin, self.exact_until) = (margin, generation + margin),
                Ok(false) => continue,
                // The adapter is out of memory, but the old pool is whole and may have some room left.
                Err(error @ Error::OutOfMemory { .. }) => {
                    failure = StopCause::Refused(Box::new(error)).at(now);
                    continue;
                }
                Err(error) => return Err(error),
            }
            return Ok(());
        }
        if generation == now { Err(failure) } else { Ok(()) }
    }
}
