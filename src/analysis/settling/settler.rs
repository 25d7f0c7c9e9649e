//! Watches a board as it runs, until it is proved to have settled, and then finds exactly when it did.

use std::collections::VecDeque;

use num_integer::Integer;

use super::lull::{INTERVAL, Lull};
use super::outlook::{Effort, Outlook};
use super::rhythm::Rhythm;
use crate::engines::cpu::{Conditions, Sandbox};
use crate::error::Result;
use crate::life::{Cells, PATCH_BYTES, Point, Rect, Size, Summary};
use crate::platform::Watch;
use crate::simulation::{Reader, Universe};

/// The copies of a board that takes more memory than this might not fit beside it.
const LARGEST_COPIED: u64 = 512 << 20;
const BETWEEN_COPIES: u64 = 36 * INTERVAL;
/// A board that has had no lull is looked at after this many generations, and at each double of that.
const FIRST_FORCED_LOOK: u64 = 128 * INTERVAL;
const LONGEST_SPAN: u64 = 256 * INTERVAL;
/// A board with more patches than this is run on the CPU only if it has not simply repeated on its own engine.
const MANY_PATCHES: u64 = 1 << 14;
const MOST_SAMPLES: usize = 1 << 16;

pub struct Settler {
    first_generation: u64,
    lull: Lull,
    /// The latest samples, as generations and populations.
    samples: VecDeque<(u64, u64)>,
    /// The board at the start, and at the last two times that it was copied while it still burned.
    copies: Vec<Universe>,
    anchor: Option<Anchor>,
    /// A ship on a torus is back in its place after a multiple of this many generations.
    lap: u64,
    looks: u32,
    next_look: u64,
    next_forced_look: u64,
    /// No sample is needed before this generation, since no two things can meet sooner.
    calm_until: u64,
    proof: Option<Proof>,
}

/// Earlier cells that the board is compared with. If the board has them again, it repeats as a whole.
struct Anchor {
    cells: Cells,
    conditions: Conditions,
    summary: Summary,
    /// A cell that differed at the last full comparison. Checking it first avoids most full comparisons.
    witness: Option<Point>,
}

enum Proof {
    /// The board had the anchor's cells again after this many generations.
    Repeats(Box<Anchor>, u64),
    InParts(Rhythm),
}

impl Settler {
    pub fn new(universe: &Reader) -> Self {
        let first_generation = universe.generation();
        let Size { width, height } = universe.grid().size().unwrap_or(Size::square(INTERVAL as i64));
        Self {
            first_generation,
            lull: Lull::default(),
            samples: VecDeque::new(),
            copies: Vec::new(),
            anchor: None,
            lap: (width.lcm(&height) as u64).lcm(&4),
            looks: 0,
            next_look: first_generation,
            next_forced_look: first_generation + FIRST_FORCED_LOOK,
            calm_until: 0,
            proof: None,
        }
    }

    /// Runs a board until it has settled or has reached `target`, and says whether it has settled.
    pub async fn run(&mut self, universe: &mut Universe, target: u64, watch: Watch<'_>) -> Result<bool> {
        while !self.observe(universe, watch).await? {
            if universe.generation() >= target {
                return Ok(false);
            }
            universe.run_to(self.next_stop(universe.generation()).min(target), watch.at(0.0)).await?;
        }
        Ok(true)
    }

    /// The first generation after `now` that [`Self::observe`] must be shown.
    pub fn next_stop(&self, now: u64) -> u64 {
        let sample = Lull::next_sample(now.max(self.calm_until.saturating_sub(2 * INTERVAL)));
        let Some(anchor) = self.anchor.as_ref().filter(|_| self.lap > INTERVAL && now >= self.calm_until) else {
            return sample;
        };
        let since = now - anchor.conditions.generation;
        sample.min(now.saturating_add(self.lap - since % self.lap))
    }

    /// Says whether the board has settled. The first generation must be observed too. The answer depends only on the
    /// cells, and not on the engine or on which other generations are observed.
    pub async fn observe(&mut self, universe: &Reader, watch: Watch<'_>) -> Result<bool> {
        let now = universe.generation();
        if now == self.first_generation {
            self.copy(universe).await?;
        } else if self.next_stop(now - 1) != now {
            return Ok(false);
        }
        if self.proof.is_none() {
            let summary = universe.summary().await?;
            if let Some(period) = self.anchor_period(universe, summary).await? {
                self.proof = self.anchor.take().map(|anchor| Proof::Repeats(Box::new(anchor), period));
            } else if now.is_multiple_of(INTERVAL) {
                self.take_sample(universe, summary, watch).await?;
            }
        }
        Ok(match &self.proof {
            Some(Proof::InParts(rhythm)) => now >= rhythm.start(),
            Some(Proof::Repeats(..)) => true,
            None => false,
        })
    }

    async fn take_sample(&mut self, universe: &Reader, summary: Summary, watch: Watch<'_>) -> Result<()> {
        let now = universe.generation();
        if self.samples.len() == MOST_SAMPLES {
            self.samples.pop_front();
        }
        self.samples.push_back((now, summary.population));
        let is_quiet = self.lull.observe(now, summary.population).is_some();
        if summary.population == 0 {
            self.proof = Some(Proof::InParts(Rhythm::starting_at(now)));
        } else if is_quiet && now >= self.next_look || now >= self.next_forced_look {
            self.look(universe, summary, is_quiet, watch).await?;
        } else if !is_quiet && self.copies.last().is_none_or(|copy| now >= copy.generation() + BETWEEN_COPIES) {
            self.copy(universe).await?;
        }
        Ok(())
    }

    async fn copy(&mut self, universe: &Reader) -> Result<()> {
        if universe.bytes() > LARGEST_COPIED {
            return Ok(());
        }
        if self.copies.len() == 3 {
            self.copies.remove(1);
        }
        match Universe::copy_of(universe).await {
            Err(error) if error.is_lack_of_room() => {}
            copy => self.copies.push(copy?),
        }
        Ok(())
    }

    /// Tries for a proof. Each look costs a reading of the whole board, so the looks become rarer as the run goes on.
    async fn look(&mut self, universe: &Reader, summary: Summary, is_quiet: bool, watch: Watch<'_>) -> Result<()> {
        let conditions = universe.conditions();
        let now = conditions.generation;
        let elapsed = now - self.first_generation;
        self.next_look = now + elapsed / 4;
        self.next_forced_look = now.saturating_add(elapsed.max(FIRST_FORCED_LOOK));
        let cells = match universe.read(Rect::PLANE).await {
            Err(error) if error.is_lack_of_room() => return Ok(()),
            cells => cells?,
        };
        let patches = cells.bytes() / PATCH_BYTES;
        let is_large = patches > MANY_PATCHES;
        let is_first_quiet_look = is_quiet && self.looks == 0;
        if is_large && is_first_quiet_look {
            self.next_look = now + 2 * INTERVAL;
        } else if is_quiet || !is_large {
            match Outlook::of(&cells, &conditions, self.effort(elapsed, patches, is_quiet), watch).await? {
                Outlook::Settled(rhythm) => self.proof = Some(Proof::InParts(rhythm)),
                Outlook::CalmUntil(generation) if generation > self.next_look => {
                    self.calm_until = generation;
                    self.next_forced_look = self.next_forced_look.max(generation.saturating_add(FIRST_FORCED_LOOK));
                }
                Outlook::CalmUntil(_) | Outlook::Unknown => {}
            }
        }
        self.looks += u32::from(is_quiet);
        // The anchor moves up whenever the run has doubled, so a cycle of any length is found in the end.
        let is_old = |anchor: &Anchor| elapsed >= 2 * (anchor.conditions.generation - self.first_generation);
        if is_first_quiet_look || self.anchor.as_ref().is_none_or(is_old) {
            self.anchor = Some(Anchor { cells, conditions, summary, witness: None });
        }
        Ok(())
    }

    /// Chooses a look's limits. Short spans keep ships apart and long ones keep slow oscillators whole, so both recur.
    fn effort(&self, elapsed: u64, patches: u64, is_quiet: bool) -> Effort {
        if is_quiet && self.looks % 3 != 2 {
            let lead_in = if self.looks == 0 { 0 } else { INTERVAL };
            return Effort { lead_in, span: INTERVAL, work: u64::MAX };
        }
        let span = (elapsed / 4).next_multiple_of(INTERVAL).min(LONGEST_SPAN);
        Effort { lead_in: INTERVAL, span, work: 64 * patches + if is_quiet { 1 << 24 } else { 1 << 18 } }
    }

    /// The generations since the anchor, if the board has its cells again.
    async fn anchor_period(&mut self, universe: &Reader, summary: Summary) -> Result<Option<u64>> {
        let Some(anchor) = self.anchor.as_mut().filter(|anchor| anchor.summary == summary) else { return Ok(None) };
        if let Some(at) = anchor.witness
            && universe.read(Rect::spanning(at, at)).await?.state_at(at) != anchor.cells.state_at(at)
        {
            return Ok(None);
        }
        let cells = universe.read(Rect::PLANE).await?;
        if cells == anchor.cells {
            return Ok(Some(universe.generation() - anchor.conditions.generation));
        }
        // A cell that a ship has left stays different until the ship is back.
        let changes = anchor.cells.differences(&cells);
        anchor.witness = changes.live_cells().max_by_key(|&at| anchor.cells.state_at(at) != 0);
        Ok(None)
    }

    /// Finds the first generation from which the population repeats, once the board has settled. That takes a replay,
    /// so the result is `None` if no copy of the board is early enough.
    pub async fn lifespan(self, watch: Watch<'_>) -> Result<Option<u64>> {
        let rhythm = match self.proof {
            None => return Ok(None),
            Some(Proof::InParts(rhythm)) => rhythm,
            Some(Proof::Repeats(anchor, period)) => {
                Rhythm::counted(&anchor.cells, &anchor.conditions, period, watch).await?
            }
        };
        let misfit = self.samples.iter().rfind(|&&(generation, count)| count != rhythm.population_at(generation));
        let first = misfit.map_or(self.first_generation, |&(generation, _)| generation);
        let Some(mut copy) = self.copies.into_iter().rfind(|copy| copy.generation() <= first) else { return Ok(None) };
        copy.run_to(first, watch.at(0.0)).await?;
        let sandbox = Sandbox::new(&copy.read(Rect::PLANE).await?, &copy.conditions())?;
        Ok(Some(rhythm.end_of_misfits(sandbox, watch).await?.unwrap_or(first)))
    }
}
