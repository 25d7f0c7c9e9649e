//! Advancing a board. A leap is: fill the ghost border, list the awake tiles, evolve them into
//! bit 1, and shift. Any number of generations is a sum of leaps.

use super::circuit::RuleCode;
use super::job::Job;
use super::layout::GHOST_ROWS;
use super::packing::BLOCK_CELLS;
use super::queue::{Batch, Dispatch, MEMORY_COST, Pass};
use super::{Band, Board, Compiling, Counted, Engine, Kernel, Shape};
use crate::error::Result;
use crate::life::Edges;
use std::collections::VecDeque;

/// The lengths of leaps, longest first. Multiples of 6 let ash of period 1, 2 and 3 sleep.
pub const LEAPS: [i32; 4] = [GHOST_ROWS, 12, 6, 1];

/// Compiling one gate of one generation of a strip takes a software driver as long as this many
/// gate operations on single cells.
const COMPILE_COST: f64 = 2.5e9;

/// A deeper strip than this, in gates, runs no faster, as its code outgrows the processor's caches.
const MOST_STRIP_GATES: u64 = 1500;

pub struct Leap {
    generations: i32,
    /// Everything up to the shift that has yet to be submitted.
    dispatches: VecDeque<Dispatch>,
}

impl Board {
    /// Makes one submission of work toward generation `target`: many leaps of a small board, or
    /// part of one leap of a large one.
    pub fn advance_toward(&mut self, target: u64) -> Result<()> {
        let mut batch: Batch = Batch::default();
        let overshoots = |leap: &Leap| -> bool { self.generation + leap.generations as u64 > target };
        if self.looking_ahead.is_some() || self.leap.as_ref().is_some_and(overshoots) {
            self.settle()?;
            self.abandon_leap();
        }
        while batch.take(&mut self.urgent, self.engine.budget) && self.generation < target {
            let mut leap: Leap = match self.leap.take() {
                Some(leap) => leap,
                None => self.plan_leap(self.choose_leap(target - self.generation), false),
            };
            if !batch.take(&mut leap.dispatches, self.engine.budget) {
                self.leap = Some(leap);
                break;
            }
            self.queue_shift(leap.generations);
        }
        self.submit(&batch)
    }

    /// Advances by exactly `generations`, and waits for the GPU.
    pub fn run(&mut self, generations: u64) -> Result<()> {
        let target: u64 = self.generation.saturating_add(generations);
        while self.generation < target {
            self.advance_toward(target)?;
        }
        self.settle()?;
        self.engine.gpu.wait()
    }

    /// Queues an evolve with no shift, after which bit 1 of every cell holds its state `generations`
    /// ahead, or one generation ahead where the board cannot leap.
    pub fn look_ahead(&mut self, generations: i32) -> Result<()> {
        let generations: i32 = if self.can_leap() { generations } else { 1 };
        if self.looking_ahead != Some(generations) {
            self.settle()?;
            self.abandon_leap();
            self.urgent = self.plan_leap(generations, true).dispatches;
            self.looking_ahead = Some(generations);
            self.pyramids[Counted::Changing as usize].forget();
        }
        Ok(())
    }

    /// Forgets an evolve that has had no shift. Nothing may be waiting for [`Self::catch_up`].
    pub(super) fn abandon_leap(&mut self) {
        // A finished leap leaves the next one's counters at zero; an unfinished one does not.
        if self.leap.take().is_some() | self.looking_ahead.take().is_some() {
            self.engine.gpu.queue.write_buffer(&self.awake, 0, &vec![0; 8 * self.layout.bands.len()]);
        }
    }

    fn can_leap(&self) -> bool {
        self.edges.unrolls_under(self.rule) && (!self.rule.alternates() || self.generation.is_multiple_of(2))
    }

    fn cost_a_cell(&self, generations: i32) -> u64 {
        2 * MEMORY_COST + generations as u64 * RuleCode::of(self.rule).gates as u64
    }

    fn cells_a_tile(&self) -> u64 {
        (BLOCK_CELLS * i64::from(self.layout.tile_blocks) * self.area.height.min(self.layout.tile_rows.into())) as u64
    }

    fn choose_leap(&self, remaining: u64) -> i32 {
        let Engine { shape, compiling, .. } = self.engine;
        if remaining < LEAPS[2] as u64 || !self.can_leap() {
            return 1;
        }
        let fitting = LEAPS.into_iter().filter(|&length: &i32| length as u64 <= remaining);
        let is_ready = |length: i32| -> bool {
            length == 1 || self.engine.is_compiled(Kernel::evolving(self.rule, shape, length))
        };
        let best: i32 = match (compiling, shape) {
            (Compiling::Always(length), _) => return if length as u64 <= remaining { length } else { 1 },
            (_, Shape::Slabs { .. }) => fitting.clone().next(),
            (_, Shape::Strips { .. }) => {
                let gates: u64 = RuleCode::of(self.rule).gates as u64;
                // Fewer tiles than this leave lanes idle, and take as long.
                let cells: f64 = self.layout.tiles().max(16) as f64 * self.cells_a_tile() as f64;
                let cost = |length: i32| -> f64 {
                    // What has run so far stands in for what will be asked next, but only a job
                    // with room for a longer leap has that future.
                    let past: u64 = if remaining >= LEAPS[0] as u64 { self.generations_run } else { 0 };
                    let leaps: f64 = (remaining as f64 + past as f64) / f64::from(length);
                    let compile: f64 =
                        if is_ready(length) { 0.0 } else { COMPILE_COST * f64::from(length) * gates as f64 };
                    compile + leaps * cells * self.cost_a_cell(length) as f64
                };
                let sensible =
                    fitting.clone().filter(|&length: &i32| length <= 6 || length as u64 * gates <= MOST_STRIP_GATES);
                sensible.min_by(|&a: &i32, &b: &i32| cost(a).total_cmp(&cost(b)))
            }
        }
        .unwrap_or(1);
        if compiling == Compiling::InBackground && !is_ready(best) {
            self.engine.compile_in_background(self.rule, best);
            return fitting.clone().find(|&length: &i32| is_ready(length)).unwrap_or(1);
        }
        best
    }

    fn plan_leap(&self, generations: i32, wake_all: bool) -> Leap {
        let restart: bool =
            wake_all || self.last_leap != Some(generations) || generations == 1 && self.rule.alternates();
        let job: Job = Job { generations, odd: (self.generation % 2) as u32, restart: restart.into(), ..self.job() };
        let pass = |kernel: Kernel, cost_an_item: u64| -> Pass<'_> { Pass { kernel, job, counts: None, cost_an_item } };
        let rows = |band: &Band| -> i32 { band.rows.end - band.rows.start };
        let (blocks, block_cost): (i32, u64) = (self.layout.blocks, 4 * BLOCK_CELLS as u64 * MEMORY_COST);

        let mut dispatches: VecDeque<Dispatch> = VecDeque::new();
        if self.edges != Edges::Dead {
            dispatches
                .extend(self.cut(&pass(Kernel::GatherRim, block_cost), |band| rows(band) + 2 * generations * blocks));
            dispatches.extend(
                self.cut(&pass(Kernel::Ghosts, block_cost), |band| 3 * rows(band) + 2 * generations * (blocks + 2)),
            );
        }
        dispatches.extend(self.cut(&pass(Kernel::Wake, block_cost), |band| self.tiles_in(band)));
        let evolve: Kernel = Kernel::evolving(self.rule, self.engine.shape, generations);
        let tile_cost: u64 = self.cells_a_tile() * self.cost_a_cell(generations);
        dispatches.extend(self.cut(&pass(evolve, tile_cost), |band| self.tiles_in(band)));
        Leap { generations, dispatches }
    }

    fn queue_shift(&mut self, generations: i32) {
        let cost_an_item: u64 = self.cells_a_tile() * MEMORY_COST;
        let shift: Pass<'_> = Pass { kernel: Kernel::Shift, job: self.job(), counts: None, cost_an_item };
        self.urgent = self.cut(&shift, |band: &Band| self.tiles_in(band));
        self.generation += generations as u64;
        self.generations_run += generations as u64;
        self.last_leap = Some(generations);
        self.side = 1 - self.side;
        self.revision += 1;
    }

    fn tiles_in(&self, band: &Band) -> i32 {
        self.layout.tile_rows_in(band) * self.layout.tiles_across
    }
}
